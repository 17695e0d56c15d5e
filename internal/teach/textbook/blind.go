package textbook

import (
	"slices"

	"github.com/taquin/taquin/board"
)

// Each search returns a solution, or nil if a limit stopped it. The board is
// known to be solvable, so no frontier runs dry.

// breadthFirst takes nodes from a queue, so it finishes each depth before the
// next, and the first solution is a shortest one.
func (s *search) breadthFirst() []board.Move {
	queue := []*node{s.root(s.start)}
	seen := map[state]bool{queue[0].state: true}
	for s.mayGoOn(len(seen)) {
		s.noteFrontier(len(queue))
		n := queue[0]
		queue = queue[1:]
		s.lowerBound = int(n.g)
		if s.target.metBy(n.state) {
			return s.found(n)
		}
		for child := range s.expand(n) {
			if !seen[child.state] {
				seen[child.state] = true
				queue = append(queue, s.keep(child))
			}
		}
	}
	return nil
}

// depthFirst is breadthFirst with a stack for the queue. It proves nothing: its
// solution of a 3x3 board may have a hundred thousand moves.
func (s *search) depthFirst() []board.Move {
	stack := []*node{s.root(s.start)}
	seen := map[state]bool{stack[0].state: true}
	for s.mayGoOn(len(seen)) {
		s.noteFrontier(len(stack))
		top := len(stack) - 1
		n := stack[top]
		stack = stack[:top]
		if s.target.metBy(n.state) {
			return s.found(n)
		}
		for child := range s.expand(n) {
			if !seen[child.state] {
				seen[child.state] = true
				stack = append(stack, s.keep(child))
			}
		}
		slices.Reverse(stack[top:]) // so that the first move comes off first
	}
	return nil
}

// half is one end of a bidirectional search.
type half struct {
	seen  map[state]*node
	layer []*node // the deepest nodes, none of them expanded
}

func (s *search) newHalf(roots ...board.Board) *half {
	h := &half{seen: map[state]*node{}}
	for _, b := range roots {
		n := s.root(b)
		h.seen[n.state], h.layer = n, append(h.layer, n)
	}
	return h
}

// maxGoalBoards is the most roots of the half that begins at the goal. They fit a trace of the default size.
const maxGoalBoards = 2000

// bidirectional searches breadth first from the start and from the goal, a whole
// layer of each in turn, and ends at the first child that the other half has seen.
// Until then no path fits within the two depths, so that one is a shortest.
//
// An open goal is many boards, and its half begins at them all. The tiles that
// it ignores count as identical, so that there are few. If there are still too many, no half begins there.
func (s *search) bidirectional() []board.Move {
	goals := goalBoards(s.start, s.goal, maxGoalBoards)
	if goals == nil {
		return s.breadthFirst()
	}
	forward := s.newHalf(s.start)
	if s.start.Meets(s.goal) {
		return s.found(forward.layer[0])
	}
	backward := s.newHalf(goals...)
	s.noteFrontier(1 + len(goals))
	for own, other := forward, backward; ; own, other = other, own {
		s.lowerBound = int(own.layer[0].g+other.layer[0].g) + 1
		s.backward = own == backward
		var next []*node
		for i, n := range own.layer {
			if !s.mayGoOn(len(own.seen) + len(other.seen)) {
				return nil
			}
			for child := range s.expand(n) {
				if own.seen[child.state] != nil {
					continue
				}
				kept := s.keep(child)
				own.seen[child.state], next = kept, append(next, kept)
				s.noteFrontier(len(own.layer) - i - 1 + len(next) + len(other.layer))
				if other.seen[child.state] != nil {
					return s.join(forward.seen[child.state], backward.seen[child.state])
				}
			}
		}
		own.layer = next
	}
}

// join returns the path to a meeting place, and then the goal's path to it undone.
func (s *search) join(fromStart, fromGoal *node) []board.Move {
	moves := s.found(fromStart)
	for _, move := range slices.Backward(s.found(fromGoal)) {
		moves = append(moves, move.Reverse())
	}
	return moves
}

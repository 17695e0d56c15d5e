// Package ida runs the iterations of IDA* on pattern databases.
package ida

import (
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// pollEvery is how many nodes are expanded between looks at the clock.
	pollEvery = 1 << 13
	// narrowest is the first batch's size. A wide batch overlaps more cache misses,
	// but strays from depth first, which a small tree with a solution pays for.
	// It grows by one node in widenEvery batches.
	narrowest, widenEvery = 28, 16
)

// searcher is the working memory of one thread.
type searcher struct {
	batch expand.Batch
	stack []expand.Node

	// The rest is for a [Fringe]. cutOff has the nodes with moves beyond the bound, unless they have outgrown
	// room, which is then 0. earlier has those of the iteration before, to be taken in an order.
	cutOff, earlier []expand.Node
	order           []int32
	room            int
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

func newSearcher(e expand.Engine, root expand.Node) *searcher {
	s := searchers.Get().(*searcher)
	s.batch.Use(e)
	s.stack, s.cutOff, s.order, s.room = append(s.stack[:0], root), s.cutOff[:0], s.order[:0], 0
	return s
}

// Search looks for the goal below a node, and returns the goal's node if it is
// there. poll is told of all the nodes that are expanded, and its error ends the search.
func Search(e expand.Engine, root expand.Node, poll proof.Poll) (goal expand.Node, found bool, err error) {
	s := newSearcher(e, root)
	defer searchers.Put(s)
	return s.run(poll)
}

// run searches below the nodes of the stack, and then below the earlier ones.
func (s *searcher) run(poll proof.Poll) (goal expand.Node, found bool, err error) {
	stack, order, nodes := s.stack, s.order, 0
	if len(stack) > 0 && stack[0].Solved() {
		return stack[0], true, nil
	}
	for steps := 0; len(stack)+len(order) > 0 && !found && err == nil; steps++ {
		width := min(narrowest+steps/widenEvery, expand.MaxParents)
		top := max(0, len(stack)-width)
		n := copy(s.batch.Parents[:], stack[top:])
		for ; n < width && len(order) > 0; n, order = n+1, order[1:] {
			s.batch.Parents[n] = s.earlier[order[0]]
			s.batch.Parents[n].Relax()
		}
		stack = slices.Grow(stack[:top], 4*n)
		var children int
		children, found = s.batch.Expand(n, stack[top:top+4*n])
		stack = stack[:top+children]
		if found {
			goal = stack[top+slices.IndexFunc(stack[top:], solved)]
		} else if len(s.cutOff) < s.room {
			s.cutOff = s.batch.AppendUnfinished(grown(s.cutOff, n), n, children)
		} else {
			s.room = 0
		}
		if nodes += n; nodes >= pollEvery && !found {
			err, nodes = poll(int64(nodes)), 0
		}
	}
	_ = poll(int64(nodes)) // too late to stop anything
	s.stack = stack
	return goal, found, err
}

func solved(n expand.Node) bool { return n.Solved() }

// movesTo returns the moves from root to a goal that Search found below it. A node
// remembers only its first 31 moves, so the rest are found by searching again
// from there, which costs next to nothing.
func movesTo(e expand.Engine, root, goal expand.Node) ([]board.Move, error) {
	moves := make([]board.Move, 0, root.Left)
	for {
		known := len(moves)
		moves = appendWholePath(moves, goal)
		var ok bool
		for _, m := range moves[known:] {
			if root, ok = e.Child(root, m); !ok {
				return nil, errLost
			}
		}
		if root.Solved() {
			return moves, nil
		}
		root = root.Within(int(root.Left - goal.Left))
		root.Path = 1
		if goal, ok, _ = Search(e, root, func(int64) error { return nil }); !ok {
			return nil, errLost
		}
	}
}

// appendWholePath appends all the moves that a node remembers.
func appendWholePath(moves []board.Move, n expand.Node) []board.Move {
	return expand.AppendPath(moves, n.Path, (bits.Len64(n.Path)-1)/2)
}

var errLost = errors.New("the search cannot find its solution again")

// grown has room for n more nodes. It doubles, which leaves less garbage than append does.
func grown(nodes []expand.Node, n int) []expand.Node {
	if len(nodes)+n <= cap(nodes) {
		return nodes
	}
	return slices.Grow(nodes, len(nodes)+n)
}

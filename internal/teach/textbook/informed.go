package textbook

import (
	"container/heap"
	"math"

	"github.com/taquin/taquin/board"
)

// bestFirst always expands the node of lowest f. It is three searches:
//
//	greedy       f = h        no promise
//	A*           f = g + h    a shortest solution
//	weighted A*  f = g + w·h  at most w times the shortest
//
// With a consistent heuristic both promises hold without reopening an expanded node, and A* never
// finds a shorter path to one. With one that is only admissible it may, and must then reopen it.
func (s *search) bestFirst() []board.Move {
	root := s.root(s.start)
	frontier := &priorityQueue{method: s.Method, nodes: []*node{root}}
	best := map[state]*node{root.state: root}
	for waiting := 1; s.mayGoOn(s.kept); {
		s.noteFrontier(waiting)
		n := heap.Pop(frontier).(*node)
		if n.closed {
			continue // a shorter path replaced it
		}
		n.closed = true
		waiting--
		if s.Algorithm != Greedy {
			const rounding = 1e-9
			s.lowerBound = max(s.lowerBound, int(math.Ceil(s.f(n)/max(1, s.Weight)-rounding)))
		}
		if s.target.metBy(n.state) {
			return s.found(n)
		}
		for child := range s.expand(n) {
			if old := best[child.state]; old != nil {
				if old.g <= child.g || s.Algorithm == Greedy || old.closed && s.Algorithm != AStar {
					continue
				} else if !old.closed {
					old.closed = true // cheaper than taking it out of the heap
					waiting--
					s.trace.drop(old)
				}
			}
			kept := s.keep(child)
			best[child.state] = kept
			heap.Push(frontier, kept)
			waiting++
		}
	}
	return nil
}

// priorityQueue is a [heap.Interface] of nodes.
type priorityQueue struct {
	method Method
	nodes  []*node
}

// Less puts the lowest f first, of those the lowest h, and of those the oldest.
func (q *priorityQueue) Less(i, j int) bool {
	a, b := q.nodes[i], q.nodes[j]
	if fa, fb := q.method.f(a), q.method.f(b); fa != fb {
		return fa < fb
	}
	if a.h != b.h {
		return a.h < b.h
	}
	return a.id < b.id
}

func (q *priorityQueue) Len() int      { return len(q.nodes) }
func (q *priorityQueue) Swap(i, j int) { q.nodes[i], q.nodes[j] = q.nodes[j], q.nodes[i] }
func (q *priorityQueue) Push(n any)    { q.nodes = append(q.nodes, n.(*node)) }
func (q *priorityQueue) Pop() any {
	last := q.nodes[len(q.nodes)-1]
	q.nodes = q.nodes[:len(q.nodes)-1]
	return last
}

package multitile

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	// topNodes is the width down to which an iteration is breadth first. The nodes
	// there are sorted, and handed to the threads unitNodes at a time.
	topNodes, unitNodes = 1 << 13, 64
	pollEvery           = 1 << 13
)

// Report is told, from any thread, of the nodes since its last call and the share of the work done.
type Report func(nodes int64, done float64)

// Search is the search of one unsolved board on tables.
type Search struct{ endings [2]*ending }

// NewSearch prepares a search. The tables must be the goal's.
func NewSearch(b, goal board.Board, tables *Tables) (s *Search, err error) {
	s = new(Search)
	for side, views := range tables.views {
		if s.endings[side], err = newEnding(b, goal, side, views); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Bound returns a length that no solution is below.
func (s *Search) Bound() int {
	steps := maxDistance
	for _, e := range s.endings {
		steps = min(steps, slices.Max(e.distances[rows]), slices.Max(e.distances[columns]))
	}
	return steps + 1
}

// unit is some nodes of the last depth of a tree's top.
type unit struct {
	*ending
	top      [][]node
	from, to int
}

// Iterate returns a solution of the given length, below which the caller knows
// that there is none. Nil with no error means that there is none of this length either.
func (s *Search) Iterate(ctx context.Context, length int, cores *budget.Cores, report Report) ([]board.Move, error) {
	var units []unit
	for _, e := range s.endings {
		if root, ok := e.root(length - 1); ok {
			units = append(units, e.cut(root, length-1, report)...)
		}
	}
	// The nodes with the most slack are the likeliest to lead to a solution.
	slices.SortStableFunc(units, func(a, b unit) int { return cmp.Compare(b.promise(), a.promise()) })
	var done atomic.Int64
	var solution atomic.Pointer[[]board.Move]
	poll := func(nodes int) bool {
		report(int64(nodes), float64(done.Load())/float64(len(units)))
		return ctx.Err() == nil && solution.Load() == nil
	}
	cores.Each(len(units), func(i int) bool {
		w := walkers.Get().(*walker)
		defer walkers.Put(w)
		if moves := w.search(units[i], length-1, poll); moves != nil {
			solution.CompareAndSwap(nil, &moves)
		}
		done.Add(1)
		return poll(w.nodes)
	})
	if moves := solution.Load(); moves != nil {
		return *moves, nil
	}
	return nil, ctx.Err()
}

func (u unit) promise() int { return u.top[len(u.top)-1][u.from].totalSlack() }

// cut expands the top of the tree of walks of so many steps.
func (e *ending) cut(root node, steps int, report Report) (units []unit) {
	w := walkers.Get().(*walker)
	defer walkers.Put(w)
	top, last := [][]node{{root}}, []node{root}
	for left := steps; left > 0 && len(last) > 0 && len(last) < topNodes; left-- {
		report(int64(len(last)), 0)
		last = w.expandAll(nil, e.views, last, left)
		top = append(top, last)
	}
	last = bySlack(last, len(last))
	top[len(top)-1] = last
	for from := 0; from < len(last); from += unitNodes {
		units = append(units, unit{e, top, from, min(from+unitNodes, len(last))})
	}
	return units
}

// expandAll appends the children of any number of parents, whose budget ends in a row node.
func (b *batch) expandAll(children []node, views []*view, parents []node, left int) []node {
	for first := 0; first < len(parents); first += batchNodes {
		children = b.expand(children, views, parents[first:min(first+batchNodes, len(parents))], first, left%2, left)
	}
	return children
}

// bySlack returns up to count of the nodes, those with the most slack first.
func bySlack(nodes []node, count int) []node {
	return appendSorted(nil, nodes, count, func(n *node) int { return maxViews*math.MaxInt8 - n.totalSlack() })
}

// walker searches depth first, a batch at a time. It keeps each depth's nodes, so
// a solution is read back from their parents.
type walker struct {
	batch
	*ending
	spare  [][]node // by the steps left
	depths [][]node
	nodes  int // since the last poll
	poll   func(nodes int) bool
	found  []board.Move
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

func (w *walker) search(u unit, steps int, poll func(nodes int) bool) []board.Move {
	w.ending, w.depths, w.poll, w.nodes, w.found = u.ending, append(w.depths[:0], u.top...), poll, 0, nil
	for len(w.spare) <= steps {
		w.spare = append(w.spare, nil)
	}
	w.descend(u.from, u.to, steps+1-len(u.top))
	return w.found
}

// descend searches below some nodes of the last depth, and reports whether to go on.
func (w *walker) descend(from, to, left int) bool {
	nodes := w.depths[len(w.depths)-1]
	for i := from; left == 0 && i < to; i++ {
		if w.solved(&nodes[i]) {
			w.found = w.moves(w.depths, i)
			return false
		}
	}
	for ; left > 0 && from < to; from += batchNodes {
		parents := nodes[from:min(from+batchNodes, to)]
		children := w.expand(w.spare[left][:0], w.views, parents, from, left%2, left)
		if w.spare[left], w.nodes = children, w.nodes+len(parents); w.nodes >= pollEvery {
			goOn := w.poll(w.nodes)
			if w.nodes = 0; !goOn {
				return false
			}
		}
		w.depths = append(w.depths, children)
		if !w.descend(0, len(children), left-1) {
			return false
		}
		w.depths = w.depths[:len(w.depths)-1]
	}
	return true
}

package multitile

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// topNodes is the width down to which an iteration is breadth first. The nodes
	// there are sorted, and handed to the threads unitNodes at a time.
	topNodes, unitNodes = 1 << 13, 64
	// namedUnits is the cut of a long iteration, whose units are one node each.
	namedUnits = 1 << 10
	// pollEvery is how many nodes are expanded between looks at the clock.
	pollEvery = 1 << 13
	// Growth is about how many times larger each iteration is than the one before.
	Growth = 3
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

// Tree is the iteration for a solution of Length moves, as package proof shares it out.
// A path is the side of the last move, and then the line that each step leads to.
type Tree struct {
	Of     *Search
	Length int
}

// Cut makes a unit of several nodes where it may, which fills the batches. Those with the
// most slack come first: they are the likeliest to lead to a solution.
func (t Tree) Cut(named bool) (units []proof.Unit, nodes int64) {
	if named {
		return proof.CutLevels(t, nil, namedUnits)
	}
	var parts []unit
	for _, e := range t.Of.endings {
		if root, ok := e.root(t.Length - 1); ok {
			parts = append(parts, e.cut(root, t.Length-1, &nodes)...)
		}
	}
	slices.SortStableFunc(parts, func(a, b unit) int { return cmp.Compare(b.promise(), a.promise()) })
	for _, u := range parts {
		units = append(units, proof.Unit{Search: func(poll proof.Poll) ([]int, error) { return u.search(t.Length-1, poll) }})
	}
	return units, nodes
}

// follow returns the unit of the one node that a path leads to, and that node's children.
func (t Tree) follow(path proof.Path) (u unit, children []node, ok bool) {
	if len(path) == 0 || len(path) > t.Length || path[0] > columns {
		return u, nil, false
	}
	w, e := walkers.Get().(*walker), t.Of.endings[path[0]]
	defer walkers.Put(w)
	n, ok := e.root(t.Length - 1)
	for u = (unit{ending: e, to: 1}); ok; {
		if u.top, children = append(u.top, []node{n}), nil; len(u.top) < t.Length {
			children = w.expandAll(nil, e.views, []node{n}, t.Length-len(u.top))
		}
		if len(u.top) == len(path) {
			break
		}
		i := slices.IndexFunc(children, func(child node) bool { return int(child.line) == path[len(u.top)] })
		if ok = i >= 0; ok {
			n = children[i]
		}
	}
	return u, children, ok
}

// Children returns the paths that the tables allow after one.
func (t Tree) Children(path proof.Path) (paths []proof.Path, ok bool) {
	if len(path) == 0 {
		return []proof.Path{{rows}, {columns}}, true
	}
	_, children, open := t.follow(path)
	for i := 0; open && i < len(children); i++ {
		paths = append(paths, proof.Extend(path, int(children[i].line)))
	}
	return paths, len(path) < t.Length
}

// Weigh guesses a unit's size from the mean slack of its views. One more of that is two more moves.
func (t Tree) Weigh(path proof.Path) float64 {
	u, _, ok := t.follow(path)
	if !ok {
		return 0
	}
	return math.Pow(Growth*Growth, float64(u.promise())/float64(len(u.views)))
}

// Search returns a solution that begins with path, or nil if there is none.
func (t Tree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	u, _, ok := t.follow(path)
	if !ok {
		return nil, nil
	}
	return u.search(t.Length-1, poll)
}

func (u unit) promise() int { return u.top[len(u.top)-1][u.from].totalSlack() }

// cut expands the top of the tree of walks of so many steps.
func (e *ending) cut(root node, steps int, nodes *int64) (units []unit) {
	w := walkers.Get().(*walker)
	defer walkers.Put(w)
	top, last := [][]node{{root}}, []node{root}
	for left := steps; left > 0 && len(last) > 0 && len(last) < topNodes; left-- {
		*nodes += int64(len(last))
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
	poll   proof.Poll
	err    error
	found  []board.Move
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

func (u unit) search(steps int, poll proof.Poll) ([]int, error) {
	w := walkers.Get().(*walker)
	defer walkers.Put(w)
	w.ending, w.depths, w.poll, w.nodes, w.found, w.err = u.ending, append(w.depths[:0], u.top...), poll, 0, nil, nil
	for len(w.spare) <= steps {
		w.spare = append(w.spare, nil)
	}
	w.descend(u.from, u.to, steps+1-len(u.top))
	_ = poll(int64(w.nodes)) // too late to stop anything
	return proof.Convert[int](w.found), w.err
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
			if w.err, w.nodes = w.poll(int64(w.nodes)), 0; w.err != nil {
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

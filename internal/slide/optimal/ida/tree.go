package ida

import (
	"cmp"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// unitNodes is the mean size of a unit: large enough to fill the batches,
	// and small enough to keep all threads busy to the end.
	unitNodes = 1 << 14
	maxUnits  = 1 << 15
	maxDepth  = 31 // so that a unit's path names it
)

// Tree is an iteration, as package proof shares it out. A path is moves on the
// goal's case. It is replayed from the root, so its unit is searched with the automaton's
// own state there, and one that the tables or the automaton reject is refuted.
type Tree struct {
	Engine expand.Engine
	Frame  frame.Frame
	Root   expand.Node
	Bound  int
	// Forecast is about how many nodes it has. It decides only how the work is cut.
	Forecast float64
}

func (t Tree) at(path proof.Path) (n expand.Node, ok bool) {
	if t.Root.Estimate() > t.Bound {
		return n, false
	}
	n, ok = t.Root.Within(t.Bound), true
	for i := 0; ok && i < len(path); i++ {
		n, ok = t.Engine.Child(n, board.Move(path[i]&3))
		ok = ok && path[i] <= int(board.Down)
	}
	return n, ok
}

// Cut returns units of about unitNodes each.
func (t Tree) Cut(bool) (units []proof.Unit, nodes int64) {
	root, ok := t.at(nil)
	if !ok {
		return nil, 0
	}
	roots, nodes := cut(t.Engine, root, int(min(t.Forecast/unitNodes, maxUnits)))
	units = make([]proof.Unit, len(roots))
	for i, n := range roots {
		units[i].Path = proof.Convert[int](appendWholePath(nil, n))
	}
	return units, nodes
}

// cut splits the tree below root into independent subtrees, its units: the
// nodes of the first depth that has the wanted number, or that holds the goal.
// Those with the most slack come first. They are the largest, which evens out
// the threads' loads, and the likeliest to hold a solution.
func cut(e expand.Engine, root expand.Node, want int) (units []expand.Node, nodes int64) {
	units = []expand.Node{root}
	if want <= 1 || root.Solved() {
		return units, 0
	}
	s := searchers.Get().(*searcher)
	defer searchers.Put(s)
	s.batch.Use(e)
	for depth, found := 0, false; depth < maxDepth && len(units) < want && !found; depth++ {
		next := make([]expand.Node, 0, 4*len(units))
		for parents := range slices.Chunk(units, expand.MaxParents) {
			children, goal := s.batch.Expand(copy(s.batch.Parents[:], parents), next[len(next):cap(next)])
			next, found = next[:len(next)+children], found || goal
		}
		nodes, units = nodes+int64(len(units)), next
	}
	slices.SortFunc(units, func(a, b expand.Node) int {
		return cmp.Or(b.Slack(0)+b.Slack(1)-a.Slack(0)-a.Slack(1), cmp.Compare(a.Path, b.Path))
	})
	return units, nodes
}

// Children returns the paths that the bound allows after one.
func (t Tree) Children(path proof.Path) (children []proof.Path, ok bool) {
	n, open := t.at(path)
	for m := board.Up; open && m <= board.Down; m++ {
		if _, ok := t.Engine.Child(n, m); ok {
			children = append(children, proof.Extend(path, int(m)))
		}
	}
	return children, !open || !n.Solved()
}

// Weigh guesses the size of a unit, up to a factor. The exponents were fitted on 24-puzzles,
// where they put the share done within about 0.15 of the truth. Counting units is out by 0.7.
func (t Tree) Weigh(path proof.Path) float64 {
	n, ok := t.at(path)
	if !ok {
		return 0
	}
	a, b := float64(n.Slack(0)), float64(n.Slack(1))
	return math.Exp2(1.4*min(a, b) + 0.65*max(a, b))
}

// Search returns a solution that begins with path, on the goal's own boards, or nil if there is none.
func (t Tree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	n, ok := t.at(path)
	if !ok {
		return nil, nil
	}
	n.Path = 1
	goal, found, err := Search(t.Engine, n, poll)
	if !found {
		return nil, err
	}
	rest, err := movesTo(t.Engine, n, goal)
	if err != nil {
		return nil, err
	}
	return proof.Convert[int](t.Frame.Back(slices.Concat(proof.Convert[board.Move](path), rest))), nil
}

package ida

import (
	"context"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

// Tree is an iteration whose units are named by their paths, as package proof
// needs it. A path is replayed from the root, so its unit is searched with the
// automaton's own state there, and one that the tables or the automaton reject
// is refuted.
type Tree struct {
	Engine expand.Engine
	Frame  frame.Frame
	Root   expand.Node
	Bound  int
}

func (t Tree) at(path []board.Move) (n expand.Node, ok bool) {
	if t.Root.Estimate() > t.Bound {
		return n, false
	}
	n, ok = t.Root.Within(t.Bound), true
	for i := 0; ok && i < len(path); i++ {
		n, ok = t.Engine.Child(n, path[i])
	}
	return n, ok
}

// Cut returns the units that an [Iteration] with this forecast shares out.
func (t Tree) Cut(forecast float64) (paths [][]board.Move, nodes int64) {
	root, ok := t.at(nil)
	if !ok {
		return nil, 0
	}
	units, nodes := Cut(t.Engine, root, unitsFor(forecast))
	paths = make([][]board.Move, len(units))
	for i, unit := range units {
		paths[i] = appendWholePath(nil, unit)
	}
	return paths, nodes
}

// Weigh guesses a unit's size, relative to the others; 0 if it is refuted at sight.
func (t Tree) Weigh(path []board.Move) (weight float64, solved bool) {
	n, ok := t.at(path)
	if !ok {
		return 0, false
	}
	return weigh(&n), n.Solved()
}

// weigh guesses the size of the tree below a node, up to a factor. The exponents
// were fitted on 24-puzzles, where they put the share done within about 0.15 of
// the truth. Counting units is out by 0.7.
func weigh(n *expand.Node) float64 {
	a, b := float64(n.Slack(0)), float64(n.Slack(1))
	return math.Exp2(1.4*min(a, b) + 0.65*max(a, b))
}

// Search returns a solution that begins with path, on the goal's own boards, or
// nil if there is none. If ctx ends first it returns ctx's error.
func (t Tree) Search(ctx context.Context, path []board.Move, count func(nodes int64)) ([]board.Move, error) {
	n, ok := t.at(path)
	if !ok {
		return nil, nil
	}
	n.Path = 1
	var err error
	goal, found := Search(t.Engine, []expand.Node{n}, func(nodes int64) bool {
		count(nodes)
		err = ctx.Err()
		return err == nil
	})
	if !found {
		return nil, err
	}
	rest, err := Moves(t.Engine, n, goal)
	if err != nil {
		return nil, err
	}
	return t.Frame.Back(slices.Concat(path, rest)), nil
}

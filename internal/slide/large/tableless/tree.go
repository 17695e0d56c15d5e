package tableless

import (
	"context"
	"math"

	"github.com/taquin/taquin/board"
)

// cutUnits is enough for the share of them that is done to mean something.
const cutUnits = 2048

// Tree is an iteration whose units are named by their prefixes, as package proof needs it.
type Tree struct {
	Of    *Search
	Bound int
}

// Cut returns units that cover the iteration.
func (t Tree) Cut(float64) (prefixes [][]board.Move, nodes int64) {
	return t.Of.Prefixes(t.Bound, cutUnits), 0
}

// Weigh guesses a unit's size, relative to the others; 0 if it is refuted at sight.
func (t Tree) Weigh(prefix []board.Move) (weight float64, solved bool) {
	const growth = 6 // for two more moves to spare
	w := t.Of.take()
	defer t.Of.give(w)
	w.below(prefix, clamp(t.Bound), func(left int32) {
		weight, solved = math.Pow(growth, float64(min((left-w.estimate)/2, 100))), w.estimate == 0
	})
	return weight, solved
}

// Search returns a solution that begins with prefix, or nil if there is none.
// If ctx ends first it returns ctx's error.
func (t Tree) Search(ctx context.Context, prefix []board.Move, count func(nodes int64)) ([]board.Move, error) {
	moves, _, complete, nodes := t.Of.IterateBelow(ctx, prefix, t.Bound, 1, 0)
	if count(nodes); !complete {
		return nil, ctx.Err()
	}
	return moves, nil
}

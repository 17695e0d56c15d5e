package game

import (
	"slices"

	"github.com/taquin/taquin/kind"
)

// Reading is what is proven about the moves that remain. The zero reading knows nothing.
type Reading[M comparable] struct {
	// Lower is a length that no solution is below.
	Lower int
	// Found tells whether Solution is one; a won position's has no moves.
	Found bool
	// Solution is the shortest known. It must not be changed.
	Solution []M
}

// Exact reports whether Lower is the distance, and Solution a shortest one.
func (r Reading[M]) Exact() bool { return r.Found && len(r.Solution) == r.Lower }

// Hint returns the first move of the best solution known, if there is one.
// It is proven to be a best move only if the reading is exact.
func (r Reading[M]) Hint() (move M, ok bool) {
	if len(r.Solution) == 0 {
		return move, false
	}
	return r.Solution[0], true
}

// Merge returns the better of each bound from two readings of one position.
func (r Reading[M]) Merge(other Reading[M]) Reading[M] {
	if other.Found && (!r.Found || len(other.Solution) < len(r.Solution)) {
		r.Found, r.Solution = true, other.Solution
	}
	r.Lower = max(r.Lower, other.Lower)
	return r
}

func (r Reading[M]) narrowerThan(old Reading[M]) bool {
	return r.Lower > old.Lower || r.Found && (!old.Found || len(r.Solution) < len(old.Solution))
}

// After returns what a reading says of the position after a move. No move lowers the distance by
// more than 1. One that can be undone raises it by 1 at most, and a one-way move by any amount.
func After[S any, M comparable](k kind.Kind[S, M], move M, r Reading[M]) Reading[M] {
	after := Reading[M]{Lower: max(0, r.Lower-1)}
	if next, ok := r.Hint(); ok && next == move {
		after.Found, after.Solution = true, r.Solution[1:]
	} else if inverse, ok := k.Inverse(move); ok && r.Found {
		after.Found, after.Solution = true, slices.Concat([]M{inverse}, r.Solution)
	}
	return after
}

// Before returns what a reading says of the position that a move came from.
func Before[S any, M comparable](k kind.Kind[S, M], move M, r Reading[M]) Reading[M] {
	if inverse, ok := k.Inverse(move); ok {
		return After(k, inverse, r)
	} else if r.Found {
		return Reading[M]{Found: true, Solution: slices.Concat([]M{move}, r.Solution)}
	}
	return Reading[M]{}
}

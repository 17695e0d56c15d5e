package game

import "slices"

// ReadingOf is what is proven about the moves that remain. The zero reading knows nothing.
type ReadingOf[M comparable] struct {
	// Lower is a length that no solution is below.
	Lower int
	// Found tells whether Solution is one; a won position's has no moves.
	Found bool
	// Solution is the shortest known. It must not be changed.
	Solution []M
}

// Exact reports whether Lower is the distance, and Solution a shortest one.
func (r ReadingOf[M]) Exact() bool { return r.Found && len(r.Solution) == r.Lower }

// Hint returns the first move of the best solution known, if there is one.
// It is proven to be a best move only if the reading is exact.
func (r ReadingOf[M]) Hint() (move M, ok bool) {
	if len(r.Solution) == 0 {
		return move, false
	}
	return r.Solution[0], true
}

// Merge returns the better of each bound from two readings of one position.
func (r ReadingOf[M]) Merge(other ReadingOf[M]) ReadingOf[M] {
	if other.Found && (!r.Found || len(other.Solution) < len(r.Solution)) {
		r.Found, r.Solution = true, other.Solution
	}
	r.Lower = max(r.Lower, other.Lower)
	return r
}

func (r ReadingOf[M]) narrowerThan(old ReadingOf[M]) bool {
	return r.Lower > old.Lower || r.Found && (!old.Found || len(r.Solution) < len(old.Solution))
}

// reporter returns a function that merges what it is given into the reading, and reports each narrower result.
func (r ReadingOf[M]) reporter(report func(ReadingOf[M])) func(ReadingOf[M]) {
	return func(news ReadingOf[M]) {
		if now := r.Merge(news); now.narrowerThan(r) {
			r = now
			report(now)
		}
	}
}

// Inverter knows which moves can be undone by one move.
type Inverter[M comparable] interface {
	Inverse(move M) (inverse M, ok bool)
}

// After returns what a reading says of the position after a move. No move lowers the distance by
// more than 1. One that can be undone raises it by 1 at most, and a one-way move by any amount.
func After[M comparable](rules Inverter[M], move M, r ReadingOf[M]) ReadingOf[M] {
	after := ReadingOf[M]{Lower: max(0, r.Lower-1)}
	if next, ok := r.Hint(); ok && next == move {
		after.Found, after.Solution = true, r.Solution[1:]
	} else if inverse, ok := rules.Inverse(move); ok && r.Found {
		after.Found, after.Solution = true, slices.Concat([]M{inverse}, r.Solution)
	}
	return after
}

// Before returns what a reading says of the position that a move came from.
func Before[M comparable](rules Inverter[M], move M, r ReadingOf[M]) ReadingOf[M] {
	if inverse, ok := rules.Inverse(move); ok {
		return After(rules, inverse, r)
	} else if r.Found {
		return ReadingOf[M]{Found: true, Solution: slices.Concat([]M{move}, r.Solution)}
	}
	return ReadingOf[M]{}
}

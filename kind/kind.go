// Package kind is the one interface of every kind of puzzle, and the verbs that need nothing more.
//
// The solvers of packages solve and puzzle each give a [Kind]. Best first moves, lists of
// solutions, judging and improving someone's moves, and the game are written once on that.
package kind

import (
	"context"
	"iter"
	"time"

	"github.com/taquin/taquin/search"
)

// Kind is a puzzle with its goal, its metric and its solver. Its states have the type S, and never
// change. A move is one step of the type M, or in the multi-tile metric a run of equal steps.
//
// All methods are safe for concurrent use. They take only states that came from Parse, Apply or
// Moves, or that Check accepts.
type Kind[S any, M comparable] interface {
	// Parse reads what Format writes.
	Parse(text string) (S, error)
	// Format writes a state on one line. Two states are the same if their texts are.
	Format(state S) string
	// ParseMoves reads what FormatMoves writes, and the other usual ways to write moves. If one is well
	// written but cannot be made, it returns the steps before that with a *notation.MoveError.
	ParseMoves(from S, text string) ([]M, error)
	// FormatMoves writes legal steps on one line.
	FormatMoves(from S, steps []M) string

	// Check returns an error unless the state is one of this puzzle's. It need not be solvable.
	Check(state S) error
	// Metric says what counts as one move.
	Metric() search.Metric
	// Moves yields each legal move, as its steps, with the state that it makes. Their order never changes.
	Moves(state S) iter.Seq2[[]M, S]
	// Apply returns the state after some steps, or an error if one is illegal.
	Apply(state S, steps ...M) (S, error)
	// Inverse returns the step that undoes another. A one-way step has none.
	Inverse(step M) (M, bool)
	// Solved reports whether a state meets the goal.
	Solved(state S) bool
	// Bound returns the least length, from atLeast on, that a solution could have, as far as is known without a search.
	Bound(state S, atLeast int) int

	// Limits returns those of a search whose options set none.
	Limits() Limits
	// Search looks for a shortest solution and its proof. It leaves the lists and
	// Repeatable to [Solve], which is what callers want.
	Search(ctx context.Context, state S, options search.Options[M]) (search.Result[M], error)
}

// Merger is a Kind in which two different steps in a row can be one move, as two drags of one block are.
type Merger[M comparable] interface {
	// Continues reports whether a step would merge with the last one, or begin by undoing its end. Lists hold no such pair.
	Continues(last, next M) bool
}

// Speller is a [Kind] whose states differ in the names of their moves.
type Speller interface {
	// MovePattern returns a regular expression that finds a move in prose.
	MovePattern() string
}

// Limits are what a kind's searches may spend.
type Limits struct {
	// Time is that of a search that is given neither Time nor Optimal. 0 means until the proof.
	Time time.Duration
	// Memory is the solver's cap, in bytes.
	Memory int64
}

// Split yields the steps of each move in turn.
func Split[M comparable](metric search.Metric, steps []M) iter.Seq[[]M] {
	return func(yield func([]M) bool) {
		for from, to := 0, 1; from < len(steps); to++ {
			if to < len(steps) && search.Length(metric, steps[to-1:to+1]) == 1 {
				continue
			}
			if !yield(steps[from:to]) {
				return
			}
			from = to
		}
	}
}

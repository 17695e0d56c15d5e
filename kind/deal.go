package kind

import (
	"context"
	"errors"
	"fmt"
	"iter"
)

// Dealer deals the states of one puzzle. A puzzle.Solver is one, and scramble.For gives that of a sliding goal.
//
// The states and their order depend on the puzzle, the distances, the seed and the generator alone: not on the machine,
// the threads or the tables. A greater count only adds states at the end. An error is the last thing yielded.
type Dealer[S any, M comparable] interface {
	// Random yields states at any distance.
	Random(ctx context.Context, options DealOptions) iter.Seq2[S, error]
	// AtDistance yields distinct states whose shortest solutions have a length in span. Each distance is equally
	// likely while it has states left. What is known to be impossible gives [ErrImpossible]; what is only hard goes on until ctx ends.
	AtDistance(ctx context.Context, span Range, options DealOptions) iter.Seq2[Dealt[S, M], error]
	// MaxDistance returns the greatest distance of any state, if farthest is set.
	// Otherwise it estimates how far dealing stays quick, or returns 0.
	MaxDistance(ctx context.Context) (distance int, farthest bool, err error)
}

// Dealt is a state at a proven distance from its goal.
type Dealt[S any, M comparable] struct {
	State S
	// Moves is its first shortest solution in the order of the moves, unless [DealOptions.AnySolution] is set.
	Moves []M
}

// ErrImpossible means that no state is as far from the goal as was asked,
// or that there are fewer such states. The message gives the maximum.
var ErrImpossible = errors.New("impossible")

// Generator names a way of turning seeds into states. A name keeps its states in every release.
type Generator string

// V1 is the first generator, and the newest.
const V1 Generator = "v1"

// DealOptions steers a deal. The zero DealOptions deals one state with seed 0.
type DealOptions struct {
	// Count is the number of states; 0 means 1.
	Count int
	// Each deals Count states at each distance of the range, the nearest first, or all that a distance
	// has if those are fewer. They are the states that the seed gives for that distance alone.
	Each bool
	// Seed chooses the states.
	Seed uint64
	// Generator is the one that the seed is for. Empty means the newest, which a later release may change.
	Generator Generator
	// AnySolution accepts any shortest solution. That is quicker, but the moves may then differ from run to run.
	AnySolution bool
	// Threads is the most candidates that are tried at once; 0 means all cores.
	Threads int
	// Memory caps what a deal needs besides the solver's tables, in bytes. 0 means half the cap
	// of a puzzle.Solver, and for sliding boards a quarter of what the machine or container has.
	Memory int64
	// Progress, if set, is told the number of candidates that have been tried, a few times a second. Calls do not overlap.
	Progress func(tried int64)
}

// Range is the distances from Min to Max, both included.
type Range struct{ Min, Max int }

// Exactly returns the range of one distance.
func Exactly(distance int) Range { return Range{distance, distance} }

// String returns "40" or "20-30".
func (r Range) String() string {
	if r.Min == r.Max {
		return fmt.Sprint(r.Min)
	}
	return fmt.Sprintf("%d-%d", r.Min, r.Max)
}

// Package scramble deals sliding-tile boards that can be solved: at random, or
// at a proven distance from any goal.
//
// A random walk from the goal ends far nearer to it than its length suggests,
// and favours some boards over others. Here every board that qualifies is
// equally likely, and no board is dealt twice.
//
// The boards and their order depend on the goal, the distances, the seed and
// the generator alone: not on the machine, the threads or the solver's tables.
// A greater count only adds boards at the end.
package scramble

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/search"
)

// Generator names a way of turning seeds into boards. A name keeps its boards in every release.
type Generator string

// V1 is the first generator, and the newest.
const V1 Generator = "v1"

// The kinds of error that this package returns, for use with [errors.Is].
var (
	// ErrImpossible means that no board is as far from the goal as was asked,
	// or that there are fewer such boards. The message gives the maximum.
	ErrImpossible = errors.New("impossible")
	// ErrMemory means that the boards cannot be dealt within Options.Memory.
	ErrMemory = search.ErrMemory
)

// Options steers a deal. The zero Options deals one board with seed 0.
type Options struct {
	// Count is the number of boards; 0 means 1.
	Count int
	// Each deals Count boards at each distance of the range, the nearest first, or all that a distance
	// has if those are fewer. They are the boards that the seed gives for that distance alone.
	Each bool
	// Seed chooses the boards.
	Seed uint64
	// Generator is the one that the seed is for. Empty means the newest, which
	// a later release may change.
	Generator Generator
	// Threads is the most boards that [AtDistance] tries at once; 0 means all cores.
	Threads int
	// Memory caps what a deal needs besides the solver's tables, in bytes;
	// 0 means a quarter of what the machine or container has.
	Memory int64
	// Progress, if set, is told the number of boards that [AtDistance] has
	// tried, a few times a second. Calls do not overlap.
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

// Scramble is a board at a proven distance from its goal.
type Scramble struct {
	Board board.Board
	// Moves is a shortest solution. Which one may differ from run to run.
	Moves []board.Move
}

func (o Options) count() int { return max(1, o.Count) }

// attemptBytes is the memory of one attempt, for each cell: a few boards, and a search on one.
const attemptBytes = 64

// threads returns how many attempts at once fit half the memory.
func (o Options) threads(size board.Size) int {
	threads, left := budget.Threads(o.Threads, budget.Memory(o.Memory))
	return int(max(1, min(int64(threads), left/2/attemptBytes/int64(size.Cells()))))
}

// fits returns an error unless something that takes so many bytes fits the memory.
func (o Options) fits(bytes int64, what string, args ...any) error {
	if bytes <= budget.Memory(o.Memory) {
		return nil
	}
	return fmt.Errorf("%w: %s needs %s", ErrMemory, fmt.Sprintf(what, args...), humanize.IBytes(uint64(bytes)))
}

func (o Options) check(goal board.Board) error {
	switch {
	case goal.Size().Cells() == 0:
		return fmt.Errorf("%w: no cells", board.ErrSize)
	case o.Count < 0:
		return fmt.Errorf("the count %d is negative", o.Count)
	case o.Generator != "" && o.Generator != V1:
		return fmt.Errorf("there is no generator %.20q: this release has %s", o.Generator, V1)
	}
	return nil
}

func isLine(size board.Size) bool { return min(size.Width(), size.Height()) == 1 }

package puzzle

import (
	"context"
	"errors"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/census"
	"github.com/taquin/taquin/search"
)

// CensusOptions steers a census. The zero CensusOptions counts every state.
type CensusOptions struct {
	// Depths, if above 0, is how many distances to count: 3 counts 0, 1 and 2. The puzzle may then be of any size.
	Depths int
	// Hardest is how many states of the greatest distance are wanted.
	Hardest int
	// Progress, if set, is told from any goroutine what share of the states, or of one distance, is done.
	Progress func(done float64)
}

// Census is the number of states at each distance from a puzzle's start.
type Census struct {
	Depths []int64 // from distance 0
	// Hardest holds states at the last of those distances.
	Hardest []State
	Savings []search.Saving
}

// CensusWith visits every state that the start reaches, in two bits a state or fewer. If that does
// not fit, it returns [ErrMemory] before any long work. If only some of the depths that were asked for fit, it returns those beside [ErrMemory].
func (s *Solver) CensusWith(ctx context.Context, o CensusOptions) (Census, error) {
	if o.Depths < 0 || o.Hardest < 0 {
		return Census{}, errors.New("the numbers of depths and of states must not be negative")
	} else if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	if err := s.enter(ctx); err != nil {
		return Census{}, err
	}
	defer s.leave()
	s.release() // the census may need all the memory
	p := s.puzzle
	counts, err := census.Census{
		Model: p.model, Palette: p.spec.Full.Palette, Root: p.origin(p.spec.Full), Depths: o.Depths, Hardest: o.Hardest,
		Off: s.off, Memory: s.memory, Cores: s.resources.Cores, Report: o.Progress,
	}.Run(ctx)
	result := Census{Depths: counts.Depths}
	for _, state := range counts.Hardest {
		result.Hardest = append(result.Hardest, p.spec.Decode(state, p.spec.Full))
	}
	if err == nil && counts.Indexed > 0 {
		list := s.spaceSavings(ctx)
		list.add(Symmetry, s.off.NoSymmetry, "%s entries of 2 bits become %s", humanize.Comma(counts.Indexed), humanize.Comma(counts.Kept))
		result.Savings = list
	}
	return result, err
}

package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/census"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/kind"
)

type (
	// CensusOptions steers a census. The zero CensusOptions counts every state.
	CensusOptions = kind.CensusOptions
	// Census is the number of states at each distance from a puzzle's start, in any rotation that the moves reach.
	Census = kind.Census[State]
)

// CensusWith visits every state that the start reaches, in two bits a state or fewer. If that does
// not fit, it returns [ErrMemory] before any long work. If only some of the depths that were asked for fit, it returns those beside [ErrMemory].
func (s *Solver) CensusWith(ctx context.Context, o CensusOptions) (Census, error) {
	if o.Depths < 0 || o.Hardest < 0 {
		return Census{}, errors.New("the numbers of depths and of states must not be negative")
	}
	if o.Metric != "" && o.Metric != s.puzzle.metric {
		return Census{}, fmt.Errorf("%w: the metric is %s, not %.20q", errors.ErrUnsupported, s.puzzle.metric, o.Metric)
	}
	if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	if err := s.enter(ctx); err != nil {
		return Census{}, err
	}
	defer s.leave()
	s.release() // the census may need all the memory
	p := s.puzzle
	var rotated [][]group.Point
	for _, start := range p.spec.Rotated(p.spec.Origin)[1:] {
		colours, _ := p.spec.Encode(start, p.spec.Full) // it has the start's pieces
		rotated = append(rotated, colours)
	}
	counts, err := census.Census{
		Model: p.model, Palette: p.spec.Full.Palette, Root: p.origin(p.spec.Full), Rotated: rotated, Depths: o.Depths, Hardest: o.Hardest,
		Off: s.off, Memory: min(s.memory, cmp.Or(o.Memory, s.memory)), Cores: s.resources.Cores, Report: o.Progress,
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

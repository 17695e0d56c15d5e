package beam_test

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/internal/general/beam"
	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
)

func crossings(name string) (*model.Problem, bound.Measure) {
	s, _ := format.Builtin(name)
	m, _, _ := s.Model(spec.Choice{Quarter: true})
	p := &model.Problem{Model: m, Palette: s.Solving.Palette, Goals: s.Targets}
	return p, bound.Crossings(p, p.Goals[0], group.Indexes[int](len(m.Moves)), func() error { return nil })
}

func TestOnlyRingsThatCrossHaveCrossings(t *testing.T) {
	for _, name := range []string{"cube:3", "loopover:8x8", "lrx:20", "pancake:12", "topspin:20,4", "globe:1,8"} {
		if _, measure := crossings(name); measure != nil {
			t.Errorf("%s has crossings", name)
		}
	}
}

func TestABeamSolvesLongRings(t *testing.T) {
	p, measure := crossings("wreath:60")
	rng := rand.New(rand.NewPCG(1, 2))
	state := p.Group.Random(rng).Apply(p.Goals[0].Colours)
	for walker, steps := state, 0; steps < 200; steps++ {
		move := rng.IntN(len(p.Moves))
		next := p.Moves[move].Apply(walker)
		if got, want := measure.Change(walker, move), measure.Total(next)-measure.Total(walker); got != want {
			t.Fatalf("move %d changes the measure by %d, not %d", move, want, got)
		}
		walker = next
	}
	out, err := beam.Search{
		Problem: p, Root: state, Measure: measure, Using: group.Indexes[int](len(p.Moves)),
		Width: 2000, Ring: 60, Longest: 300, Memory: 1 << 26, Report: func(float64) {},
	}.Run(t.Context())
	if err != nil || !p.Solved(p.Play(state, out.Moves)) {
		t.Errorf("%d moves do not solve it: %v", len(out.Moves), err)
	}
}

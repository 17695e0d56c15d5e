package engine

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/optimal/beam"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestWorkBeyondTheWidestBeamGoesToOtherKinds(t *testing.T) {
	rng, goal := rand.New(rand.NewPCG(4, 4)), board.Last(boardtest.Size(t, "4x4"))
	e, gains := smallTables(t, goal.Size(), 1), 0
	e.tuning.widestBeam = beam.MinWidth
	for range 20 {
		p, tried := Problem{Board: boardtest.Shuffled(t, rng, goal), Goal: goal}, false
		run(t, e, p, nil, math.MaxInt64, func(m *tabled) error {
			if tried || m.back.expander.IsZero() {
				return m.Prove()
			}
			tried = true
			m.chosen.ends, m.chosen.of[0], m.chosen.of[1] = m.ends(), m.back.Set, m.ladder.Set
			one, first := beam.MinWidth*m.workPerWidth(), 0
			for kind := range beamKinds {
				work := float64(kind+1) * one
				if ran, err := m.Improve(work, false); !ran || err != nil { // which replays what it finds
					t.Fatalf("%v: the beam of kind %d did not run: %v", p.Board, kind, err)
				} else if kind == 0 {
					first = m.Best.Length
				}
				if m.Settled() {
					break
				} else if ran, _ := m.Improve(work, false); ran {
					t.Fatalf("%v: work for %d beams ran more", p.Board, kind+1)
				}
			}
			if m.Best.Length < first {
				gains++
			}
			return nil
		})
	}
	if gains == 0 {
		t.Error("no other kind of beam found a shorter solution")
	}
}

package engine

// This file runs the short iterations on pattern databases, each from the fringe of the one before.

import (
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
)

const (
	// fringeNodes is the most that a fringe holds. The iteration after it takes some tens of milliseconds on one thread.
	fringeNodes = 1 << 16
	// The fringes of all threads take at most 1/fringeMemory of the cap.
	fringeMemory = 32
)

func (t *tabled) fringeRoom() int {
	return int(min(fringeNodes, t.Tables.Memory()/fringeMemory/int64(t.Cores.Total())/ida.FringeBytes))
}

// fromFringe reports whether the next iteration goes on from a fringe, or is short enough to begin one.
func (t *tabled) fromFringe() bool {
	if t.Kept() || t.route.Bound != 0 {
		return false
	}
	return t.fringe.Serves(t.Best.LowerBound) || t.Forecast.Next() < float64(t.fringeRoom())
}

func (t *tabled) iterateFromFringe() error {
	bound := t.Best.LowerBound
	if !t.fringe.Serves(bound) {
		t.fringe.Release()
		t.fringe = ida.NewFringe(t.expander, t.root, bound, t.fringeRoom())
	}
	t.BeginProving(anytime.Part{})
	var total int64
	moves, found, err := t.fringe.Iterate(func(nodes int64) error {
		total += nodes
		t.Work(nodes, min(1, float64(total)/(t.Forecast.Next()+1)))
		return t.Cores.Poll(t.Context())
	})
	if err != nil {
		return err
	} else if found {
		return t.Offer(t.frame.Back(moves))
	}
	t.Forecast.Record(float64(total))
	return t.Raise(bound + 1)
}

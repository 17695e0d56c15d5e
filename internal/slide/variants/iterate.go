package variants

// This file runs the iterations of IDA*, from the start or from both ends.

import (
	"errors"
	"time"

	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
	"github.com/taquin/taquin/search"
)

// automatonSizes are the strings that an automaton may compare. They take no time, 3 ms and 20 ms.
var automatonSizes = [...]int{100, 30_000, 200_000}

// halved reports whether IDA* searches from both ends.
func (t *tabled) halved() bool {
	return !t.meets && len(t.ends) > 1 && t.guide.HasHalves() && t.ends[kernel.Backward].Tier > 0
}

// tree returns that of an iteration.
func (t *tabled) tree(length int) kernel.Tree {
	const soloNodes = 1 << 18 // cutting it up takes some milliseconds
	shared := t.Cores.Total() > 1 && t.Forecast.Next() > soloNodes
	return kernel.Tree{Guide: t.guide, Length: length, Machine: t.automaton(), Half: t.half, Shared: shared}
}

// automaton returns one that takes a small part of the work so far to learn. The process keeps it.
func (t *tabled) automaton() fsm.Machine {
	walks := automatonSizes[0]
	if next := t.Forecast.Next(); next > float64(automatonSizes[2]) {
		walks = automatonSizes[2]
	} else if next > float64(automatonSizes[1]) || t.ends[kernel.Forward].Tier > 1 {
		walks = automatonSizes[1]
	}
	if t.hasWalls() {
		return fsm.ForWalls(walks)
	}
	return fsm.For(t.Board.Size(), walks)
}

// iterate runs an iteration of IDA*. The first may be at a lower bound from the caller, far beyond
// what the tables in hand suit. So it is given up when it outgrows its forecast, and planned again.
func (t *tabled) iterate() error {
	const firstNodes = 1 << 14
	for end := 0; end < t.directions() && !t.MultiTile; end++ {
		if err := t.guide.Ends[end].Link(t.Context(), t.Cores); err != nil {
			return err
		}
	}
	if t.halved() {
		return t.iterateFromBothEnds()
	}
	var limit float64
	if !t.iterated {
		limit = max(firstNodes, t.Forecast.Next())
	}
	err := t.Iterate(t.Context(), &t.Prover, int64(limit))
	if errors.Is(err, proof.ErrNodes) {
		t.Forecast.Expect(regrowth * limit)
		return nil
	}
	t.iterated = true
	return err
}

// iterateFromBothEnds fills a store from the goal, and then runs the iteration with that.
func (t *tabled) iterateFromBothEnds() (err error) {
	const leastStore = 1 << 12
	bound, before := t.Best.LowerBound, t.Nodes()
	t.Begin(search.Proving, time.Time{})
	half, err := t.tree(bound).Survey(t.poll)
	if err != nil {
		return err
	}
	if nodes := (half.Stored + half.Searched) * halfCost; nodes > regrowth*t.Forecast.Next() {
		t.Forecast.Expect(nodes) // so that it is planned again
		return nil
	}
	memory, release := t.Reserve(int64(min(half.Stored*storeBytes, meet.MaxStoreBytes)))
	defer release()
	store, err := tablefile.Alloc(int(max(leastStore, memory)))
	if err != nil {
		return err
	}
	defer store.Free()
	t.half, t.half.Store = half, tablefile.View[uint64](store.Bytes)
	defer func() { t.half = kernel.Half{} }()
	if err := t.tree(bound).Fill(t.Context(), t.Cores, t.poll); err != nil {
		return err
	}
	err = t.Iterate(t.Context(), &t.Prover, 0)
	t.Forecast.Expect(float64(t.Nodes()-before) * halfCost * treeGrowth.Typical)
	return err
}

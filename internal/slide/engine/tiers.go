package engine

import (
	"math"
	"sync/atomic"

	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
)

const (
	// tierGain is about how many times fewer nodes each plan needs than the one before.
	tierGain = 2.5
	// From hardIteration nodes on, it is about hardTierGain: 5 to 20 on hard boards of 4×4, 4×5 and 3×7.
	hardIteration, hardTierGain = 1e7, 8
	// automatonPayback is how many nodes a search must have for each string that a longer automaton compares.
	// Learning it then takes a few percent of the search's time.
	automatonPayback = 60
	// An automaton is learnt within 1/automatonMemory of the cap.
	automatonMemory = 4
)

// automatonSizes are the strings that an automaton may compare. They take about 3 ms, 20 ms and 150 ms.
var automatonSizes = [...]int{30_000, 200_000, 1_500_000}

// gain returns about how many times fewer nodes a plan needs than the one so many tiers below.
func gain(tiers int) float64 { return math.Pow(tierGain, float64(tiers)) }

// gainOf is the gain of a tier over the one in hand, or else over the first, on the next iteration.
func (t *tabled) gainOf(tier int) float64 {
	above := tier - max(0, t.ladder.Tier)
	if t.Forecast.Next() >= hardIteration {
		return math.Pow(hardTierGain, float64(above))
	}
	return gain(above)
}

// chooseTables moves to bigger tables and a longer automaton when they would pay.
func (t *tabled) chooseTables() error {
	first := t.expander.IsZero()
	step := min(t.Forecast.Next()*nodeTime, t.WorkLeft())
	t.climb(t.ladder.Choose(anytime.Demand{Work: step, Needed: t.ladder.Set == nil}))
	if t.ladder.Late {
		t.adviseStoring(t.frame.Blank == 0)
	}
	if t.ladder.Set == nil {
		return nil
	}
	t.machine = t.automaton(min(t.ladder.Foreseen, t.WorkLeft()) / nodeTime)
	if !t.expander.IsZero() {
		t.expander = expand.NewEngine(t.ends()[1].Set, t.machine)
		return nil
	}
	if err := t.takeViews(); err != nil {
		return err
	}
	if known := (t.Best.LowerBound - t.root.Estimate()) / 2; first && known > 0 && t.Forecast.Next() == 0 {
		t.Forecast.Skip(known)
		return t.chooseTables()
	}
	return t.Raise(t.root.Estimate())
}

// takeViews makes the forward search that of the views in use.
func (t *tabled) takeViews() (err error) {
	t.fringe.Release()
	t.fringe = nil
	t.expander = expand.NewEngine(t.ends()[1].Set, t.machine)
	t.root, err = t.expander.Root(t.frame.Homes(t.Board))
	return err
}

// climb is [anytime.Ladder.Climb] for the forward search.
func (t *tabled) climb(awaited int) {
	if t.ladder.Climb(awaited) {
		t.expander = expand.Engine{}
		t.Forecast.SetGain(gain(t.ladder.Tier))
	}
}

// automaton returns the longest that costs a small part of the given nodes, or is already made.
func (t *tabled) automaton(nodes float64) fsm.Machine {
	made := t.engine.automata.Get(t.frame.Case, func() *atomic.Int64 { return new(atomic.Int64) })
	before := made.Load()
	strings := max(int(before), automatonSizes[0])
	for _, longer := range automatonSizes[1:] {
		if nodes > automatonPayback*float64(longer) && t.Tables.Memory() > automatonMemory*fsm.Bytes(longer) {
			strings = max(strings, longer)
		}
	}
	machine := fsm.For(t.frame.Size, strings)
	made.CompareAndSwap(before, int64(strings))
	return machine
}

package variants

// This file chooses the tables of one search: a tier towards each end.

import (
	"math"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
)

// These were tuned with the constants in tabled.go.
const (
	// Tables that take r times the work divide that of IDA* by about r^treeGain. Those of one end divide that of a meeting by r^meetGain.
	treeGain, meetGain = 0.5, 0.4
	// A search from both ends divides the work of an iteration of n nodes by about (n/halvesFrom)^halvesGain.
	halvesFrom, halvesGain = 1e5, 0.3
	// Each identical tile that gets into a pattern gains identicalGain more, since its distance alone says little.
	identicalGain = 1.2
	// The first tables gain as if they took firstStep times the work of none.
	firstStep = 8.0
	// The rest of a proof is believed to take at most foresight times what it has taken on the tables in hand.
	foresight = 3
	// IDA* is believed to take at most iterationsAhead times its next iteration.
	iterationsAhead = 3
	// cheapShare is the part of the time that is left for a tier that will not bring the proof within reach.
	cheapShare = 0.15
)

// end is the tables towards one end of a search.
type end struct {
	*anytime.Ladder[board.Move, *tier]
	series *series
}

// openEnds begins with the largest tables towards the goal that are in memory.
func (t *tabled) openEnds() {
	space := t.guide.Space
	l, share := t.engine.levels.enter(space, t.Tables)
	if waiting := t.Ahead; waiting != nil {
		t.Ahead = func() int { return int(share * float64(waiting())) } // the others have no use for these tables
	}
	all := []*series{&l.shared}
	if share == 0 && t.Clock.Left() < budget.Forever {
		all[0] = &l.first
	}
	if space.HasFewGoals() {
		all = append(all, &series{plan: func(most float64, own bool) *kernel.Tables { return space.Tables(l.layout, kernel.Backward, most, own) }})
	}
	for i, s := range all {
		nodeTime := [...]float64{kernel.Forward: t.treeNanos, kernel.Backward: 0}[i]
		gain := func(tier int) float64 { return t.gain(i, tier) }
		t.ends = append(t.ends, end{anytime.NewLadder(t.Run, s.upTo(0), gain, nodeTime), s})
		if !t.climb(i, -1) {
			t.guide.Ends[i] = space.Plain(i)
		}
	}
}

// gain returns about how many times less work a proof takes with a tier towards an end than with the one in hand.
func (t *tabled) gain(i, tier int) float64 {
	e := t.ends[i]
	switch {
	case t.meets || t.halved():
		return e.gain(tier, meetGain)
	case i == kernel.Forward:
		return e.gain(tier, treeGain)
	case tier == 0:
		return 1
	}
	forward := t.ends[kernel.Forward]
	weaker := forward.Tiers[max(0, forward.Tier)].most / e.Tiers[tier].most
	return max(1, math.Pow(t.Forecast.Next()/halvesFrom, halvesGain)/math.Pow(max(1, weaker), meetGain))
}

// gain returns that of a tier over the one in hand, if it grows with such a power of the tables' work.
func (e end) gain(tier int, power float64) float64 {
	held, next := e.Tiers[max(0, e.Tier)], e.Tiers[tier]
	if next == held {
		return 1
	}
	ratio := next.most / max(held.most, e.Tiers[1].most/firstStep)
	return math.Pow(ratio, power) * math.Pow(identicalGain, float64(next.Identical()-held.Identical()))
}

// climb is [anytime.Ladder.Climb] for an end. It reports whether the estimate has changed.
func (t *tabled) climb(i, awaited int) bool {
	e := t.ends[i]
	gains := make([]float64, len(e.Tiers))
	for tier := e.Tier + 1; tier < len(gains); tier++ {
		gains[tier] = t.gain(i, tier)
	}
	if awaited > 0 && !e.Tiers[awaited].whole {
		e.Tiers[awaited].suited = e.Tiers[awaited].Suited(func() error { return t.poll(0) })
	}
	if !e.Climb(awaited) || e.Tier == 0 {
		return false
	}
	t.guide.Ends[i] = e.Set.Value.(kernel.Views)
	t.Forecast.SetGain(t.Forecast.Gain() * gains[e.Tier])
	return true
}

// upgrade gets the tables that are worth their cost, and reports whether there were any.
func (t *tabled) upgrade() (upgraded bool) {
	step, all := t.forecast()
	d := anytime.Demand{Work: min(all, foresight*t.proofWork), Proof: all / optimism, Spare: t.WorkLeft() * cheapShare}
	ends := t.ends
	if !t.meets {
		d.Work = min(all, iterationsAhead*step)
	}
	if !t.meets && (!t.guide.HasHalves() || t.guide.HasIdentical() || t.Forecast.Next() < halvesFrom && !t.halved()) {
		ends = ends[:1]
	}
	for i, e := range ends {
		work := max(d.Work, e.Foreseen)
		if i == kernel.Forward && t.Store != nil {
			work *= readGain
		}
		// The tier without tables is loaded too, so that its ledger counts the easiest searches.
		e.Tiers, d.Needed = e.series.upTo(work), e.series.whole && e.Set == nil
		upgraded = t.climb(i, e.Choose(d)) || upgraded
	}
	return upgraded
}

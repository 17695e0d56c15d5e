package engine

import (
	"math"
	"sync"

	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// tierGain is about how many times fewer nodes each plan needs than the one before.
	tierGain = 2.5
	// From hardIteration nodes on, it is about hardTierGain: 5 to 20 on hard boards of 4×4, 4×5 and 3×7.
	hardIteration, hardTierGain = 1e7, 8
	// priorBoards are counted as already solved at no cost, so that one hard board early in a batch does not inflate the mean.
	priorBoards = 12
	// automatonPayback is how many nodes a search must have for each string that a longer automaton compares.
	// Learning it then takes a few percent of the search's time.
	automatonPayback = 60
	// An automaton is learnt within 1/automatonMemory of the cap.
	automatonMemory = 4
)

// automatonSizes are the strings that an automaton may compare. They take about 3 ms, 20 ms and 150 ms.
var automatonSizes = [...]int{30_000, 200_000, 1_500_000}

// history is what an engine has learnt about the boards of one case.
type history struct {
	frame.Case
	plans []*pdb.Plan // the tiers

	mu      sync.Mutex
	boards  float64 // finished
	need    float64 // their nodes, had they all used the first plan
	lone    float64 // nodes spent on boards that had none waiting behind them
	strings int     // of the best automaton so far
}

func gain(tiers int) float64 { return math.Pow(tierGain, float64(tiers)) }

// book tells the history of the nodes since the last call. It returns those spent
// on lone boards so far, and those that the boards ahead will need.
func (t *tabled) book(finished bool) (lone, ahead float64) {
	nodes, waiting := t.Nodes(), float64(t.Waiting())
	t.mu.Lock()
	defer t.mu.Unlock()
	if waiting == 0 {
		t.lone += float64(nodes - t.booked)
	}
	if finished {
		t.boards, t.need = t.boards+1, t.need+float64(nodes)*t.Forecast.Gain()
	}
	t.booked = nodes
	return t.lone, waiting * t.need / (t.boards + priorBoards) / t.Forecast.Gain()
}

// chooseTables moves to bigger tables and a longer automaton when they would pay.
func (t *tabled) chooseTables() error {
	lone, ahead := t.book(false)
	// Of this board only the next iteration counts: it may be the last, and if
	// not, putting the tables off by one iteration costs less than they do.
	nodesLeft, first := t.nodesLeft(), t.expander.IsZero()
	expected := ahead + min(t.Forecast.Next(), nodesLeft)
	if tier := t.worthwhile(expected); tier > max(t.tier, t.awaited) {
		t.awaited = tier
		defer t.await(t.plans[tier].Recipes()).Release()
	} else if tier := t.worthwhile(lone / 2); tier > t.tier {
		// Boards that come one by one, as a server's do, are each too small to
		// wait for tables. Once they have cost twice as much, those are built behind them.
		t.Tables.Load(t.plans[tier].Recipes()).Release()
	}
	if t.takeLoaded(); t.set == nil {
		return nil
	}
	if t.machine = t.automaton(min(lone+expected, nodesLeft)); !t.expander.IsZero() {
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
	t.expander = expand.NewEngine(t.ends()[1].Set, t.machine)
	t.root, err = t.expander.Root(t.frame.Homes(t.Board))
	return err
}

// takeLoaded moves to the biggest tables that are in memory.
func (t *tabled) takeLoaded() {
	for tier := len(t.plans) - 1; tier > t.tier; tier-- {
		if set := t.Tables.Held(t.plans[tier]); set != nil {
			t.set.Release()
			t.RelyOn(set)
			t.set, t.tier, t.expander = set, tier, expand.Engine{}
			t.Forecast.SetGain(gain(tier))
		}
	}
}

// automaton returns the longest that costs a small part of the given nodes, or is already made.
func (t *tabled) automaton(nodes float64) fsm.Machine {
	t.mu.Lock()
	strings := max(t.strings, automatonSizes[0])
	t.mu.Unlock()
	for _, longer := range automatonSizes[1:] {
		if nodes > automatonPayback*float64(longer) && t.Tables.Memory() > automatonMemory*fsm.Bytes(longer) {
			strings = max(strings, longer)
		}
	}
	machine := fsm.For(t.Size, strings)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.strings = max(t.strings, strings)
	return machine
}

// worthwhile returns the tier that saves the most on the given nodes, after its
// own cost, among those that fit the memory and the time. Any tables beat none.
func (t *tabled) worthwhile(nodes float64) int {
	best, most, gainPerTier := t.tier, 0.0, tierGain
	if t.Forecast.Next() >= hardIteration {
		gainPerTier = hardTierGain
	}
	for tier := t.tier + 1; tier < len(t.plans); tier++ {
		saved := nodes * nodeTime * (1 - math.Pow(gainPerTier, float64(max(0, t.tier)-tier)))
		if best >= 0 && saved < float64(t.plans[tier].LeastWork()) {
			continue
		}
		cost := t.Tables.Cost(t.plans[tier].Recipes())
		if saved -= float64(cost.Work); t.affords(cost, t.Blank == 0) && (best < 0 || saved > most) {
			best, most = tier, max(0, saved)
		}
	}
	return best
}

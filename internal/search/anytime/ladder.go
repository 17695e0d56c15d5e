package anytime

import (
	"errors"
	"fmt"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/proof"
)

// Tier is a set of tables that the cache can load. It is comparable, and the key of its plan.
type Tier interface {
	Recipes() tablecache.Plan
	// LeastWork is no more than reading the tables takes, and quick to work out.
	LeastWork() time.Duration
}

// Ladder takes a search up its tiers as they pay. Before each step the engine
// calls Choose, then Climb, and it calls Release at the end.
type Ladder[M proof.Move, T Tier] struct {
	// Tiers has the smallest first.
	Tiers []T
	// Gain returns how many times less work a tier needs than the one in hand.
	Gain func(tier int) float64
	// Set is the tables in hand, and Tier their index. They are nil and −1 at first.
	Set  *tablecache.Set
	Tier int
	// Foreseen is all the work that Choose last expected.
	Foreseen float64
	// Late tells that a tier was passed over as there was no time to build it.
	Late bool

	run      *Run[M]
	nodeTime float64
	account  *Account
	recorded int64 // the nodes that the account knows of
	awaited  int   // the highest tier that has been waited for
}

// NewLadder returns a ladder for a search whose nodes take so many nanoseconds.
// If that is 0, the search's work is no guide to what other searches need of these tiers.
func NewLadder[M proof.Move, T Tier](r *Run[M], tiers []T, gain func(tier int) float64, nodeTime float64) *Ladder[M, T] {
	return &Ladder[M, T]{Tiers: tiers, Gain: gain, Tier: -1, run: r, nodeTime: nodeTime, awaited: -1}
}

// Choose returns the tier that is worth waiting for, or −1. The demand's work is the search's next step.
// A tier that only many lone problems would repay is loaded behind them, if they have time limits.
// A search with no limit waits for it, which is less work in all, and the same on every machine.
func (l *Ladder[M, T]) Choose(d Demand) (tier int) {
	var lone float64
	if l.account != nil {
		l.record()
		d.Work, lone = l.account.Foresee(d.Work)
	}
	l.Foreseen = max(d.Work, lone)
	if l.run.Clock.Left() == budget.Forever {
		d.Work = l.Foreseen
	}
	var candidates []Candidate
	for tier := l.Tier + 1; tier < len(l.Tiers); tier++ {
		cost := func() tablecache.Cost { return l.run.Tables.Cost(l.Tiers[tier].Recipes()) }
		candidates = append(candidates, Candidate{Tier: tier, Gain: l.Gain(tier), Cost: cost, LeastWork: l.Tiers[tier].LeastWork()})
	}
	tier, late := l.run.BestTier(candidates, d)
	l.Late = l.Late || late
	if tier > l.awaited {
		return tier
	}
	if lone > d.Work {
		if tier, _ := l.run.BestTier(candidates, Demand{Work: lone}); tier >= 0 {
			l.run.Tables.Load(l.Tiers[tier].Recipes()).Release()
		}
	}
	return -1
}

// Climb waits for a tier, unless that is −1. Then it moves to the largest that is in memory, and reports whether it has moved.
func (l *Ladder[M, T]) Climb(awaited int) (moved bool) {
	if awaited >= 0 {
		l.awaited = awaited
		defer l.run.Load(l.Tiers[awaited].Recipes()).Release()
	}
	for tier := len(l.Tiers) - 1; tier > l.Tier; tier-- {
		set := l.run.Tables.Held(l.Tiers[tier])
		if set == nil {
			continue
		}
		l.Release()
		l.Set, l.Tier, l.recorded = set, tier, l.run.Nodes()
		l.run.RelyOn(set)
		if l.nodeTime > 0 {
			l.account = l.run.OpenAccount(l.ledger())
		}
		return true
	}
	return false
}

// ledger returns that of the tier in hand. A tier that does not last as long as the solver brings its own.
func (l *Ladder[M, T]) ledger() *Ledger {
	tier := l.Tiers[l.Tier]
	if own, ok := any(tier).(interface{ Ledger() *Ledger }); ok {
		return own.Ledger()
	}
	return l.run.ledgers.Get(tier, func() *Ledger { return new(Ledger) })
}

// Release gives the tables back.
func (l *Ladder[M, T]) Release() {
	if l.account != nil {
		l.record()
	}
	l.Set.Release()
}

func (l *Ladder[M, T]) record() {
	nodes := l.run.Nodes()
	l.account.Record(float64(nodes-l.recorded) * l.nodeTime)
	l.recorded = nodes
}

// Load waits for a plan's tables, which the caller must release. The search can do without them,
// so they are just not ready if they come late, do not fit, or fail with a warning.
func (r *Run[M]) Load(plan tablecache.Plan) *tablecache.Set {
	set := r.Tables.Load(plan)
	_, err := r.Await(set)
	if UnlessStopped(err) != nil && !errors.Is(err, tablecache.ErrMemory) {
		r.TableFault = err
		r.Warn(fmt.Errorf("the search does without some tables: %w", err))
	}
	return set
}

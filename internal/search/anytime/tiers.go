package anytime

// This file decides, for every engine, when larger tables pay. A tier is a set of
// tables of about one size. Work is in nanoseconds of one thread.

import (
	"math"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/resource/tablecache"
)

// Candidate is a tier that a search could move to.
type Candidate struct {
	Tier int
	// Gain is how many times less work the search would need with it.
	Gain float64
	// Cost may be slow to work out. It is not asked for if the tier would save less than LeastWork.
	Cost      func() tablecache.Cost
	LeastWork time.Duration
}

// Demand is the work that larger tables would shorten.
type Demand struct {
	// Work is what is expected to be done on the tables in hand.
	Work float64
	// Proof is the rest of the proof, or 0 if the tables are worth having without one.
	// Tables that leave the proof out of reach may take no more than Spare.
	Proof, Spare float64
	// Needed tells that any tables beat none.
	Needed bool
	// Reuse is how many further runs like this one are expected to find stored tables.
	Reuse float64
}

// BestTier returns the candidate that saves the most after its cost, among those that fit
// the memory and the time. It returns −1 if none saves anything. late tells
// that one was passed over as there is no time to build it.
func (r *Run[M]) BestTier(candidates []Candidate, d Demand) (tier int, late bool) {
	tier, most := -1, 0.0
	if d.Needed {
		most = math.Inf(-1)
	}
	for _, c := range candidates {
		saved := d.Work * (1 - 1/c.Gain)
		if saved < float64(c.LeastWork) && (tier >= 0 || !d.Needed) {
			continue
		}
		cost := c.Cost()
		if cost.Peak > r.Tables.Memory() {
			continue
		}
		work := float64(cost.Work)
		if cost.Builds && r.Store != nil {
			saved *= 1 + d.Reuse
		}
		switch {
		case work > d.Spare && cost.Builds && work > r.TableWork():
			late = true
		case work > d.Spare && d.Proof/c.Gain > r.WorkLeft():
		case saved-work > most:
			tier, most = c.Tier, saved-work
		}
	}
	return tier, late
}

// priorSearches count as done at no cost, so that one hard problem early in a batch does not inflate the mean.
const priorSearches = 8

// Ledger is the work that the searches for one goal have done on one tier. It is safe for concurrent use.
type Ledger struct {
	mu       sync.Mutex
	searches float64
	work     float64
	lone     float64 // the part of work for problems that had none waiting behind them
}

// Account is one search's part in a ledger.
type Account struct {
	ledger  *Ledger
	waiting func() int
	work    float64
}

// OpenAccount counts the search in a ledger.
func (r *Run[M]) OpenAccount(l *Ledger) *Account {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.searches++
	return &Account{ledger: l, waiting: r.Waiting}
}

// Record adds work that the search has done.
func (a *Account) Record(work float64) {
	l, alone := a.ledger, a.waiting() == 0
	l.mu.Lock()
	defer l.mu.Unlock()
	a.work += work
	l.work += work
	if alone {
		l.lone += work
	}
}

// Foresee returns the work to expect, given the search's next step. Only that step is sure, as it
// may be the last. Beyond it, what has gone on for so long is taken to go on for as long again.
//
// ahead is for this search and those that wait, which each take the mean.
// lone is for problems that come one by one, as a server's do.
func (a *Account) Foresee(step float64) (ahead, lone float64) {
	l, waiting := a.ledger, float64(a.waiting())
	l.mu.Lock()
	defer l.mu.Unlock()
	mean := (l.work + step) / (l.searches + priorSearches)
	return a.work + step + waiting*mean, l.lone + step
}

package anytime

// This file decides how every engine spends its time. Work is planned in estimated
// nanoseconds of one thread, not by the clock, so that a search with no time limit
// does the same on every machine.

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// Shares of the time that is left.
const (
	// sideShare is the most for one step that does not serve the main aim: a beam while the
	// proof is in reach, or an iteration once it is not. A few such steps leave most of the time.
	sideShare = 1.0 / 16
	// tableShare is the most that tables may be expected to take, and waitShare the most
	// that is spent waiting when they are late. The rest is for a search without them.
	tableShare, waitShare = 1.0 / 2, 4.0 / 5
	// probeShare is for a first look at what a beam gives. proofShare is for a proof
	// that seems in reach after that, or for the beams before a proof that was asked for.
	probeShare, proofShare = 1.0 / 50, 1.0 / 4
)

// WorkLeft returns the work that there is time for.
func (r *Run[M]) WorkLeft() float64 {
	if left := r.Clock.Left(); left < budget.Forever {
		return float64(left) * float64(r.Cores.Available())
	}
	return math.Inf(1)
}

// SideWork returns the most work for a step that does not serve the main aim.
func (r *Run[M]) SideWork() float64 { return r.WorkLeft() * sideShare }

// SideContext returns a context for such a step.
func (r *Run[M]) SideContext() (context.Context, context.CancelFunc) {
	if end := r.After(sideShare); !end.IsZero() {
		return context.WithDeadline(r.Context(), end)
	}
	return context.WithCancel(r.Context())
}

// After returns when a share of the time that is left will have passed, or the zero time if there is no limit.
func (r *Run[M]) After(share float64) time.Time {
	if left := r.Clock.Left(); left < budget.Forever {
		return time.Now().Add(time.Duration(share * float64(left)))
	}
	return time.Time{}
}

// credit returns the time that this search may borrow from those that wait.
func (r *Run[M]) credit() time.Duration { return r.Clock.Credit(r.Waiting() / r.Cores.Total()) }

// TableWork returns the most work that is worth waiting for to get tables.
func (r *Run[M]) TableWork() float64 {
	return float64(r.Clock.Left()+r.credit()) * tableShare * float64(r.Cores.Total())
}

// Await waits for a set of tables, and reports whether it is ready. Late tables go on loading for later searches.
func (r *Run[M]) Await(set *tablecache.Set) (ready bool, err error) {
	if set.Ready() {
		return true, nil
	}
	began, credit := time.Now(), r.credit()
	ctx, cancel := context.WithTimeout(r.Clock.Untimed(), time.Duration(float64(r.Clock.Left())*waitShare)+credit)
	defer cancel()
	r.Begin(search.Building, time.Time{})
	r.Cores.Idle(ctx, func() {
		for ended := false; !ended && ctx.Err() == nil; {
			select {
			case <-set.Done:
				ended, ready, err = true, set.Err == nil, set.Err
			case <-time.After(budget.ReportEvery):
				// The caller releases the set after an error, but could not after a panic.
				err = budget.Guard(func() error { r.Work(0, set.Share()); return nil })
				ended = err != nil
			case <-ctx.Done():
			}
		}
	})
	r.Clock.Borrow(min(time.Since(began), credit))
	return ready, err
}

// Method is a search on tables, in which beams bring the incumbent down and
// iterations push the lower bound up, until the two meet.
type Method interface {
	// Plan gets the tables that are worth their cost, and looks ahead.
	Plan() (Outlook, error)
	// Improve runs a beam of about the given work, unless that would gain little over
	// those before. If last is set, the work is all that there is time for.
	Improve(work float64, last bool) (ran bool, err error)
	// Prove takes the step for the lower bound that Plan foresaw.
	Prove() error
}

// Outlook is the work ahead of a method.
type Outlook struct {
	// Prover is nil if the method cannot go on.
	Prover *Prover
	// Step is the next step for the lower bound, and Proof all of those that the incumbent needs.
	Step, Proof float64
	// BeamShare is the part of a step's work that the beam before it may take.
	BeamShare float64
	// Improvers, if there are any, take turns in place of the wide beams. LongestTurn, if above 0, caps a turn's work.
	Improvers   []*Improver
	LongestTurn float64
}

// Alternate runs a method until the search is over, or the method cannot go on.
func (r *Run[M]) Alternate(m Method) error {
	for !r.Over() {
		o, err := m.Plan()
		if err != nil || o.Prover == nil || r.Over() {
			return err
		}
		ran, err := r.Keep(o.Prover) // a checkpoint may call for other tables
		if !ran && err == nil {
			ran, err = r.improve(m, o, min(o.Step*o.BeamShare, r.SideWork()), false)
		}
		outOfReach := o.Step > r.SideWork() && o.Proof > r.WorkLeft()
		if !ran && err == nil && outOfReach && !r.Committed(o.Prover) {
			ran, err = r.improve(m, o, r.WorkLeft(), true)
		}
		if !ran && err == nil {
			err = m.Prove()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const (
	// hopefulBound is the lower bound above which a proof without tables gets no real time.
	hopefulBound = 120
	// hopefulGap is how far above the bound a quick solution may be for the proof to seem in reach.
	hopefulGap = 12
	// soloNodes is the size of an iteration that is not worth sharing among threads: about a millisecond.
	soloNodes = 1 << 15
)

// ImproveThenProve is the schedule without tables, where a proof is the exception. Most
// of the time goes to improve, which is given a deadline. With no time limit it gets
// span, and so it does at least if a proof was asked for. The rest goes to the proof.
func (r *Run[M]) ImproveThenProve(p *Prover, span time.Duration, proofWanted bool, improve func(end time.Time) error) error {
	hopeful := r.Best.LowerBound <= hopefulBound
	if left := r.Clock.Left(); left < budget.Forever && proofWanted && hopeful {
		span = max(min(span, left), time.Duration(float64(left)*proofShare))
	} else if left < budget.Forever {
		span = left
	}
	end := time.Now().Add(span)
	after := func(share float64) time.Time { return time.Now().Add(time.Duration(share * float64(span))) }
	// A short solution ends the proof early, and shows whether it is within reach.
	for _, share := range []float64{sideShare, proofShare} {
		if !hopeful || r.Over() {
			break
		}
		ctx, cancel := context.WithDeadline(r.Context(), after(share))
		err := UnlessStopped(r.Prove(ctx, p, math.MaxInt64))
		cancel()
		if err == nil && !r.Over() {
			err = improve(after(probeShare))
		}
		if err != nil {
			return err
		}
		hopeful = r.Best.Found && r.Best.Length <= r.Best.LowerBound+hopefulGap
	}
	if !r.Over() {
		if err := improve(end); err != nil || !r.Best.Found {
			return err
		}
	}
	return r.Prove(r.Context(), p, 0)
}

// Prove runs iterations without tables until the search is settled or ctx ends. If maxNodes
// is above 0 it is only a try: it ends after so many, or where the proof would need saving.
//
// Such an iteration can be far larger than the last. So one that outgrows what it was
// planned for, a single thread or no checkpoint, is given up and planned again.
func (r *Run[M]) Prove(ctx context.Context, p *Prover, maxNodes int64) error {
	shareable := r.Cores.Total() > 1 && (maxNodes == 0 || maxNodes > soloNodes)
	for start := r.Nodes(); !r.Settled(); {
		var limit int64
		next := p.Forecast.Next()
		p.Shared = shareable && next >= soloNodes
		switch {
		case shareable && !p.Shared:
			limit = soloNodes
		case r.Keeper != nil && next < r.Keeper.Pace().Long:
			limit = int64(r.Keeper.Pace().Long)
		case r.Keeper != nil && maxNodes > 0:
			return nil
		}
		planned := limit
		if maxNodes > 0 {
			left := maxNodes - (r.Nodes() - start)
			if left <= 0 {
				return nil
			} else if limit == 0 || left < limit {
				limit, planned = left, 0
			}
		} else if opened, err := r.Keep(p); err != nil {
			return err
		} else if opened {
			continue
		}
		if err := r.Iterate(ctx, p, limit); !errors.Is(err, proof.ErrNodes) && err != nil {
			return err
		} else if err != nil && planned > 0 {
			p.Forecast.Expect(2 * float64(planned))
		}
	}
	return nil
}

// Bounded reports whether the caller asks only for a proof that seems in reach. A search for a short solution would then waste its time.
func (r *Run[M]) Bounded() bool {
	return r.Time == 0 && r.MaxLength > 0 && r.MaxLength <= r.Best.LowerBound+hopefulGap
}

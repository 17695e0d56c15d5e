package proof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	reportEvery = 100 * time.Millisecond
	logEvery    = time.Minute
)

// Iteration is the search for a solution of a proof's Bound.
type Iteration struct {
	Tree     Tree
	Forecast float64 // about its nodes
	Cores    *budget.Cores
	// Count is told of nodes, from any thread.
	Count func(nodes int64)
	// Report is told the share that is done and the time left, or 0 if that is not known.
	Report func(done float64, left time.Duration)
}

// run is an iteration under way.
type run struct {
	Iteration
	*ledger
	ctx  context.Context
	stop context.CancelCauseFunc

	first    sync.Once
	solution []board.Move
}

// Iterate runs what is left of the iteration, and saves it as it goes. It
// returns a solution, or nil and no error only if every unit is refuted.
// p.Spent then has the nodes of the whole iteration.
func (p *Proof) Iterate(ctx context.Context, it Iteration) ([]board.Move, error) {
	if len(p.Open) == 0 {
		var nodes int64
		p.Open, nodes = it.Tree.Cut(it.Forecast)
		p.Done, p.Spent = 0, float64(nodes)
		it.Count(nodes)
	}
	r := &run{Iteration: it, ledger: newLedger(it.Tree, it.Forecast, p.State)}
	r.ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)
	subject, ended := Subject{p.board, p.goal, p.pruning, p.Bound, it.Forecast}, make(chan struct{})
	go func() {
		defer close(ended)
		if p.hooks.Remote != nil {
			r.spread(p.hooks.Remote, subject)
		} else {
			r.share()
		}
	}()
	p.attend(r, ended)
	r.record(&p.State)
	if r.solution != nil {
		return r.solution, nil
	} else if r.refuted() {
		_, p.Spent = r.progress()
		return nil, nil
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, context.Cause(r.ctx)
}

// attend reports and saves until the run has ended.
func (p *Proof) attend(r *run, ended <-chan struct{}) {
	reports, saves := time.NewTicker(reportEvery), time.NewTicker(Pace.SaveEvery)
	defer reports.Stop()
	defer saves.Stop()
	var pace speed
	for {
		select {
		case <-ended:
			return
		case <-saves.C:
			r.record(&p.State)
			p.save()
		case now := <-reports.C:
			done, _ := r.progress()
			left := pace.left(now, done)
			r.Report(done, left)
			if p.hooks.Log != nil && now.Sub(p.logged) >= logEvery && now.Sub(p.began) >= 2*Pace.SaveEvery {
				p.logged = now
				p.hooks.Log(p.describe(done, left))
			}
		}
	}
}

// speed estimates the time left from the later half or more of the run so
// far, so that it follows workers that come and go.
type speed struct{ older, newer, first mark }

type mark struct {
	at   time.Time
	done float64
}

func (s *speed) left(now time.Time, done float64) time.Duration {
	if s.first.at.IsZero() {
		s.first = mark{now, done}
		s.older, s.newer = s.first, s.first
	} else if now.Sub(s.newer.at) > s.newer.at.Sub(s.first.at) {
		s.older, s.newer = s.newer, mark{now, done}
	}
	if done <= s.older.done || now.Sub(s.first.at) < time.Second {
		return 0
	}
	return time.Duration(min(float64(now.Sub(s.older.at))*(1-done)/(done-s.older.done), float64(budget.Forever)))
}

// share runs the tasks on this machine's threads.
func (r *run) share() {
	for r.ctx.Err() == nil && !r.refuted() { // an overdue task can come back after the others are done
		r.Cores.Each(math.MaxInt, func(int) bool {
			t := r.lend(r.Cores.Total())
			if t != nil {
				out, err := Work(r.ctx, r.Tree, t.paths(), r.Count)
				r.accept(t, out, err)
			}
			return t != nil && r.ctx.Err() == nil
		})
	}
}

// spread keeps two tasks out for each remote thread, so that none waits for its next.
func (r *run) spread(remote Remote, subject Subject) {
	back, busy := make(chan struct{}), 0
	recount := time.NewTicker(reportEvery)
	defer recount.Stop()
	for busy > 0 || r.ctx.Err() == nil && !r.refuted() {
		for threads := max(1, remote.Threads()); busy < 2*threads && r.ctx.Err() == nil; busy++ {
			t := r.lend(threads)
			if t == nil {
				break
			}
			go func() {
				out, err := remote.Work(r.ctx, subject, t.paths())
				if err == nil {
					err = checkRemote(subject, out, len(t.units))
				}
				if err != nil {
					out = Outcome{}
				}
				r.Count(out.Nodes)
				r.accept(t, out, err)
				back <- struct{}{}
			}()
		}
		select {
		case <-back:
			busy--
		case <-recount.C:
		}
	}
}

func checkRemote(subject Subject, out Outcome, units int) (err error) {
	switch {
	case out.Refuted < 0 || out.Refuted > units || out.Nodes < 0:
		err = errors.New("its counts are impossible")
	case len(out.Solution) == 0:
	case len(out.Solution) != subject.Bound:
		err = fmt.Errorf("its solution has %d moves, not %d", len(out.Solution), subject.Bound)
	default:
		err = Replay(subject.Board, subject.Goal, out.Solution)
	}
	if err != nil {
		return fmt.Errorf("a worker's answer is wrong: %w", err)
	}
	return nil
}

// accept books a task's outcome. A solution or an error ends the run.
func (r *run) accept(t *task, out Outcome, err error) {
	found := len(out.Solution) > 0
	r.settle(t, out, err == nil && !found)
	if found {
		r.first.Do(func() { r.solution = out.Solution })
	}
	if found || err != nil {
		r.stop(err)
	}
}

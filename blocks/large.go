package blocks

// This file runs beams beside the breadth-first search, once that has shown a puzzle to be large.

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/search"
)

// The breadth-first search is alone at first: for 1/aloneShare of the time, and at most aloneTime, which does
// for some ten million positions. Among tiles the beams prove far more than it does, so they join in sooner.
const (
	aloneShare                = 8
	aloneTime, aloneTilesTime = 2 * time.Second, 20 * time.Millisecond
)

const (
	noWayAlone = "a piece could not get where the goal wants it, even if it were alone"
	noWayAtAll = "no position that can be reached meets the goal"
)

func (k puzzle) Search(ctx context.Context, b Board, options Options) (Result, error) {
	began, brief := time.Now(), options
	brief.Time = aloneTime
	if b.pieces == Tiles {
		brief.Time = aloneTilesTime
	}
	if options.Time > 0 {
		brief.Time = min(brief.Time, options.Time/aloneShare+1)
	}
	if deadline, ok := ctx.Deadline(); ok {
		brief.Time = max(1, min(brief.Time, time.Until(deadline)/aloneShare))
	}
	r, err := k.exhaust(ctx, b, brief)
	if err != nil || isSettled(r, options) || ctx.Err() != nil {
		return r, err
	}
	if options.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, began.Add(options.Time))
		defer cancel()
	}
	k.start = b
	return (&race{puzzle: k, options: options, began: began, best: r}).run(ctx)
}

// isSettled reports whether a result answers what the options ask.
func isSettled(r Result, options Options) bool {
	return r.Optimal || r.Decided && !r.Solvable || options.MaxLength > 0 && r.LowerBound > options.MaxLength
}

// race is the breadth-first search and the beams at once. Each has a thread, or they take turns on one.
type race struct {
	puzzle
	options Options
	began   time.Time
	stop    context.CancelFunc

	mu   sync.Mutex // guards best, and the calls of the options' Progress
	best Result
}

func (r *race) run(ctx context.Context) (Result, error) {
	work, stop := context.WithCancel(ctx)
	defer stop()
	r.stop, r.best.Stopped = stop, search.NotStopped
	var (
		group     budget.Group
		beamErr   error
		beamNodes int64
	)
	group.Go(func() { beamNodes, beamErr = r.shorten(work) })

	var last Result
	var err error
	group.Do(func() {
		options := r.options
		options.Time, options.Optimal = 0, true
		options.Progress = func(p Progress) { r.merge(p.Best, search.Proving) }
		if last, err = r.exhaust(work, r.start, options); err == nil {
			r.merge(last, search.Proving)
		}
	})
	if err != nil || group.Failed() {
		stop()
	}
	group.Wait()

	result := r.best
	result.Nodes, result.Elapsed, result.Advice = result.Nodes+last.Nodes+beamNodes, time.Since(r.began), ""
	if !isSettled(result, r.options) {
		result.Stopped, result.Advice = cmp.Or(anytime.StopOf(ctx.Err()), last.Stopped), last.Advice
	}
	return result, cmp.Or(err, anytime.UnlessStopped(beamErr))
}

// merge adds what one side knows to the best result, and returns that. It ends the race once that is settled.
func (r *race) merge(known Result, stage search.Stage) Result {
	r.mu.Lock()
	defer r.mu.Unlock()
	best := &r.best
	if known.Decided && !best.Decided {
		best.Decided, best.Solvable, best.Reason = true, known.Solvable, known.Reason
	}
	if known.Found && (!best.Found || len(known.Moves) < len(best.Moves)) {
		best.Found, best.Moves = true, known.Moves
	}
	best.LowerBound = max(best.LowerBound, known.LowerBound)
	best.Optimal = best.Found && len(best.Moves) <= best.LowerBound
	if best.Decided && !best.Solvable {
		best.LowerBound = 0
	}
	best.Elapsed = time.Since(r.began)
	if isSettled(*best, r.options) {
		r.stop()
	}
	if r.options.Progress != nil {
		r.options.Progress(Progress{Best: *best, Stage: stage})
	}
	return *best
}

// shorten runs beams until ctx ends or none can get wider.
func (r *race) shorten(ctx context.Context) (nodes int64, err error) {
	cores := r.solver.resources.Cores
	cores.Enter(ctx)
	defer cores.Leave()
	if r.Solved(r.start) {
		r.merge(Result{Decided: true, Solvable: true, Found: true, Moves: []Move{}}, search.Improving)
		return 0, nil
	}
	s := r.newShortener()
	s.longest = r.options.MaxLength
	for reason, ran := noWayAlone, true; ; reason = noWayAtAll {
		known := Result{Decided: s.best != nil, Solvable: s.best != nil, Found: s.best != nil, Moves: s.best, LowerBound: s.bound}
		if s.bound >= never {
			known = Result{Decided: true, Reason: reason}
		}
		if end, fault := r.Apply(r.start, s.best...); known.Found && (fault != nil || !r.Solved(end)) {
			r.stop()
			return s.nodes, fmt.Errorf("a beam's solution of %d moves fails its replay", len(s.best))
		}
		best := r.merge(known, search.Improving)
		if !ran || err != nil || ctx.Err() != nil {
			return s.nodes, err
		}
		if best.Found {
			s.best = best.Moves
		}
		s.bound = best.LowerBound
		left := budget.Forever
		if deadline, ok := ctx.Deadline(); ok {
			left = time.Until(deadline)
		}
		ran, err = s.turn(ctx, left)
	}
}

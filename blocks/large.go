package blocks

// This file runs beams beside the breadth-first search, once that has shown a puzzle to be large.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
	alone := aloneTime
	if b.pieces == Tiles {
		alone = aloneTilesTime
	}
	alone = min(alone, cmp.Or(options.Time, budget.Forever)/aloneShare, timeLeft(ctx)/aloneShare)
	k.start = b
	r, err := (&race{puzzle: k, options: options, alone: alone}).run(ctx)
	if err == nil && !r.Decided && k.reachesAll() {
		r.Decided, r.Solvable = true, true
	}
	return r, err
}

// reachesAll reports whether the puzzle is known to be solvable without a search. With two blanks
// on a full grid, tiles reach every arrangement (Kornhauser, Miller and Spirakis, 1984).
func (k puzzle) reachesAll() bool {
	b := k.start
	if b.pieces != Tiles || slices.Contains(b.cells, Wall) || min(b.size.Width(), b.size.Height()) < 2 || len(find(b.cells, Empty)) < 2 {
		return false
	}
	_, ok := k.solvedPosition()
	return ok
}

// isSettled reports whether a result answers what the options ask.
func isSettled(r Result, options Options) bool {
	return r.Optimal || r.Decided && !r.Solvable || options.MaxLength > 0 && r.LowerBound > options.MaxLength
}

// race is the breadth-first search and the beams at once. Each has a thread, or they take turns on one.
type race struct {
	puzzle
	options Options
	// alone is how long the beams wait.
	alone time.Duration
	began time.Time
	stop  context.CancelFunc

	mu   sync.Mutex // guards best, and the calls of the options' Progress
	best Result
}

func (r *race) run(ctx context.Context) (Result, error) {
	cores := r.solver.resources.Cores
	cores.Enter(ctx)
	r.began, r.best.Metric = time.Now(), r.metric
	if r.options.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.options.Time)
		defer cancel()
	}
	work, stop := context.WithCancel(ctx)
	defer stop()
	r.stop = stop
	var (
		group        budget.Group
		joined       bool
		last         Result
		err, beamErr error
		beamNodes    int64
	)
	join := func() {
		if !joined {
			joined = true
			group.Go(func() { beamNodes, beamErr = r.shorten(work) })
		}
	}
	group.Do(func() {
		defer cores.Leave()
		options := r.options
		options.Progress = func(p Progress) { r.merge(p) }
		last, err = r.exhaust(work, r.start, options, func() int {
			if time.Since(r.began) >= r.alone {
				join()
			}
			return r.known()
		})
	})
	if err != nil || group.Failed() {
		stop()
	}
	if !group.Failed() && err == nil {
		r.merge(Progress{Best: last, Stage: search.Proving})
	}
	if work.Err() == nil {
		join()
	}
	group.Wait()

	result := r.best
	result.Nodes, result.Elapsed = last.Nodes+beamNodes, time.Since(r.began)
	if !isSettled(result, r.options) {
		result.Stopped, result.Advice = cmp.Or(anytime.StopOf(ctx.Err()), last.Stopped), last.Advice
	}
	return result, cmp.Or(err, anytime.UnlessStopped(beamErr))
}

func timeLeft(ctx context.Context) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return time.Until(deadline)
	}
	return budget.Forever
}

// known returns the length of the best solution so far, or 0.
func (r *race) known() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.best.Moves)
}

// merge adds what one side knows to the best result, and returns that. It ends the race once that is settled.
func (r *race) merge(report Progress) Result {
	r.mu.Lock()
	defer r.mu.Unlock()
	best, known := &r.best, report.Best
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
		report.Best = *best
		r.options.Progress(report)
	}
	return *best
}

// shorten runs beams until ctx ends or none can get wider.
func (r *race) shorten(ctx context.Context) (nodes int64, err error) {
	cores := r.solver.resources.Cores
	cores.Enter(ctx)
	defer cores.Leave()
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
		best := r.merge(Progress{Best: known, Stage: search.Improving})
		if !ran || err != nil || ctx.Err() != nil {
			return s.nodes, err
		}
		if best.Found {
			s.offer(best.Moves)
		}
		s.bound = best.LowerBound
		ran, err = s.turn(ctx, timeLeft(ctx))
	}
}

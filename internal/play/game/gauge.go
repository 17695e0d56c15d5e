package game

import (
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Estimate adds to a reading what is known of a state without a search.
func Estimate[S any, M comparable](k kind.Kind[S, M], state S, known Reading[M]) Reading[M] {
	if k.Solved(state) {
		return Reading[M]{Found: true, Solution: []M{}}
	}
	known.Lower = k.Bound(state, max(1, known.Lower))
	return known
}

// Gauge narrows the reading of a state until it is exact, ctx ends, or the time is over; a limit of 0 is the
// kind's own. Neither end is an error, but [ErrUnsolvable] is. known is taken on trust as far as it cannot be
// checked. If report is not nil it is given each narrower reading; calls do not overlap, and none comes after the return.
func Gauge[S any, M comparable](ctx context.Context, k kind.Kind[S, M], state S, known Reading[M], limit time.Duration, report func(Reading[M])) (Reading[M], error) {
	if err := k.Check(state); err != nil {
		return Reading[M]{}, fmt.Errorf("%w: %w", ErrRules, err)
	}
	if known.Found {
		if end, err := k.Apply(state, known.Solution...); err != nil || !k.Solved(end) {
			return Reading[M]{}, fmt.Errorf("%w: the known solution does not reach the goal", ErrRules)
		}
		if known.Lower > len(known.Solution) {
			return Reading[M]{}, fmt.Errorf("%w: the known solution is shorter than the lower bound", ErrRules)
		}
	}
	reading, err := narrow(ctx, k, state, Estimate(k, state, known), limit, report)
	if err != nil && known.Lower > k.Bound(state, 1) {
		// The rest was checked, so the solver may have found a solution below the bound.
		err = fmt.Errorf("%w: with the known bound: %w", ErrRules, err)
	}
	return reading, err
}

// narrow is [Gauge] for a reading that has been checked and estimated.
func narrow[S any, M comparable](ctx context.Context, k kind.Kind[S, M], state S, known Reading[M], limit time.Duration, report func(Reading[M])) (Reading[M], error) {
	if known.Exact() {
		return known, nil
	}
	options := search.Options[M]{Time: limit, LowerBound: known.Lower}
	if known.Found {
		options.Known = known.Solution
	}
	learn := func(r search.Result[M]) Reading[M] {
		return known.Merge(Reading[M]{Lower: r.LowerBound, Found: r.Found, Solution: r.Moves})
	}
	if report != nil {
		options.Progress = func(progress search.Progress[M]) {
			if now := learn(progress.Best); now.narrowerThan(known) {
				known = now
				report(now)
			}
		}
	}
	result, err := kind.Solve(ctx, k, state, options)
	if err == nil && result.Decided && !result.Solvable {
		return Reading[M]{}, fmt.Errorf("%w: %s", ErrUnsolvable, result.Reason)
	}
	return learn(result), err
}

package game

import (
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Estimate adds to a reading what is known of a state without a search.
func Estimate[S any, M comparable](k kind.Kind[S, M], state S, known ReadingOf[M]) ReadingOf[M] {
	if k.Solved(state) {
		return ReadingOf[M]{Found: true, Solution: []M{}}
	}
	known.Lower = k.Bound(state, max(1, known.Lower))
	return known
}

// narrow is [Gauge] for a reading that has been checked and estimated.
func narrow[S any, M comparable](ctx context.Context, k kind.Kind[S, M], state S, known ReadingOf[M], limit time.Duration, report func(ReadingOf[M])) (ReadingOf[M], error) {
	if known.Exact() {
		return known, nil
	}
	options := search.Options[M]{Time: limit, LowerBound: known.Lower}
	if known.Found {
		options.Known = known.Solution
	}
	learn := func(r search.Result[M]) ReadingOf[M] {
		return known.Merge(ReadingOf[M]{Lower: r.LowerBound, Found: r.Found, Solution: r.Moves})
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
		return ReadingOf[M]{}, fmt.Errorf("%w: %s", ErrUnsolvable, result.Reason)
	}
	return learn(result), err
}

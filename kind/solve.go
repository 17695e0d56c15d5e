package kind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/taquin/taquin/search"
)

// Solve searches for the shortest way from a state to the goal, and adds all else that the options ask for.
//
// An unsolvable state is an answer, not an error. So is the end of ctx or of
// the time: the result is then the best so far, and says what stopped it.
func Solve[S any, M comparable](ctx context.Context, k Kind[S, M], state S, options search.Options[M]) (search.Result[M], error) {
	if err := check(k, options); err != nil {
		return search.Result[M]{}, err
	}
	if !options.Optimal {
		options.Time = cmp.Or(options.Time, k.Limits().Time)
	}
	r, err := k.Search(ctx, state, options)
	if err != nil {
		return search.Result[M]{}, err
	}
	if !r.Optimal {
		r.AllListed = options.MaxSolutions > 0 && r.Decided && !r.Solvable
		return r, nil
	}
	if options.MaxSolutions == 0 && !options.Next && !options.Repeatable {
		return r, nil
	}
	if options.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, options.Time-r.Elapsed)
		defer cancel()
	}
	return addLists(ctx, k, state, options, r)
}

func check[S any, M comparable](k Kind[S, M], options search.Options[M]) error {
	switch {
	case options.Time < 0:
		return fmt.Errorf("the time limit %v is negative", options.Time)
	case options.MaxSolutions < 0 || options.Slack < 0:
		return errors.New("the number of solutions and their slack must not be negative")
	case options.Slack > 0 && options.MaxSolutions == 0:
		return errors.New("a slack needs a list of solutions")
	case options.Metric != "" && options.Metric != k.Metric():
		return fmt.Errorf("%w: the metric is %s, not %.20q", errors.ErrUnsupported, k.Metric(), options.Metric)
	}
	return nil
}

// Judgement holds the distances by which someone's moves are scored. Each is proven if its Optimal is set.
type Judgement[M comparable] struct {
	// Best is the search from the start. Compare its length with that of the moves.
	Best search.Result[M]
	// Remaining is the search from where the moves end.
	Remaining search.Result[M]
}

// Judge searches for the shortest solutions from a state, and from where some legal steps take it.
//
// The two searches share the time, and that from the end gets up to half. Stray moves can lead to
// a far harder state, so where the kind has a default time, only that from the start is ever without a limit.
func Judge[S any, M comparable](ctx context.Context, k Kind[S, M], start S, steps []M, options search.Options[M]) (j Judgement[M], err error) {
	if err := cmp.Or(k.Check(start), check(k, options)); err != nil {
		return j, err
	}
	end, err := k.Apply(start, steps...)
	if err != nil {
		return j, err
	}
	if len(steps) == 0 {
		j.Best, err = Solve(ctx, k, start, options)
		j.Remaining = j.Best
		return j, err
	}
	limit := cmp.Or(options.Time, k.Limits().Time)
	j.Remaining, err = Solve(ctx, k, end, search.Options[M]{Time: min(limit, limit/2+1), Ahead: options.Ahead})
	if err != nil {
		return j, err
	}
	if k.Solved(end) {
		options.Known = steps
	}
	if options.Time > 0 || limit > 0 && !options.Optimal {
		options.Time = max(limit/2, limit-j.Remaining.Elapsed, time.Nanosecond)
	}
	j.Best, err = Solve(ctx, k, start, options)
	if j.Remaining.Solvable && !j.Best.Decided {
		j.Best.Decided, j.Best.Solvable = true, true
	}
	return j, err
}

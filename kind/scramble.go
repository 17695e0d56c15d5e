package kind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/taquin/taquin/search"
)

// scrambleTime is spent on shortening a scramble where a proof may take long. A scramble is dealt while someone waits.
const scrambleTime = 250 * time.Millisecond

// Undo returns the steps that take back some others. It fails if one of them is one-way.
func Undo[S any, M comparable](k Kind[S, M], steps []M) ([]M, error) {
	undone := make([]M, len(steps))
	for i, step := range steps {
		inverse, ok := k.Inverse(step)
		if !ok {
			return nil, fmt.Errorf("%w: a scramble is a solution undone, and the move %v is one-way", errors.ErrUnsupported, step)
		}
		undone[len(steps)-1-i] = inverse
	}
	return undone, nil
}

// Scramble returns steps that lead to a state from the goal, which should be a single state. They undo the first
// shortest solution if the kind has no time limit, and else the best one that a brief search finds.
func Scramble[S any, M comparable](ctx context.Context, k Kind[S, M], state S) ([]M, error) {
	options := search.Options[M]{Repeatable: true, Time: min(scrambleTime, k.Limits().Time)}
	r, err := Solve(ctx, k, state, options)
	if err == nil && !r.Found && r.Stopped == search.StoppedTime {
		options.Time = 0
		r, err = Solve(ctx, k, state, options)
	}
	switch {
	case err != nil || ctx.Err() != nil:
		return nil, cmp.Or(err, ctx.Err())
	case r.Found:
		return Undo(k, r.Moves)
	case r.Stopped == search.StoppedMemory:
		return nil, fmt.Errorf("%w: no scramble was found", search.ErrMemory)
	}
	return nil, fmt.Errorf("no moves were found that lead to the state: %s", cmp.Or(r.Reason, "the search ran out of time"))
}

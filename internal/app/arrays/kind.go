package arrays

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Source is what a space needs of a kind of puzzle.
type Source[S any, M comparable] struct {
	// Kind only checks states and makes moves. Searches use the one that Lend gives.
	Kind kind.Kind[S, M]
	Lend Lend[S, M]
	// Read reads a state in any form that a request may have.
	Read   func(ctx context.Context, text string) (S, error)
	Config search.Config
}

// coded is the part of the [rules] that is written once, on [kind.Kind].
type coded[S any, M comparable] struct {
	Source[S, M]
	// encode takes a state that the kind's Check accepts.
	encode func(S) []int16
	decode func([]int16) (S, error)
}

// state returns the state of cells that have been checked.
func (c coded[S, M]) state(cells []int16) S {
	state, _ := c.decode(cells)
	return state
}

func (c coded[S, M]) check(cells []int16) error {
	state, err := c.decode(cells)
	if err != nil {
		return err
	}
	return c.Kind.Check(state)
}

func (c coded[S, M]) solved(cells []int16) bool {
	state, err := c.decode(cells)
	return err == nil && c.Kind.Solved(state) && c.Kind.Check(state) == nil
}

func (c coded[S, M]) format(cells []int16) string { return c.Kind.Format(c.state(cells)) }

func (c coded[S, M]) parse(ctx context.Context, text string) ([]int16, error) {
	state, err := c.Read(ctx, text)
	if err != nil {
		return nil, err
	}
	if err := c.Kind.Check(state); err != nil {
		return nil, err
	}
	return c.encode(state), nil
}

// question is what is asked of one state of a batch.
type question struct {
	best bool
	// time is 0 for a search until the proof.
	time  time.Duration
	ahead func() int
}

func (c coded[S, M]) prove(ctx context.Context, cells []int16, q question) (distance int32, best [][]int16, err error) {
	state := c.state(cells)
	var r search.Result[M]
	err = c.Lend(ctx, func(k kind.Kind[S, M], _ kind.Dealer[S, M]) (err error) {
		r, err = kind.Solve(ctx, k, state, search.Options[M]{Optimal: true, Time: q.time, Next: q.best, Ahead: q.ahead})
		return err
	})
	proven := r.Optimal && (!q.best || r.NextMoves != nil)
	switch {
	case err != nil:
		return 0, nil, err
	case r.Decided && !r.Solvable:
		return Unsolvable, nil, nil
	case !proven && ctx.Err() != nil:
		return 0, nil, ctx.Err()
	case !proven && q.time == 0:
		return 0, nil, fmt.Errorf("the search stopped before its proof: %w", search.ErrMemory)
	case !proven:
		return Unproven, nil, nil
	}
	for _, move := range r.NextMoves {
		next, _ := c.Kind.Apply(state, move...) // it is legal
		best = append(best, c.encode(next))
	}
	return int32(r.Length()), best, nil
}

func (c coded[S, M]) deal(ctx context.Context, o record.Order) iter.Seq2[dealt, error] {
	return func(yield func(dealt, error) bool) {
		err := c.Lend(ctx, func(k kind.Kind[S, M], dealer kind.Dealer[S, M]) error {
			for d, err := range record.Deal(ctx, dealer, o) {
				if err != nil {
					return err
				}
				out := dealt{c.encode(d.State), Unproven}
				if o.Span != nil {
					out.distance = int32(search.Length(k.Metric(), d.Moves))
				}
				if !yield(out, nil) {
					break
				}
			}
			return nil
		})
		if err != nil {
			yield(dealt{}, err)
		}
	}
}

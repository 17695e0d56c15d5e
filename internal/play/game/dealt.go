package game

import (
	"context"
	"sync/atomic"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Dealing is the [Rules] of a kind whose dealer does all that a game needs.
type Dealing[S any, M comparable] struct {
	kind.Kind[S, M]
	dealer kind.Dealer[S, M]
	slider atomic.Pointer[Slider]
}

// Slider is worked out only once, since on a small puzzle that takes a visit to every state. Its Max is 0 if nothing can be dealt.
func (d *Dealing[S, M]) Slider(ctx context.Context) (Slider, error) {
	if known := d.slider.Load(); known != nil {
		return *known, nil
	}
	distance, farthest, err := d.dealer.MaxDistance(ctx)
	if err != nil {
		return Slider{}, err
	}
	d.slider.Store(&Slider{Max: distance, Shuffled: !farthest})
	return *d.slider.Load(), nil
}

// AtDistance counts the steps to the nearest goal.
func (d *Dealing[S, M]) AtDistance(ctx context.Context, steps int, seed uint64) (S, []M, error) {
	dealt, err := first(d.dealer.AtDistance(ctx, kind.Exactly(steps), kind.DealOptions{Seed: seed, AnySolution: true}))
	return dealt.State, dealt.Moves, err
}

// Random implements [Rules].
func (d *Dealing[S, M]) Random(ctx context.Context, seed uint64) (S, error) {
	return first(d.dealer.Random(ctx, kind.DealOptions{Seed: seed}))
}

// Blocks is the [Rules] of the positions of one layout of blocks, cars or tiles with several blanks.
type Blocks = Dealing[blocks.Board, blocks.Move]

// NewBlocks returns the rules of the positions that b reaches. An empty metric means the usual one of its pieces.
func NewBlocks(solver *blocks.Solver, b blocks.Board, goal blocks.Goal, metric search.Metric) *Blocks {
	return &Blocks{Kind: solver.Kind(b, goal, metric), dealer: solver.Dealer(b, goal, metric)}
}

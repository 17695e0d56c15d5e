package census

import (
	"context"
	"math"

	"github.com/taquin/taquin/internal/slide/variants"
	"github.com/taquin/taquin/variant"
)

// VariantResult is the outcome of [CountVariant], with the fields of a [Result].
type VariantResult struct {
	Depths  []int64
	Hardest []variant.Board
}

// CountVariant is [Count] for a goal with walls, identical tiles or open cells. Boards that differ only in
// identical tiles, or in those that the goal ignores, count as one. Each board is stored, in some 20 bytes.
// Beside [ErrMemory] it returns the depths that did fit.
func CountVariant(ctx context.Context, goal variant.Board, o Options) (r VariantResult, err error) {
	wanted := o.Hardest
	if o, err = o.complete(goal.Size()); err != nil {
		return r, err
	} else if o.Depths == 0 {
		o.Depths = math.MaxInt
	}
	depths, last, err := o.store(ctx, goal, o.Memory)
	for _, cells := range last {
		r.Hardest = append(r.Hardest, variants.Number(cells, goal))
	}
	if r.Depths = depths; err == nil {
		err = o.checkKept(len(last), wanted, depths)
	}
	return r, err
}

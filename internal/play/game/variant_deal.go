package game

import (
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

const (
	// The slider of a goal with many boards ends at the lower bound of the farthest of sampledBoards random
	// ones, each searched for sampleTime. So it ends where a deal stops being quick, and by mostVariantSteps.
	sampledBoards, sampleTime = 2, 150 * time.Millisecond
	mostVariantSteps          = 40
	// keptSliders is how many goals' sliders are remembered.
	keptSliders = 256
)

// VariantSlider returns the slider for a goal with walls, identical tiles or open cells. It reaches every
// board if there are few enough to list. Its Max is 0 if no move can spoil the goal.
func (e *Engine) VariantSlider(ctx context.Context, goal board.Board) (Slider, error) {
	if err := CheckSize(goal.Size()); err != nil {
		return Slider{}, err
	}
	key := goal.String()
	e.mu.Lock()
	slider, known := e.sliders[key]
	e.mu.Unlock()
	if known {
		return slider, nil
	}
	farthest, listed, err := e.maxVariantDistance(ctx, goal)
	if err == nil && !listed {
		farthest, err = e.sampleDistance(ctx, goal)
	}
	if err != nil {
		return Slider{}, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.sliders) == keptSliders {
		clear(e.sliders)
	}
	e.sliders[key] = Slider{Max: farthest, Shuffled: !listed}
	return e.sliders[key], nil
}

// sampleDistance returns a distance that some board is proven to have.
func (e *Engine) sampleDistance(ctx context.Context, goal board.Board) (farthest int, err error) {
	search, enough := context.WithCancel(ctx)
	defer enough()
	options := solve.Options{Time: sampleTime, Progress: func(p solve.Progress) {
		if p.Best.LowerBound >= mostVariantSteps {
			enough()
		}
	}}
	for b, err := range scramble.Random(goal, scramble.Options{Count: sampledBoards}) {
		if err != nil {
			break // walls leave the blank no room
		}
		result, err := e.solver.Solve(search, b, goal, options)
		if err != nil {
			return 0, err
		} else if farthest = max(farthest, result.LowerBound); farthest >= mostVariantSteps {
			break
		}
	}
	return min(farthest, mostVariantSteps), ctx.Err()
}

// DealVariant is [Engine.Deal] for such a goal. The board has the tiles of [board.Board.Filled].
func (e *Engine) DealVariant(ctx context.Context, goal board.Board, steps int, seed uint64) (Variant, Reading, error) {
	slider, err := e.VariantSlider(ctx, goal)
	if err != nil {
		return Variant{}, Reading{}, err
	} else if slider.Max == 0 {
		return Variant{}, Reading{}, fmt.Errorf("%w: no move spoils this goal, so there is no board to deal", ErrRules)
	} else if steps < Shuffled || steps > slider.Max {
		return Variant{}, Reading{}, fmt.Errorf("%w: the slider goes to %d steps for this goal, not %d", ErrRules, slider.Max, steps)
	}
	options := scramble.Options{Seed: seed, Threads: e.threads, Memory: e.memory}
	if steps == Shuffled {
		const mostTries = 100
		options.Count = mostTries
		for b, err := range scramble.Random(goal, options) {
			if v := (Variant{b, goal}); err == nil && !b.Meets(goal) {
				return v, v.Estimate(Reading{}), nil
			}
		}
		steps = 1 // nearly every board meets the goal
	}
	options.Count = 1
	var dealt scramble.Scramble
	for dealt, err = range scramble.AtDistance(ctx, e.solver, goal, scramble.Exactly(steps), options) {
		break
	}
	return Variant{dealt.Board, goal}, Reading{Lower: steps, Found: true, Solution: dealt.Moves}, err
}

// maxVariantDistance lists one goal's boards at a time, since each list takes a moment and some megabytes.
func (e *Engine) maxVariantDistance(ctx context.Context, goal board.Board) (distance int, known bool, err error) {
	e.listing.Lock()
	defer e.listing.Unlock()
	return scramble.MaxVariantDistance(ctx, goal)
}

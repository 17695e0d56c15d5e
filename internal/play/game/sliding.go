package game

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

// The sides of the boards that can be played.
const MinSide, MaxSide = 2, 20

const (
	// The slider of a variant with many boards ends at the lower bound of the farthest of sampledBoards random
	// ones, each searched for sampleTime. So it ends where a deal stops being quick, and by mostVariantSteps.
	sampledBoards, sampleTime = 2, 150 * time.Millisecond
	mostVariantSteps          = 40
	// keptSliders is how many variants' sliders are remembered.
	keptSliders = 256
)

// Engine is what the games of all sliding boards share. It is safe for concurrent use.
type Engine struct {
	solver *solve.Solver
	config solve.Config

	mu      sync.Mutex
	sliders map[string]Slider // of variants, by their goal

	// listing lets one goal's boards be listed at a time, since each list takes a moment and some megabytes.
	listing sync.Mutex
}

// New returns an engine that searches with solver, which config made.
func New(solver *solve.Solver, config solve.Config) *Engine {
	return &Engine{solver: solver, config: config, sliders: map[string]Slider{}}
}

// Sliding is the [Rules] of the boards of one goal, which may have walls, identical tiles and open cells.
type Sliding struct {
	kind.Kind[board.Board, board.Move]
	Goal board.Board

	engine *Engine
}

// Sliding returns the rules for a goal, or an error unless its size can be played.
func (e *Engine) Sliding(goal board.Board) (Sliding, error) {
	size := goal.Size()
	if min(size.Width(), size.Height()) < MinSide || max(size.Width(), size.Height()) > MaxSide {
		return Sliding{}, fmt.Errorf("%w: the size is %v, and each side must be from %d to %d", ErrRules, size, MinSide, MaxSide)
	}
	return e.sliding(goal), nil
}

func (e *Engine) sliding(goal board.Board) Sliding {
	return Sliding{e.solver.Kind(goal, solve.SingleTile), goal, e}
}

// Slider reaches every board where they are few, and otherwise ends where a deal stops being
// quick. Only that of a variant takes a search, and its Max is 0 if no move can spoil the goal.
func (s Sliding) Slider(ctx context.Context) (Slider, error) {
	switch cells := s.Goal.Size().Cells(); {
	case !s.Goal.IsOrdinary():
		return s.engine.variantSlider(ctx, s.Goal)
	case cells <= 12:
		distance, _ := scramble.MaxDistance(s.Goal)
		return Slider{Max: distance}, nil
	case cells <= solve.ProvenCells:
		return Slider{Max: 60, Shuffled: true}, nil
	case cells < 25:
		// Fewer random walks of a given length are shortest paths here than on larger boards.
		return Slider{Max: 40, Shuffled: true}, nil
	}
	return Slider{Max: 50, Shuffled: true}, nil
}

// AtDistance gives a board with the tiles of [board.Board.Filled].
func (s Sliding) AtDistance(ctx context.Context, steps int, seed uint64) (board.Board, []board.Move, error) {
	options := scramble.Options{Seed: seed, AnySolution: true, Threads: s.engine.config.Threads, Memory: s.engine.config.Memory}
	dealt, err := first(scramble.AtDistance(ctx, s.engine.solver, s.Goal, scramble.Exactly(steps), options))
	return dealt.Board, dealt.Moves, err
}

// Random gives a board with the tiles of [board.Board.Filled].
func (s Sliding) Random(_ context.Context, seed uint64) (board.Board, error) {
	return first(scramble.Random(s.Goal, scramble.Options{Seed: seed}))
}

func (e *Engine) variantSlider(ctx context.Context, goal board.Board) (Slider, error) {
	key := goal.String()
	e.mu.Lock()
	slider, known := e.sliders[key]
	e.mu.Unlock()
	if known {
		return slider, nil
	}
	farthest, listed, err := e.listedDistance(ctx, goal)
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

func (e *Engine) listedDistance(ctx context.Context, goal board.Board) (distance int, known bool, err error) {
	e.listing.Lock()
	defer e.listing.Unlock()
	return scramble.For(nil, goal).MaxDistance(ctx)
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
		if err != nil || farthest >= mostVariantSteps {
			break // an error means that walls leave the blank no room
		}
		result, err := e.solver.Solve(search, b, goal, options)
		if err != nil {
			return 0, err
		}
		farthest = max(farthest, result.LowerBound)
	}
	return min(farthest, mostVariantSteps), ctx.Err()
}

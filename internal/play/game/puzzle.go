package game

import (
	"context"
	"sync/atomic"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
)

// Puzzle is the [Rules] of a puzzle that is defined by its moves.
type Puzzle struct {
	kind.Kind[puzzle.State, string]
	Puzzle *puzzle.Puzzle
	Solver *puzzle.Solver

	slider atomic.Pointer[Slider]
}

// NewPuzzle returns the rules of a puzzle, given a solver for it.
func NewPuzzle(p *puzzle.Puzzle, solver *puzzle.Solver) *Puzzle {
	return &Puzzle{Kind: solver.Kind(0), Puzzle: p, Solver: solver}
}

// Slider is worked out only once, since on a small puzzle that takes a visit to every state.
func (p *Puzzle) Slider(ctx context.Context) (Slider, error) {
	if known := p.slider.Load(); known != nil {
		return *known, nil
	}
	distance, farthest, err := p.Solver.MaxDistance(ctx)
	if err != nil {
		return Slider{}, err
	}
	if distance == 0 {
		return Slider{}, ErrNoDeal
	}
	p.slider.Store(&Slider{Max: distance, Shuffled: !farthest})
	return *p.slider.Load(), nil
}

// AtDistance counts the steps to the nearest goal.
func (p *Puzzle) AtDistance(ctx context.Context, steps int, seed uint64) (puzzle.State, []string, error) {
	dealt, err := first(p.Solver.AtDistance(ctx, kind.Exactly(steps), kind.DealOptions{Seed: seed, AnySolution: true}))
	return dealt.State, dealt.Moves, err
}

// shuffleMoves random moves for each cell mix a puzzle whose start is of no use for that.
const shuffleMoves = 100

// Random walks from a goal if the puzzle has a start, since that may reach no goal, as Loyd's does not.
func (p *Puzzle) Random(ctx context.Context, seed uint64) (puzzle.State, error) {
	options := kind.DealOptions{Seed: seed}
	if _, has := p.Puzzle.Start(); !has {
		return first(p.Solver.Random(ctx, options))
	}
	goal, err := first(p.Solver.AtDistance(ctx, kind.Exactly(0), options))
	if err != nil {
		return nil, err
	}
	walk, err := first(p.Solver.Walks(ctx, shuffleMoves*len(goal.State)+int(seed%2), options))
	if err != nil {
		return nil, err
	}
	return p.Apply(goal.State, walk.Moves...)
}

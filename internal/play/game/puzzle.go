package game

import (
	"context"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
)

// Puzzle is the [Rules] of a puzzle that is defined by its moves.
type Puzzle struct {
	*Dealing[puzzle.State, string]
	Puzzle *puzzle.Puzzle
	Solver *puzzle.Solver
}

// NewPuzzle returns the rules of a puzzle, given a solver for it.
func NewPuzzle(p *puzzle.Puzzle, solver *puzzle.Solver) *Puzzle {
	return &Puzzle{&Dealing[puzzle.State, string]{Kind: solver.Kind(0), dealer: solver}, p, solver}
}

// Slider fails for a puzzle that no move spoils, since its games all begin with a deal.
func (p *Puzzle) Slider(ctx context.Context) (Slider, error) {
	slider, err := p.Dealing.Slider(ctx)
	if err == nil && slider.Max == 0 {
		return Slider{}, ErrNoDeal
	}
	return slider, err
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

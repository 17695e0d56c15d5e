package game

import (
	"context"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

// Shuffled stands for the slider's stop beyond its last distance: a uniformly random board.
const Shuffled = -1

// Slider is the range of the difficulty slider, which begins at 1.
type Slider struct {
	// Max is the greatest distance that is dealt.
	Max int
	// Shuffled tells whether boards lie farther still, so that there is one more stop.
	Shuffled bool
}

// SliderFor returns the slider for a goal. Up to 12 cells it reaches every
// board; on larger ones it ends where a deal stops being quick.
func SliderFor(goal board.Board) Slider {
	switch cells := goal.Size().Cells(); {
	case cells <= 12:
		distance, _ := scramble.MaxDistance(goal)
		return Slider{Max: distance}
	case cells <= solve.ProvenCells:
		return Slider{Max: 60, Shuffled: true}
	case cells < 25:
		// Fewer random walks of a given length are shortest paths here than on larger boards.
		return Slider{Max: 40, Shuffled: true}
	}
	return Slider{Max: 50, Shuffled: true}
}

// Deal returns a board for goal, chosen uniformly by the seed among those that
// many steps away, with its exact reading. For [Shuffled] it is any board but
// the goal, and its reading is only an estimate.
func (e *Engine) Deal(ctx context.Context, goal board.Board, steps int, seed uint64) (Position, Reading, error) {
	if err := CheckSize(goal.Size()); err != nil {
		return Position{}, Reading{}, err
	}
	if steps == Shuffled {
		b, err := shuffledFrom(goal, goal, seed)
		p := Position{b, goal}
		return p, p.Estimate(Reading{}), err
	}
	if most := SliderFor(goal).Max; steps < 0 || steps > most {
		return Position{}, Reading{}, fmt.Errorf("%w: the slider goes to %d steps for this goal, not %d", ErrRules, most, steps)
	}
	var dealt scramble.Scramble
	options := scramble.Options{Seed: seed, Threads: e.threads, Memory: e.memory}
	for s, err := range scramble.AtDistance(ctx, e.solver, goal, scramble.Exactly(steps), options) {
		if err != nil {
			return Position{}, Reading{}, err
		}
		dealt = s
	}
	return Position{dealt.Board, goal}, Reading{Lower: steps, Found: true, Solution: dealt.Moves}, nil
}

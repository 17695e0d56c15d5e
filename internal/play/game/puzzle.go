package game

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/taquin/taquin/puzzle"
)

// ErrUnsolvable reports an arrangement that reaches no goal. Its text gives the reason.
var ErrUnsolvable = errors.New("unsolvable")

// Arrangement is a position of a puzzle that is defined by its moves. Its state must be one of that puzzle's.
type Arrangement struct {
	Puzzle *puzzle.Puzzle
	State  puzzle.State
}

// Play returns the arrangement after a move, if that is one of the puzzle's metric.
func (a Arrangement) Play(move string) (Arrangement, bool) {
	state, err := a.Puzzle.Apply(a.State, move)
	return Arrangement{a.Puzzle, state}, err == nil && slices.Contains(a.Puzzle.Moves(), move)
}

// Inverse returns the move that undoes one, if there is any.
func (a Arrangement) Inverse(move string) (string, bool) { return a.Puzzle.Inverse(move) }

// AtGoal reports whether the state is one of the goals.
func (a Arrangement) AtGoal() bool { return a.Puzzle.Solved(a.State) }

// Same reports whether another arrangement of the puzzle has the same state.
func (a Arrangement) Same(other Arrangement) bool { return slices.Equal(a.State, other.State) }

// Estimate adds to a reading whether a move is needed at all.
func (a Arrangement) Estimate(known ReadingOf[string]) ReadingOf[string] {
	if a.AtGoal() {
		return ReadingOf[string]{Found: true, Solution: []string{}}
	}
	known.Lower = max(1, known.Lower)
	return known
}

// PuzzleEngine does the game's searching for one puzzle. It is safe for concurrent use.
type PuzzleEngine struct {
	Puzzle *puzzle.Puzzle
	// Solver must be one for Puzzle.
	Solver *puzzle.Solver
	// Time is how long a gauge searches; 0 means [puzzle.DefaultTime].
	Time time.Duration
}

// Slider returns the range of the difficulty slider. On a small puzzle that takes a visit to every state.
func (e PuzzleEngine) Slider(ctx context.Context) (Slider, error) {
	distance, farthest, err := e.Solver.MaxDistance(ctx)
	if err == nil && distance == 0 {
		err = fmt.Errorf("%w: every state that the moves can solve is solved already", ErrRules)
	}
	return Slider{Max: distance, Shuffled: !farthest}, err
}

// Deal returns an arrangement, chosen by the seed, that is so many moves from the nearest
// goal, with its exact reading. For [Shuffled] it is any that can be solved, with only an estimate.
func (e PuzzleEngine) Deal(ctx context.Context, steps int, seed uint64) (Arrangement, ReadingOf[string], error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	if steps == Shuffled {
		state, err := e.shuffled(ctx, rng)
		return Arrangement{e.Puzzle, state}, ReadingOf[string]{}, err
	}
	deal, err := e.first(ctx, rng, steps)
	return Arrangement{e.Puzzle, deal.State}, ReadingOf[string]{Lower: steps, Found: true, Solution: deal.Moves}, err
}

func (e PuzzleEngine) first(ctx context.Context, rng *rand.Rand, steps int) (deal puzzle.Deal, err error) {
	for deal, err = range e.Solver.AtDistance(ctx, rng, steps) {
		break
	}
	return deal, err
}

// shuffleMoves random moves for each cell mix a puzzle whose start is of no use for that.
const shuffleMoves = 100

func (e PuzzleEngine) shuffled(ctx context.Context, rng *rand.Rand) (puzzle.State, error) {
	if _, has := e.Puzzle.Start(); !has {
		return e.Solver.Random(ctx, rng)
	}
	// A start may reach no goal, as Loyd's does not.
	goal, err := e.first(ctx, rng, 0)
	if err != nil {
		return nil, err
	}
	return e.Puzzle.Apply(goal.State, e.Puzzle.Walk(rng, shuffleMoves*len(goal.State)+rng.IntN(2))...)
}

// Gauge is as [Engine.Gauge], for at most the engine's Time. It returns [ErrUnsolvable] if no goal can be reached.
func (e PuzzleEngine) Gauge(ctx context.Context, a Arrangement, known ReadingOf[string], report func(ReadingOf[string])) (ReadingOf[string], error) {
	if known.Found {
		if end, err := a.Puzzle.Apply(a.State, known.Solution...); err != nil || !a.Puzzle.Solved(end) || slices.ContainsFunc(known.Solution, func(move string) bool { return !slices.Contains(a.Puzzle.Moves(), move) }) {
			return ReadingOf[string]{}, fmt.Errorf("%w: the known solution does not reach the goal", ErrRules)
		} else if known.Lower > len(known.Solution) {
			return ReadingOf[string]{}, fmt.Errorf("%w: the known solution is shorter than the lower bound", ErrRules)
		}
	}
	return e.narrow(ctx, a, known, report)
}

func (e PuzzleEngine) narrow(ctx context.Context, a Arrangement, known ReadingOf[string], report func(ReadingOf[string])) (ReadingOf[string], error) {
	if known = a.Estimate(known); known.Exact() {
		return known, nil
	}
	reading := func(r puzzle.Result) ReadingOf[string] {
		return ReadingOf[string]{Lower: r.LowerBound, Found: r.Found, Solution: r.Moves}
	}
	options := puzzle.Options{Time: e.Time, LowerBound: known.Lower}
	if known.Found {
		options.Known = known.Solution
	}
	if report != nil {
		learn := known.reporter(report)
		options.Progress = func(progress puzzle.Progress) { learn(reading(progress.Best)) }
	}
	result, err := e.Solver.Solve(ctx, a.State, options)
	if err == nil && result.Decided && !result.Solvable {
		return known, fmt.Errorf("%w: %s", ErrUnsolvable, result.Reason)
	}
	return known.Merge(reading(result)), err
}

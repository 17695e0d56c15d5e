// Package game is the game for every front end and every [kind.Kind]: a [Session] of moves, dealing,
// the gauge and the review. [Sliding], [Blocks] and [Puzzle] add what is a kind's own. Only the session holds
// state, and the server does without it. Each step counts as one move.
package game

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/taquin/taquin/kind"
)

var (
	// ErrRules marks a request that the game does not allow, as opposed to a failure.
	ErrRules = errors.New("not in the game")
	// ErrNoDeal reports a goal whose slider has no stop.
	ErrNoDeal = fmt.Errorf("%w: no move spoils this goal, so there is no board to deal", ErrRules)
	// ErrUnsolvable reports a state that reaches no goal. Its text gives the reason.
	ErrUnsolvable = errors.New("unsolvable")
)

// Rules is a kind of puzzle with what a game needs besides. It is safe for concurrent use.
type Rules[S any, M comparable] interface {
	kind.Kind[S, M]
	// Slider may have to search the first time.
	Slider(ctx context.Context) (Slider, error)
	// AtDistance returns a state that is so many steps from the goal, with a shortest solution.
	AtDistance(ctx context.Context, steps int, seed uint64) (S, []M, error)
	// Random returns any state that can be solved.
	Random(ctx context.Context, seed uint64) (S, error)
}

// Slider is the range of the difficulty slider, which begins at 1.
type Slider struct {
	// Max is the greatest distance that is dealt.
	Max int
	// Shuffled tells whether states lie farther still, so that there is one more stop.
	Shuffled bool
}

// Shuffled stands for the slider's stop beyond its last distance: a random state.
const Shuffled = -1

// mostShuffles random states may be solved already. Then nearly all are, and one step is dealt.
const mostShuffles = 100

// Deal returns a state, chosen by the seed, that is so many steps from the goal or at the slider's end, with its
// exact reading. For [Shuffled] it is any that is not solved, and its reading is only an estimate.
func Deal[S any, M comparable](ctx context.Context, rules Rules[S, M], steps int, seed uint64) (state S, reading Reading[M], err error) {
	slider, err := rules.Slider(ctx)
	if err != nil {
		return state, reading, err
	}
	if slider.Max == 0 {
		return state, reading, ErrNoDeal
	}
	for try := uint64(0); steps == Shuffled && try < mostShuffles; try++ {
		if state, err = rules.Random(ctx, seed+try); err != nil {
			return state, reading, err
		}
		if !rules.Solved(state) {
			return state, Estimate(rules, state, reading), nil
		}
	}
	steps = min(max(steps, 1), slider.Max)
	state, solution, err := rules.AtDistance(ctx, steps, seed)
	return state, Reading[M]{Lower: steps, Found: true, Solution: solution}, err
}

// first returns the first thing that a dealer yields.
func first[T any](deals iter.Seq2[T, error]) (dealt T, err error) {
	for dealt, err = range deals {
		break
	}
	return dealt, err
}

package api

// The game's answers, for every kind of puzzle.

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/taquin/taquin/internal/play/game"
)

// searching is work that needs a game's solver.
type searching[S any, M comparable] = func(context.Context, game.Rules[S, M]) error

// host runs the searches of one game, as [Lanes] admits them.
type host[S any, M comparable] func(ctx context.Context, brief time.Duration, do searching[S, M]) error

// hostIn returns the host of rules that are at hand.
func hostIn[S any, M comparable](lanes *Lanes, rules game.Rules[S, M]) host[S, M] {
	return func(ctx context.Context, brief time.Duration, do searching[S, M]) error {
		return lanes.run(ctx, brief, func(ctx context.Context) error { return do(ctx, rules) })
	}
}

// Reading is what is proven of a board's distance.
type Reading struct {
	LowerBound int    `json:"lower_bound"`
	Length     *int   `json:"length" doc:"Of the shortest solution known, or null. It is the distance if it equals lower_bound."`
	Moves      string `json:"moves" doc:"That solution. On a sliding board U slides a tile up."`
}

func newReading[S any, M comparable](rules game.Rules[S, M], state S, r game.Reading[M]) Reading {
	if !r.Found {
		return Reading{LowerBound: r.Lower}
	}
	return Reading{r.Lower, new(len(r.Solution)), rules.FormatMoves(state, r.Solution)}
}

// Slider is the range of the difficulty slider.
type Slider struct {
	MaxDistance  int  `json:"max_distance" doc:"The slider's last distance for this goal."`
	ShuffledStop bool `json:"shuffled_stop" doc:"Whether boards lie farther still, so that the slider has a fully shuffled stop."`
}

func (h host[S, M]) slider(ctx context.Context) (out Slider, err error) {
	err = h(ctx, briefSearch, func(ctx context.Context, rules game.Rules[S, M]) error {
		slider, err := rules.Slider(ctx)
		out = Slider{slider.Max, slider.Shuffled}
		return err
	})
	return out, err
}

// Difficulty is where the slider stands.
type Difficulty struct {
	Distance int `json:"distance,omitempty" minimum:"1" doc:"Cut down to max_distance. Without it, the board is fully shuffled."`
}

// Dealt is the start of a game.
type Dealt struct {
	Board string `json:"board" doc:"The board, or the state of a permutation puzzle."`
	Slider
	Reading
}

func (h host[S, M]) deal(ctx context.Context, in Difficulty) (state S, out Dealt, err error) {
	err = h(ctx, briefSearch, func(ctx context.Context, rules game.Rules[S, M]) error {
		slider, err := rules.Slider(ctx)
		if err != nil {
			return err
		}
		var reading game.Reading[M]
		state, reading, err = game.Deal(ctx, rules, cmp.Or(in.Distance, game.Shuffled), rand.Uint64())
		if err == nil && !slider.Shuffled { // the slider must be set to this state's distance
			reading, err = game.Gauge(ctx, rules, state, reading, 0, nil)
		}
		if err == nil {
			out = Dealt{rules.Format(state), Slider{slider.Max, slider.Shuffled}, newReading(rules, state, reading)}
		}
		return err
	})
	return state, out, err
}

type review struct {
	Distances []distance `json:"distances" nullable:"false" doc:"At the start, and after each move."`
	Wasted    []waste    `json:"wasted" nullable:"false" doc:"The moves that are proven to lead no nearer to the goal."`
}

type distance struct {
	LowerBound int    `json:"lower_bound"`
	Length     int    `json:"length"`
	Move       string `json:"move" doc:"The first move of a solution of that length; empty at the goal."`
}

type waste struct {
	Step   int    `json:"step" doc:"Counted from 1."`
	Better string `json:"better" doc:"A move that leads nearer; empty at the goal."`
}

// review judges a game of at most so many moves.
func (h host[S, M]) review(ctx context.Context, state S, text string, most int, claim *Claim) (out review, err error) {
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	err = h(ctx, briefSearch, func(ctx context.Context, rules game.Rules[S, M]) error {
		moves, err := rules.ParseMoves(state, text)
		if err != nil {
			return &FieldError{"moves", err}
		}
		if len(moves) > most {
			return fmt.Errorf("a review takes at most %d moves", most)
		}
		if err := claim.add(reviewedBytes * int64(len(moves))); err != nil {
			return err
		}
		course, err := game.Review(ctx, rules, state, moves)
		for i, bounds := range course.Distances {
			d := distance{LowerBound: bounds.Lower, Length: bounds.Upper}
			if d.Length > 0 {
				d.Move = rules.FormatMoves(state, []M{bounds.Next})
			}
			out.Distances = append(out.Distances, d)
			if i < len(moves) {
				state, _ = rules.Apply(state, moves[i]) // the review has replayed them
			}
		}
		out.Wasted = []waste{}
		for _, i := range course.Wasted {
			out.Wasted = append(out.Wasted, waste{i + 1, out.Distances[i].Move})
		}
		return err
	})
	return out, err
}

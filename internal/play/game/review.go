package game

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
)

// MaxReviewed is the most moves of a game that can be reviewed.
const MaxReviewed = 20_000

const (
	// provenCells is the size up to which every position of a review is proven.
	provenCells = 16
	// stepTime is how long a position of a larger board is searched.
	stepTime = 250 * time.Millisecond
	// patience is how many of them may stay unproven before the earlier ones are not tried.
	patience = 3
)

// Verdict is what is proven about one move.
type Verdict string

// A move takes the board one step nearer to the goal, or one step farther.
const (
	Good     Verdict = "good"
	Wasted   Verdict = "wasted"
	Unproven Verdict = "unproven"
)

// Bounds holds a distance, which is proven if the two are equal.
type Bounds struct{ Lower, Upper int }

// Judgement is the review of one move.
type Judgement struct {
	Verdict Verdict
	// Better is a move that leads nearer, if the verdict is [Wasted].
	Better board.Move
}

// Review is the course of a game.
type Review struct {
	// Distances holds the distance at the start, and after each move.
	Distances []Bounds
	// Moves holds a judgement for each move.
	Moves []Judgement
}

// Review judges a game that moves won from start. It works back from the goal,
// where each distance leaves two for the position before. What is not proven
// when ctx ends, or is too far out on a large board, is reported as unproven.
func (e *Engine) Review(ctx context.Context, start Position, moves []board.Move) (Review, error) {
	if err := start.Check(); err != nil {
		return Review{}, err
	}
	if len(moves) > MaxReviewed {
		return Review{}, fmt.Errorf("%w: a review takes at most %d moves", ErrRules, MaxReviewed)
	}
	if end, err := start.Board.Apply(moves...); err != nil {
		return Review{}, fmt.Errorf("%w: %w", ErrRules, err)
	} else if !end.Equal(start.Goal) {
		return Review{}, fmt.Errorf("%w: the moves do not reach the goal", ErrRules)
	}
	review := Review{Distances: make([]Bounds, len(moves)+1), Moves: make([]Judgement, len(moves))}
	limit, misses := time.Duration(0), 0
	if start.Board.Size().Cells() > provenCells {
		limit = stepTime
	}
	p, reading := Position{start.Goal, start.Goal}, Reading{Found: true}
	for i, m := range slices.Backward(moves) {
		p.Board, _ = p.Board.Apply(m.Reverse()) // the moves were replayed above
		if reading = p.Estimate(reading.After(m.Reverse())); misses < patience && ctx.Err() == nil {
			var err error
			if reading, err = e.narrow(ctx, p, reading, limit, nil); err != nil {
				return Review{}, err
			} else if !reading.Exact() {
				misses++
			}
		}
		review.Distances[i] = Bounds{reading.Lower, len(reading.Solution)}
		review.Moves[i].Better, _ = reading.Hint()
	}
	review.judge()
	return review, nil
}

// judge gives the verdicts that the distances prove.
func (r Review) judge() {
	for i := range r.Moves {
		before, after := r.Distances[i], &r.Distances[i+1]
		after.Lower = max(after.Lower, before.Lower-1)
		switch {
		case after.Lower > before.Upper:
			r.Moves[i].Verdict = Wasted
		case after.Upper < before.Lower:
			r.Moves[i] = Judgement{Verdict: Good}
		default:
			r.Moves[i] = Judgement{Verdict: Unproven}
		}
	}
}

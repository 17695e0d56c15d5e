package game

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/solve"
)

// MaxReviewed is the most moves of a game that can be reviewed.
const MaxReviewed = 100_000

const (
	// stepTime is how long a position of a larger board is searched.
	stepTime = 250 * time.Millisecond
	// maxUnproven such searches may fail. Earlier positions are harder still, and are not tried.
	maxUnproven = 3
)

// Bounds holds the distance of a sliding board.
type Bounds = BoundsOf[board.Move]

// BoundsOf holds a distance, which is proven if the two are equal.
type BoundsOf[M comparable] struct {
	Lower, Upper int
	Next         M // begins a solution of length Upper, unless that is 0
}

// Waste is a move that is proven to lead no nearer to the goal. Unless the goal leaves the blank open, it leads away.
type Waste struct {
	Step   int        // counted from 1
	Better board.Move // leads nearer
}

// Review is the course of a game.
type Review struct {
	// Distances holds the distance at the start, and after each move.
	Distances []Bounds
	Wasted    []Waste
}

// Review judges a game that moves won from start. It works back from the goal,
// where each distance leaves two for the position before. What is not proven
// when ctx ends, or is too far out on a large board, is left as bounds.
func (e *Engine) Review(ctx context.Context, start Sliding, moves []board.Move) (Review, error) {
	if err := start.Check(); err != nil {
		return Review{}, err
	}
	if len(moves) > MaxReviewed {
		return Review{}, fmt.Errorf("%w: a review takes at most %d moves", ErrRules, MaxReviewed)
	}
	b, err := finish(start, moves)
	if err != nil {
		return Review{}, fmt.Errorf("%w: %w", ErrRules, err)
	}
	review := Review{Distances: make([]Bounds, len(moves)+1)}
	limit, unproven := time.Duration(0), 0
	if b.FreeCells() > solve.ProvenCells {
		limit = stepTime
	}
	_, goal := start.Boards()
	reading := Reading{Found: true}
	for i, m := range slices.Backward(moves) {
		b, _ = b.Apply(m.Reverse()) // the moves were replayed above
		p := NewSliding(b, goal)
		if reading = p.Estimate(Before(p, m, reading)); unproven < maxUnproven && ctx.Err() == nil {
			if reading, err = e.narrow(ctx, p, reading, limit, nil); err != nil {
				return Review{}, err
			} else if !reading.Exact() {
				unproven++
			}
		}
		next, _ := reading.Hint()
		review.Distances[i] = Bounds{reading.Lower, len(reading.Solution), next}
	}
	for i := range moves {
		before, after := review.Distances[i], &review.Distances[i+1]
		if after.Lower = max(after.Lower, before.Lower-1); after.Lower >= max(1, before.Upper) {
			review.Wasted = append(review.Wasted, Waste{i + 1, before.Next})
		}
	}
	return review, nil
}

package game

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

const (
	// stepTime is how long a position is searched, unless its kind is always searched until the proof.
	stepTime = 250 * time.Millisecond
	// maxUnproven such searches may fail. Earlier positions are harder still, and are not tried.
	maxUnproven = 3
)

// Bounds holds a distance, which is proven if the two are equal.
type Bounds[M comparable] struct {
	Lower, Upper int
	Next         M // begins a solution of length Upper, unless that is 0
}

// Course is what a review finds.
type Course[M comparable] struct {
	// Distances holds the distance at the start, and after each move.
	Distances []Bounds[M]
	// Wasted lists the moves, from 0, that are proven to lead no nearer to the goal. Distances[i].Next is better than move i.
	Wasted []int
}

// Review judges a game that moves won from start. It works back from the goal, where each distance says much
// about the one before. What is not proven when ctx ends, or is too far out in a large puzzle, is left as bounds.
// Each step must be one move, so the multi-tile metric is unsupported.
func Review[S any, M comparable](ctx context.Context, k kind.Kind[S, M], start S, moves []M) (course Course[M], err error) {
	if k.Metric() == search.MultiTile {
		return course, fmt.Errorf("%w: a review counts single tiles", errors.ErrUnsupported)
	}
	// The way back undoes each move, so only the states before one-way moves are kept.
	state, kept := start, map[int]S{}
	for i, move := range moves {
		if _, undoable := k.Inverse(move); !undoable {
			kept[i] = state
		}
		if state, err = k.Apply(state, move); err != nil {
			return course, fmt.Errorf("%w: move %d cannot be made", ErrRules, i+1)
		}
	}
	if k.Check(start) != nil || !k.Solved(state) {
		return course, fmt.Errorf("%w: the moves do not reach the goal", ErrRules)
	}
	distances, reading, unproven := make([]Bounds[M], len(moves)+1), Reading[M]{Found: true}, 0
	for i, move := range slices.Backward(moves) {
		if inverse, undoable := k.Inverse(move); undoable {
			state, _ = k.Apply(state, inverse) // the move was made above
		} else {
			state = kept[i]
		}
		reading = Estimate(k, state, Before(k, move, reading))
		if unproven < maxUnproven && ctx.Err() == nil {
			if reading, err = narrow(ctx, k, state, reading, min(k.Limits().Time, stepTime), nil); err != nil {
				return course, err
			}
			if !reading.Exact() {
				unproven++
			}
		}
		next, _ := reading.Hint()
		distances[i] = Bounds[M]{reading.Lower, len(reading.Solution), next}
	}
	course.Distances = distances
	for i := range moves {
		before, after := distances[i], &distances[i+1]
		after.Lower = max(after.Lower, before.Lower-1)
		if after.Lower >= before.Upper {
			course.Wasted = append(course.Wasted, i)
		}
	}
	return course, nil
}

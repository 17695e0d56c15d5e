package game

import (
	"context"
	"fmt"
	"slices"
)

// maxReviewedArrangements is the most moves of a puzzle's game that can be reviewed. Each of its states is held meanwhile.
const maxReviewedArrangements = 5000

// Review returns the distance at the start of a game that moves won, and after each of them. It works back from
// the goal. What is not proven when ctx ends, or is too far out in a large puzzle, is left as bounds.
func (e PuzzleEngine) Review(ctx context.Context, start Arrangement, moves []string) ([]BoundsOf[string], error) {
	if len(moves) > maxReviewedArrangements {
		return nil, fmt.Errorf("%w: a review takes at most %d moves", ErrRules, maxReviewedArrangements)
	}
	var way []Arrangement
	if err := start.replay(moves, func(a Arrangement) { way = append(way, a) }); err != nil {
		return nil, err
	}
	e.Time = stepTime
	distances, reading, unproven := make([]BoundsOf[string], len(moves)+1), ReadingOf[string]{Found: true}, 0
	for i, move := range slices.Backward(moves) {
		if reading = way[i].Estimate(Before(way[i], move, reading)); unproven < maxUnproven && ctx.Err() == nil {
			var err error
			if reading, err = e.narrow(ctx, way[i], reading, nil); err != nil {
				return nil, err
			} else if !reading.Exact() {
				unproven++
			}
		}
		next, _ := reading.Hint()
		distances[i] = BoundsOf[string]{reading.Lower, len(reading.Solution), next}
	}
	for i := range moves {
		distances[i+1].Lower = max(distances[i+1].Lower, distances[i].Lower-1)
	}
	return distances, nil
}

// replay visits the arrangement before each move, and returns an error unless the moves end on a goal.
func (a Arrangement) replay(moves []string, visit func(Arrangement)) error {
	for _, move := range moves {
		visit(a)
		var ok bool
		if a, ok = a.Play(move); !ok {
			return fmt.Errorf("%w: %.40q is not one move of the puzzle", ErrRules, move)
		}
	}
	if !a.AtGoal() {
		return fmt.Errorf("%w: that sequence does not reach a goal", ErrRules)
	}
	return nil
}

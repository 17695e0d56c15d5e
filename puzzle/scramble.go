package puzzle

import (
	"context"
	"slices"

	"github.com/taquin/taquin/kind"
)

// Scramble returns moves that make a state of [Puzzle.Start], as [kind.Scramble] finds them.
func (s *Solver) Scramble(ctx context.Context, state State) ([]string, error) {
	start, _ := s.puzzle.Start()
	if goals := s.puzzle.spec.Accepted; len(goals) == 1 && slices.Equal(goals[0], start) {
		return kind.Scramble(ctx, s.Kind(0), state)
	}
	// The turn keeps a pool from taking the other solver's tables while it searches.
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() { <-s.turn }()
	s.joinPool()
	if s.toStart == nil {
		p, err := s.puzzle.Upright().WithGoal(start)
		if err != nil {
			return nil, err
		}
		s.toStart = newSolver(p, s.off, s.resources, s.memory)
	}
	return kind.Scramble(ctx, s.toStart.Kind(0), state)
}

package spec

// This file has the rotations of the whole puzzle, which make each goal several.

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/notation"
)

// maxRotations is enough for a ring of the most cells.
const maxRotations = group.MaxPoints

// closeRotations lists all that the declared rotations make.
func (s *Spec) closeRotations() error {
	declared := slices.DeleteFunc(slices.Clone(s.Moves), func(m Move) bool { return !m.Rotation })
	if len(declared) == 0 {
		return nil
	}
	s.Rotations = []group.Perm{group.Identity(s.points())}
	seen := map[string]bool{group.Key(s.Rotations[0]): true}
	var generators []group.Perm
	for _, m := range declared {
		if seen[group.Key(m.Perm)] {
			continue
		}
		generators = append(generators, m.Perm)
		for i := 0; i < len(s.Rotations); i++ {
			for _, generator := range generators {
				next := s.Rotations[i].Then(generator)
				if !seen[group.Key(next)] {
					s.Rotations, seen[group.Key(next)] = append(s.Rotations, next), true
				}
			}
			if len(s.Rotations) > maxRotations {
				return At(m.Line, fmt.Errorf("%w: the rotations give over %d ways to hold the puzzle", notation.ErrLimit, maxRotations))
			}
		}
	}
	return nil
}

// Rotated returns the different states that the rotations make of one, itself first.
func (s *Spec) Rotated(pieces []string) [][]string {
	all := [][]string{pieces}
	if s.Rotations == nil {
		return all
	}
	seen := map[string]bool{}
	for i, rotation := range s.Rotations {
		rotated := s.Permute(pieces, rotation)
		key := s.Format(rotated)
		if i > 0 && !seen[key] {
			all = append(all, rotated)
		}
		seen[key] = true
	}
	return all
}

// acceptGoals lists the goals, and then their rotations.
func (s *Spec) acceptGoals() error {
	seen := map[string]bool{}
	accept := func(goal int, pieces []string) {
		s.Accepted, s.Targets, s.GoalOf = append(s.Accepted, pieces), append(s.Targets, s.target(pieces)), append(s.GoalOf, goal)
		if s.Rotations != nil {
			seen[s.Format(pieces)] = true
		}
	}
	for i, goal := range s.Goals {
		accept(i, goal.Pieces)
	}
	for i, goal := range s.Goals {
		for _, rotated := range s.Rotated(goal.Pieces)[1:] {
			if !seen[s.Format(rotated)] {
				accept(i, rotated)
			}
		}
		if len(s.Accepted) > MaxGoals {
			return At(goal.Line, fmt.Errorf("%w: a puzzle may have %d goals, counting each way to hold them", notation.ErrLimit, MaxGoals))
		}
	}
	return nil
}

// Upright returns the puzzle in which a goal counts only as it is written.
func (s *Spec) Upright() *Spec {
	other, goals := *s, len(s.Goals)
	other.Rotations, other.Accepted, other.Targets, other.GoalOf = nil, s.Accepted[:goals], s.Targets[:goals], s.GoalOf[:goals]
	return &other
}

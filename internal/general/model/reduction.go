package model

import "github.com/taquin/taquin/internal/general/group"

// Reductions says which ways of saving work are turned off. None changes an answer.
type Reductions struct {
	NoOrbits, NoParity, NoMembership, NoSymmetry, NoPruning, NoTable, NoPatterns, NoBounds, NoGreedy bool
}

// Widening returns the parts within which an index takes pieces to move, and
// permutations that it must allow beside the moves.
func (m *Model) Widening(off Reductions) (parts [][]int, extra []group.Perm) {
	switch {
	case off.NoOrbits:
		return m.Sets(), m.Shufflers(m.Sets())
	case off.NoParity:
		return m.Orbits, m.Shufflers(m.Orbits)
	}
	return m.Orbits, nil
}

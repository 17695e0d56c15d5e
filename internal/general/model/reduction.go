package model

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

// Reductions says which ways of saving work are turned off. None changes an answer.
type Reductions struct {
	NoPieces, NoOrbits, NoParity, NoMembership, NoSymmetry, NoPruning, NoTable, NoPatterns, NoBounds, NoGreedy, NoPhases bool
}

// Widening returns the sets of cells within which an index lets pieces move, and
// the generators that it must add to the moves when a reduction is turned off.
func (m *Model) Widening(off Reductions) (parts [][]int, extra []group.Perm) {
	switch {
	case off.NoOrbits:
		return m.Sets(), m.Shufflers(m.Sets())
	case off.NoParity:
		return m.Orbits, m.Shufflers(m.Orbits)
	}
	return m.Orbits, nil
}

// Spanned returns the group whose states an index holds.
func (m *Model) Spanned(off Reductions) *group.Group {
	if _, extra := m.Widening(off); extra != nil {
		return group.New(m.Points, slices.Concat(m.Moves, extra))
	}
	return m.Group
}

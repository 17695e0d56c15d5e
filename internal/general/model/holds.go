package model

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

// Holds sorts the states of a puzzle with rotations by the way that it is held, where no move changes that: a
// 3×3×3 cube's centres tell which of its 24 goals a state can reach. Renaming the colours makes every way the first.
type Holds struct {
	// Problem has only the goals of the first way.
	*Problem
	orbits       [][]int                // of the points
	recolourings map[string]Recolouring // by stock; nil if the problem is the given one
}

// NewHolds keeps all goals if no renaming of the colours makes the ways alike.
func NewHolds(p *Problem) *Holds {
	h := &Holds{Problem: p}
	if !p.Rotated || p.Wrong > 0 || slices.ContainsFunc(p.Goals, func(goal Goal) bool { return goal.Free != nil }) {
		return h
	}
	h.orbits = group.Orbits(p.Points, p.Moves)
	ways := map[string][]Goal{}
	for _, goal := range p.Goals {
		stock := h.stock(goal.Colours)
		ways[stock] = append(ways[stock], goal)
	}
	first, recolourings := ways[h.stock(p.Goals[0].Colours)], map[string]Recolouring{}
	for stock, goals := range ways {
		recolourings[stock] = renaming(goals, first)
		if recolourings[stock] == nil {
			return h
		}
	}
	h.Problem, h.recolourings = &Problem{Model: p.Model, Palette: p.Palette, Goals: first}, recolourings
	return h
}

// stock returns a text that no move changes: the colours in each orbit.
func (h *Holds) stock(state []group.Point) string {
	colours := make([]group.Point, 0, len(state))
	for _, orbit := range h.orbits {
		for _, point := range orbit {
			colours = append(colours, state[point])
		}
		slices.Sort(colours[len(colours)-len(orbit):])
	}
	return group.Key(colours)
}

// renaming returns the recolouring that makes the first of some goals the first of others, if it also makes all of them those.
func renaming(from, to []Goal) Recolouring {
	r, wanted := make(Recolouring, len(to[0].Colours)), map[string]bool{}
	for point, colour := range from[0].Colours {
		r[colour] = to[0].Colours[point]
	}
	for _, goal := range to {
		wanted[group.Key(goal.Colours)] = true
	}
	// The first goals have the same colours, so a map of one onto the other is one to one.
	if len(from) != len(to) || !slices.Equal(r.Apply(from[0].Colours), to[0].Colours) ||
		slices.ContainsFunc(from, func(goal Goal) bool { return !wanted[group.Key(r.Apply(goal.Colours))] }) {
		return nil
	}
	return r
}

// First returns a state of the first way that has the same solutions as the given one.
func (h *Holds) First(state []group.Point) []group.Point {
	if len(h.recolourings) < 2 {
		return state
	}
	if r := h.recolourings[h.stock(state)]; r != nil {
		return r.Apply(state)
	}
	return state
}

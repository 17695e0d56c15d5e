// Package model is the form in which the engine sees a puzzle: moves that
// permute points, and states that colour them.
//
// A cell whose piece has m orientations is m points, and the piece is m colours
// that rotate among them. So no search needs a special case for orientation.
package model

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

// Cell is a place for a piece.
type Cell struct {
	First, Turns int // its first point, and its number of points (one for each orientation)
	Set          int // pieces never leave their set
}

// Model is a puzzle's cells, and its moves in one metric.
type Model struct {
	Points int
	Cells  []Cell
	// Moves are distinct, and each changes something.
	Moves []group.Perm
	// Undo gives the move that undoes each, or −1.
	Undo []int
	// CellMoves are the moves as they permute whole cells, and Orbits the cells that they connect.
	CellMoves []group.Perm
	Orbits    [][]int
	Group     *group.Group

	numbers map[string]int
	cellOf  []group.Point
}

// New returns the model of the given moves.
func New(cells []Cell, moves []group.Perm) *Model {
	m := &Model{Cells: cells, Moves: moves, numbers: map[string]int{}}
	for i, cell := range cells {
		m.cellOf = append(m.cellOf, slices.Repeat([]group.Point{group.Point(i)}, cell.Turns)...)
	}
	m.Points = len(m.cellOf)
	for i, move := range moves {
		m.numbers[group.Key(move)] = i
		m.CellMoves = append(m.CellMoves, m.OnCells(move))
	}
	for _, move := range moves {
		m.Undo = append(m.Undo, m.Number(move.Inverse()))
	}
	m.Orbits = group.Orbits(len(cells), m.CellMoves)
	m.Group = group.New(m.Points, moves)
	return m
}

// Number returns the index of the move p, or −1.
func (m *Model) Number(p group.Perm) int {
	if i, ok := m.numbers[string(group.Raw(p))]; ok {
		return i
	}
	return -1
}

// Reversible reports whether each move can be undone by one move.
func (m *Model) Reversible() bool { return !slices.Contains(m.Undo, -1) }

// OnCells returns what p does to whole cells.
func (m *Model) OnCells(p group.Perm) group.Perm {
	onCells := make(group.Perm, len(m.Cells))
	for i, cell := range m.Cells {
		onCells[i] = m.cellOf[p[cell.First]]
	}
	return onCells
}

// GroupOn returns the group of the moves on the points of one orbit, which it numbers anew.
func (m *Model) GroupOn(orbit []int) *group.Group {
	var points group.Perm
	numbers := make([]group.Point, m.Points)
	for _, cell := range orbit {
		for turn := range m.Cells[cell].Turns {
			numbers[m.Cells[cell].First+turn] = group.Point(len(points))
			points = append(points, group.Point(m.Cells[cell].First+turn))
		}
	}
	moves := make([]group.Perm, len(m.Moves))
	for i, move := range m.Moves {
		moves[i] = group.Perm(points.Apply(move)).Apply(numbers)
	}
	return group.New(len(points), moves)
}

// Play returns the state after the moves.
func (m *Model) Play(state []group.Point, moves []int) []group.Point {
	state, next := slices.Clone(state), make([]group.Point, len(state))
	for _, move := range moves {
		m.Moves[move].Into(next, state)
		state, next = next, state
	}
	return state
}

// Sets returns the cells of each set.
func (m *Model) Sets() [][]int {
	sets := make([][]int, m.Cells[len(m.Cells)-1].Set+1)
	for i, cell := range m.Cells {
		sets[cell.Set] = append(sets[cell.Set], i)
	}
	return sets
}

// Lift returns the permutation of points that brings to each cell i the piece
// in from[i], turned by twist[i]. A nil twist turns none.
func Lift(cells []Cell, from, twist []int) group.Perm {
	var p group.Perm
	for i, cell := range cells {
		turn := 0
		if twist != nil {
			turn = twist[i]
		}
		for k := range cell.Turns {
			p = append(p, group.Point(cells[from[i]].First+(k-turn+cell.Turns)%cell.Turns))
		}
	}
	return p
}

// Shufflers returns permutations that generate every arrangement and orientation
// of the pieces within each part of the cells: a full cycle, a swap and a twist.
func (m *Model) Shufflers(parts [][]int) []group.Perm {
	var all []group.Perm
	for _, part := range parts {
		for _, cycle := range [][]int{part, part[:min(2, len(part))], part[:1]} {
			from, twist := group.Indexes[int](len(m.Cells)), make([]int, len(m.Cells))
			for i, cell := range cycle {
				from[cell] = cycle[(i+1)%len(cycle)]
			}
			if len(cycle) == 1 {
				twist[cycle[0]] = 1
			}
			all = append(all, Lift(m.Cells, from, twist))
		}
	}
	return all
}

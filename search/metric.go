package search

import (
	"fmt"
	"slices"
)

// Metric says what counts as one move.
type Metric string

// The metrics of sliding boards, in which a step is the slide of one tile.
const (
	// SingleTile counts each step.
	SingleTile Metric = "single"
	// MultiTile counts a run of steps in one direction as one move, as when a finger pushes several tiles.
	MultiTile Metric = "multi"
)

// The other metrics of sliding blocks, whose [SingleTile] moves one piece by one cell.
const (
	Slide Metric = "slide" // one piece along a straight line
	Piece Metric = "piece" // one piece along any path
)

// The metrics of puzzles that are defined by their moves. In both, a one-way move has no powers.
const (
	Powers  Metric = "powers"  // each power of a move: M, M2, M2', M', …
	Quarter Metric = "quarter" // a move and its inverse only
)

// UnmarshalText reads a metric's name. Empty text stands for a solver's default.
func (m *Metric) UnmarshalText(text []byte) error {
	if !slices.Contains([]Metric{"", SingleTile, MultiTile, Slide, Piece, Powers, Quarter}, Metric(text)) {
		return fmt.Errorf("unknown metric %.20q", text)
	}
	*m = Metric(text)
	return nil
}

// Length counts the moves that some steps make in a metric. Only in [MultiTile] is a move more than one step.
func Length[M comparable](metric Metric, steps []M) int {
	if metric != MultiTile {
		return len(steps)
	}
	moves := 0
	for i := range steps {
		if i == 0 || steps[i] != steps[i-1] {
			moves++
		}
	}
	return moves
}

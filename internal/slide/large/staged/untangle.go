package staged

import (
	"context"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/beam"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

const (
	// Untangling ends after maxFailures, or on a huge board after one for each cellsPerFailure cells.
	maxFailures, cellsPerFailure = 400, 20
	// clearance is the distance that it keeps from each failure.
	clearance = 4
	// lookBack is the most moves that a visit goes back. Each move that it passes can scatter the
	// other tangles, and after the sweeps of a 100×100 board 20,000 did so faster than they were solved.
	lookBack = 2000
)

// untangle solves most or all of a lightly shuffled board. A beam over the whole
// board follows the trail of displaced tiles, but cuts off loops where the trail
// crosses itself. Each loop is then solved at the moment when the solution so
// far passes nearest to it, so that the blank need not make a journey there.
func (s *searcher) untangle(ctx context.Context) {
	var hopeless []grid.Cell
	least := int64(math.MaxInt64)
	for failures := 0; s.cores.Poll(ctx) == nil && !s.pace.late && failures < max(maxFailures, s.Open.Area()/cellsPerFailure); {
		start := s.Blank
		if s.search(ctx, beam.Goal{}, patience, func() score.Set { return score.Trail }) {
			return
		}
		s.Meet()
		if left := s.Manhattan(); left < least {
			least = left
		} else {
			hopeless, failures = append(hopeless, start), failures+1
		}
		if s.visit(func(c grid.Cell) bool {
			return !slices.ContainsFunc(hopeless, func(place grid.Cell) bool { return s.Distance(c, place) <= clearance })
		}) {
			continue
		} else if !s.joinOddTangles() {
			return
		}
		hopeless = slices.DeleteFunc(hopeless, func(c grid.Cell) bool { return s.Distance(c, s.Blank) <= 2*clearance })
		least, failures = s.Manhattan(), failures+1
	}
}

// visit takes both blanks, which are together, next to a stray tile on a wanted
// cell. It reports false if there is none.
func (s *searcher) visit(wanted func(grid.Cell) bool) bool {
	// A breadth-first search from the strays finds the nearest one to each cell.
	nearest := make([]grid.Cell, len(s.Tile))
	var queue []grid.Cell
	for c := range s.Cells {
		if c != s.Blank && !s.Placed(c) && wanted(c) {
			nearest[c], queue = c, append(queue, c)
		}
	}
	if queue == nil {
		return false
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, step := range s.Steps() {
			if c := queue[0] + step; nearest[c] == 0 && !s.Locked[c] {
				nearest[c], queue = nearest[queue[0]], append(queue, c)
			}
		}
	}

	// Going back along either list of moves lengthens the other, so it is free. It ends at a finished line.
	var route []grid.Cell
	least := int32(math.MaxInt32)
	for _, moves := range [...][]board.Move{s.Moves, s.Tail} {
		moves = moves[max(0, len(moves)-lookBack):]
		cells := []grid.Cell{s.Blank}
		for i := len(moves); ; i-- {
			c := cells[len(cells)-1]
			if d := s.Distance(c, nearest[c]); d < least {
				least, route = d, cells
			}
			if i == 0 || s.Locked[c-s.Steps()[moves[i-1]]] {
				break
			}
			cells = append(cells, c-s.Steps()[moves[i-1]])
		}
	}
	for c := route[len(route)-1]; s.Distance(c, nearest[c]) > 1; {
		c = s.Towards(c, nearest[c])
		route = append(route, c)
	}
	for _, c := range route[1:] {
		s.Slide(c)
		s.SlideHome(c)
	}
	return true
}

package staged

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// tangleGap is the most steps between two stray tiles that count as one tangle.
const tangleGap = 3

// oddTangles returns, of each tangle that is an odd permutation, its shortest cycle that is one.
// A tangle is stray tiles that lie close together, with the cells where they belong. No moves
// solve an odd one and leave the rest alone. The two blanks must be together.
func oddTangles(g *grid.Grid) (cycles [][]grid.Cell) {
	seen := make([]bool, len(g.Tile))
	for first := range g.Cells {
		var shortest []grid.Cell
		odd := false
		for queue := []grid.Cell{first}; len(queue) > 0; queue = queue[1:] {
			var cycle []grid.Cell
			for c := queue[0]; !seen[c] && c != g.Blank && !g.Placed(c); c = g.Tile[c] {
				seen[c], cycle, queue = true, append(cycle, c), appendNear(g, queue, c)
			}
			if len(cycle) > 0 && len(cycle)%2 == 0 {
				if odd = !odd; shortest == nil || len(cycle) < len(shortest) {
					shortest = cycle
				}
			}
		}
		if odd {
			cycles = append(cycles, shortest)
		}
	}
	return cycles
}

// appendNear appends the open cells within tangleGap of c.
func appendNear(g *grid.Grid, cells []grid.Cell, c grid.Cell) []grid.Cell {
	for y := max(g.Y(c)-tangleGap, g.Open.Top); y <= min(g.Y(c)+tangleGap, g.Open.Bottom); y++ {
		for x := max(g.X(c)-tangleGap, g.Open.Left); x <= min(g.X(c)+tangleGap, g.Open.Right); x++ {
			if near := g.At(x, y); g.Distance(c, near) <= tangleGap {
				cells = append(cells, near)
			}
		}
	}
	return cells
}

// cheapestJoin returns the cycle of one odd tangle and a cell of another, such
// that carrying the first there takes the fewest moves. The cycle is nil if there is no pair.
func cheapestJoin(g *grid.Grid) (moved []grid.Cell, to grid.Cell) {
	cycles, least := oddTangles(g), math.MaxInt
	for i, cycle := range cycles {
		for j, other := range cycles {
			if cost := len(cycle) * int(g.Distance(cycle[0], other[0])); i != j && cost < least {
				least, moved, to = cost, cycle, other[0]
			}
		}
	}
	return moved, to
}

// joinOddTangles makes two odd tangles one, which is even, and leaves the blanks there.
// It reports false if there is no pair.
func (s *searcher) joinOddTangles() bool {
	moved, _ := cheapestJoin(s.Grid)
	if !s.visit(func(c grid.Cell) bool { return slices.Contains(moved, c) }) {
		return false
	}
	if moved, to := cheapestJoin(s.Grid); moved != nil { // the visit may have shifted some tiles
		construct.Convey(s.Grid, moved, s.Towards(to, moved[0]))
	}
	return true
}

package construct

import (
	"context"
	"math"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// gathering is a plan for a huge board with few misplaced tiles. Solving line by line
// would disturb every line that it passes. Instead those tiles are carried into a box
// in one corner, the box is solved, and the carrying is undone.
type gathering struct {
	misplaced     []grid.Cell
	corner        grid.Cell
	across, down  grid.Cell // steps from the corner into the board
	columns, rows int
	length        int64 // an estimate from above
}

// planGathering reports false if the box would not fit. It moves the goal's blank.
func planGathering(g *grid.Grid) (plan gathering, ok bool) {
	g.Meet()
	var sumX, sumY int64
	for c := range g.Cells {
		if c != g.Blank && !g.Placed(c) {
			plan.misplaced = append(plan.misplaced, g.Tile[c])
			sumX, sumY = sumX+int64(g.X(c)), sumY+int64(g.Y(c))
		}
	}
	// The blank needs two free lines to pass the box.
	r, count := g.Open, len(plan.misplaced)
	if count == 0 || min(r.Width(), r.Height()) < 3 {
		return plan, false
	}
	side := int(math.Sqrt(float64(count))) + 1
	plan.columns = min(max(side, (count-1)/(r.Height()-2)+1), r.Width()-2)
	if plan.rows = (count-1)/plan.columns + 1; plan.rows > r.Height()-2 {
		return plan, false
	}

	x, y := r.Left, r.Top
	plan.across, plan.down = 1, g.Stride
	if 2*sumX > int64(count)*int64(r.Left+r.Right) {
		x, plan.across = r.Right, -1
	}
	if 2*sumY > int64(count)*int64(r.Top+r.Bottom) {
		y, plan.down = r.Bottom, -g.Stride
	}
	plan.corner = g.At(x, y)

	// Each step of a misplaced tile costs the blank 1 move to fetch it and at most 5 to carry it.
	w, h := int64(plan.columns+2), int64(plan.rows+2)
	carrying := int64(g.Distance(g.Blank, plan.corner))
	for _, tile := range plan.misplaced {
		carrying += 6 * (int64(g.Distance(g.Place[tile], plan.corner)) + w + h)
	}
	plan.length = int64(len(g.Moves)+len(g.Tail)) + 2*carrying + lineByLineEstimate(w*h*(w+h)/2, w, h)
	return plan, true
}

// gather fills the box row by row.
func (plan gathering) gather(ctx context.Context, cores *budget.Cores, g *grid.Grid) (err error) {
	cell := func(i int) grid.Cell {
		return plan.corner + grid.Cell(i%plan.columns)*plan.across + grid.Cell(i/plan.columns)*plan.down
	}
	withBothBlanks(g, func() {
		for i, tile := range plan.misplaced {
			if err = cores.Poll(ctx); err != nil {
				return
			}
			carry(g, tile, cell(i), nil)
			g.Locked[cell(i)] = true
		}
	})
	for i := range plan.misplaced {
		g.Locked[cell(i)] = false
	}
	return err
}

// Convey carries tiles to a cell, each pushing aside the one before. Their homes
// come with them, and the rest of the board stays solved. The two blanks must be together.
func Convey(g *grid.Grid, tiles []grid.Cell, to grid.Cell) {
	withBothBlanks(g, func() {
		for _, tile := range tiles {
			carry(g, tile, to, nil)
		}
	})
}

// withBothBlanks has the goal's blank repeat the moves that slide makes, so that the tiles at home stay at home.
func withBothBlanks(g *grid.Grid, slide func()) {
	before := g.Moves
	g.Moves = nil
	slide()
	steps := g.Steps()
	for _, m := range g.Moves {
		g.SlideHome(g.Home + steps[m])
	}
	g.Moves = append(before, g.Moves...)
}

package notation

import (
	"iter"

	"github.com/taquin/taquin/board"
)

// rowsAhead yields the place and the row of each line from Ahead[from] on that is
// not filler. It takes nothing, and ends at a pause or where a grid must have ended.
func (r *reader) rowsAhead(from int) iter.Seq2[int, row] {
	const mostLines, longest = 2*board.MaxSide + 2, 16 << 10
	const mostFiller = 40 // between two rows. Each comment may look ahead, so this bounds the time of many.
	return func(yield func(int, row) bool) {
		for i, last := from, from; i < min(from+mostLines, last+mostFiller) && r.HasSoon(i) && len(r.Ahead[i].Text) <= longest; i++ {
			if l := r.Ahead[i]; !isFiller(l.Text) {
				found := r.options.scan(uncomment(l.Text))
				found.line, last = l.Number, i
				if !yield(i, found) {
					return
				}
			}
		}
	}
}

// rowAhead returns the first row from Ahead[from] on, which has no cells if there is none.
func (r *reader) rowAhead(from int) row {
	for _, found := range r.rowsAhead(from) {
		return found
	}
	return row{}
}

// gridAhead reports whether the rows from Ahead[from] on start with a board of that size.
// With a height of 0, the board has the rows up to the first that cannot be its own.
func (r *reader) gridAhead(from, width, height int) bool {
	_, ok := r.boardAhead(from, width, height)
	return ok
}

func (r *reader) boardAhead(from, width, height int) (labelled, bool) {
	var g grid
	for _, next := range r.rowsAhead(from) {
		count := len(next.tiles())
		if count > width || count < width-1 || g.known(next.tiles()) > 0 {
			break
		}
		if g.add(next); len(g.rows) == height {
			break
		}
	}
	if len(g.rows) < max(2, height) {
		return labelled{}, false
	}
	read, err := r.options.sized(board.Size{}).fromRows(g.rows)
	return read, err == nil && read.board.Size().Width() == width
}

// squareAhead reports whether the rows from Ahead[from] on start with a square board of 3x3 or more.
func (r *reader) squareAhead(from int) bool {
	top := r.rowAhead(from)
	side := len(top.tiles())
	return side > 2 && r.gridAhead(from, side, side) || side > 1 && len(top.cells) > side && r.gridAhead(from, side+1, side+1)
}

// spoiltRows returns how many more lines belong to a grid whose next row does not
// fit it, if with them it is a square board but for one row. Otherwise it is 0.
func (r *reader) spoiltRows(g *grid) int {
	if len(g.rows) == 0 {
		return 0
	}
	top := len(g.rows[0].tiles())
	if len(g.rows) > 1 || !g.mostlyList() {
		if count := r.restOfSquare(g, top); count > 0 {
			return count
		}
	}
	// The first row may be the one with a cell too many or too few.
	if next := r.rowAhead(0); !g.complete() || len(g.tiles) != top*len(g.rows) || len(g.rows) == 1 && top < 4 {
		if side := len(next.tiles()); side == top+1 || side == top-1 {
			return r.restOfSquare(g, side)
		}
	}
	return 0
}

func (r *reader) restOfSquare(g *grid, side int) int {
	wanted := side - len(g.rows)
	if side < 3 || wanted <= 0 || g.size.Cells() > 0 && g.size.Cells() != side*side {
		return 0
	}
	cells, whole, count := side*side, grid{}, 0
	whole.add(row{cells: g.tiles})
	for i, next := range r.rowsAhead(0) {
		sizeLine := len(next.tiles()) == 1 && g.complete()
		if whole.add(next); sizeLine || i != count || len(next.tiles()) > 2*side || len(whole.tiles)-len(whole.seen) > side {
			return 0
		}
		if count++; count == wanted {
			break
		}
	}
	// Smaller boards that follow each other never reach the tiles of the last row.
	if count < wanted || len(whole.seen) < cells-side || whole.highest < cells-side ||
		g.complete() && whole.highest == g.highest || r.squareAhead(0) {
		return 0
	}
	return count
}

// Package grid holds a board that is being solved from the outside in. The
// unsolved part is a rectangle around the goal's blank, and loses one outer row
// or column at a time, so any shape and any goal end in the same 2×2 square.
package grid

import (
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
)

// Cell is a place on a [Grid], or the step between two places. A tile is named
// by the cell on which it belongs.
type Cell = int32

// minStride lets a look several cells past the end of a row fall short of the next row.
const minStride = 16

// Grid is a board that changes. It has a locked border, so no step needs a test
// for the edge. Its rows are a power of two apart, and at least twice the
// board's width, so the difference of two cells determines both distances.
type Grid struct {
	Tile   []Cell // by cell; the entry under the blank means nothing
	Place  []Cell // by tile
	Locked []bool // by cell: the border, and tiles that must stay
	Blank  Cell
	Home   Cell // where the blank belongs
	Stride Cell
	Open   Rect // the unsolved part
	// Moves holds the slides so far, less those that undid each other.
	Moves []board.Move
	// Tail holds the slides of the goal's blank, which the solution undoes at its end.
	Tail  []board.Move
	shift uint8
}

// Rect is a rectangle of cells, its edges included.
type Rect struct{ Left, Top, Right, Bottom int32 }

// Width returns the number of columns.
func (r Rect) Width() int { return int(r.Right - r.Left + 1) }

// Height returns the number of rows.
func (r Rect) Height() int { return int(r.Bottom - r.Top + 1) }

// Area returns the number of cells.
func (r Rect) Area() int { return r.Width() * r.Height() }

// New returns the grid of a board and its goal, whose sides are at least 2.
func New(b, goal board.Board) *Grid {
	width, height := b.Size().Width(), b.Size().Height()
	shift := uint8(bits.Len(uint(max(2*width, minStride) - 1)))
	n := (height + 2) << shift
	cells := make([]Cell, 2*n)
	g := &Grid{
		Tile: cells[:n:n], Place: cells[n:], Locked: make([]bool, n),
		Stride: 1 << shift, shift: shift, Open: Rect{1, 1, int32(width), int32(height)},
	}
	for c := range g.Locked {
		g.Locked[c] = true
	}
	homes, i := make([]Cell, width*height), 0
	for c := range g.Cells {
		homes[goal.Tile(i)] = c
		i++
	}
	i = 0
	for c := range g.Cells {
		tile := homes[b.Tile(i)]
		g.Tile[c], g.Place[tile], g.Locked[c] = tile, c, false
		i++
	}
	g.Home, g.Blank = homes[0], g.Place[homes[0]]
	return g
}

// Clone returns a grid that shares nothing with g.
func (g *Grid) Clone() *Grid {
	c := *g
	c.Tile, c.Place = slices.Clone(g.Tile), slices.Clone(g.Place)
	c.Locked, c.Moves, c.Tail = slices.Clone(g.Locked), slices.Clone(g.Moves), slices.Clone(g.Tail)
	return &c
}

// Cells yields the cells of the open rectangle, row by row.
func (g *Grid) Cells(yield func(Cell) bool) {
	for y := g.Open.Top; y <= g.Open.Bottom; y++ {
		for x := g.Open.Left; x <= g.Open.Right; x++ {
			if !yield(g.At(x, y)) {
				return
			}
		}
	}
}

// At returns the cell in a column and a row, which count from 1.
func (g *Grid) At(x, y int32) Cell { return y<<(g.shift&31) | x }

// X returns a cell's column.
func (g *Grid) X(c Cell) int32 { return c & (g.Stride - 1) }

// Y returns a cell's row.
func (g *Grid) Y(c Cell) int32 { return c >> (g.shift & 31) }

// Offset returns the columns and rows from one cell to another.
func (g *Grid) Offset(from, to Cell) (dx, dy int32) {
	return g.X(to) - g.X(from), g.Y(to) - g.Y(from)
}

// Distance returns the number of steps between two cells.
func (g *Grid) Distance(a, b Cell) int32 {
	dx, dy := g.Offset(a, b)
	return max(dx, -dx) + max(dy, -dy)
}

// Placed reports whether the tile that belongs on c is there.
func (g *Grid) Placed(c Cell) bool { return g.Tile[c] == c && c != g.Blank }

// Manhattan returns the steps that the tiles are from home, summed.
func (g *Grid) Manhattan() int64 {
	var sum int64
	for c := range g.Cells {
		if c != g.Blank {
			sum += int64(g.Distance(c, g.Tile[c]))
		}
	}
	return sum
}

// Steps returns the step that the blank takes in each [board.Move].
func (g *Grid) Steps() [4]Cell {
	return [4]Cell{board.Up: g.Stride, board.Left: 1, board.Right: -1, board.Down: -g.Stride}
}

// MoveOf returns the move in which the blank takes the given step.
func MoveOf(step Cell) board.Move {
	return [...]board.Move{board.Down, board.Right, 0, board.Left, board.Up}[min(max(step, -2), 2)+2]
}

// Shift takes the blank to a neighbouring cell without recording the move.
func (g *Grid) Shift(to Cell) {
	tile := g.Tile[to]
	g.Tile[g.Blank], g.Place[tile] = tile, g.Blank
	g.Blank = to
}

// Slide takes the blank to a neighbouring cell and records the move.
func (g *Grid) Slide(to Cell) {
	g.Moves = extend(g.Moves, MoveOf(to-g.Blank))
	g.Shift(to)
}

// Package frame reduces any goal to one of a few cases, by renaming the tiles
// so that tile t belongs on cell t and by turning or mirroring the board.
// Tables belong to a case, so all its goals share them.
package frame

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
)

// Case is a shape that is no wider than tall, with the cell of the goal's
// blank: the lowest to which a symmetry of the shape takes it.
type Case struct {
	Size  board.Size
	Blank int
}

func (c Case) String() string { return fmt.Sprintf("%v blank %d", c.Size, c.Blank) }

// Frame takes the boards of one goal to its case, and the moves back.
type Frame struct {
	Case
	cell []int         // the case's cell, by the goal's cell
	home []int         // the case's cell on which each tile belongs
	back [4]board.Move // the goal's move, by the case's
}

// Of returns the frame of a goal.
func Of(goal board.Board) Frame {
	var f Frame
	f.Size = Upright(goal.Size())
	for _, cell := range isometries(goal.Size(), f.Size) {
		if f.cell == nil || cell[goal.Blank()] < f.Blank {
			f.cell, f.Blank = cell, cell[goal.Blank()]
		}
	}
	f.home = goal.Places()
	for tile, cell := range f.home {
		f.home[tile] = f.cell[cell]
	}
	// The corner has one neighbour along each axis, which shows where the axis went.
	for _, m := range []board.Move{board.Up, board.Left} {
		next, ok := goal.Size().Step(0, m)
		for image := range board.Down + 1 {
			if cell, legal := f.Size.Step(f.cell[0], image); ok && legal && cell == f.cell[next] {
				f.back[image], f.back[image.Reverse()] = m, m.Reverse()
			}
		}
	}
	return f
}

// Homes returns, for each cell of the case, the cell on which its tile belongs.
// The blank belongs on f.Blank.
func (f Frame) Homes(b board.Board) []int {
	homes := make([]int, len(f.cell))
	for cell, image := range f.cell {
		homes[image] = f.home[b.Tile(cell)]
	}
	return homes
}

// Cell returns the case's cell for one of the goal's.
func (f Frame) Cell(cell int) int { return f.cell[cell] }

// Back turns moves on the case into moves on the goal's own boards, in place.
func (f Frame) Back(moves []board.Move) []board.Move {
	for i, m := range moves {
		moves[i] = f.back[m]
	}
	return moves
}

// Upright returns the shape turned so that it is no wider than tall.
func Upright(s board.Size) board.Size {
	if s.Width() > s.Height() {
		s, _ = board.NewSize(s.Height(), s.Width()) // as valid as s
	}
	return s
}

// Cases returns the cases of a shape, the corner's first.
func Cases(s board.Size) []Case {
	s = Upright(s)
	symmetries := Symmetries(s)
	var cases []Case
	for blank := range s.Cells() {
		if !slices.ContainsFunc(symmetries, func(cell []int) bool { return cell[blank] < blank }) {
			cases = append(cases, Case{s, blank})
		}
	}
	return cases
}

// Symmetries returns where each turn or mirror of a shape onto itself takes
// each cell. The identity comes first.
func Symmetries(s board.Size) [][]int { return isometries(s, s) }

// isometries returns the turns and mirrors that take one shape onto another.
func isometries(from, to board.Size) [][]int {
	var all [][]int
	w, h := to.Width(), to.Height()
	for kind := range 8 {
		transpose := kind&4 != 0
		if transpose && from.Width() != h || !transpose && from.Width() != w {
			continue
		}
		image := make([]int, from.Cells())
		for cell := range image {
			x, y := cell%from.Width(), cell/from.Width()
			if transpose {
				x, y = y, x
			}
			if kind&1 != 0 {
				x = w - 1 - x
			}
			if kind&2 != 0 {
				y = h - 1 - y
			}
			image[cell] = y*w + x
		}
		all = append(all, image)
	}
	return all
}

// Route returns the moves that take a board's blank to each of the cells in
// turn, along the row and then the column.
func Route(b board.Board, stops ...int) []board.Move {
	moves, blank, width := []board.Move{}, b.Blank(), b.Size().Width()
	repeat := func(m board.Move, count int) []board.Move { return slices.Repeat([]board.Move{m}, max(0, count)) }
	for _, stop := range stops {
		dx, dy := stop%width-blank%width, stop/width-blank/width
		moves = append(moves, slices.Concat(repeat(board.Left, dx), repeat(board.Right, -dx), repeat(board.Up, dy), repeat(board.Down, -dy))...)
		blank = stop
	}
	return moves
}

// Reverse turns moves into those that undo them, in place: the way from the goal to the board.
func Reverse[M ~uint8 | ~int](moves []M) {
	slices.Reverse(moves)
	for i, m := range moves {
		moves[i] = M(board.Move(m).Reverse())
	}
}

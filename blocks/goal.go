package blocks

import (
	"errors"
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
)

// Goal says which cells must hold a certain label, or be empty. It never changes. No board meets the zero Goal.
type Goal struct {
	size  board.Size
	cells []string
}

// escaping is the car that must reach the right edge when no goal is given.
const escaping = "A"

// NewGoal returns a goal for b. Its cells are as for [New], or [Open]. It may show a part of a piece, which the piece
// must then cover. Only [Cars] have a goal for nil cells: the car A must reach the right edge.
func NewGoal(b Board, cells []string) (Goal, error) {
	if cells == nil {
		return exitGoal(b)
	}
	cells, err := readCells(b.size, cells, b.pieces)
	if err != nil {
		return Goal{}, fmt.Errorf("the goal: %w", err)
	}
	g := Goal{b.size, cells}
	if err := g.check(b); err != nil {
		return Goal{}, err
	}
	return g, nil
}

func exitGoal(b Board) (Goal, error) {
	if b.pieces != Cars {
		return Goal{}, errors.New("the board needs a goal: only cars have one by default")
	}
	at := slices.Index(b.cells, escaping)
	if at < 0 {
		return Goal{}, errors.New("the board needs a goal, or a car A that must reach the right edge")
	}
	car := b.appendPiece(nil, at)
	if across, _ := b.axes(car); !across {
		return Goal{}, errors.New("the board needs a goal: the car A moves up and down, not towards the right edge")
	}
	width := b.size.Width()
	gap := width
	for _, cell := range car {
		gap = min(gap, width-1-cell%width)
	}
	g := Goal{b.size, slices.Repeat([]string{Open}, len(b.cells))}
	for _, cell := range car {
		g.cells[cell+gap] = escaping
	}
	return g, nil
}

// check returns an error unless the goal speaks of b's frame and pieces. It may still be out of reach.
func (g Goal) check(b Board) error {
	if g.cells == nil {
		return errors.New("the board needs a goal")
	}
	if g.size != b.size {
		return fmt.Errorf("%w: the board is %v, but its goal is %v", board.ErrSize, b.size, g.size)
	}
	for at, label := range g.cells {
		if label == Wall && b.cells[at] != Wall {
			return fmt.Errorf("the goal has a wall in %s, and the board has none", place(g.size, at))
		}
		if label == Open || label == Wall || slices.Index(g.cells, label) < at {
			continue
		}
		wanted, have := find(g.cells, label), find(b.cells, label)
		switch {
		case len(have) == 0:
			return fmt.Errorf("the goal has %q in %s, and the board has none", label, place(g.size, at))
		case len(wanted) > len(have):
			return fmt.Errorf("the goal has %q in %d cells, and the board in only %d", label, len(wanted), len(have))
		case label != Empty && b.pieces != Tiles && len(covering(b.size, have, wanted)) == 0:
			return fmt.Errorf("the goal has %s in %s, in a shape that the piece cannot cover", label, place(g.size, at))
		}
	}
	return nil
}

// find returns the cells that hold a label.
func find(cells []string, label string) (found []int) {
	for at, cell := range cells {
		if cell == label {
			found = append(found, at)
		}
	}
	return found
}

// covering returns where a piece's first cell can be, for the piece to lie in the frame and cover the wanted cells.
func covering(size board.Size, piece, wanted []int) (firsts []int) {
	width := size.Width()
	for _, cell := range piece {
		down, right := wanted[0]/width-cell/width, wanted[0]%width-cell%width
		inside, covered := 0, 0
		for _, from := range piece {
			row, column := from/width+down, from%width+right
			if row < 0 || row >= size.Height() || column < 0 || column >= width {
				break
			}
			inside++
			if covered < len(wanted) && wanted[covered] == row*width+column {
				covered++
			}
		}
		if inside == len(piece) && covered == len(wanted) {
			firsts = append(firsts, piece[0]+down*width+right)
		}
	}
	return firsts
}

// Cells returns a copy of the cells, row by row.
func (g Goal) Cells() []string { return slices.Clone(g.cells) }

// Meets reports whether each cell holds what the goal asks of it.
func (b Board) Meets(g Goal) bool {
	meets := func(have, wanted string) bool { return wanted == Open || wanted == have }
	return g.cells != nil && b.size == g.size && slices.EqualFunc(b.cells, g.cells, meets)
}

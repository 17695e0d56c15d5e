package variant

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
)

// Sorted returns the board's walls, with its tiles in rising order on the other cells. They follow the
// order of an ordinary goal of the same size, such as [board.Last]. If that has its blank on a wall,
// the blank takes the first free cell for [board.First], and otherwise the last.
func (b Board) Sorted(like board.Board) (Board, error) {
	if err := b.checkStart(like.Size()); err != nil {
		return Board{}, err
	}
	order := like.Places()
	if like.Blank() > 0 {
		order = append(order[1:], order[0])
	}
	order = slices.DeleteFunc(order, func(cell int) bool { return b.cells[cell] == Wall })
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(b.cells)), func(tile int) bool { return tile == Wall })
	if like.Blank() > 0 {
		tiles = append(tiles[1:], Blank)
	}
	cells := b.Tiles()
	for i, cell := range order {
		cells[cell] = tiles[i]
	}
	return New(b.size, cells)
}

// Filled returns a board that meets a goal. Its open cells get, in order, the lowest numbers that
// the goal lacks, and the last of them gets the blank if the goal does not place it.
func (b Board) Filled() Board {
	b.cells = slices.Clone(b.cells)
	for cell := len(b.cells) - 1; cell >= 0 && b.blank < 0; cell-- {
		if b.cells[cell] == Open {
			b.cells[cell], b.blank = Blank, cell
		}
	}
	tile := 1
	for cell := range b.cells {
		for ; b.cells[cell] == Open; tile++ {
			if !slices.Contains(b.cells, tile) {
				b.cells[cell] = tile
			}
		}
	}
	return b
}

// checkStart returns an error unless the board can be the start for a goal of a size.
func (b Board) checkStart(goal board.Size) error {
	switch {
	case b.size != goal:
		return fmt.Errorf("%w: the board is %v and the goal is %v", board.ErrMismatch, b.size, goal)
	case b.size.Cells() == 0:
		return fmt.Errorf("%w: no cells", board.ErrSize)
	case slices.Contains(b.cells, Open):
		return fmt.Errorf("%w: %s is ?, and only a goal can leave a cell open", board.ErrTiles, b.place(slices.Index(b.cells, Open)))
	}
	return nil
}

// Fit returns an error unless a board and a goal belong together: they have one size and the
// same walls, the board has no open cell, and it has each tile as often as the goal wants it.
func Fit(b, goal Board) error {
	if err := b.checkStart(goal.size); err != nil {
		return err
	}
	has, wants := map[int]int{}, map[int]int{}
	for cell, tile := range b.cells {
		if (tile == Wall) != (goal.cells[cell] == Wall) {
			return fmt.Errorf("%w: the board and the goal must have the same walls, and they differ at %s", board.ErrTiles, b.place(cell))
		}
		has[tile]++
		wants[goal.cells[cell]]++
	}
	for _, tile := range goal.cells {
		if tile <= 0 || has[tile] >= wants[tile] {
			continue
		}
		fault := fmt.Sprintf("the goal has tile %d %s, and the board has it %s", tile, times(wants[tile]), times(has[tile]))
		// A tile that is there too often is likely to be the typing mistake.
		if at := slices.IndexFunc(b.cells, func(other int) bool { return has[other] > max(1, wants[other]) }); at >= 0 {
			fault += fmt.Sprintf("; tile %d appears %s", b.cells[at], times(has[b.cells[at]]))
		}
		return fmt.Errorf("%w: %s", board.ErrTiles, fault)
	}
	return nil
}

func times(count int) string {
	if count < 3 {
		return [...]string{"nowhere", "once", "twice"}[count]
	}
	return fmt.Sprintf("%d times", count)
}

// place names a cell for a person.
func (b Board) place(cell int) string {
	return fmt.Sprintf("row %d, column %d", cell/b.size.Width()+1, cell%b.size.Width()+1)
}

package board

import (
	"fmt"
	"slices"
)

// checkStart returns an error unless the board can be the start for a goal of a size.
func (b Board) checkStart(goal Size) error {
	switch {
	case b.size != goal:
		return fmt.Errorf("%w: the board is %v and the goal is %v", ErrMismatch, b.size, goal)
	case b.size.Cells() == 0:
		return fmt.Errorf("%w: no cells", ErrSize)
	case b.variant && slices.Contains(b.tiles, Open):
		return fmt.Errorf("%w: %s is ?, and only a goal can leave a cell open", ErrTiles, b.place(slices.Index(b.tiles, Open)))
	}
	return nil
}

// Fit returns an error unless a board and a goal belong together: they have one size and the
// same walls, the board has no open cell, and it has each tile as often as the goal wants it.
func Fit(b, goal Board) error {
	if err := b.checkStart(goal.size); err != nil {
		return err
	}
	if !b.variant && !goal.variant {
		return nil
	}
	has, wants := map[int32]int{}, map[int32]int{}
	for cell, tile := range b.tiles {
		if (tile == Wall) != (goal.tiles[cell] == Wall) {
			return fmt.Errorf("%w: the board and the goal must have the same walls, and they differ at %s", ErrTiles, b.place(cell))
		}
		has[tile]++
		wants[goal.tiles[cell]]++
	}
	for _, tile := range goal.tiles {
		if tile <= 0 || has[tile] >= wants[tile] {
			continue
		}
		fault := fmt.Sprintf("the goal has tile %d %s, and the board has it %s", tile, times(wants[tile]), times(has[tile]))
		// A tile that is there too often is likely to be the typing mistake.
		if at := slices.IndexFunc(b.tiles, func(other int32) bool { return has[other] > max(1, wants[other]) }); at >= 0 {
			fault += fmt.Sprintf("; tile %d appears %s", b.tiles[at], times(has[b.tiles[at]]))
		}
		return fmt.Errorf("%w: %s", ErrTiles, fault)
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

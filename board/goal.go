package board

import (
	"fmt"
	"slices"
)

// Last returns the usual goal, 1 2 … 0.
func Last(size Size) Board {
	return numbered(size, func(i int) int { return i })
}

// First returns the goal of the search literature, 0 1 2 ….
func First(size Size) Board {
	return numbered(size, func(i int) int { return (i + 1) % size.Cells() })
}

// Snail returns the goal whose tiles spiral clockwise from the top left, with
// the blank at the spiral's end.
func Snail(size Size) Board {
	x, y, dx, dy := -1, 0, 1, 0
	leg, next, left := size.width, size.height-1, size.width
	return numbered(size, func(int) int {
		if left == 0 {
			dx, dy = -dy, dx
			leg, next, left = next, leg-1, next
		}
		x, y, left = x+dx, y+dy, left-1
		return y*size.width + x
	})
}

// numbered puts the tiles 1, 2, … and then the blank on cell(0), cell(1), ….
func numbered(size Size, cell func(i int) int) Board {
	n := size.Cells()
	b := Board{size: size, tiles: make([]int32, n)}
	for i := range n {
		b.blank = cell(i)
		b.tiles[b.blank] = int32(i + 1)
	}
	if n > 0 {
		b.tiles[b.blank] = Blank
	}
	return b
}

// Sorted returns the board's walls, with its tiles in rising order on the other cells. They follow the
// order of an ordinary goal of the same size, such as [Last]. If that has its blank on a wall,
// the blank takes the first free cell for [First], and otherwise the last.
func (b Board) Sorted(like Board) (Board, error) {
	if err := b.checkStart(like.Size()); err != nil {
		return Board{}, err
	}
	if like.variant {
		return Board{}, fmt.Errorf("%w: the goal to follow must be an ordinary one", ErrTiles)
	}
	order := like.Places()
	if like.Blank() > 0 {
		order = append(order[1:], order[0])
	}
	order = slices.DeleteFunc(order, func(cell int) bool { return b.tiles[cell] == Wall })
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(b.Tiles())), func(tile int) bool { return tile == Wall })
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
	if !b.variant {
		return b
	}
	cells := b.Tiles()
	for cell := len(cells) - 1; !slices.Contains(cells, Blank); cell-- {
		if cells[cell] == Open {
			cells[cell] = Blank
		}
	}
	tile := 1
	for cell := range cells {
		for ; cells[cell] == Open; tile++ {
			if !slices.Contains(cells, tile) {
				cells[cell] = tile
			}
		}
	}
	b, _ = New(b.size, cells) // they are a goal's, with one blank
	return b
}

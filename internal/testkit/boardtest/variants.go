package boardtest

import (
	"slices"

	"github.com/taquin/taquin/board"
)

// Layout returns any arrangement of so many walls, the blank, and tiles of so many kinds; 0 makes them all different.
func (s Source) Layout(width, height, walls, kinds int) board.Board {
	cells := slices.Repeat([]int{board.Wall}, walls)
	for tile := range width*height - walls {
		if kinds > 0 && tile > 0 {
			tile = 1 + s.IntN(kinds)
		}
		cells = append(cells, tile)
	}
	s.Rand.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return s.Board(s.Size(width, height), cells)
}

// Opened returns a goal that leaves so many of a board's free cells open.
func (s Source) Opened(b board.Board, open int) board.Board {
	cells := b.Tiles()
	for _, cell := range s.Perm(len(cells)) {
		if cells[cell] != board.Wall && open > 0 {
			cells[cell], open = board.Open, open-1
		}
	}
	return s.Board(b.Size(), cells)
}

// WalkVariant returns the board after so many random moves. One undoes the last only in a dead end.
func (s Source) WalkVariant(b board.Board, length int) board.Board {
	for last := -1; length > 0; length-- {
		next := slices.DeleteFunc(Successors(b), func(next board.Board) bool { return next.Blank() == last })
		if last = -1; len(next) > 0 {
			b, last = next[s.IntN(len(next))], b.Blank()
		}
	}
	return b
}

// Successors returns the boards that are one move away.
func Successors(b board.Board) (boards []board.Board) {
	for m := range board.Down + 1 {
		if next, err := b.Apply(m); err == nil {
			boards = append(boards, next)
		}
	}
	return boards
}

// VariantLayers returns the boards that can be reached from one, by their distance.
func VariantLayers(from board.Board) (layers [][]board.Board) {
	seen := map[string]bool{from.String(): true}
	for layer := []board.Board{from}; layer != nil; {
		layers, layer = append(layers, layer), nil
		for _, b := range layers[len(layers)-1] {
			for _, next := range Successors(b) {
				if key := next.String(); !seen[key] {
					seen[key], layer = true, append(layer, next)
				}
			}
		}
	}
	return layers
}

// Nearest returns the first of the layers that has a board that meets a goal, or −1.
func Nearest(layers [][]board.Board, goal board.Board) int {
	return slices.IndexFunc(layers, func(layer []board.Board) bool {
		return slices.ContainsFunc(layer, func(b board.Board) bool { return b.Meets(goal) })
	})
}

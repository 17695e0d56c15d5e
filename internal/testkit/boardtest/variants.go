package boardtest

import (
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/variant"
)

// ParseVariant reads a board with walls, identical tiles or open cells, or fails the test.
func ParseVariant(t testing.TB, text string) variant.Board {
	t.Helper()
	b, err := variant.Parse(text)
	return must(t, b, err)
}

// Variant returns the board with the given cells.
func (s Source) Variant(size board.Size, cells []int) variant.Board {
	b, err := variant.New(size, cells)
	return must(s.tb, b, err)
}

// Layout returns any arrangement of so many walls, the blank, and tiles of so many kinds; 0 makes them all different.
func (s Source) Layout(width, height, walls, kinds int) variant.Board {
	cells := slices.Repeat([]int{variant.Wall}, walls)
	for tile := range width*height - walls {
		if kinds > 0 && tile > 0 {
			tile = 1 + s.IntN(kinds)
		}
		cells = append(cells, tile)
	}
	s.Rand.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return s.Variant(s.Size(width, height), cells)
}

// Opened returns a goal that leaves so many of a board's free cells open.
func (s Source) Opened(b variant.Board, open int) variant.Board {
	cells := b.Tiles()
	for _, cell := range s.Perm(len(cells)) {
		if cells[cell] != variant.Wall && open > 0 {
			cells[cell], open = variant.Open, open-1
		}
	}
	return s.Variant(b.Size(), cells)
}

// WalkVariant returns the board after so many random moves. One undoes the last only in a dead end.
func (s Source) WalkVariant(b variant.Board, length int) variant.Board {
	for last := -1; length > 0; length-- {
		next := slices.DeleteFunc(Successors(b), func(next variant.Board) bool { return next.Blank() == last })
		if last = -1; len(next) > 0 {
			b, last = next[s.IntN(len(next))], b.Blank()
		}
	}
	return b
}

// Successors returns the boards that are one move away.
func Successors(b variant.Board) (boards []variant.Board) {
	for m := range board.Down + 1 {
		if next, err := b.Apply(m); err == nil {
			boards = append(boards, next)
		}
	}
	return boards
}

// VariantLayers returns the boards that can be reached from one, by their distance.
func VariantLayers(from variant.Board) (layers [][]variant.Board) {
	seen := map[string]bool{from.String(): true}
	for layer := []variant.Board{from}; layer != nil; {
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
func Nearest(layers [][]variant.Board, goal variant.Board) int {
	return slices.IndexFunc(layers, func(layer []variant.Board) bool {
		return slices.ContainsFunc(layer, func(b variant.Board) bool { return b.Meets(goal) })
	})
}

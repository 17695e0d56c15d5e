package textbook

import (
	"slices"

	"github.com/taquin/taquin/board"
)

// state is a board as one byte a cell, which can be a map's key.
type state string

// alphabet says what each byte of a state stands for. Byte 0 is the blank.
type alphabet []int

// alphabetOf returns that of a board of up to [MaxCells] cells. On an ordinary one, a tile's byte is its number.
func alphabetOf(b board.Board) alphabet {
	tiles := slices.Delete(b.Tiles(), b.Blank(), b.Blank()+1)
	slices.Sort(tiles)
	return append(alphabet{board.Blank}, slices.Compact(tiles)...)
}

// pack returns the state of a board. A goal's open cells get any byte.
func (a alphabet) pack(b board.Board) state {
	codes := make([]byte, b.Size().Cells())
	for cell := range codes {
		codes[cell] = byte(slices.Index(a, b.Tile(cell)))
	}
	return state(codes)
}

// unpack appends a state's tiles.
func (a alphabet) unpack(s state, tiles []int) []int {
	for _, code := range []byte(s) {
		tiles = append(tiles, a[code])
	}
	return tiles
}

// target is a goal as a state.
type target struct {
	state state
	open  bool  // whether the goal has open cells
	fixed []int // its other cells
}

func (a alphabet) target(goal board.Board) target {
	t := target{state: a.pack(goal)}
	for cell, tile := range goal.Tiles() {
		if tile == board.Open {
			t.open = true
		} else {
			t.fixed = append(t.fixed, cell)
		}
	}
	return t
}

// metBy is the goal test.
func (t *target) metBy(s state) bool {
	if !t.open {
		return s == t.state
	}
	for _, cell := range t.fixed {
		if s[cell] != t.state[cell] {
			return false
		}
	}
	return true
}

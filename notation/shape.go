package notation

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"

	"github.com/taquin/taquin/board"
)

// oneLine reads a board in which line breaks mean nothing.
func oneLine(text string, size board.Size) (board.Board, error) {
	if sizeText, tiles, ok := cutGameID(text); ok {
		return fromGameID(sizeText, tiles, size)
	}
	if depthOf(text) > plain.MaxDepth {
		return board.Board{}, plain.ErrDeep
	}
	r := scanRow(plain.Unwrap(text))
	if r.err == nil && strings.Contains(text, "/") && depthOf(text) > 1 {
		r.err = errors.New("rows are marked both by brackets and by slashes")
	}
	return r.board(size)
}

// board makes a board of a single line.
func (r *row) board(size board.Size) (board.Board, error) {
	if r.err != nil {
		return board.Board{}, r.err
	}
	if rows := r.split(); rows != nil {
		return fromRows(rows, size)
	}
	tiles := r.tiles()
	if len(r.cells) == len(tiles)+1 && !r.spaced && !slices.Contains(tiles, 0) && len(tiles) > 0 {
		tiles = slices.Clone(r.cells)
		tiles[slices.Index(tiles, emptyCell)] = 0
	}
	return fromList(tiles, size)
}

// squareSide returns the side of a square of so many cells, or 0.
func squareSide(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells {
		return side
	}
	return 0
}

// fromList makes a board of a flat list.
func fromList(tiles []int, size board.Size) (board.Board, error) {
	if len(tiles) == 0 {
		return board.Board{}, errNoBoard
	}
	// A Princeton file on one line. No board has the tile n twice.
	if side := squareSide(len(tiles) - 1); side > 1 && tiles[0] == side && size.Cells() == 0 {
		if b, err := fromList(tiles[1:], size); err == nil {
			return b, nil
		}
	}
	if size.Cells() > 0 {
		return board.New(size, tiles)
	}
	side := squareSide(len(tiles))
	if side == 0 {
		advice := "join the rows with / or give the size"
		if !slices.Contains(tiles, 0) {
			advice = "the blank is missing (write it as 0)"
		}
		return board.Board{}, fmt.Errorf("%w: %d cells do not make a square: %s", board.ErrSize, len(tiles), advice)
	}
	size, err := board.NewSize(side, side)
	if err != nil {
		return board.Board{}, err
	}
	return board.New(size, tiles)
}

// fromRows makes a board of its rows. If want is set, they must agree with it.
func fromRows(rows []row, want board.Size) (board.Board, error) {
	if len(rows) == 0 {
		return board.Board{}, errNoBoard
	}
	fillBlank(rows)
	width := len(rows[0].tiles())
	var tiles []int
	for i, r := range rows {
		if len(r.tiles()) != width {
			return board.Board{}, ragged(rows, i)
		}
		tiles = append(tiles, r.tiles()...)
	}
	size, err := board.NewSize(width, len(rows))
	if err != nil {
		return board.Board{}, err
	}
	if want.Cells() > 0 && size != want {
		return board.Board{}, fmt.Errorf("%w: the rows make a %v board, not %v (width comes first)", board.ErrSize, size, want)
	}
	return board.New(size, tiles)
}

// ragged reports that row i differs in length from the first.
func ragged(rows []row, i int) error {
	advice := ""
	if !slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.cells, 0) }) {
		advice = ", and the blank is missing (write it as 0)"
	}
	other := 0
	if i == 1 && len(rows) > 2 && len(rows[1].tiles()) == len(rows[2].tiles()) {
		i, other = 0, 1 // the first is the odd one
	}
	err := fmt.Errorf("%w: row %d has %d cells and row %d has %d%s",
		board.ErrSize, i+1, len(rows[i].tiles()), other+1, len(rows[other].tiles()), advice)
	if rows[i].line == 0 {
		return err
	}
	return &LineError{Line: rows[i].line, Err: err}
}

// fillBlank finds the blank of a grid from a spreadsheet or in a box: if no cell
// names it, it is the one empty cell in the columns that hold tiles.
func fillBlank(rows []row) {
	var used []bool
	for _, r := range rows {
		if r.spaced || slices.Contains(r.cells, 0) {
			return
		}
		used = append(used, make([]bool, max(0, len(r.cells)-len(used)))...)
		for column, cell := range r.cells {
			used[column] = used[column] || cell != emptyCell
		}
	}
	var blank *int
	for _, r := range rows {
		for column, cell := range r.cells {
			if cell == emptyCell && used[column] {
				if blank != nil {
					return
				}
				blank = &r.cells[column]
			}
		}
	}
	if blank != nil {
		*blank = 0
	}
}

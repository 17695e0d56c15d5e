package notation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"

	"github.com/taquin/taquin/board"
)

// oneLine reads a board in which line breaks mean nothing.
func (o Options) oneLine(text string) (labelled, error) {
	if role, rest := cutTitle(text, true); role != noRole && !strings.HasPrefix(text, "#") {
		text = rest
	}
	if sizeText, tiles, ok := cutGameID(text); ok {
		b, err := fromGameID(sizeText, tiles, o.Size)
		return labelled{board: b}, err
	}
	if isDevQuiz(text) {
		return o.fromDevQuiz(text)
	} else if depthOf(text) > plain.MaxDepth {
		return labelled{}, plain.ErrDeep
	}
	line := o.scan(plain.Unwrap(text))
	if line.err == nil && strings.Contains(text, "/") && depthOf(text) > 1 {
		return labelled{}, errors.New("rows are marked both by brackets and by slashes")
	}
	read, err := o.fromLine(line)
	if err != nil {
		if spread, sure, spreadErr := o.lineOfRuns(text); sure {
			return spread, spreadErr
		}
	}
	return read, err
}

// sized returns the options with another size, which may be zero.
func (o Options) sized(size board.Size) Options {
	o.Size = size
	return o
}

// fromLine makes a board of a single line.
func (o Options) fromLine(r row) (labelled, error) {
	if errors.Is(r.err, ErrLimit) {
		return labelled{}, r.err
	} else if rows := r.split(); rows != nil {
		return o.fromRows(rows)
	}
	tiles := r.tiles()
	if len(r.cells) == len(tiles)+1 && !r.spaced && !slices.Contains(tiles, 0) && len(tiles) > 0 {
		filled := slices.Clone(r.cells)
		filled[slices.Index(filled, emptyCell)] = 0
		// Where another cell is the blank, the empty one is only a delimiter too many.
		if read, err := o.fromList(filled, r.spelling); err == nil || len(tiles) != o.Size.Cells() && squareSide(len(tiles)) == 0 {
			return read, err
		}
	}
	return o.fromList(tiles, r.spelling)
}

// squareSide returns the side of a square of so many cells, or 0.
func squareSide(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells {
		return side
	}
	return 0
}

// fromList makes a board of a flat list.
func (o Options) fromList(tiles []int, s spelling) (labelled, error) {
	if len(tiles) == 0 {
		return labelled{}, errNoBoard
	} else if o.Size.Cells() > 0 {
		return o.label(o.Size, tiles, s)
	}
	// A Princeton file on one line. No board has the tile n twice.
	if side := squareSide(len(tiles) - 1); side > 1 && tiles[0] == side {
		if read, err := o.fromList(tiles[1:], s); err == nil {
			return read, nil
		}
	}
	side := squareSide(len(tiles))
	if side == 0 {
		next := int(math.Sqrt(float64(len(tiles)))) + 1
		return labelled{}, cmp.Or(s.fault(tiles), fmt.Errorf("%w: %d cells do not make a square%s; for another shape, join the rows with / or give the size",
			board.ErrSize, len(tiles), s.missing(tiles, next*next)))
	}
	size, err := board.NewSize(side, side)
	if err != nil {
		return labelled{}, cmp.Or(s.err, err)
	}
	return o.label(size, tiles, s)
}

// fromRows makes a board of its rows. They must agree with the given size, unless they are one row or column.
func (o Options) fromRows(rows []row) (labelled, error) {
	if len(rows) == 0 {
		return labelled{}, errNoBoard
	}
	fillBlank(rows)
	fillGap(rows)
	width, odd := len(rows[0].tiles()), 0
	var tiles []int
	var s spelling
	for i, r := range rows {
		if tiles = append(tiles, r.tiles()...); len(r.tiles()) != width && odd == 0 {
			odd = i
		}
		s.word, s.letters, s.upper = cmp.Or(s.word, r.word), s.letters+r.letters, s.upper || r.upper
		if s.words = append(s.words, r.words...); s.err == nil {
			s.err = locate(Entry{Line: r.line}, r.err)
		}
	}
	if odd > 0 {
		return labelled{}, cmp.Or(s.fault(tiles), ragged(rows, odd, s.missing(tiles, len(rows)*max(width, len(rows[odd].tiles())))))
	}
	size, err := board.NewSize(width, len(rows))
	switch want := o.Size; {
	case min(width, len(rows)) == 1 && len(tiles) == want.Cells():
		size = want
	case err != nil:
		return labelled{}, cmp.Or(s.fault(tiles), err)
	case want.Cells() > 0 && size != want:
		return labelled{}, cmp.Or(s.fault(tiles), fmt.Errorf("%w: the rows make a %v board, not %v (width comes first)", board.ErrSize, size, want))
	}
	return o.label(size, tiles, s)
}

// ragged reports that row i differs in length from the first.
func ragged(rows []row, i int, advice string) error {
	other := 0
	if i == 1 && len(rows) > 2 && len(rows[1].tiles()) == len(rows[2].tiles()) {
		i, other = 0, 1 // the first is the odd one
	}
	err := fmt.Errorf("%w: row %d has %d cells and row %d has %d%s",
		board.ErrSize, i+1, len(rows[i].tiles()), other+1, len(rows[other].tiles()), advice)
	return locate(Entry{Line: rows[i].line}, err)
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

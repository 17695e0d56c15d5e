package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"

	"github.com/taquin/taquin/board"
)

// grid gathers the lines of one board. Nothing need stand between two boards:
// a row belongs to the next one when its tiles have been seen already.
type grid struct {
	rows     []row
	size     board.Size // from a size line or the options, if known
	sizeLine bool
	tiles    []int // of all rows
	seen     map[int]bool
	highest  int
}

func (g *grid) add(r row) {
	if g.seen == nil {
		g.seen = map[int]bool{}
	}
	if len(r.cells) > 2*len(r.tiles())+board.MaxSide || len(g.rows) > board.MaxSide {
		r.cells = r.tiles() // endless padding must not be kept
	}
	r.cells, r.ends = slices.Clone(r.cells), [space][]int{}
	g.rows = append(g.rows, r)
	for _, tile := range r.tiles() {
		g.tiles, g.highest = append(g.tiles, tile), max(g.highest, tile)
		if tile >= 0 {
			g.seen[tile] = true
		}
	}
}

// complete reports whether the rows so far hold each tile once, with or
// without a blank: it may be an empty cell.
func (g *grid) complete() bool {
	if g.seen[0] {
		return len(g.seen) == len(g.tiles) && g.highest == len(g.tiles)-1
	}
	return len(g.seen) == len(g.tiles) && g.highest == len(g.tiles) && len(g.rows) > 1 &&
		len(g.rows[0].tiles())*len(g.rows) != len(g.tiles)
}

// mayEnd reports whether a pause in the input would show the board to be whole.
func (g *grid) mayEnd(afterFiller bool) bool {
	switch {
	case len(g.rows) == 0:
		return false
	case g.size.Cells() > 0:
		return len(g.tiles) >= g.size.Cells() || g.complete() && len(g.rows) == g.size.Height()
	case len(g.rows) == 1:
		// Four tiles are more often the top of a 4x4 board than a 2x2 one.
		return squareSide(len(g.tiles)) > 2 && g.seen[0] || afterFiller && g.seen[0]
	}
	return len(g.rows) == len(g.rows[0].tiles()) || afterFiller && g.complete()
}

// accepts reports whether a row, after some filler, is part of this board.
func (g *grid) accepts(next row, filler []plain.Line) bool {
	tiles := next.tiles()
	if next.numbers == 0 {
		return false
	}
	ownLine := next.split() != nil || isWholeList(tiles)
	if len(g.rows) == 0 {
		return !ownLine || len(tiles) == g.size.Cells() || len(tiles) == g.size.Width()
	}
	width, known := len(g.rows[0].tiles()), g.known(tiles)
	switch {
	case next.split() != nil:
		return false
	case ownLine && len(g.rows) == 1:
		return known == 0 && width == len(tiles) && g.highest < 2*width
	case g.size.Cells() > 0 && len(g.tiles) >= g.size.Cells() || g.complete():
		return g.grows(tiles, filler)
	case len(tiles) == width:
		fits := len(g.rows) > 1 && len(g.tiles)+width <= g.size.Cells()
		return fits || 2*known <= width
	case len(g.rows) == 1 && g.mostlyList(), len(tiles) > width+2 && known > 0:
		return false
	}
	return 2*known <= len(tiles)
}

// grows reports whether a row shows that a whole board was only the top of one.
func (g *grid) grows(tiles []int, filler []plain.Line) bool {
	width, known := len(g.rows[0].tiles()), g.known(tiles)
	square := len(g.rows) == width
	apart := slices.ContainsFunc(filler, func(l plain.Line) bool { return !strings.ContainsAny(l.Text, "-─━═") })
	switch {
	case apart && (square || known > 0), len(tiles) == 1 && width > 2:
		return false
	case len(tiles) < width-1, len(tiles) > width+1, len(tiles) > width && g.seen[0]:
		return false
	case square || len(g.rows) == 1:
		return 2*known < len(tiles)
	}
	return known < len(tiles)
}

// known counts the tiles that the rows so far hold too.
func (g *grid) known(tiles []int) (count int) {
	for _, tile := range tiles {
		if g.seen[tile] {
			count++
		}
	}
	return count
}

// isWholeList reports whether tiles are a square board of 3x3 or more.
func isWholeList(tiles []int) bool {
	if squareSide(len(tiles)) < 3 || slices.Max(tiles) >= len(tiles) {
		return false
	}
	_, err := fromList(tiles, board.Size{})
	return err == nil
}

// mostlyList reports whether the one row so far looks like a whole board, though a faulty one.
func (g *grid) mostlyList() bool {
	return len(g.tiles) >= 6 && g.highest <= len(g.tiles)+1 && g.size.Cells() == 0
}

func (g *grid) board() (board.Board, error) {
	for _, r := range g.rows {
		if r.err != nil {
			return board.Board{}, &LineError{Line: r.line, Err: r.err}
		}
	}
	switch {
	case len(g.rows) == 0:
		return board.Board{}, fmt.Errorf("%w: no rows follow the size line", board.ErrSize)
	case len(g.rows) == 1:
		return g.rows[0].board(g.size)
	case g.sizeLine && g.size.Width() == g.size.Height() && len(g.tiles) == g.size.Cells():
		return board.New(g.size, g.tiles) // Princeton's rows may be wrapped anywhere
	}
	b, err := fromRows(g.rows, g.size)
	if errors.Is(err, board.ErrTiles) {
		err = g.locate(err)
	}
	return b, err
}

// locate gives an error about the tiles the line of the first that is too high or repeated.
func (g *grid) locate(err error) error {
	cells, lines := len(g.rows)*len(g.rows[0].tiles()), map[int]int{}
	for _, r := range g.rows {
		for _, tile := range r.tiles() {
			first, repeated := lines[tile]
			if repeated && first != r.line {
				err = fmt.Errorf("%w (see also line %d)", err, first)
			}
			if repeated || tile >= cells {
				return &LineError{Line: r.line, Err: err}
			}
			lines[tile] = r.line
		}
	}
	return err
}

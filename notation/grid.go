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
	blank    string // as the options name it
	tiles    []int  // of all rows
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
	if len(g.rows) > board.MaxSide {
		r.text = ""
	}
	if r.cells = slices.Clone(r.cells); len(g.rows) > 0 {
		r.ends = [space][]int{}
	}
	g.rows = append(g.rows, r)
	for _, tile := range r.tiles() {
		g.tiles, g.highest = append(g.tiles, tile), max(g.highest, tile)
		if tile != wordCell {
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

// isBoard reports whether the rows so far make a board, whatever stands for the blank. It is slower than complete.
func (g *grid) isBoard() bool {
	trial := *g
	trial.rows = slices.Clone(g.rows)
	for i := range trial.rows {
		trial.rows[i].cells = slices.Clone(g.rows[i].cells)
	}
	_, err := trial.board()
	return err == nil || errors.Is(err, ErrLabels)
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
		return squareSide(len(g.tiles)) > 2 && (g.seen[0] || g.isBoard()) || afterFiller && g.seen[0]
	}
	return len(g.rows) == len(g.rows[len(g.rows)-1].tiles()) && !g.seen[0] || len(g.rows) == len(g.rows[0].tiles()) || afterFiller && g.complete()
}

// accepts reports whether a row, after some filler, is part of this board.
func (g *grid) accepts(next row, filler []plain.Line) bool {
	tiles := next.tiles()
	if next.numbers == 0 && (next.word != "" || len(g.tiles) > 0 && slices.Min(g.tiles) >= wordCell && g.highest > 9) {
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
	return slices.Min(tiles) == 0 && isPermutation(tiles)
}

// mostlyList reports whether the one row so far looks like a whole board, though a faulty one.
func (g *grid) mostlyList() bool {
	return len(g.tiles) >= 6 && g.highest <= len(g.tiles)+1 && g.size.Cells() == 0
}

func (g *grid) board() (labelled, error) {
	o := Options{Size: g.size, Blank: g.blank}
	if len(g.rows) == 0 {
		return labelled{}, fmt.Errorf("%w: no rows follow the size line", board.ErrSize)
	}
	rows := g.rows
	if len(rows) == 1 && rows[0].split() != nil {
		rows = rows[0].split()
	}
	// A size line may have the height first, which the rows then show.
	if turned, _ := board.NewSize(g.size.Height(), g.size.Width()); g.sizeLine && len(rows) == turned.Height() && len(rows) > 1 {
		o.Size = turned
	}
	for _, r := range g.rows {
		if errors.Is(r.err, ErrLimit) {
			return labelled{}, locate(Entry{Line: r.line}, r.err)
		}
	}
	switch {
	case len(g.rows) == 1:
		return o.fromLine(g.rows[0])
	case g.sizeLine && g.size.Width() == g.size.Height() && len(g.tiles) == g.size.Cells() && slices.Min(g.tiles) >= 0:
		return o.fromList(g.tiles, spelling{}) // Princeton's rows may be wrapped anywhere
	}
	read, err := o.fromRows(rows)
	if errors.Is(err, board.ErrTiles) {
		err = g.locate(err)
	}
	return read, err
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

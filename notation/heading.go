package notation

import (
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"

	"github.com/taquin/taquin/board"
)

// prose matches a word. One letter is rather a slip, or the x of a size.
var prose = lazy(`\pL\pL`)

// isText reports whether a line, whose row is given, is a title or a remark and not a row with a slip in it.
func isText(text string, cells row) bool {
	return cells.numbers == 0 && (cells.letters < 2 || cells.letters < len(cells.tiles())-1) ||
		cells.word != "" && cells.tiles()[0] < 0 && 2*cells.numbers <= len(cells.tiles()) && prose().MatchString(text)
}

// isTitle reports whether a line has words, and too few numbers to be a board with a slip in it.
func isTitle(text string, cells row) bool {
	const mostNumbers = 4
	return cells.err != nil && cells.numbers <= mostNumbers && prose().MatchString(text) &&
		!opensValue(unnamed(text)) && !namesGoal(text)
}

// title takes the lines of text that start an input, if a grid or the names of its
// columns follow. Above a board on one line, they may be entries that are unreadable.
func (r *reader) title() bool {
	titled := false
	for i, next := range r.rowsAhead(0) {
		if role, _ := cutTitle(r.Ahead[i].Text, false); titled && (role == startRole || r.startsGrid(i, next)) {
			for range i {
				line := r.Take().Text
				if role, _ := cutTitle(line, false); role == startRole {
					r.role = role
				}
				r.noteComment(line)
			}
			return false // the other formats read on
		}
		if titled = i < plain.MaxTitleLines && isTitle(uncomment(r.Ahead[i].Text), next); !titled {
			break
		}
	}
	return false
}

// startsGrid reports whether top, which is Ahead[i], is the first line of a grid, its size line or its header.
func (r *reader) startsGrid(i int, top row) bool {
	if _, isTable := r.tableHeader(r.Ahead[i].Text); isTable {
		return false
	}
	if tiles := top.tiles(); len(tiles) == 1 && tiles[0] > 1 {
		return r.gridAhead(i+1, tiles[0], tiles[0])
	}
	if rows, _ := r.indexedRows(i, top); rows != nil {
		return true
	}
	return r.squareAhead(i) || r.isHeading(i, top)
}

// counts reports whether the numbers go up by one from the first, which is 0 or 1.
func counts(numbers []int) bool {
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return len(numbers) > 1 && (numbers[0] == 0 || numbers[0] == 1)
}

// heading reads what pandas, R and spreadsheets put around a grid, and a size line of two numbers.
func (r *reader) heading() bool {
	first := r.Ahead[0]
	if len(first.Text) > 16<<10 || strings.Contains(first.Text, "/") || r.flatCells > 0 || r.list.size.Cells() > 0 {
		return false
	}
	top := scanRow(uncomment(first.Text))
	if rows, last := r.indexedRows(0, top); rows != nil {
		read, err := r.options.fromRows(rows)
		r.takeBoard(last+1, read, err)
		return true
	}
	if !r.isHeading(0, top) {
		return false
	}
	r.Take()
	if below := r.rowAhead(0); len(below.tiles()) == len(top.cells) && idAndList(below.tiles()) {
		side := squareSide(len(below.tiles()) - 1)
		r.list.size, _ = board.NewSize(side, side)
		r.list.offset = 1
	}
	return true
}

func idAndList(numbers []int) bool { return len(numbers) > 1 && isWholeList(numbers[1:]) }

// isHeading reports whether top, which is Ahead[i], only names the columns or the size of what follows.
func (r *reader) isHeading(i int, top row) bool {
	names := top.tiles()
	if len(names) == 3 && strings.Contains(strings.ToLower(top.text), " x ") {
		if sides := []int{names[0], names[2]}; r.isSizeLine(i, sides) {
			return true
		}
	}
	width := len(names)
	switch {
	case width == 2:
		return top.err == nil && r.isSizeLine(i, names)
	case width < 3 || top.numbers > 0 && (names[0] != 0 || !counts(names)):
		return false
	}
	below := r.rowAhead(i + 1)
	tiles := below.tiles()
	if top.numbers == 0 && len(tiles) == width && isWholeList(tiles) {
		return true
	}
	// Flat lists after an id. A header of numbers then has an empty cell above the ids.
	if len(tiles) == len(top.cells) && idAndList(tiles) && (top.numbers == 0 || top.cells[0] == emptyCell) {
		return true
	}
	if whole, ok := r.boardAhead(i, width, 0); ok && len(whole.labels) > 1 && (whole.labels[0] == "" || below.letters > 0) {
		return false // the letters are tiles
	}
	return r.gridAhead(i+1, width, width) && !r.gridAhead(i, width, width) ||
		r.gridAhead(i+1, width, 0) && !r.gridAhead(i, width, 0)
}

// isSizeLine reports whether two numbers, on Ahead[i], are the sides of the grid below, in either order.
func (r *reader) isSizeLine(i int, sides []int) bool {
	if slices.Min(sides) < 2 || slices.Max(sides) < 3 {
		return false
	}
	top, across := len(r.rowAhead(i).tiles()), len(r.rowAhead(i+1).tiles())
	return slices.Contains(sides, across) && r.gridAhead(i+1, across, sides[0]+sides[1]-across) && (top != across || !r.gridAhead(i, across, 0))
}

// indexedRows returns the rows of a board that has top, which is Ahead[i], for a header
// and the rows' numbers down its left side, and the place of the last. Or it returns nil.
func (r *reader) indexedRows(i int, top row) (rows []row, last int) {
	names := top.tiles()
	if len(names) < 2 || top.numbers > 0 && !counts(names) {
		return nil, 0
	}
	var g grid
	start := 0
	for place, next := range r.rowsAhead(i + 1) {
		tiles := next.tiles()
		if len(g.rows) == 0 && len(tiles) > 0 {
			start = tiles[0]
		}
		if len(tiles) < 2 || start < 0 || start > 1 || tiles[0] != start+len(g.rows) {
			break
		}
		if next.err != nil || g.known(tiles[1:]) > 0 {
			return nil, 0
		}
		next.cells[slices.Index(next.cells, tiles[0])] = emptyCell
		g.add(next)
		last = place
	}
	if len(g.rows) < 2 {
		return nil, 0
	}
	read, err := Options{}.fromRows(g.rows)
	if width := read.board.Size().Width(); err != nil || width != len(names) && (top.numbers > 0 || width != len(names)-1) {
		return nil, 0
	}
	return g.rows, last
}

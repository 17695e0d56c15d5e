package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

// Labels holds what an input calls each tile, with the blank at 0. A tile past its end is called
// by its number, so Labels is nil for a board of 1, 2, … with a usual blank, and {"16"} where 16 is the blank.
type Labels []string

// ErrLabels is the kind of error for a board whose labels leave its blank or the order of its tiles open,
// such as 0 to 7 and 999. A goal with the same labels settles both, and [Options.Blank] the former.
var ErrLabels = errors.New("the labels are in doubt")

// The labels of the cells that hold no tile.
const wallWord, openWord = "=", "?"

// Label returns the name of a tile. That of a usual blank is ".".
func (l Labels) Label(tile int) string {
	switch {
	case tile == board.Wall:
		return wallWord
	case tile == board.Open:
		return openWord
	case tile < len(l) && l[tile] != "":
		return l[tile]
	case tile == 0:
		return "."
	}
	return strconv.Itoa(tile)
}

// Names reports whether a word names a tile. A hexadecimal tile goes by its label, and also by its value.
func (l Labels) Names(word string, tile int) bool {
	label := l.Label(tile)
	return word == label || word == strconv.Itoa(tile) && strings.EqualFold(label, strconv.FormatInt(int64(tile), 16))
}

// Format is like [board.Board.String], with the labels.
func (l Labels) Format(b board.Board) string {
	if l == nil {
		return b.String()
	}
	var rows []string
	for row := range strings.Lines(l.Grid(b)) {
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	if len(rows) == 1 {
		rows = append(rows, "")
	}
	return strings.Join(rows, "/")
}

// Grid returns a board as lines of aligned columns, with "." for a usual blank. Each line ends in a newline.
func (l Labels) Grid(b board.Board) string {
	size, width := b.Size(), 0
	for cell := range size.Cells() {
		width = max(width, utf8.RuneCountInString(l.Label(b.Tile(cell))))
	}
	var text strings.Builder
	for cell := range size.Cells() {
		end := " "
		if (cell+1)%size.Width() == 0 {
			end = "\n"
		}
		fmt.Fprintf(&text, "%*s%s", width, l.Label(b.Tile(cell)), end)
	}
	return text.String()
}

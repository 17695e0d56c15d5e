package blocks

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

// maxText is the longest text of a board, in bytes: twice what the longest labels need.
const maxText = 2 * MaxCells * MaxLabel * utf8.UTFMax

// foglemanSide is the side of the boards in Michael Fogleman's database of Rush Hour.
const foglemanSide = 6

// Parse reads a board such as "BAAC/BAAC/DEEF/DGHF/I..J". A "/" or a line break ends a row. Each character
// is a cell, unless spaces or commas part the cells of a row: "1 2 10/. . 11".
//
// It also reads a string of Fogleman's, alone or in a line of his database (see [IsFogleman]).
// That is a board of [Cars] if pieces is empty. Any other text needs its pieces.
func Parse(text string, pieces Pieces) (Board, error) {
	if word, ok := foglemanWord(text); ok && pieces != Tiles {
		size, _ := board.NewSize(foglemanSide, foglemanSide) // it is valid
		if pieces == "" {
			pieces = Cars
		}
		return New(size, strings.Split(foglemanCells.Replace(word), ""), pieces)
	}
	size, cells, err := split(text)
	if err != nil {
		return Board{}, err
	}
	return New(size, cells, pieces)
}

var foglemanCells = strings.NewReplacer("o", Empty, "x", Wall)

// IsFogleman reports whether text is a 6×6 Rush Hour board as Michael Fogleman writes it: 36 capitals with
// the car AA among them, "o" or "." for an empty cell and "x" for a wall. A number may stand before it and after it.
func IsFogleman(text string) bool {
	_, ok := foglemanWord(text)
	return ok
}

func foglemanWord(text string) (word string, ok bool) {
	if len(text) > maxText {
		return "", false
	}
	words := strings.Fields(text)
	isNumber := func(word string) bool { return strings.Trim(word, "0123456789") == "" }
	if len(words) > 1 && isNumber(words[0]) {
		words = words[1:]
	}
	if len(words) == 2 && isNumber(words[1]) {
		words = words[:1]
	}
	if len(words) != 1 {
		return "", false
	}
	word = words[0]
	foreign := func(r rune) bool { return (r < 'A' || r > 'Z') && r != 'o' && r != 'x' && r != '.' }
	return word, len(word) == foglemanSide*foglemanSide && strings.Contains(word, "AA") && !strings.ContainsFunc(word, foreign)
}

// ParseGoal reads a goal for b, written like a board with "?" in the cells that do not matter.
// Empty text gives the default of [NewGoal].
func ParseGoal(b Board, text string) (Goal, error) {
	if strings.TrimSpace(text) == "" {
		return NewGoal(b, nil)
	}
	if word, ok := foglemanWord(text); ok && b.pieces != Tiles && b.size.Width() == foglemanSide {
		return NewGoal(b, strings.Split(foglemanCells.Replace(word), ""))
	}
	size, cells, err := split(text)
	if err != nil {
		return Goal{}, fmt.Errorf("the goal: %w", err)
	}
	if size != b.size {
		return Goal{}, fmt.Errorf("%w: the board is %v, but its goal is %v", board.ErrSize, b.size, size)
	}
	return NewGoal(b, cells)
}

func isSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }

// split cuts the text of a board or a goal into cells.
func split(text string) (size board.Size, cells []string, err error) {
	if len(text) > maxText {
		return size, nil, fmt.Errorf("%w: the text is too long for a board of up to %d cells", board.ErrSize, MaxCells)
	}
	rows := strings.FieldsFunc(text, func(r rune) bool { return r == '/' || r == '\n' || r == '\r' })
	for i, row := range rows {
		rows[i] = strings.TrimSpace(row)
	}
	rows = slices.DeleteFunc(rows, func(row string) bool { return row == "" })
	if len(rows) == 0 {
		return size, nil, errors.New("the board is empty")
	}
	parted := slices.ContainsFunc(rows, func(row string) bool { return strings.ContainsFunc(row, isSeparator) })
	width := 0
	for i, text := range rows {
		row := strings.Split(text, "")
		if parted {
			row = strings.FieldsFunc(text, isSeparator)
		}
		if i > 0 && len(row) != width {
			return size, nil, fmt.Errorf("%w: row %d has %d cells, but row 1 has %d", board.ErrSize, i+1, len(row), width)
		}
		width = len(row)
		cells = append(cells, row...)
	}
	size, err = board.NewSize(width, len(rows))
	return size, cells, err
}

// String writes the board on one line, as [Parse] reads it.
func (b Board) String() string { return join(b.size, b.cells) }

// String writes the goal on one line, as [ParseGoal] reads it.
func (g Goal) String() string { return join(g.size, g.cells) }

func join(size board.Size, cells []string) string {
	gap, end := "", ""
	long := slices.ContainsFunc(cells, func(label string) bool { return len(label) > 1 && utf8.RuneCountInString(label) > 1 })
	// A lone row of 36 could pass for a string of Fogleman's.
	if long || size.Height() == 1 && len(cells) == foglemanSide*foglemanSide {
		gap = " "
	}
	if long && size.Width() == 1 {
		end = ","
	}
	var text strings.Builder
	for at, cell := range cells {
		if at%size.Width() > 0 {
			text.WriteString(gap)
		} else if at > 0 {
			text.WriteByte('/')
		}
		text.WriteString(cell)
		text.WriteString(end)
	}
	return text.String()
}

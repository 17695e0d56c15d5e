package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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

// Label returns the name of a tile. That of a usual blank is ".".
func (l Labels) Label(tile int) string {
	if tile == board.Wall {
		return wallWord
	} else if tile == board.Open {
		return openWord
	} else if tile < len(l) && l[tile] != "" {
		return l[tile]
	} else if tile == 0 {
		return "."
	}
	return strconv.Itoa(tile)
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

// tiles returns the cells that the labels of a board's tiles are read as, in order.
func (l Labels) tiles(b board.Board) (cells []int) {
	for tile := 1; tile < b.Size().Cells(); tile++ {
		cells = append(cells, parseCell(l.Label(tile)))
	}
	return cells
}

// labelled is a board as it was read. It is set beside an error of kind [ErrLabels] too.
type labelled struct {
	board  board.Board
	labels Labels
}

// agrees reports whether two boards of one size have the same labels on their tiles.
func (l labelled) agrees(other labelled) bool {
	return slices.Equal(l.labels.tiles(l.board), other.labels.tiles(other.board))
}

// counts reports whether the labels are a series that stands for 1, 2, ….
func (l labelled) counts() bool { return len(l.labels) < 2 || isSeries(l.labels.tiles(l.board)) }

// doubt is an error of kind [ErrLabels], in the words of its cause.
type doubt struct{ error }

func (d doubt) Unwrap() []error { return []error{d.error, ErrLabels} }

// A series gives the cell that stands for each tile from 1.
type series func(tile int) int

func decimal(tile int) int    { return tile }
func alphabetic(tile int) int { return letterCell('a') - tile + 1 }
func hexadecimal(tile int) int {
	if tile > 9 {
		return alphabetic(tile - 9)
	}
	return tile
}

// isSeries reports whether sorted cells are 1 2 …, A B …, or 1 … 9 A B ….
func isSeries(cells []int) bool {
	return slices.ContainsFunc([]series{decimal, alphabetic, hexadecimal}, func(s series) bool {
		for i, cell := range cells {
			if cell != s(i+1) {
				return false
			}
		}
		return true
	})
}

func countsFromZero(cells []int) bool { return cells[0] == 0 && isSeries(cells[1:]) }

// sortCells puts numbers before letters, and words last.
func sortCells(cells []int) []int {
	key := func(cell int) int {
		if cell == wordCell {
			return 1 << 30
		}
		return -min(cell, 0)
	}
	return slices.SortedFunc(slices.Values(cells), func(a, b int) int { return cmp.Or(key(a)-key(b), cmp.Compare(a, b)) })
}

// ordinary makes a board of cells. Tiles are labels: once the blank is known, they are numbered in their order.
// Unless the options name it, the blank is the cell without which the others are a series.
func (o Options) ordinary(size board.Size, cells []int, s spelling) (labelled, error) {
	named := parseCell(cmp.Or(o.Blank, "0"))
	if named == 0 && !isNumber(cmp.Or(o.Blank, "0")) {
		named = wordCell // see [row.add]
	}
	isNamed := o.Blank != "" && slices.Contains(cells, named) && (named != wordCell || strings.EqualFold(s.word, o.Blank))
	b, err := board.NewOrdinary(size, cells)
	if err == nil && (!isNamed || named == 0) {
		return labelled{board: b}, nil
	} else if len(cells) != size.Cells() {
		return labelled{}, cmp.Or(s.fault(cells), fmt.Errorf("%w%s", err, s.missing(cells, size.Cells())))
	}
	sorted := sortCells(cells)
	if len(slices.Compact(slices.Clone(sorted))) < len(cells) {
		return labelled{}, s.tilesError(cells, err)
	}
	without := func(blank int) []int {
		return slices.DeleteFunc(slices.Clone(sorted), func(cell int) bool { return cell == blank })
	}
	// The odd one out is the first or the last, or the highest number before letters.
	blanks := []int{sorted[0], sorted[len(sorted)-1], slices.Max(sorted)}
	if isNamed {
		blanks = []int{named}
	} else if len(cells) < 4 {
		blanks = nil // "1/2/2026" is no board
	}
	for _, blank := range blanks {
		if tiles := without(blank); isSeries(tiles) || isNamed && (countsFromZero(tiles) || isSeries(sorted) || countsFromZero(sorted)) {
			return s.number(size, cells, tiles, blank)
		}
	}
	for _, blank := range blanks {
		tiles := without(blank)
		if !slices.Contains(tiles, wordCell) && (isNamed || countsFromZero(tiles) || blank == 0 && isLetter(tiles[0])) {
			read, _ := s.number(size, cells, tiles, blank)
			return read, doubt{s.tilesError(cells, err)}
		}
	}
	return labelled{}, s.tilesError(cells, err)
}

// spelling is what the cells of some rows do not tell of how they were written.
type spelling struct {
	word    string   // the first that is neither a number, a letter nor a usual blank
	words   []string // all such, in order
	letters int
	upper   bool  // a letter is a capital
	err     error // for the first letter or word, which holds unless they turn out to be labels
}

func (s spelling) of(cell int) string {
	switch {
	case cell == wordCell:
		return s.word
	case isLetter(cell) && s.upper:
		return strings.ToUpper(string(rune(-cell)))
	case isLetter(cell):
		return string(rune(-cell))
	}
	return strconv.Itoa(cell)
}

// number makes a board whose tiles have the given labels in order.
func (s spelling) number(size board.Size, cells, tiles []int, blank int) (read labelled, err error) {
	if read.labels = (Labels{s.of(blank)}); parseCell(read.labels[0]) == 0 || blank == letterCell('x') {
		if tiles[0] != 0 {
			read.labels[0] = "" // a usual blank
		}
	}
	numbers, places := make([]int, len(cells)), make(map[int]int, len(tiles))
	for i, tile := range tiles {
		if places[tile] = i + 1; tiles[0] != 1 || tiles[len(tiles)-1] != len(tiles) {
			read.labels = append(read.labels, s.of(tile))
		}
	}
	for i, cell := range cells {
		numbers[i] = places[cell]
	}
	if len(read.labels) == 1 && read.labels[0] == "" {
		read.labels = nil
	}
	read.board, err = board.NewOrdinary(size, numbers)
	return read, err
}

// series returns that which the cells seem meant to follow.
func (s spelling) series(cells []int) (_ series, hasLetters bool) {
	switch {
	case 2*s.letters > len(cells):
		return alphabetic, true
	case s.letters > 3:
		return hexadecimal, true
	}
	return decimal, false
}

// fault returns the error for a cell that cannot be a label, if there is one.
func (s spelling) fault(cells []int) error {
	if _, hasLetters := s.series(cells); hasLetters && s.word == "" {
		return nil
	}
	return s.err
}

// tilesError says why cells make no board. The error for plain numbers is given.
func (s spelling) tilesError(cells []int, numeric error) error {
	if _, hasLetters := s.series(cells); !hasLetters {
		return cmp.Or(s.err, numeric)
	}
	cause := "the labels do not run from " + s.of(letterCell('a')) + ", so they need a goal with the same"
	for i, cell := range cells {
		if slices.Contains(cells[:i], cell) {
			cause = "tile " + s.of(cell) + " appears twice"
			break
		}
	}
	return fmt.Errorf("%w: %s%s", board.ErrTiles, cause, s.missing(cells, len(cells)))
}

// missing names, after a comma, what cells lack to be a board of so many, unless that is nothing or much.
func (s spelling) missing(cells []int, count int) string {
	const most = 3
	has, lacks := map[int]bool{}, []string{}
	for _, cell := range cells {
		has[cell] = true
	}
	cellOf, _ := s.series(cells)
	for tile := 1; tile < count && len(lacks) <= most; tile++ {
		if !has[cellOf(tile)] {
			lacks = append(lacks, "tile "+s.of(cellOf(tile)))
		}
	}
	if !has[0] && len(has) <= count-1-len(lacks) {
		lacks = append(lacks, "the blank")
	}
	switch {
	case len(lacks) == 0 || len(lacks) > most:
		return ""
	case len(lacks) > 1:
		return ", and " + strings.Join(lacks, " and ") + " are missing"
	case lacks[0] == "the blank":
		return ", and the blank is missing (write it as 0)"
	}
	return ", and " + lacks[0] + " is missing"
}

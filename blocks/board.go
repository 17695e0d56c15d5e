// Package blocks solves sliding-block puzzles: Klotski, Rush Hour, and tiles with several blanks.
//
// A [Board] is a position, and a [Goal] says what some of its cells must come to hold.
// A [Solver] finds a shortest solution in one of three metrics, or proves that there is none.
package blocks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/lazy"
)

// Pieces says how the labels of a board make pieces, and how those move.
type Pieces string

// The families of pieces.
const (
	// Tiles makes each cell a piece. Tiles with one label are interchangeable.
	Tiles Pieces = "tiles"
	// Blocks makes the cells with one label a rigid piece.
	Blocks Pieces = "blocks"
	// Cars is Blocks in which a piece that is longer one way moves only that way.
	Cars Pieces = "cars"
)

// UnmarshalText reads a family's name. Empty text stays empty.
func (p *Pieces) UnmarshalText(text []byte) error {
	if len(text) > 0 {
		if err := Pieces(text).check(); err != nil {
			return err
		}
	}
	*p = Pieces(text)
	return nil
}

func (p Pieces) check() error {
	if p != Tiles && p != Blocks && p != Cars {
		return fmt.Errorf("unknown pieces %.20q: the pieces are tiles, blocks or cars", string(p))
	}
	return nil
}

// What a cell holds, if not a label. Only a goal has open cells.
const (
	Empty = "."
	Wall  = "="
	Open  = "?"
)

// MaxCells is the most cells of a board, walls included, and MaxLabel the most characters of a label.
const MaxCells, MaxLabel = 256, 16

// Board is a position. It never changes. The zero Board is no position.
type Board struct {
	size   board.Size
	pieces Pieces
	cells  []string
}

// Piece is one piece of a board.
type Piece struct {
	Label string
	// Cells are numbered from 0, row by row, and are in that order.
	Cells []int
}

// New returns the board whose cells, row by row, hold a label, [Empty] or [Wall].
// "_" is empty too, and among [Tiles] so is "0". The cells of a block or a car must be joined by their sides.
func New(size board.Size, cells []string, pieces Pieces) (Board, error) {
	if err := pieces.check(); err != nil {
		return Board{}, err
	}
	cells, err := readCells(size, cells, pieces)
	if err != nil {
		return Board{}, err
	}
	b := Board{size, pieces, cells}
	if open := slices.Index(cells, Open); open >= 0 {
		return Board{}, fmt.Errorf("%s: only a goal may have %q", place(size, open), Open)
	}
	all := b.All()
	if len(all) == 0 {
		return Board{}, errors.New("the board has no piece")
	}
	for _, p := range all {
		if apart := detached(size, p.Cells); apart >= 0 {
			return Board{}, fmt.Errorf("%s: this %s is not joined to the one in %s; give each piece a label of its own",
				place(size, apart), p.Label, place(size, p.Cells[0]))
		}
	}
	return b, nil
}

// cellName is how moves name a piece whose label repeats.
var cellName = lazy.Regexp(`^r([0-9]{1,3})c([0-9]{1,3})$`)

// readCells checks the cells of a board or a goal, and returns a copy with one way to write an empty cell.
func readCells(size board.Size, cells []string, pieces Pieces) ([]string, error) {
	switch {
	case size.Cells() == 0:
		return nil, fmt.Errorf("%w: the board has no cells", board.ErrSize)
	case size.Cells() > MaxCells:
		return nil, fmt.Errorf("%w: a board of %s may have %d cells, and %v has %d", board.ErrSize, pieces, MaxCells, size, size.Cells())
	case len(cells) != size.Cells():
		return nil, fmt.Errorf("%w: %v has %d cells, not %d", board.ErrSize, size, size.Cells(), len(cells))
	}
	cells = slices.Clone(cells)
	for at, label := range cells {
		switch {
		case label == "_" || label == "0" && pieces == Tiles:
			cells[at] = Empty
		case label == "" || utf8.RuneCountInString(label) > MaxLabel:
			return nil, fmt.Errorf("%s: the label %.20q must have 1 to %d characters", place(size, at), label, MaxLabel)
		case !utf8.ValidString(label) || strings.ContainsFunc(label, notInLabel) || len(label) > 1 && cellName().MatchString(label):
			return nil, fmt.Errorf("%s: %q cannot be a label", place(size, at), label)
		}
	}
	return cells, nil
}

func notInLabel(r rune) bool { return !unicode.IsPrint(r) || isSeparator(r) || r == '/' || r == ':' }

func isLabel(cell string) bool { return cell != Empty && cell != Wall && cell != Open }

// place names a cell for a person.
func place(size board.Size, cell int) string {
	return fmt.Sprintf("row %d, column %d", cell/size.Width()+1, cell%size.Width()+1)
}

// detached returns one of the cells that is not joined to the first, or −1.
func detached(size board.Size, cells []int) int {
	var waiting [MaxCells]bool
	for _, cell := range cells[1:] {
		waiting[cell] = true
	}
	joined := append(make([]int, 0, 8), cells[0])
	for i := 0; i < len(joined); i++ {
		for _, letter := range []byte(directions) {
			next, ok := neighbour(size, joined[i], letter)
			if ok && waiting[next] {
				waiting[next] = false
				joined = append(joined, next)
			}
		}
	}
	return slices.Index(waiting[:size.Cells()], true)
}

// Size returns the board's columns and rows.
func (b Board) Size() board.Size { return b.size }

// Pieces returns the board's family.
func (b Board) Pieces() Pieces { return b.pieces }

// Cells returns a copy of the cells, row by row.
func (b Board) Cells() []string { return slices.Clone(b.cells) }

// All returns the pieces, in the order of their first cells.
func (b Board) All() []Piece {
	var taken [MaxCells]bool
	all := make([]Piece, 0, len(b.cells)/2)
	cells := make([]int, 0, len(b.cells))
	for at, label := range b.cells {
		if taken[at] || !isLabel(label) {
			continue
		}
		from := len(cells)
		cells = b.appendPiece(cells, at)
		for _, cell := range cells[from:] {
			taken[cell] = true
		}
		all = append(all, Piece{label, slices.Clip(cells[from:])})
	}
	return all
}

// appendPiece appends the cells of the piece that covers a cell.
func (b Board) appendPiece(cells []int, at int) []int {
	if b.pieces == Tiles {
		return append(cells, at)
	}
	own := b.cells[at]
	for cell, label := range b.cells {
		if label[0] == own[0] && label == own {
			cells = append(cells, cell)
		}
	}
	return cells
}

// axes reports whether the piece on some cells may move along a row, and along a column.
func (b Board) axes(cells []int) (across, down bool) {
	if b.pieces != Cars {
		return true, true
	}
	width := b.size.Width()
	left, right := width, 0
	for _, cell := range cells {
		left, right = min(left, cell%width), max(right, cell%width)
	}
	longer := right - left - (cells[len(cells)-1]/width - cells[0]/width)
	return longer >= 0, longer <= 0
}

// shape returns the rows and columns of some cells, counted from the first, as a comparable value.
func shape(size board.Size, cells []int) string {
	width := size.Width()
	offsets := make([]byte, 0, 16)
	for _, cell := range cells {
		offsets = append(offsets, byte(cell/width-cells[0]/width), byte(cell%width-cells[0]%width))
	}
	return string(offsets)
}

// checkLike returns an error unless b has the frame and the pieces of another board, wherever those stand.
func (b Board) checkLike(other Board) error {
	switch {
	case b.cells == nil || other.cells == nil:
		return fmt.Errorf("%w: the board has no cells", board.ErrSize)
	case b.size != other.size || b.pieces != other.pieces:
		return fmt.Errorf("the board is %v with %s, but the puzzle is %v with %s", b.size, b.pieces, other.size, other.pieces)
	case slices.Equal(b.cells, other.cells):
		return nil
	}
	for at, cell := range b.cells {
		if (cell == Wall) != (other.cells[at] == Wall) {
			return fmt.Errorf("%s: the walls differ from the puzzle's", place(b.size, at))
		}
	}
	byLabel := func(p, q Piece) int { return cmp.Compare(p.Label, q.Label) }
	alike := func(p, q Piece) bool { return p.Label == q.Label && shape(b.size, p.Cells) == shape(b.size, q.Cells) }
	ours, theirs := b.All(), other.All()
	slices.SortFunc(ours, byLabel)
	slices.SortFunc(theirs, byLabel)
	if !slices.EqualFunc(ours, theirs, alike) {
		return errors.New("the board's pieces differ from the puzzle's")
	}
	return nil
}

// Package variant holds sliding boards that a [board.Board] cannot be: those with walls, with
// identical tiles, or with a goal that leaves cells open. These combine freely, with one blank.
//
// Cells are numbered row by row from 0. Tiles are numbers above 0, and tiles with one number are
// interchangeable. The moves are those of package board.
package variant

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/cellgraph"
)

// What a cell may hold besides a tile.
const (
	Blank = cellgraph.Blank // 0
	// Wall, written "=", never moves. A board and its goal have it on the same cell.
	Wall = cellgraph.Wall
	// Open, written "?", is a cell of a goal on which any tile may end, or the blank if the goal does not place it.
	Open = cellgraph.Open
)

// MaxCells is the most cells of a board, walls included.
const MaxCells = 1024

// Board is an arrangement of tiles, or a goal. Only a goal may have open cells, and then it need have no blank.
// It never changes, so it is safe to share. The zero Board has no cells.
type Board struct {
	size  board.Size
	cells []int
	blank int
}

// New returns the board that holds cells row by row.
func New(size board.Size, cells []int) (Board, error) {
	b := Board{size, slices.Clone(cells), slices.Index(cells, Blank)}
	switch n := size.Cells(); {
	case n == 0:
		return Board{}, fmt.Errorf("%w: no cells", board.ErrSize)
	case n > MaxCells:
		return Board{}, fmt.Errorf("%w: with walls, identical tiles or open cells a board may have %d cells, and %v has %d", board.ErrSize, MaxCells, size, n)
	case len(cells) != n:
		return Board{}, fmt.Errorf("%w: a %v board has %d cells, not %d", board.ErrTiles, size, n, len(cells))
	case slices.Min(cells) < Open:
		return Board{}, fmt.Errorf("%w: %d is not a tile", board.ErrTiles, slices.Min(cells))
	case b.blank < 0 && !slices.Contains(cells, Open):
		return Board{}, fmt.Errorf("%w: the blank is missing (write it as 0)", board.ErrTiles)
	case slices.Contains(cells[b.blank+1:], Blank):
		return Board{}, fmt.Errorf("%w: there is more than one blank", board.ErrTiles)
	}
	return b, nil
}

// Of returns an ordinary board as a variant. It fails only for one that has no cells, or more than [MaxCells].
func Of(b board.Board) (Board, error) { return New(b.Size(), b.Tiles()) }

// Parse reads the form that [Board.String] writes: "1 1 2/3 = 0/? ? ?". Package notation reads other forms.
func Parse(text string) (Board, error) {
	rows := strings.SplitN(strings.TrimSuffix(strings.TrimSpace(text), "/"), "/", MaxCells+2)
	if len(rows) == 1 && !strings.Contains(text, "/") {
		return Board{}, fmt.Errorf("%w: join the rows with /, and end a single row with /", board.ErrSize)
	}
	var cells []int
	width := 0
	for i, row := range rows {
		for word := range strings.FieldsSeq(row) {
			cell, err := strconv.Atoi(word)
			switch {
			case len(cells) > MaxCells:
				return Board{}, fmt.Errorf("%w: there are more than %d cells", board.ErrSize, MaxCells)
			case word == "=":
				cell = Wall
			case word == "?":
				cell = Open
			case err != nil || cell < 0:
				return Board{}, fmt.Errorf("%w: %.20q in row %d is not a tile", board.ErrTiles, word, i+1)
			}
			cells = append(cells, cell)
		}
		if i == 0 {
			width = len(cells)
		} else if count := len(cells) - i*width; count != width {
			return Board{}, fmt.Errorf("%w: row %d has %d cells and row 1 has %d", board.ErrSize, i+1, count, width)
		}
	}
	size, err := board.NewSize(width, len(rows))
	if err != nil {
		return Board{}, err
	}
	return New(size, cells)
}

// Size returns the board's shape.
func (b Board) Size() board.Size { return b.size }

// Blank returns the cell of the blank, or −1 for a goal that does not place it.
func (b Board) Blank() int { return b.blank }

// Tile returns what a cell holds: a tile, [Blank], [Wall] or [Open]. Like a slice, it panics if there is no such cell.
func (b Board) Tile(cell int) int { return b.cells[cell] }

// Tiles returns a copy of the cells, row by row.
func (b Board) Tiles() []int { return slices.Clone(b.cells) }

// HasIdentical reports whether some tile is there more than once.
func (b Board) HasIdentical() bool {
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(b.cells)), func(tile int) bool { return tile <= 0 })
	return len(tiles) > len(slices.Compact(tiles))
}

// Equal reports whether two boards have the same shape and cells.
func (b Board) Equal(other Board) bool {
	return b.size == other.size && slices.Equal(b.cells, other.cells)
}

// Meets reports whether the board has what the goal asks for on every cell that is not open.
func (b Board) Meets(goal Board) bool {
	return b.size == goal.size && slices.EqualFunc(b.cells, goal.cells, func(has, wants int) bool {
		return has == wants || wants == Open && has != Wall
	})
}

// Apply returns the board after the moves. If one is illegal, it returns the
// board as it stood before that move, with a [*board.IllegalMoveError].
func (b Board) Apply(moves ...board.Move) (Board, error) {
	b.cells = slices.Clone(b.cells)
	for i, m := range moves {
		cell, ok := b.size.Step(b.blank, m)
		if !ok || b.cells[cell] == Wall {
			return b, &board.IllegalMoveError{Index: i, Move: m}
		}
		b.cells[b.blank], b.cells[cell], b.blank = b.cells[cell], Blank, cell
	}
	return b, nil
}

// Replay returns a [*board.IllegalMoveError] or [board.ErrNotSolved], unless the moves take b to a board that meets the goal.
func Replay(b, goal Board, moves []board.Move) error {
	end, err := b.Apply(moves...)
	if err == nil && !end.Meets(goal) {
		return board.ErrNotSolved
	}
	return err
}

// String returns the rows joined by slashes. A board of one row ends in a slash.
func (b Board) String() string {
	var text []byte
	for cell, tile := range b.cells {
		if cell%b.size.Width() > 0 {
			text = append(text, ' ')
		} else if cell > 0 {
			text = append(text, '/')
		}
		switch tile {
		case Wall:
			text = append(text, '=')
		case Open:
			text = append(text, '?')
		default:
			text = strconv.AppendInt(text, int64(tile), 10)
		}
	}
	if b.size.Height() == 1 {
		text = append(text, '/')
	}
	return string(text)
}

// MarshalText returns [Board.String], so that a board is a string in JSON.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads what MarshalText writes. Empty text is the zero Board.
func (b *Board) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err != nil && len(text) > 0 {
		return err
	}
	*b = parsed
	return nil
}

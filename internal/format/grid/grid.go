// Package grid finds the grids of labels in a text. It has three stages, and none knows of a later one:
//
//  1. A line becomes cells with their places, and perhaps a title (token.go, title.go).
//  2. A [Scanner] gathers lines into grids (scanner.go). A grid ends where its labels show it (extent.go), or else where its
//     rows do (free.go). It may have headings (heading.go), one character a cell (runs.go), an id (list.go) or fields (value.go).
//     Other text is a remark (remarks.go) or a comment (hash.go). Like lines of a batch take a short cut (pattern.go).
//  3. Each start is joined to its goal (pairs.go).
//
// What the labels mean is left to the caller, which makes a board, blocks or a state of them.
package grid

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
)

// Limits on a grid.
const (
	MaxSide       = 1000
	maxCells      = MaxSide * MaxSide
	maxRepeated   = 1024 // cells, where labels repeat and so do not show the end
	maxBlockCells = 256  // as in package blocks
	maxRunCells   = 36   // what digits and letters can name with one character each
	maxFiller     = 200  // lines between two rows
)

// Errors of a grid.
var (
	ErrEmpty   = errors.New("there is no board")
	errCars    = errors.New("this is a board of cars, not of tiles")
	ErrSeveral = errors.New("there are several boards, not one")
	errLarge   = fmt.Errorf("%w: a board may have %[2]dx%[2]d cells", text.ErrLimit, MaxSide)
)

// The Value of a cell that is no number. That of a single letter is minus its code.
const (
	Blank = -1 - iota // a usual word for the blank, such as "_", or a gap between cells
	Wall              // "="
	Open              // "?"
	Word              // any other text
)

// Cell is a label and its place in its row.
type Cell struct {
	Text  string
	Value int32
	// column counts the characters before the cell, and field the delimiters.
	column, field uint16
}

// IsLetter reports whether the cell is one of A to Z, in either case.
func (c Cell) IsLetter() bool { return c.Value < Word }

// IsBlank reports whether the cell is 0 or a usual word for the blank.
func (c Cell) IsBlank() bool { return c.Value == 0 || c.Value == Blank }

// Label returns the cell's text, but for a number that is written as a float: "7.0" is "7".
func (c Cell) Label() string {
	if c.Value >= 0 && !IsNumber(c.Text) {
		return strconv.Itoa(int(c.Value))
	}
	return c.Text
}

// Row is the cells of a row.
type Row struct {
	Line  int
	Cells []Cell

	columns, fields uint16 // the row's length in characters, and its count of delimiters
	spaced          bool   // some cells have only space between them
	padded          bool   // it has a run of spaces, so none were lost in copying
}

// Role is what a title says of a grid.
type Role uint8

// The roles.
const (
	Untitled Role = iota
	Start
	Goal
)

// Grid is rows of labels, with what the text says about them. The rows may differ in length.
type Grid struct {
	Line int
	Rows []Row
	// Flat is set if the one row is a list that does not show its shape.
	Flat bool
	// Width and Height come from a size line, if Sized is set. It may have them in the other order.
	Sized         bool
	Width, Height int
	Role          Role
	// Record holds the fields of a table's row or of an object. In a list of numbers it has only the ID.
	Record text.Record
	// Source is the text of the field that holds the grid, which may be in a format that only the caller knows.
	// If Known is set, other grids have their text here too.
	Source string
	// Attached is what the caller gave to [Scanner.Add] with a grid that it read itself.
	Attached any
	// Goal is the text of a goal that comes with the grid, as a field or a comment.
	Goal string
	// Note says what was assumed, if the text might be taken otherwise.
	Note string
	// GoalImplied is set if the Goal is only the custom of the grid's format, and is not in its text.
	GoalImplied bool
	// Final is set if the grid must be answered without a look at what follows.
	Final bool
	// Err is why there are no rows. Stray is set if the text may not have been meant as a grid.
	Err   error
	Stray bool

	cells []Cell // of all rows, if they lie side by side in memory
}

// Pieces returns the field "pieces" in small letters. Other programs have a field of this name too.
func (g *Grid) Pieces() string {
	pieces, _ := g.Record.Field("pieces")
	return strings.ToLower(strings.TrimSpace(pieces))
}

// Ragged returns the first row that is not as long as the top one, or -1.
func (g *Grid) Ragged() int { return ragged(g.Rows) }

func ragged(rows []Row) int {
	return slices.IndexFunc(rows, func(r Row) bool { return len(r.Cells) != len(rows[0].Cells) })
}

// Cells returns the cells of all rows. It may share them with the grid.
func (g *Grid) Cells() []Cell {
	if g.cells != nil {
		return g.cells
	}
	return cellsOf(g.Rows)
}

func cellsOf(rows []Row) []Cell {
	if len(rows) == 1 {
		return rows[0].Cells
	}
	cells := make([]Cell, 0, countCells(rows))
	for _, row := range rows {
		cells = append(cells, row.Cells...)
	}
	return cells
}

func countCells(rows []Row) (count int) {
	for _, row := range rows {
		count += len(row.Cells)
	}
	return count
}

// Options says what is known of the grids of a text.
type Options struct {
	// Width and Height are those of every grid, if they are above 0.
	Width, Height int
	// Repeats tells that a label may stand in several cells. The height of such grids is RepeatsHeight, if that is above 0.
	Repeats       bool
	RepeatsHeight int
	// Free tells that the labels show nothing of where a grid ends, as with blocks and states.
	// A field then gives only its Source, for the caller to [Parse].
	Free bool
	// Known is set, with Free and the size, for the states of a puzzle. It reports whether a word is one of its labels or moves.
	Known func(word string) bool
	// Pairs tells that every second grid is the goal of the one before.
	Pairs bool
	// Field names the column or JSON field that holds the grid, in place of "board".
	Field string
	// Fields, if set, are the usual names of that field.
	Fields []string
	// Live tells that the writer may wait for an answer. A grid that is whole on one line, or has
	// the given Height, is then given without a look at the next line.
	Live bool
	// Typed tells that the writer is a person, who ends a grid with an empty line and waits.
	Typed bool
}

// SquareSide returns the side of a square of so many cells, or 0.
func SquareSide(cells int) int {
	side := int(math.Sqrt(float64(cells)))
	if side*side != cells {
		return 0
	}
	return side
}

package notation

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// reading is what a grid means without its goal.
type reading struct {
	// size and cells are set if the grid fills a rectangle, whatever its labels.
	size  board.Size
	cells []grid.Cell
	// blank is the label that was named as the blank's, if a cell has it.
	blank string
	// board and labels are set if err is nil or of the kind [ErrLabels].
	board  board.Board
	labels Labels
	// err is why the grid is no ordinary board. Beside a goal it may yet be one, or a variant.
	err error
}

// read makes a board of a grid, with the options' Size and Blank.
func (o Options) read(g *grid.Grid) reading {
	if g.Err != nil {
		return reading{err: g.Err}
	}
	cells := g.Cells()
	size, err := o.shape(g, cells)
	if err != nil {
		return reading{err: err}
	}
	r := reading{size: size, cells: cells}
	r.nameBlank(o.Blank)
	r.number()
	if r.err != nil {
		r.err = locateTile(g, r.err)
	}
	return r
}

// shape returns the size that a grid fills. Its rows must agree with a given size, unless they are one row or column.
func (o Options) shape(g *grid.Grid, cells []grid.Cell) (size board.Size, err error) {
	want, err := o.wanted(g)
	if err != nil {
		return size, err
	} else if len(cells) == 0 {
		return size, grid.ErrEmpty
	}
	width, height := len(g.Rows[0].Cells), len(g.Rows)
	odd := g.Ragged()
	side := grid.SquareSide(len(cells))
	switch {
	case odd >= 0:
		err = ragged(g.Rows, odd, missing(cells, height*max(width, len(g.Rows[odd].Cells))))
	case min(width, height) == 1 && len(cells) == want.Cells():
		return want, nil
	case g.Flat && want.Cells() > 0:
		err = fmt.Errorf("%w: a %v board has %d cells, not %d%s", board.ErrTiles, want, want.Cells(), len(cells), missing(cells, want.Cells()))
	case g.Flat && side == 0:
		next := int(math.Sqrt(float64(len(cells)))) + 1
		err = fmt.Errorf("%w: %d cells do not make a square%s; for another shape, join the rows with / or give the size",
			board.ErrSize, len(cells), missing(cells, next*next))
	case g.Flat:
		size, err = board.NewSize(side, side)
	default:
		size, err = board.NewSize(width, height)
		turned := o.Size.Cells() == 0 && width == want.Height() && height == want.Width() // a size line may have the height first
		if err == nil && want.Cells() > 0 && size != want && !turned {
			err = fmt.Errorf("%w: the rows make a %v board, not %v (width comes first)", board.ErrSize, size, want)
		}
	}
	if err != nil {
		return board.Size{}, cmp.Or(locateTile(g, strayLabel(cells)), err)
	}
	return size, nil
}

// wanted returns the size that the options or a size line give, if they do.
func (o Options) wanted(g *grid.Grid) (board.Size, error) {
	if !g.Sized {
		return o.Size, nil
	}
	size, err := board.NewSize(g.Width, g.Height)
	turned, _ := board.NewSize(g.Height, g.Width)
	switch {
	case err != nil && g.Width == g.Height:
		return size, fmt.Errorf("%w: the size line says %d, and a side must be from 2 to %d", board.ErrSize, g.Width, board.MaxSide)
	case err != nil || o.Size.Cells() == 0:
		return size, err
	case o.Size != size && o.Size != turned:
		return size, fmt.Errorf("%w: the size line says %v, not %v", board.ErrSize, size, o.Size)
	}
	return o.Size, nil
}

// ragged reports that row i differs in length from the first.
func ragged(rows []grid.Row, i int, advice string) error {
	other := 0
	if i == 1 && len(rows) > 2 && len(rows[1].Cells) == len(rows[2].Cells) {
		i, other = 0, 1 // the first is the odd one
	}
	err := fmt.Errorf("%w: row %d has %d cells and row %d has %d%s", board.ErrSize, i+1, len(rows[i].Cells), other+1, len(rows[other].Cells), advice)
	return locate(rows[i].Line, err)
}

// notTile is the error for a label that belongs to no series.
type notTile string

func (word notTile) Error() string { return fmt.Sprintf("%.20q is not a tile", string(word)) }

// locateTile gives an error about the tiles the line of the first that is no tile, too high or repeated.
func locateTile(g *grid.Grid, err error) error {
	word, isWord := errors.AsType[notTile](err)
	if !isWord && !errors.Is(err, board.ErrTiles) || g.Rows[0].Line == g.Rows[len(g.Rows)-1].Line {
		return err
	}
	cells, lines := len(g.Rows)*len(g.Rows[0].Cells), map[int32]int{}
	for _, row := range g.Rows {
		for _, c := range row.Cells {
			first, repeated := lines[c.Value]
			switch {
			case isWord && c.Text == string(word), !isWord && (int(c.Value) >= cells || first == row.Line):
				return locate(row.Line, err)
			case !isWord && repeated:
				return locate(row.Line, fmt.Errorf("%w (see also line %d)", err, first))
			}
			lines[c.Value] = row.Line
		}
	}
	return err
}

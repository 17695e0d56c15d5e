package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// tileCells returns the cells that hold tiles.
func (r *reading) tileCells() []grid.Cell {
	return slices.DeleteFunc(slices.Clone(r.cells), func(c grid.Cell) bool { return r.isBlank(c) || c.Value == grid.Wall || c.Value == grid.Open })
}

// distinct returns the labels of some cells in an order, each once.
func distinct(cells []grid.Cell, order func(a, b grid.Cell) int) []grid.Cell {
	slices.SortStableFunc(cells, order)
	return slices.CompactFunc(cells, func(a, b grid.Cell) bool { return order(a, b) == 0 })
}

// isVariantGoal reports whether a goal has walls, open cells or a repeated tile.
func (r *reading) isVariantGoal() bool {
	if r.err == nil {
		return false
	}
	tiles := r.tileCells()
	return r.has(grid.Wall) || r.has(grid.Open) || len(distinct(tiles, compareCells)) < len(tiles)
}

// numberVariants makes boards of the cells of a start and its goal. Numbers stay as they are, unless there are other
// labels: then all are numbered in their order. Case tells tiles apart only if one board has a label in both cases.
func numberVariants(all ...reading) (boards []board.Board, labels Labels, err error) {
	order := compareFolded
	var tiles []grid.Cell
	for i := range all {
		own := all[i].tileCells()
		tiles = append(tiles, own...)
		if exact := distinct(own, compareCells); len(distinct(exact, compareFolded)) < len(exact) {
			order = compareCells
		}
	}
	tiles = distinct(tiles, order)
	if slices.ContainsFunc(tiles, func(c grid.Cell) bool { return c.Value <= 0 }) {
		labels = Labels{""}
		for _, tile := range tiles {
			labels = append(labels, labelOf(tile))
		}
	}
	for i, r := range all {
		cells := make([]int, len(r.cells))
		for place, c := range r.cells {
			switch {
			case r.isBlank(c):
			case c.Value == grid.Wall:
				cells[place] = board.Wall
			case c.Value == grid.Open:
				cells[place] = board.Open
			case labels == nil:
				cells[place] = int(c.Value)
			default:
				at, _ := slices.BinarySearchFunc(tiles, c, order)
				cells[place] = at + 1
			}
		}
		b, err := board.New(r.size, cells)
		if err != nil && i > 0 {
			return nil, nil, fmt.Errorf("in the goal: %w", err)
		} else if err != nil {
			return nil, nil, err
		}
		boards = append(boards, b)
	}
	return boards, labels, nil
}

// ParseVariant reads a text that holds one board or goal, which may have walls, identical tiles and open cells.
// It takes the forms of [ParseBoard], with the options' Size and Blank.
func (o Options) ParseVariant(text string) (board.Board, Labels, error) {
	return o.read(o.parse(text)).variant()
}

func (r reading) variant() (board.Board, Labels, error) {
	if r.cells == nil {
		return board.Board{}, nil, unlocated(r.err)
	} else if r.hasBoard() {
		r.nameBlank(r.labels.Label(0))
	}
	boards, labels, err := numberVariants(r)
	if err != nil {
		return board.Board{}, nil, err
	}
	return boards[0], labels, nil
}

// IsVariant reports whether the goal is a board with walls, open cells or a repeated tile.
// Such a goal comes only from [Options.ParseGoal] with Variants set.
func (g Goal) IsVariant() bool { return g.variantSize.Cells() > 0 }

// variantToward returns a board with walls, and the goal for it that follows an ordinary one.
func (r reading) variantToward(like board.Board) (b, goal board.Board, labels Labels, err error) {
	if b, labels, err = r.variant(); err != nil {
		return b, goal, nil, err
	}
	goal, err = namedGoal(b, like, labels == nil)
	if tiles := distinct(r.tileCells(), compareCells); err == nil && labels != nil && !isSeries(tiles) && strayLabel(tiles) != nil {
		err = fmt.Errorf("%w: the labels are not a series, so they need a goal with the same", board.ErrTiles)
	}
	return b, goal, labels, labels.inError(err)
}

// variantWith returns a board and its goal, of which one is a variant.
func (r reading) variantWith(end reading) (b, goal board.Board, labels Labels, err error) {
	if r.hasBoard() && r.labels.Label(0) != "." {
		r.nameBlank(r.labels[0])
		if r.labels[0] != openWord {
			end.nameBlank(r.labels[0])
		}
	}
	boards, labels, err := numberVariants(r, end)
	if err != nil {
		return b, goal, nil, err
	}
	return boards[0], boards[1], labels, labels.inError(board.Fit(boards[0], boards[1]))
}

// namedGoal returns the goal of a board with walls that follows an ordinary one. No tile may repeat.
// Numbers must count from 1, or else each be that of its cell in the ordinary goal.
func namedGoal(b board.Board, like board.Board, numbers bool) (board.Board, error) {
	goal, err := b.Sorted(like)
	if err != nil {
		return goal, err
	}
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(b.Tiles())), func(tile int) bool { return tile <= 0 })
	for i := 1; i < len(tiles); i++ {
		if tiles[i] == tiles[i-1] {
			return goal, fmt.Errorf("%w: tile %d appears more than once, and identical tiles need a goal that shows them", board.ErrTiles, tiles[i])
		}
	}
	byCell := slices.EqualFunc(goal.Tiles(), like.Tiles(), func(tile, usual int) bool { return tile <= 0 || tile == usual })
	for i, tile := range tiles {
		if numbers && !byCell && tile != i+1 {
			return goal, fmt.Errorf("%w: tile %d is missing; between walls, number the tiles from 1 or by their goal cells, or give a goal", board.ErrTiles, i+1)
		}
	}
	return goal, nil
}

// inError renames the tiles in an error about them.
func (l Labels) inError(err error) error {
	if l == nil || !errors.Is(err, board.ErrTiles) {
		return err
	}
	return fmt.Errorf("%w%s", board.ErrTiles, l.Rename(strings.TrimPrefix(err.Error(), board.ErrTiles.Error())))
}

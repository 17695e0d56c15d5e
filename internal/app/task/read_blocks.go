package task

// This file makes blocks of the labels in a grid.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// blocks makes a position of two grids. The goal may be nil, and the pieces empty.
func (in Input) blocks(start, goal *grid.Grid, pieces blocks.Pieces) (b Blocks, err error) {
	switch {
	case blocks.IsFogleman(start.Source):
		b.Board, err = blocks.Parse(start.Source, pieces)
	case pieces == "" && in.looksLikeBlocks(start):
		err = fmt.Errorf("the board is not read as loose tiles: %w", ErrLooksLikeBlocks)
	default:
		b.Board, err = in.board(start, goal, cmp.Or(pieces, blocks.Tiles))
	}
	switch {
	case err != nil:
		return b, err
	case in.Size.Cells() > 0 && in.Size != b.Board.Size():
		return b, fmt.Errorf("%w: the board is %v, not %v", board.ErrSize, b.Board.Size(), in.Size)
	case goal == nil:
		b.Goal, b.noGoal = blocks.NewGoal(b.Board, nil)
		return b, nil
	case blocks.IsFogleman(goal.Source):
		b.Goal, err = blocks.ParseGoal(b.Board, goal.Source)
		return b, err
	}
	size, err := shape(goal, b.Board.Size())
	if err != nil {
		return b, fmt.Errorf("the goal: %w", err)
	}
	if size != b.Board.Size() {
		return b, fmt.Errorf("%w: the board is %v, but its goal is %v", board.ErrSize, b.Board.Size(), size)
	}
	b.Goal, err = blocks.NewGoal(b.Board, renamed(in.labels(goal), signs(in.labels(start), b.Board.Pieces())))
	return b, err
}

func (in Input) board(start, goal *grid.Grid, pieces blocks.Pieces) (blocks.Board, error) {
	want, labels := in.Size, in.labels(start)
	if slices.Contains(labels, "#") {
		return blocks.Board{}, errors.New(`"#" would be a piece that slides: write a wall as "="`)
	}
	if want.Cells() == 0 && goal != nil {
		want, _ = shape(goal, want) // its fault is reported with the goal
	}
	size, err := shape(start, want)
	if err != nil {
		return blocks.Board{}, err
	}
	labels = renamed(labels, signs(labels, pieces))
	b, err := blocks.New(size, labels, pieces)
	if side := grid.SquareSide(len(labels)); err != nil && start.Flat && size.Height() == 1 && side > 2 {
		size, _ = board.NewSize(side, side) // it is no row, so it is a flat list
		return blocks.New(size, labels, pieces)
	}
	return b, err
}

// signs returns what a board writes in place of "." and "=". Blocks with no empty cell could not move, so another usual
// sign stands for those. Among cars in capitals, "o" and "x" mean what they do in Fogleman's strings.
func signs(labels []string, pieces blocks.Pieces) map[string]string {
	found := map[string]string{}
	usual := []string{"0", "-", "*", "-1", "·", "□"}
	isOther := func(label string) bool { return strings.Trim(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZox.=") != "" }
	if isRigid(pieces) && !slices.ContainsFunc(labels, isOther) {
		usual = append(usual, "o")
		if pieces == blocks.Cars {
			found["x"] = blocks.Wall
		}
	}
	at := slices.IndexFunc(usual, func(sign string) bool { return slices.Contains(labels, sign) })
	if at >= 0 && !slices.Contains(labels, blocks.Empty) && isRigid(pieces) {
		found[usual[at]] = blocks.Empty
	}
	return found
}

func renamed(labels []string, names map[string]string) []string {
	for i, label := range labels {
		labels[i] = cmp.Or(names[label], label)
	}
	return labels
}

// shape returns the size of a grid. A flat list takes that of its size line, or else the wanted one, if it fills that.
func shape(g *grid.Grid, want board.Size) (size board.Size, err error) {
	if g.Err != nil || len(g.Rows) == 0 {
		return size, cmp.Or(g.Err, grid.ErrEmpty)
	}
	width, height := len(g.Rows[0].Cells), len(g.Rows)
	if g.Sized {
		want, _ = board.NewSize(g.Width, g.Height) // no grid fills one that is invalid
	}
	switch odd := g.Ragged(); {
	case odd >= 0:
		return size, fmt.Errorf("%w: row %d has %d cells, but row 1 has %d", board.ErrSize, odd+1, len(g.Rows[odd].Cells), width)
	case height == 1 && width == want.Cells():
		return want, nil
	case g.Sized && (min(width, height) != min(g.Width, g.Height) || max(width, height) != max(g.Width, g.Height)):
		return size, fmt.Errorf("%w: the rows make a %dx%d board, not %dx%d", board.ErrSize, width, height, g.Width, g.Height)
	}
	return board.NewSize(width, height)
}

// labels returns the cells of a grid, which may be nil, as package blocks reads them.
func (in Input) labels(g *grid.Grid) (labels []string) {
	if g == nil {
		return nil
	}
	for _, c := range g.Cells() {
		label := c.Label()
		if label == in.Blank || label == "_" || slices.Contains([]string{"null", "None", "nan", "NaN"}, label) {
			label = blocks.Empty
		}
		labels = append(labels, label)
	}
	return labels
}

// blanks counts the empty cells of a grid of tiles.
func (in Input) blanks(g *grid.Grid) int {
	count := map[string]int{}
	for _, label := range in.labels(g) {
		count[label]++
	}
	return max(count[blocks.Empty], count["0"])
}

// SpellsBlocks reports whether a text is a board that could only be [Blocks].
func SpellsBlocks(written string) bool {
	return Input{BlocksGoal: written}.WantsBlocks() || LooksLikeBlocks(written)
}

// LooksLikeBlocks reports whether a board has an empty cell and a label in several cells, and the cells of each label are joined.
func LooksLikeBlocks(written string) bool { return Input{}.looksLikeBlocks(Input{}.parse(written)) }

func (in Input) looksLikeBlocks(g *grid.Grid) bool {
	tiles, err := in.board(g, nil, blocks.Tiles)
	if err != nil || len(g.Rows) < 2 || !slices.Contains(tiles.Cells(), blocks.Empty) {
		return false
	}
	b, err := blocks.New(tiles.Size(), tiles.Cells(), blocks.Blocks)
	return err == nil && len(b.All()) < len(tiles.All())
}

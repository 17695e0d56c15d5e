package arrays

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/search"
)

// rigid is the rules of blocks, cars and several blanks. A cell holds 0 if it is empty, −1 for a wall, or its piece's label.
//
// Each piece has a run of actions, in the order of the labels, and then of the pieces' first cells. In the metric single those are
// the four directions. In the others they are the cells, and an action takes the piece's first cell there.
type rigid struct {
	coded[blocks.Board, blocks.Move]
	alphabet
	width, perPiece int
}

// NewBlocks returns the space of a board's pieces.
func NewBlocks(source Source[blocks.Board, blocks.Move], start blocks.Board, goal blocks.Goal) *Space {
	size := start.Size()
	a := newAlphabet(start.Cells(), map[string]int16{blocks.Empty: board.Blank, blocks.Wall: board.Wall})
	encode := func(b blocks.Board) []int16 {
		cells := make([]int16, size.Cells())
		for cell, label := range b.Cells() {
			cells[cell] = a.codes[label]
		}
		return cells
	}
	decode := func(cells []int16) (_ blocks.Board, err error) {
		labels := make([]string, len(cells))
		for cell, code := range cells {
			if labels[cell], err = a.label(code); err != nil {
				return blocks.Board{}, err
			}
		}
		return blocks.New(size, labels, start.Pieces())
	}
	r := &rigid{coded[blocks.Board, blocks.Move]{source, encode, decode}, a, size.Width(), size.Cells()}
	if source.Kind.Metric() == search.SingleTile {
		r.perPiece = len(directions)
	}
	return newSpace(Description{
		Kind: "blocks", Pieces: string(start.Pieces()), Metric: source.Kind.Metric(), Shape: []int{size.Height(), size.Width()},
		Start: encode(start), Labels: a.labels, Actions: r.names(start), Goals: []string{goal.String()},
	}, r, false, source.Config)
}

// pieces returns a board's pieces in the order of their actions.
func (r *rigid) pieces(b blocks.Board) []blocks.Piece {
	return slices.SortedStableFunc(slices.Values(b.All()), func(p, q blocks.Piece) int { return cmp.Compare(r.codes[p.Label], r.codes[q.Label]) })
}

// names returns those of the actions: "A:U" or "A:r2c3". The second tile with the label A is "A#2".
func (r *rigid) names(start blocks.Board) (names []string) {
	seen := map[string]int{}
	for _, piece := range r.pieces(start) {
		label := piece.Label
		seen[label]++
		if seen[label] > 1 {
			label = fmt.Sprintf("%s#%d", label, seen[label])
		}
		for i := range r.perPiece {
			if r.Kind.Metric() == search.SingleTile {
				names = append(names, fmt.Sprintf("%s:%c", label, directions[i]))
			} else {
				names = append(names, fmt.Sprintf("%s:r%dc%d", label, 1+i/r.width, 1+i%r.width))
			}
		}
	}
	return names
}

func (r *rigid) moves(cells []int16, into *successors) {
	into.clear()
	b := r.state(cells)
	pieces := r.pieces(b)
	for steps, next := range r.Kind.Moves(b) {
		move := steps[0]
		piece := slices.IndexFunc(pieces, func(p blocks.Piece) bool { return p.Cells[0] == move.Cell })
		into.add(piece*r.perPiece+r.within(move), r.encode(next))
	}
}

// within returns the place of a move among its piece's actions.
func (r *rigid) within(move blocks.Move) int {
	if r.Kind.Metric() == search.SingleTile {
		return strings.Index(directions, move.Path)
	}
	rows := strings.Count(move.Path, "D") - strings.Count(move.Path, "U")
	columns := strings.Count(move.Path, "R") - strings.Count(move.Path, "L")
	return move.Cell + rows*r.width + columns
}

// sources is moves, since each move can be undone.
func (r *rigid) sources(cells []int16, into *successors) { r.moves(cells, into) }

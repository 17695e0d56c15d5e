package multitile

import (
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
)

// target is the row node that a goal's solutions end in, once the board is turned
// so that their last move is along a row, and that row is in the upper half.
type target struct {
	size board.Size
	row  int
}

// targetOf returns the target for a last move along a side's line, and the
// board's own cell for each of the target's.
func targetOf(goal board.Board, side int) (t target, cells []int) {
	g := graphOf(goal.Size())
	t.size, _ = board.NewSize(g.lines[1-side], g.lines[side]) // as valid as the goal's
	line := g.line(side, goal.Blank())
	t.row = min(line, g.lines[side]-1-line)
	for row := range g.lines[side] {
		if t.row != line {
			row = g.lines[side] - 1 - row
		}
		for column := range g.lines[1-side] {
			cells = append(cells, g.cell(side, row, column))
		}
	}
	return t, cells
}

// ending is the search for those solutions of a board that end along one axis.
type ending struct {
	*graph
	views       []*view
	board, goal board.Board
	cells       []int
	roots       [2]node // by side
	distances   [2][]int
}

func newEnding(b, goal board.Board, side int, views []*view) (*ending, error) {
	e := &ending{graph: views[0].graph, views: views, board: b, goal: goal}
	_, e.cells = targetOf(goal, side)
	blank, goalBlank, homes := slices.Index(e.cells, b.Blank()), slices.Index(e.cells, goal.Blank()), goal.Places()
	for side := range e.roots {
		root := &e.roots[side]
		root.line, root.from = uint8(e.line(side, blank)), uint8(e.line(1-side, blank))
		for cell, own := range e.cells {
			if cell != blank {
				root.slots[e.slot(rows, slices.Index(e.cells, homes[b.Tile(own)]), goalBlank)] = e.slot(side, cell, blank)
			}
		}
		for _, v := range views {
			d, err := v.measure(side, root)
			if err != nil {
				return nil, err
			}
			e.distances[side] = append(e.distances[side], d)
		}
	}
	return e, nil
}

// root returns the first node of the walks of so many steps, if the views allow any.
func (e *ending) root(steps int) (root node, ok bool) {
	root = e.roots[steps&1]
	for i, d := range e.distances[steps&1] {
		if d > steps || (steps-d)/2 > math.MaxInt8 {
			return node{}, false
		}
		root.slack[i] = int8((steps - d) / 2)
	}
	return root, true
}

// solved reports whether a row node is the goal's.
func (e *ending) solved(n *node) bool {
	for tile, slot := range n.slots[:e.slots] {
		if int(slot) != tile {
			return false
		}
	}
	return int(n.line) == e.views[0].row
}

// moves returns the solution that ends in a node of the last depth.
func (e *ending) moves(depths [][]node, index int) []board.Move {
	stops, side := []int{e.goal.Blank()}, rows
	for _, nodes := range slices.Backward(depths[1:]) {
		n := &nodes[index]
		stops = append(stops, e.cells[e.cell(side, int(n.line), int(n.from))])
		index, side = int(n.parent), 1-side
	}
	slices.Reverse(stops)
	return frame.Route(e.board, stops...)
}

// Package multitile searches in the multi-tile metric, where sliding any number of
// tiles of the blank's row or column is one move.
//
// Boards that differ only by the blank's place in its row are one move apart, so
// they are taken as one node, and so are those that differ by its place in its
// column. A board is then an edge between a row node and a column node, and a
// solution is a walk that spends one move in each node. The graph is bipartite,
// so a step changes the distance to a given node by exactly 1, and a table needs
// one bit an entry.
package multitile

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
)

const (
	// MaxCells is the size up to which there are tables.
	MaxCells = 16
	maxLines = MaxCells / 2
)

// The two sides of the graph.
const rows, columns = 0, 1

// slotMap says where the tile in each slot goes. The slots of a node are its
// cells, read line by line, without the blank's.
type slotMap [MaxCells]uint8

// graph holds the steps of one shape.
type graph struct {
	size  board.Size
	slots int
	lines [2]int // by side
	// steps is indexed by side, and by the crossing of the blank's line with the next.
	steps [2][maxLines * maxLines]slotMap
}

func crossing(line, next int) int { return line*maxLines + next }

var graphs memo.Map[board.Size, *graph]

func graphOf(size board.Size) *graph {
	return graphs.Get(size, func() *graph { return newGraph(size) })
}

func newGraph(size board.Size) *graph {
	g := &graph{size: size, slots: size.Cells() - 1, lines: [2]int{size.Height(), size.Width()}}
	for side := range 2 {
		for blank := range size.Cells() {
			step := &g.steps[side][crossing(g.line(side, blank), g.line(1-side, blank))]
			for cell := range size.Cells() {
				if cell != blank {
					step[g.slot(side, cell, blank)] = g.slot(1-side, cell, blank)
				}
			}
		}
	}
	return g
}

// line returns a cell's row or column.
func (g *graph) line(side, cell int) int {
	if side == rows {
		return cell / g.size.Width()
	}
	return cell % g.size.Width()
}

// cell returns where a line of one side crosses a line of the other.
func (g *graph) cell(side, line, other int) int {
	if side == rows {
		return line*g.size.Width() + other
	}
	return other*g.size.Width() + line
}

func (g *graph) slot(side, cell, blank int) uint8 {
	place := func(cell int) int { return g.line(side, cell)*g.lines[1-side] + g.line(1-side, cell) }
	if place(cell) > place(blank) {
		return uint8(place(cell) - 1)
	}
	return uint8(place(cell))
}

// mirror returns what swapping left and right does to a node's line and slots.
func (g *graph) mirror(side, line int) (image int, slots slotMap) {
	flip := func(cell int) int { return cell + g.size.Width() - 1 - 2*g.line(columns, cell) }
	blank := g.cell(side, line, 0)
	for cell := range g.size.Cells() {
		if cell != blank {
			slots[g.slot(side, cell, blank)] = g.slot(side, flip(cell), flip(blank))
		}
	}
	return g.line(side, flip(blank)), slots
}

// free holds, in four bits for each slot, how many slots before it are not taken.
type free uint64

const allFree free = 0xfedcba9876543210

// take returns the slot's number among the free ones, and those that are left.
func (f free) take(slot uint8) (digit int, rest free) {
	shift := slot * 4 & 63
	return int(f >> shift & 15), f - 0x1111111111111110<<shift
}

// Package cellgraph treats a board with walls as a graph, whose vertices are the free
// cells. It finds paths and blocks, and decides which arrangements the moves can reach.
package cellgraph

import (
	"slices"
	"sync/atomic"
)

// What a cell may hold besides a tile, which is above 0.
const (
	Blank = 0
	Wall  = -1
	// Open is a cell of a goal on which anything may end.
	Open = -2
)

// Graph holds the neighbours of each cell. A wall has none, and is no cell's neighbour.
type Graph struct {
	Width      int
	Neighbours [][]int
	// from has the distances from each cell, once they have been asked for.
	from []atomic.Pointer[[]int]
}

// New returns the graph of a board's cells, which lie in rows of a width.
// A cell's neighbours are in the order of the moves that take the blank there.
func New(width int, cells []int) Graph {
	g := Graph{width, make([][]int, len(cells)), make([]atomic.Pointer[[]int], len(cells))}
	for cell := range cells {
		for _, next := range [...]int{cell + width, cell + 1, cell - 1, cell - width} {
			inside := next >= 0 && next < len(cells) && (next/width == cell/width || next%width == cell%width)
			if inside && cells[cell] != Wall && cells[next] != Wall && !slices.Contains(g.Neighbours[cell], next) {
				g.Neighbours[cell] = append(g.Neighbours[cell], next)
			}
		}
	}
	return g
}

// Colour returns 0 or 1, as on a chessboard. Each move changes the colour of the blank's cell.
func (g Graph) Colour(cell int) int { return (cell/g.Width + cell%g.Width) & 1 }

// Distances returns the steps from the nearest of some cells to each cell, or −1 if there is
// no way. It enters only the cells that are allowed; nil allows all.
func (g Graph) Distances(allowed []bool, from ...int) []int {
	distance := slices.Repeat([]int{-1}, len(g.Neighbours))
	queue := append(make([]int, 0, len(distance)), from...)
	for _, cell := range from {
		distance[cell] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range g.Neighbours[queue[i]] {
			if distance[next] < 0 && (allowed == nil || allowed[next]) {
				distance[next], queue = distance[queue[i]]+1, append(queue, next)
			}
		}
	}
	return distance
}

// From returns the steps from a cell to each, as [Graph.Distances] does. The graph keeps them, so they must not be changed.
// It is safe for concurrent use.
func (g Graph) From(cell int) []int {
	if known := g.from[cell].Load(); known != nil {
		return *known
	}
	distance := g.Distances(nil, cell)
	g.from[cell].Store(&distance)
	return distance
}

// Path returns a shortest way from a cell to one that is wanted, without the first cell.
// It enters only the cells that are allowed, and reports false if there is no way.
func (g Graph) Path(allowed []bool, from int, wanted func(cell int) bool) ([]int, bool) {
	type visit struct{ cell, parent int }
	seen, queue := make([]bool, len(g.Neighbours)), append(make([]visit, 0, 32), visit{from, -1})
	seen[from] = true
	for i := 0; i < len(queue); i++ {
		if wanted(queue[i].cell) {
			var path []int
			for ; i > 0; i = queue[i].parent {
				path = append(path, queue[i].cell)
			}
			slices.Reverse(path)
			return path, true
		}
		for _, next := range g.Neighbours[queue[i].cell] {
			if !seen[next] && (allowed == nil || allowed[next]) {
				seen[next], queue = true, append(queue, visit{next, i})
			}
		}
	}
	return nil, false
}

// PathTo is [Graph.Path] to one cell, to which there must be a way.
func (g Graph) PathTo(allowed []bool, from, to int) []int {
	path, _ := g.Path(allowed, from, func(cell int) bool { return cell == to })
	return path
}

// Slide takes the blank from its cell along a path, and so shifts the contents of those cells.
func Slide(cells []int, blank int, path []int) {
	for _, next := range path {
		cells[blank], cells[next], blank = cells[next], cells[blank], next
	}
}

// Backwards returns the way back along a path that began on a cell.
func Backwards(from int, path []int) []int {
	back := append([]int{from}, path...)
	slices.Reverse(back)
	return back[1:]
}

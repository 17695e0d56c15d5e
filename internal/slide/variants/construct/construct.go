// Package construct writes a solution, for any solvable board with walls, identical
// tiles or open cells. It follows the proof of Wilson's theorem: a block is a cycle to which paths,
// its ears, have been added one by one. The ears are filled from the last to the first, and then
// the tiles of the cycle are put in order. That needs no search, but beams can make it far shorter.
package construct

import (
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cellgraph"
)

// Planner holds what is known of one layout of walls. It is not safe for concurrent use.
type Planner struct {
	cellgraph.Graph
	size  board.Size
	steps [][]uint16 // between each two cells, once a beam has needed them
}

// PlannerOn returns the planner of a layout, from its graph.
func PlannerOn(g cellgraph.Graph, size board.Size) *Planner { return &Planner{Graph: g, size: size} }

// Route returns the outline of a solution in which each tile has a near home, or false if there is none.
func (p *Planner) Route(cells, goal []int) (cellgraph.Route, bool) {
	route, obstacle := p.Reach(cells, goal, p.assign)
	return route, obstacle == nil
}

// Solve returns a solution, or false if there is none.
func (p *Planner) Solve(cells, goal []int) ([]board.Move, bool) {
	return p.Search(cells, goal, Effort{})
}

// newBeam returns the memory for searches of some effort.
func (p *Planner) newBeam(effort Effort) *beam {
	if effort.Width == 0 {
		return new(beam)
	}
	cells := p.size.Cells()
	for cell := len(p.steps); cell < cells; cell++ {
		steps := make([]uint16, cells)
		for other, distance := range p.From(cell) {
			steps[other] = uint16(distance)
		}
		p.steps = append(p.steps, steps)
	}
	const seenEach = 16
	return &beam{
		Effort: effort, steps: p.steps, fromHome: make([][]uint16, cells), fromAim: make([][]int, cells),
		seen: make([]uint64, seenEach<<bits.Len(uint(max(effort.Width, 4*blindWidth)))),
	}
}

// Search is Solve with some effort for a shorter solution.
func (p *Planner) Search(cells, goal []int, effort Effort) ([]board.Move, bool) {
	route, ok := p.Route(cells, goal)
	if !ok {
		return nil, false
	}
	start := slices.Index(cells, cellgraph.Blank)
	w, beam := newWalker(p.Graph, route.Blank), p.newBeam(effort)
	w.trail = append([]int{start}, route.Path...)
	for _, b := range route.Blocks {
		if !slices.ContainsFunc(b.Cells, func(cell int) bool { return route.Home[cell] != cell }) {
			continue
		}
		way := p.PathTo(nil, route.Blank, b.Entry)
		w.walk(way...)
		w.solveBlock(b, route, goal, beam)
		w.walk(cellgraph.Backwards(route.Blank, way)...)
	}
	moves := make([]board.Move, len(w.trail)-1)
	for i := range moves {
		moves[i] = p.size.Toward(w.trail[i], w.trail[i+1])
	}
	return p.Cut(cells, goal, moves), true
}

// Cut returns the moves up to the first board that meets the goal.
func (p *Planner) Cut(cells, goal []int, moves []board.Move) []board.Move {
	cells = slices.Clone(cells)
	wrongAt := func(cell int) int {
		if goal[cell] != cellgraph.Open && goal[cell] != cells[cell] {
			return 1
		}
		return 0
	}
	blank, wrong := slices.Index(cells, cellgraph.Blank), 0
	for cell := range cells {
		wrong += wrongAt(cell)
	}
	for i, m := range moves {
		if wrong == 0 {
			return moves[:i]
		}
		next, _ := p.size.Step(blank, m)
		wrong -= wrongAt(blank) + wrongAt(next)
		cells[blank], cells[next] = cells[next], cells[blank]
		wrong, blank = wrong+wrongAt(blank)+wrongAt(next), next
	}
	return moves
}

// walker moves the blank. It names each tile after the cell on which it began.
type walker struct {
	cellgraph.Graph
	tile, place []int
	blank       int
	// trail holds the blank's cells so far. A step back takes the last away.
	trail []int
	// free marks the cells of the block in hand that are not filled yet. They have no cut cell.
	free []bool
	// help may move some tiles to their cells, or nearer.
	help func(aims ...aim)
}

func newWalker(g cellgraph.Graph, blank int) *walker {
	w := &walker{Graph: g, blank: blank, trail: []int{blank}, help: func(...aim) {}, free: make([]bool, len(g.Neighbours))}
	for cell := range g.Neighbours {
		w.tile, w.place = append(w.tile, cell), append(w.place, cell)
	}
	return w
}

func (w *walker) walk(path ...int) {
	for _, next := range path {
		moved, blank := w.tile[next], w.tile[w.blank]
		w.tile[w.blank], w.place[moved] = moved, w.blank
		w.tile[next], w.place[blank], w.blank = blank, next, next
		if n := len(w.trail); n > 1 && w.trail[n-2] == next {
			w.trail = w.trail[:n-1]
		} else {
			w.trail = append(w.trail, next)
		}
	}
}

// around returns the blank's way over free cells to one that is wanted, without moving a tile.
func (w *walker) around(tile int, wanted func(cell int) bool) []int {
	cell := w.place[tile]
	was := w.free[cell]
	w.free[cell] = false
	path, _ := w.Path(w.free, w.blank, wanted)
	w.free[cell] = was
	return path
}

// carry takes a tile over free cells to one of them.
func (w *walker) carry(tile, to int) {
	distance := w.Distances(w.free, to)
	w.help(aim{tile, to})
	for at := w.place[tile]; at != to; at = w.place[tile] {
		w.walk(w.around(tile, func(cell int) bool {
			return distance[cell] == distance[at]-1 && slices.Contains(w.Neighbours[at], cell)
		})...)
		w.walk(at)
		w.help(aim{tile, to})
	}
}

func is(cell int) func(int) bool { return func(other int) bool { return other == cell } }

package textbook

import (
	"math"
	"slices"

	"github.com/taquin/taquin/board"
)

// deepening is iterative deepening and IDA*. They search depth first to a rising bound, and remember no board.
// So they need no memory, but meet many boards again. As in Korf's program, there is one board, on which each move is made and then undone.
type deepening struct {
	*search
	tiles []int        // the board
	codes []byte       // and its state
	path  []board.Move // from the start
	// slides lists the moves from each cell of the blank, by the last move.
	slides [][noMove + 1][]slide
	// costs, if set, gives each tile's share of the estimate on each cell, so that a move changes one term of the sum.
	costs [][]int32

	bound, lowestCut int
	// last is the node of the board, if anybody watches the search.
	last *node
}

// noMove stands for the last move of the start.
const noMove = 4

// slide is a move, with the cell that the blank goes to.
type slide struct {
	move board.Move
	cell int
}

// deepen runs the rounds. Iterative deepening goes to the depths 0, 1, 2 and so on. IDA* bounds
// f = g + h: first by the start's h, and then by the lowest f that the round before cut off.
func (s *search) deepen() []board.Move {
	start := s.alphabet.pack(s.start)
	d := &deepening{search: s, tiles: s.start.Tiles(), codes: []byte(start), path: []board.Move{}, slides: s.allSlides(), costs: s.tileCosts()}
	h := s.estimate(start)
	for d.bound = h; s.stopped == nil; d.bound = d.lowestCut {
		s.lowerBound, d.lowestCut = d.bound, math.MaxInt
		s.trace.beginRound(d.bound)
		if s.trace != nil || s.onExpand != nil {
			d.last = s.root(s.start)
		}
		s.noteFrontier(1)
		if d.visit(s.start.Blank(), d.slides[s.start.Blank()][noMove], h) {
			s.trace.end(d.last)
			return d.path
		}
	}
	return nil
}

// visit searches below a board whose f is within the bound, and reports whether it found the goal.
func (d *deepening) visit(blank int, slides []slide, h int) bool {
	g := len(d.path)
	if (h == 0 || d.ownEstimate) && d.target.metBy(state(d.codes)) {
		return true
	}
	if g == d.bound && d.Algorithm == IterativeDeepening {
		d.cut(g + 1)
		return false
	}
	if !d.mayGoOn(g) {
		return false
	}
	d.countExpansion(d.last)
	for _, s := range slides {
		d.Generated++
		d.MaxDepth = max(d.MaxDepth, g+1)
		d.noteFrontier(g + 2)
		d.swap(blank, s.cell)
		childH := d.estimateAfter(h, s.cell, blank)
		if d.last != nil {
			d.last = d.keep(node{state: state(d.codes), parent: d.last, g: int32(g + 1), move: s.move})
		}
		if f := g + 1 + childH; f > d.bound {
			d.cut(f)
		} else {
			d.path = append(d.path, s.move)
			if d.visit(s.cell, d.slides[s.cell][s.move], childH) {
				return true
			}
			if d.stopped != nil {
				return false
			}
			d.path = d.path[:g]
		}
		d.swap(s.cell, blank)
		if d.last != nil {
			d.last = d.last.parent
		}
	}
	return false
}

// cut notes a node that this round leaves, and the bound that would go on from it.
func (d *deepening) cut(bound int) {
	d.lowestCut = min(d.lowestCut, bound)
	d.trace.drop(d.last)
}

// swap slides the tile on a cell into the blank.
func (d *deepening) swap(blank, cell int) {
	d.tiles[blank], d.tiles[cell] = d.tiles[cell], 0
	d.codes[blank], d.codes[cell] = d.codes[cell], 0
}

// estimateAfter returns h after a tile has slid from one cell to another, given h before.
func (d *deepening) estimateAfter(h, from, to int) int {
	if d.costs == nil {
		return d.estimator(d.tiles)
	}
	costs := d.costs[d.codes[to]]
	return h + int(costs[to]-costs[from])
}

// tileCosts returns nil unless the estimate is a sum with a term for each tile.
func (s *search) tileCosts() [][]int32 {
	size := s.goal.Size()
	var cost func(tile, cell int) int
	switch {
	case !s.Algorithm.Informed():
		cost = func(int, int) int { return 0 }
	case s.ownEstimate:
		return nil
	case s.Heuristic == Misplaced:
		cost = func(tile, cell int) int {
			if s.goal.Tile(cell) == tile {
				return 0
			}
			return 1
		}
	case s.Heuristic == Manhattan && s.goal.IsOrdinary():
		homes := s.goal.Places()
		cost = func(tile, cell int) int { return size.Between(cell, homes[tile]) }
	default:
		return nil
	}
	costs := make([][]int32, len(s.alphabet))
	for code, tile := range s.alphabet {
		for cell := range size.Cells() {
			costs[code] = append(costs[code], int32(cost(tile, cell)))
		}
	}
	return costs
}

func (s *search) allSlides() [][noMove + 1][]slide {
	all := make([][noMove + 1][]slide, s.start.Size().Cells())
	for blank := range all {
		first := slices.Collect(s.slidesFrom(blank))
		for last := range all[blank] {
			undoes := func(s slide) bool { return int(s.move.Reverse()) == last }
			all[blank][last] = slices.DeleteFunc(slices.Clone(first), undoes)
		}
	}
	return all
}

package grid

import (
	"slices"

	"github.com/taquin/taquin/board"
)

// SlideHome takes the goal's blank to a neighbouring cell, which renames one
// tile. The solution will end by undoing that move. When both blanks travel
// together, they cross solved ground and leave it solved.
func (g *Grid) SlideHome(to Cell) {
	at := g.Place[to]
	g.Tile[at], g.Place[g.Home] = g.Home, at
	g.Tail, g.Home = extend(g.Tail, MoveOf(to-g.Home)), to
}

// Meet takes the goal's blank to the board's.
func (g *Grid) Meet() {
	for g.Home != g.Blank {
		g.SlideHome(g.Towards(g.Home, g.Blank))
	}
}

// Towards returns a neighbour of from that is nearer to another cell.
func (g *Grid) Towards(from, to Cell) Cell {
	dx, dy := g.Offset(from, to)
	if max(dx, -dx) > max(dy, -dy) {
		return from + min(max(dx, -1), 1)
	}
	return from + min(max(dy, -1), 1)*g.Stride
}

// Solution joins the moves of the two blanks of a solved grid, which must not be used again.
func (g *Grid) Solution() []board.Move {
	moves := slices.Grow(g.Moves, len(g.Tail))
	for _, m := range slices.Backward(g.Tail) {
		moves = extend(moves, m.Reverse())
	}
	return moves
}

// extend adds a move, or drops the last one if the two cancel.
func extend(moves []board.Move, m board.Move) []board.Move {
	if last := len(moves) - 1; last >= 0 && moves[last] == m.Reverse() {
		return moves[:last]
	}
	return append(moves, m)
}

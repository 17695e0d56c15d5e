package variants

import (
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/layers"
)

// Layers returns the breadth-first search from the boards that meet a goal, which may be an ordinary
// one, and a function that turns its states into cells. The tiles that the goal ignores count
// as identical, and come back as open cells. The caller sets the search's limits.
func Layers(goal board.Board, multiTile bool) (search layers.Search, cellsOf func(state []int) []int) {
	size, cells := goal.Size(), goal.Tiles()
	kinds := slices.Compact(slices.Sorted(slices.Values(append(goal.Tiles(), board.Blank))))
	blank, wall := slices.Index(kinds, board.Blank), slices.Index(kinds, board.Wall)
	root := make([]int, len(cells))
	for cell, tile := range cells {
		root[cell], _ = slices.BinarySearch(kinds, tile)
	}
	roots := [][]int{root}
	if goal.Blank() < 0 {
		roots = nil
		for cell, tile := range cells {
			if tile == board.Open {
				roots = append(roots, slices.Clone(root))
				roots[len(roots)-1][cell] = blank
			}
		}
	}
	expand := func(state []int, visit func([]int)) {
		start := slices.Index(state, blank)
		for move := range board.Down + 1 {
			at := start
			slide := func(move board.Move) bool {
				next, ok := size.Step(at, move)
				if ok = ok && state[next] != wall; ok {
					state[at], state[next], at = state[next], blank, next
				}
				return ok
			}
			for more := true; more && slide(move); more = multiTile {
				visit(state)
			}
			for at != start {
				slide(move.Reverse())
			}
		}
	}
	cellsOf = func(state []int) []int {
		for cell, kind := range state {
			state[cell] = kinds[kind]
		}
		return state
	}
	return layers.Search{Root: roots[0], MoreRoots: roots[1:], Values: len(kinds), NewExpand: func() layers.Expand { return expand }}, cellsOf
}

// Number returns a board whose open cells have the tiles that [board.Board.Filled] gives a goal, in order.
func Number(cells []int, goal board.Board) board.Board {
	filled := goal.Filled()
	var spare []int
	for cell, tile := range goal.Tiles() {
		if tile == board.Open && cell != filled.Blank() {
			spare = append(spare, filled.Tile(cell))
		}
	}
	for cell, tile := range cells {
		if tile == board.Open {
			cells[cell], spare = spare[0], spare[1:]
		}
	}
	b, _ := board.New(goal.Size(), cells) // they are the goal's cells in another order
	return b
}

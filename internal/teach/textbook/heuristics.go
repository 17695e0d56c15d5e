package textbook

import (
	"slices"

	"github.com/taquin/taquin/board"
)

// Estimator is a heuristic for one goal. It takes a board's tiles, row by row, and works
// each estimate out afresh. None counts the blank, which is not a tile.
type Estimator func(tiles []int) int

// Untabled returns the estimator of a heuristic that needs no tables, or else one that gives 0.
func Untabled(name Heuristic, goal board.Board) Estimator {
	switch {
	case name == Misplaced:
		return misplaced(goal)
	case name == Manhattan && goal.IsOrdinary():
		return manhattan(goal)
	case name == Manhattan:
		return matchedManhattan(goal)
	case name == LinearConflict && goal.IsOrdinary():
		return linearConflict(goal)
	case name == LinearConflict:
		return variantConflict(goal)
	}
	return func([]int) int { return 0 }
}

// maxEstimate bounds a caller's own heuristic, and with it the depth of IDA*'s recursion.
const maxEstimate = 1<<16 - 1

func own(heuristic func(board.Board) int, size board.Size) Estimator {
	return func(tiles []int) int {
		b, _ := board.New(size, tiles) // a state is always a board
		return min(max(heuristic(b), 0), maxEstimate)
	}
}

// misplaced counts the cells that lack the tile which the goal wants there.
func misplaced(goal board.Board) Estimator {
	target := goal.Tiles()
	return func(tiles []int) (count int) {
		for cell, tile := range tiles {
			if target[cell] > 0 && tile != target[cell] {
				count++
			}
		}
		return count
	}
}

// axis sees a board as lines: its rows, or its columns.
type axis struct {
	lines [][]int // the cells of each line, in order
	line  []int   // of each cell
	// The goal has each tile on a line, at a place along it.
	homeLine, homePlace []int
}

// axesOf takes a goal's tiles, which all differ and go up to the number of cells at most.
func axesOf(size board.Size, goal []int) (rows, columns *axis) {
	blank := func(lines int) *axis {
		cells := size.Cells()
		return &axis{make([][]int, lines), make([]int, cells), make([]int, cells+1), make([]int, cells+1)}
	}
	rows, columns = blank(size.Height()), blank(size.Width())
	for cell, tile := range goal {
		rows.add(cell, tile, cell/size.Width())
		columns.add(cell, tile, cell%size.Width())
	}
	return rows, columns
}

func (a *axis) add(cell, tile, line int) {
	a.line[cell], a.homeLine[tile], a.homePlace[tile] = line, line, len(a.lines[line])
	a.lines[line] = append(a.lines[line], cell)
}

// distance returns how many lines lie between a cell and a tile's home.
func (a *axis) distance(cell int, tile int) int {
	d := a.line[cell] - a.homeLine[tile]
	return max(d, -d)
}

// manhattan sums the rows and columns between each tile and its goal cell.
func manhattan(goal board.Board) Estimator {
	rows, columns := axesOf(goal.Size(), goal.Tiles())
	return func(tiles []int) (sum int) {
		for cell, tile := range tiles {
			if tile != 0 {
				sum += rows.distance(cell, tile) + columns.distance(cell, tile)
			}
		}
		return sum
	}
}

// linearConflict adds to manhattan two moves for each tile that must step out of
// its own row or column, and back, to let others pass.
//
// The usual mistake is to add two for each pair in the wrong order. In 3 2 1
// there are three such pairs, but only two tiles need step out.
func linearConflict(goal board.Board) Estimator {
	rows, columns := axesOf(goal.Size(), goal.Tiles())
	distance := manhattan(goal)
	return func(tiles []int) int { return distance(tiles) + 2*(rows.mustLeave(tiles)+columns.mustLeave(tiles)) }
}

// mustLeave counts the fewest tiles whose going leaves the rest of each line's own in order.
func (a *axis) mustLeave(tiles []int) (count int) {
	places := make([]int, 0, 16)
	for line, cells := range a.lines {
		places = places[:0]
		for _, cell := range cells {
			if tile := tiles[cell]; tile != 0 && a.homeLine[tile] == line {
				places = append(places, a.homePlace[tile])
			}
		}
		if len(places) > 1 {
			count += len(places) - longestRising(places)
		}
	}
	return count
}

// longestRising returns the length of the longest rising subsequence, and spoils the values.
func longestRising(values []int) int {
	ends := values[:0] // ends[i] is the lowest value that ends a subsequence of i+1
	for _, value := range values {
		if i, _ := slices.BinarySearch(ends, value); i < len(ends) {
			ends[i] = value
		} else {
			ends = append(ends, value)
		}
	}
	return len(ends)
}

package textbook

// This file adapts the heuristics and the goal to walls, identical tiles and open cells.

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/variants/construct"
)

// cellsByTile returns the cells on which each tile lies.
func cellsByTile(tiles []int) map[int][]int {
	cells := map[int][]int{}
	for cell, tile := range tiles {
		if tile > 0 {
			cells[tile] = append(cells[tile], cell)
		}
	}
	return cells
}

// matchedManhattan is manhattan for a variant. It takes no notice of walls, and gives each
// goal cell its own one of the tiles that would do, so that the sum is the least.
//
// Giving each cell its nearest such tile is not consistent: one move may bring a tile nearer to several cells.
func matchedManhattan(goal board.Board) Estimator {
	size, wanted := goal.Size(), cellsByTile(goal.Tiles())
	steps := make([][]int, size.Cells())
	for home := range steps {
		for cell := range steps {
			steps[home] = append(steps[home], size.Between(home, cell))
		}
	}
	return func(tiles []int) (sum int) {
		for tile, cells := range cellsByTile(tiles) {
			// Some least matching leaves a tile that is on such a cell where it is.
			homes := slices.DeleteFunc(slices.Clone(wanted[tile]), func(home int) bool { return tiles[home] == tile })
			if len(homes) == 0 {
				continue
			}
			cells = slices.DeleteFunc(cells, func(cell int) bool { return goal.Tile(cell) == tile })
			for i, cell := range construct.Match(homes, cells, func(home int) []int { return steps[home] }) {
				sum += steps[homes[i]][cell]
			}
		}
		return sum
	}
}

// variantConflict is linearConflict for a variant. Only a tile that has a
// goal cell and no twin can be in conflict: identical tiles need not pass each other.
func variantConflict(goal board.Board) Estimator {
	numbers := make([]int, goal.Size().Cells()) // each tile is numbered by its goal cell, from 1
	for cell := range numbers {
		numbers[cell] = cell + 1
	}
	rows, columns := axesOf(goal.Size(), numbers)
	distance, wanted := matchedManhattan(goal), cellsByTile(goal.Tiles())
	return func(tiles []int) int {
		sole := make([]int, len(tiles))
		for tile, cells := range cellsByTile(tiles) {
			if len(cells) == 1 && len(wanted[tile]) == 1 {
				sole[cells[0]] = numbers[wanted[tile][0]]
			}
		}
		return distance(tiles) + 2*(rows.mustLeave(sole)+columns.mustLeave(sole))
	}
}

// checkOneHome refuses a goal for a heuristic whose tables need one goal cell for each tile.
func checkOneHome(name Heuristic, goal board.Board) error {
	if goal.HasIdentical() || slices.Contains(goal.Tiles(), board.Open) {
		return fmt.Errorf("%w: the heuristic %s needs one goal cell for each tile, so it takes no identical tiles or open cells", errors.ErrUnsupported, name)
	}
	return nil
}

// withoutWalls turns each wall into a tile that is on its goal cell. That only adds moves, so a heuristic
// for the result holds for the board with walls. It returns an ordinary goal, and what renumbers a board for it.
func withoutWalls(goal board.Board) (_ board.Board, renumber func(tiles []int) []int) {
	if goal.IsOrdinary() {
		return goal, func(tiles []int) []int { return tiles }
	}
	numbers := board.First(goal.Size()).Tiles()
	numbers[0], numbers[goal.Blank()] = goal.Blank(), board.Blank
	ordinary, _ := board.New(goal.Size(), numbers) // they are 0 … n−1
	homes := cellsByTile(goal.Tiles())
	return ordinary, func(tiles []int) []int {
		renumbered := make([]int, len(tiles))
		for cell, tile := range tiles {
			if tile == board.Wall {
				renumbered[cell] = numbers[cell]
			} else if tile != board.Blank {
				renumbered[cell] = numbers[homes[tile][0]]
			}
		}
		return renumbered
	}
}

// blurred returns a board with [board.Open] for each tile that the goal does not name.
func blurred(b, goal board.Board) board.Board {
	tiles, wanted := b.Tiles(), cellsByTile(goal.Tiles())
	for cell, tile := range tiles {
		if tile > 0 && wanted[tile] == nil {
			tiles[cell] = board.Open
		}
	}
	b, _ = board.New(b.Size(), tiles) // it keeps its blank
	return b
}

// goalBoards returns each arrangement of a board's tiles that meets the goal, or nil if there are more than most.
func goalBoards(b, goal board.Board, most int) (boards []board.Board) {
	tiles, spare := goal.Tiles(), map[int]int{}
	var open []int
	for cell, wanted := range tiles {
		spare[b.Tile(cell)]++
		if wanted == board.Open {
			open = append(open, cell)
		} else {
			spare[wanted]--
		}
	}
	kinds := slices.Sorted(maps.Keys(spare))
	var fill func(open []int)
	fill = func(open []int) {
		if len(open) == 0 {
			filled, _ := board.New(goal.Size(), tiles) // they are the board's tiles
			boards = append(boards, filled)
			return
		}
		for _, tile := range kinds {
			if spare[tile] > 0 && len(boards) <= most {
				tiles[open[0]] = tile
				spare[tile]--
				fill(open[1:])
				spare[tile]++
			}
		}
	}
	fill(open)
	if len(boards) > most {
		return nil
	}
	return boards
}

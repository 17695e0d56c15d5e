package board

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/cellgraph"
)

// This file decides whether a variant can reach its goal, and says why.

func (b Board) graph() cellgraph.Graph { return cellgraph.New(b.size.width, b.Tiles()) }

// checkVariantReach is [Check] for a variant. The verdict has a swap only if parity is the one obstacle, and in one part of the board.
func checkVariantReach(b, goal Board) Verdict {
	g := b.graph()
	route, obstacle := g.Reach(b.Tiles(), goal.Tiles(), nil)
	v := Verdict{Solvable: obstacle == nil}
	if two, _ := Partitions(b, goal); two {
		v.BoardPartition, v.GoalPartition = partition(g, b, b), partition(g, b, goal)
	}
	switch {
	case v.Solvable && v.BoardPartition != NoPartition:
		v.Reason = sameParity(v.BoardPartition)
	case v.Solvable:
		v.Reason = whySolvable(route, goal)
	default:
		v.Reason = whyNot(*obstacle, b, goal)
		v.Swap = mendingSwap(g, *obstacle, b, goal)
		if v.Swap[0] > 0 {
			v.Reason += fmt.Sprintf("; swapping tile %d and tile %d would make it solvable", v.Swap[0], v.Swap[1])
		}
		v.Reason += "."
	}
	return v
}

// Partitions reports whether the arrangements of a board's tiles fall into two halves, of which one
// can reach the goal, as those of an ordinary board do. If not, reason is a sentence for a person.
// The board and the goal must pass [Fit].
func Partitions(b, goal Board) (two bool, reason string) {
	if err := Fit(b, goal); err != nil {
		return false, err.Error()
	}
	if !goal.variant && !goal.size.line() {
		return true, ""
	}
	const square = 3 // the tiles of the one cycle that has just two orders
	blocks := b.graph().Blocks(b.blank)
	tiles := b.FreeCells() - 1
	switch {
	case len(blocks) != 1 || len(blocks[0].Cells) != tiles || blocks[0].Kind == cellgraph.Bridge:
		return false, "Tiles cannot pass each other everywhere on this board, so its arrangements do not fall into two partitions."
	case blocks[0].Kind == cellgraph.Cycle && tiles > square:
		return false, "The tiles keep their order round the loop, so there are more than two partitions."
	case b.HasIdentical():
		return false, "Exchanging two identical tiles changes nothing, so there are not two partitions."
	case count(goal.tiles, Open) > 1:
		return false, "The goal leaves cells open, so it does not lie in one of two partitions."
	}
	return true, ""
}

// partition returns the half of a board or goal that has the tiles of b. Blue holds them in rising order.
func partition(g cellgraph.Graph, b, which Board) Partition {
	sorted, _ := b.Sorted(Last(b.size)) // b has passed Fit
	if _, obstacle := g.Reach(sorted.Tiles(), which.Tiles(), nil); obstacle != nil {
		return Green
	}
	return Blue
}

func whySolvable(route cellgraph.Route, goal Board) string {
	var loops []cellgraph.Block
	for _, b := range route.Blocks {
		if b.Kind != cellgraph.Bridge {
			loops = append(loops, b)
		}
	}
	switch {
	case len(loops) == 0:
		return "The board has no loop on which tiles could pass each other, and they are in the goal's order already."
	case len(loops) > 1:
		return fmt.Sprintf("Walls divide the board into %d parts that cannot exchange tiles, and each has its tiles in an order that can reach the goal.", len(loops))
	case loops[0].Kind == cellgraph.Cycle:
		return "The tiles can only go round one loop, and their order on it fits the goal."
	}
	seen, open := map[int]bool{}, 0
	for _, cell := range loops[0].Cells {
		tile := route.Cells[cell]
		if seen[tile] {
			return fmt.Sprintf("There is more than one tile %d, and exchanging two of them changes the parity, so parity is no obstacle.", tile)
		}
		seen[tile] = true
		if goal.Tile(cell) == Open {
			open++
		}
	}
	if open > 1 {
		return "The goal leaves at least two tiles free, and exchanging them changes the parity, so parity is no obstacle."
	}
	return "Every tile can reach its goal cell, and the rearrangement is an even one."
}

func whyNot(o cellgraph.Obstacle, b, goal Board) string {
	switch place, wants := b.place(o.Cell), goal.Tile(o.Cell); {
	case o.Cause == cellgraph.BlankCutOff:
		return "Walls part the blank from every cell on which it may end"
	case o.Cause == cellgraph.CellCutOff:
		return fmt.Sprintf("Walls keep the blank from %s, so tile %d stays there, where the goal wants tile %d", place, b.Tile(o.Cell), wants)
	case o.Cause == cellgraph.TileElsewhere && o.Block.Kind == cellgraph.Bridge:
		return fmt.Sprintf("Tiles cannot pass each other in a corridor or dead end, so tile %d cannot end on %s", wants, place)
	case o.Cause == cellgraph.TileElsewhere:
		return fmt.Sprintf("The part of the board around %s needs a tile %d from outside, and with one blank no tile can get through a passage that is one cell wide", place, wants)
	case o.Cause == cellgraph.CyclicOrder:
		return fmt.Sprintf("The tiles on the loop through %s can only go round it, and their order on it does not fit the goal", place)
	case len(o.Block.Cells) == b.FreeCells()-1:
		return "The goal needs an odd rearrangement of the tiles, and moves make only even ones"
	default:
		return fmt.Sprintf("The part of the board around %s needs an odd rearrangement of its tiles, and moves make only even ones", place)
	}
}

// mendingSwap returns two tiles whose exchange removes an obstacle of parity and leaves no other, or zeros.
func mendingSwap(g cellgraph.Graph, o cellgraph.Obstacle, b, goal Board) (swap [2]int) {
	if o.Cause != cellgraph.Parity && (o.Cause != cellgraph.CyclicOrder || len(o.Block.Cells) > 3) {
		return swap
	}
	// On its way the blank may shift a tile into the block, but the others are there already.
	var cells []int
	for _, cell := range o.Block.Cells {
		if tile := b.Tile(cell); tile > 0 && count(b.tiles, b.tiles[cell]) == 1 {
			cells = append(cells, cell)
		}
	}
	slices.Sort(cells)
	var pairs [][2]int
	for i, first := range cells {
		if at := slices.Index(cells[i+1:], slices.Index(b.tiles, goal.tiles[first])); at >= 0 {
			pairs = append(pairs, [2]int{first, cells[i+1+at]}) // this puts a tile on its goal cell
		}
	}
	for i := 1; i < len(cells); i++ {
		pairs = append(pairs, [2]int{cells[i-1], cells[i]})
	}
	const mostTries = 4
	for _, two := range pairs[:min(len(pairs), mostTries)] {
		swapped := b.Tiles()
		x, y := swapped[two[0]], swapped[two[1]]
		swapped[two[0]], swapped[two[1]] = y, x
		if _, left := g.Reach(swapped, goal.Tiles(), nil); left == nil {
			return pair(x, y)
		}
	}
	return swap
}

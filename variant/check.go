package variant

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/cellgraph"
)

// Check decides whether moves can take a board to its goal, and says why. It needs no search.
// Its errors are those of [Fit].
//
// The verdict has partitions only if there are two: see [Partitions]. It has a swap only
// if parity is the one obstacle, and in one part of the board.
func Check(b, goal Board) (board.Verdict, error) {
	if err := Fit(b, goal); err != nil {
		return board.Verdict{}, err
	}
	g := cellgraph.New(b.size, b.cells)
	route, obstacle := g.Reach(b.cells, goal.cells, nil)
	v := board.Verdict{Solvable: obstacle == nil}
	if two, _ := Partitions(b, goal); two {
		v.BoardPartition, v.GoalPartition = partition(g, b, b), partition(g, b, goal)
	}
	switch {
	case v.Solvable && v.BoardPartition != board.NoPartition:
		v.Reason = fmt.Sprintf("The board and the goal have the same parity: they are both in the %v partition.", v.BoardPartition)
	case v.Solvable:
		v.Reason = whySolvable(route, goal)
	default:
		v.Reason = whyNot(*obstacle, b, goal)
		if v.Swap = mendingSwap(g, *obstacle, b, goal); v.Swap[0] > 0 {
			v.Reason += fmt.Sprintf("; swapping tile %d and tile %d would make it solvable", v.Swap[0], v.Swap[1])
		}
		v.Reason += "."
	}
	return v, nil
}

// Partitions reports whether the arrangements of a board's tiles fall into two halves, of which one
// can reach the goal, as those of an ordinary board do. If not, reason is a sentence for a person.
// The board and the goal must pass [Fit].
func Partitions(b, goal Board) (two bool, reason string) {
	if err := Fit(b, goal); err != nil {
		return false, err.Error()
	}
	const square = 3 // the tiles of the one cycle that has just two orders
	blocks := cellgraph.New(b.size, b.cells).Blocks(b.blank)
	tiles := len(b.cells) - 1 - count(b.cells, Wall)
	switch {
	case len(blocks) != 1 || len(blocks[0].Cells) != tiles || blocks[0].Kind == cellgraph.Bridge:
		return false, "Tiles cannot pass each other everywhere on this board, so its arrangements do not fall into two partitions."
	case blocks[0].Kind == cellgraph.Cycle && tiles > square:
		return false, "The tiles keep their order round the loop, so there are more than two partitions."
	case b.HasIdentical():
		return false, "Exchanging two identical tiles changes nothing, so there are not two partitions."
	case count(goal.cells, Open) > 1:
		return false, "The goal leaves cells open, so it does not lie in one of two partitions."
	}
	return true, ""
}

func count(cells []int, wanted int) (n int) {
	for _, cell := range cells {
		if cell == wanted {
			n++
		}
	}
	return n
}

// partition returns the half of a board or goal that has the tiles of b. Blue holds them in rising order.
func partition(g cellgraph.Graph, b, which Board) board.Partition {
	sorted, _ := b.Sorted(board.Last(b.size)) // b has passed Fit
	if _, obstacle := g.Reach(sorted.cells, which.cells, nil); obstacle != nil {
		return board.Green
	}
	return board.Blue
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
		} else if seen[tile] = true; goal.cells[cell] == Open {
			open++
		}
	}
	if open > 1 {
		return "The goal leaves at least two tiles free, and exchanging them changes the parity, so parity is no obstacle."
	}
	return "Every tile can reach its goal cell, and the rearrangement is an even one."
}

func whyNot(o cellgraph.Obstacle, b, goal Board) string {
	switch place, wants := b.place(o.Cell), goal.cells[o.Cell]; {
	case o.Cause == cellgraph.BlankCutOff:
		return "Walls part the blank from every cell on which it may end"
	case o.Cause == cellgraph.CellCutOff:
		return fmt.Sprintf("Walls keep the blank from %s, so tile %d stays there, where the goal wants tile %d", place, b.cells[o.Cell], wants)
	case o.Cause == cellgraph.TileElsewhere && o.Block.Kind == cellgraph.Bridge:
		return fmt.Sprintf("Tiles cannot pass each other in a corridor or dead end, so tile %d cannot end on %s", wants, place)
	case o.Cause == cellgraph.TileElsewhere:
		return fmt.Sprintf("The part of the board around %s needs a tile %d from outside, and with one blank no tile can get through a passage that is one cell wide", place, wants)
	case o.Cause == cellgraph.CyclicOrder:
		return fmt.Sprintf("The tiles on the loop through %s can only go round it, and their order on it does not fit the goal", place)
	case len(o.Block.Cells) == len(b.cells)-1-count(b.cells, Wall):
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
		if tile := b.cells[cell]; tile > 0 && count(b.cells, tile) == 1 {
			cells = append(cells, cell)
		}
	}
	slices.Sort(cells)
	var pairs [][2]int
	for i, first := range cells {
		if at := slices.Index(cells[i+1:], slices.Index(b.cells, goal.cells[first])); at >= 0 {
			pairs = append(pairs, [2]int{first, cells[i+1+at]}) // this puts a tile on its goal cell
		}
	}
	for i := 1; i < len(cells); i++ {
		pairs = append(pairs, [2]int{cells[i-1], cells[i]})
	}
	const mostTries = 4
	for _, pair := range pairs[:min(len(pairs), mostTries)] {
		swapped := b.Tiles()
		x, y := swapped[pair[0]], swapped[pair[1]]
		swapped[pair[0]], swapped[pair[1]] = y, x
		if _, left := g.Reach(swapped, goal.cells, nil); left == nil {
			return [2]int{min(x, y), max(x, y)}
		}
	}
	return swap
}

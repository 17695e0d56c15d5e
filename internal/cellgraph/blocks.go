package cellgraph

import "slices"

// Kind says what the moves can do to the tiles of a block, once the blank is back where it was.
type Kind uint8

// The kinds of block. Wilson (1974) showed that these are all, but for a graph of seven vertices
// that has cycles of odd length, and so is no part of a grid.
const (
	// Bridge is one edge that lies on no cycle. Its tile stays.
	Bridge Kind = iota
	// Cycle is a plain cycle. Its tiles rotate.
	Cycle
	// Alternating is any other block. Its tiles can take each even permutation.
	Alternating
)

// Block is a largest part of the graph that no single cell cuts in two.
type Block struct {
	Kind Kind
	// Entry is the cell through which the blank comes in from the root.
	Entry int
	// Cells holds the others, for a cycle in their order round it.
	Cells []int
}

// Blocks returns the blocks that can be reached from a root. Each such cell but the root is among
// the Cells of exactly one. Moves that start and end with the blank on the root keep each tile in its block.
func (g Graph) Blocks(root int) (blocks []Block) {
	// Hopcroft and Tarjan's search. low is the least depth that a subtree has an edge to.
	depth := make([]int, len(g.Neighbours))
	var stack []int
	edges := 0 // that are in no block yet
	var visit func(cell int) (low int)
	visit = func(cell int) (low int) {
		low = depth[cell]
		for _, next := range g.Neighbours[cell] {
			if depth[next] > 0 {
				if low = min(low, depth[next]); depth[next] < depth[cell] {
					edges++
				}
				continue
			}
			cellsBefore, edgesBefore := len(stack), edges
			depth[next], stack = depth[cell]+1, append(stack, next)
			below := visit(next)
			if low = min(low, below); below >= depth[cell] {
				b := Block{Entry: cell, Cells: slices.Clone(stack[cellsBefore:])}
				b.Kind = Kind(min(edges-edgesBefore-len(b.Cells), int(Alternating))) // its independent cycles
				blocks, stack, edges = append(blocks, b), stack[:cellsBefore], edgesBefore
			}
		}
		return low
	}
	depth[root] = 1
	visit(root)
	return blocks
}

// AtMost reports whether it is sure that no more than so many boards can reach a goal, if the tiles that it ignores count as identical.
func (g Graph) AtMost(goal []int, most int) bool {
	// The tiles that can move may be in any order, or in fewer if there is only one board that meets the goal.
	var groups [][]int
	boards := 1
	if blank := slices.Index(goal, Blank); blank >= 0 {
		for _, b := range g.Blocks(blank) {
			if boards += len(b.Cells); b.Kind == Alternating {
				groups = append(groups, b.Cells)
			}
		}
		for _, b := range g.Blocks(blank) {
			if b.Kind == Cycle {
				boards = min(boards*len(b.Cells), most+1)
			}
		}
	} else {
		groups = [][]int{nil}
		for cell, tile := range goal {
			if tile != Wall {
				groups[0] = append(groups[0], cell)
			}
		}
		boards = len(slices.DeleteFunc(slices.Clone(goal), func(tile int) bool { return tile != Open }))
	}
	for _, group := range groups {
		alike := map[int]int{}
		for i, cell := range group {
			alike[goal[cell]]++
			if boards = boards * (i + 1) / alike[goal[cell]]; boards > most {
				return false
			}
		}
	}
	return boards <= most
}

package blocks

import (
	"context"
	"slices"
	"strings"
)

// plainNode is a position that a plain breadth-first search has met.
type plainNode struct {
	board         Board
	parent, depth int
	move          Move
}

// plainKey is the same for boards that differ only by swaps of like pieces that the goal does not name.
func (k puzzle) plainKey(b Board) string {
	names := make([]string, len(b.cells))
	for _, p := range b.All() {
		names[p.Cells[0]] = ":" + shape(b.size, p.Cells)
		if slices.Contains(k.goal.cells, p.Label) || k.goal.cells == nil && b.pieces == Tiles {
			names[p.Cells[0]] = p.Label
		}
	}
	return strings.Join(names, "/")
}

// plainSearch meets the positions in the order of their distance from some boards, until stop accepts one.
func (k puzzle) plainSearch(ctx context.Context, from []Board, stop func(plainNode) bool) (nodes []plainNode, stopped int) {
	seen := map[string]bool{}
	for _, b := range from {
		seen[k.plainKey(b)] = true
		nodes = append(nodes, plainNode{board: b, parent: -1})
	}
	for i := 0; i < len(nodes); i++ {
		if ctx.Err() != nil || stop(nodes[i]) {
			return nodes, i
		}
		for move, next := range k.Moves(nodes[i].board) {
			if key := k.plainKey(next); !seen[key] {
				seen[key] = true
				nodes = append(nodes, plainNode{next, i, nodes[i].depth + 1, move[0]})
			}
		}
	}
	return nodes, -1
}

package blocks

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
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

func (k puzzle) Search(ctx context.Context, b Board, options Options) (Result, error) {
	if err := k.Check(b); err != nil {
		return Result{}, err
	}
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(options.Time, time.Hour))
	defer cancel()
	nodes, at := k.plainSearch(ctx, []Board{b}, func(n plainNode) bool { return k.Solved(n.board) })
	r := Result{Metric: k.metric, Nodes: int64(len(nodes)), Elapsed: time.Since(began)}
	switch {
	case at < 0:
		r.Decided, r.Reason = true, "no position that can be reached meets the goal"
	case !k.Solved(nodes[at].board):
		r.LowerBound, r.Stopped = nodes[at].depth, anytime.StopOf(ctx.Err())
	default:
		r.Decided, r.Solvable, r.Found, r.Optimal, r.LowerBound, r.Moves = true, true, true, true, nodes[at].depth, []Move{}
		for ; at > 0; at = nodes[at].parent {
			r.Moves = append(r.Moves, nodes[at].move)
		}
		slices.Reverse(r.Moves)
	}
	return r, nil
}

// Census counts the positions that can be reached from b by their distance from the goal. With the zero Goal, or one
// that cannot be reached, it counts them by their distance from b. Blocks or cars of one shape that the goal does not name are interchangeable.
func (s *Solver) Census(ctx context.Context, b Board, goal Goal, metric search.Metric, options kind.CensusOptions) (c kind.Census[Board], err error) {
	k := s.puzzle(b, goal, cmp.Or(metric, options.Metric))
	never := func(plainNode) bool { return false }
	nodes, _ := k.plainSearch(ctx, []Board{b}, never)
	var goals []Board
	for _, n := range nodes {
		if k.Solved(n.board) {
			goals = append(goals, n.board)
		}
	}
	if goals != nil {
		nodes, _ = k.plainSearch(ctx, goals, never)
	}
	c.Depths = make([]int64, nodes[len(nodes)-1].depth+1)
	for _, n := range nodes {
		c.Depths[n.depth]++
		if n.depth == len(c.Depths)-1 && len(c.Hardest) < options.Hardest {
			c.Hardest = append(c.Hardest, n.board)
		}
	}
	return c, ctx.Err()
}

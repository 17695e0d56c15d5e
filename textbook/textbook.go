// Package textbook runs the searches that courses teach, with your own heuristic or a standard one,
// and counts their work by fixed rules. For speed, and for proofs, use package solve.
//
//   - A node is expanded when the search begins to make its children. A goal is
//     recognised when its turn to be expanded comes, and is not counted.
//   - Each child is generated, even one that is then dropped as a duplicate. The
//     start is not, and the move that undoes the last one is never tried.
//   - Ties in f go to the lower h, and then to the older node.
package textbook

import (
	"context"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/search"
)

// Algorithm names a search.
type Algorithm string

// The searches. The first four are blind: they take no heuristic.
const (
	BreadthFirst       Algorithm = "bfs"            // finds a shortest solution
	DepthFirst         Algorithm = "dfs"            // finds some solution
	IterativeDeepening Algorithm = "iddfs"          // a shortest one, keeping only its path
	Bidirectional      Algorithm = "bidirectional"  // a shortest one, breadth first from both ends
	Greedy             Algorithm = "greedy"         // some solution, by the lowest h
	AStar              Algorithm = "astar"          // a shortest one, if the heuristic is admissible
	WeightedAStar      Algorithm = "weighted-astar" // at most Weight times as long, if it is consistent
	IDAStar            Algorithm = "idastar"        // a shortest one, if it is admissible, keeping only its path
)

// Options chooses a search. The zero Options is A* with the Manhattan distance.
type Options struct {
	// Algorithm is [AStar] by default, or [WeightedAStar] if there is a Weight.
	Algorithm Algorithm
	// Heuristic must be for the search's goal. Nil means [Manhattan], unless the search is blind.
	Heuristic Heuristic
	// Weight is w in f = g + w·h, from 1 to 1,000; 0 means 2. Only [WeightedAStar] takes one.
	Weight float64
	// Order is that in which moves are tried. By default the blank goes up, down, left, right.
	Order [4]board.Move
	// Memory caps the nodes that are kept, in bytes; 0 means a quarter of what the machine has.
	Memory int64
	// Trace, if set, is called with each node as it is expanded.
	Trace func(Node)
}

// Node is a board that a search expands.
type Node struct {
	// Board has [board.Open] for each tile that the goal ignores, if the search is [Bidirectional].
	Board board.Board
	// G counts the moves that led to it, from the goal in the backward half of [Bidirectional].
	// H is the heuristic's estimate of the moves that are left, or 0 in a blind search.
	G, H int
	// F is the value by which the search ranks it: g + h, g + w·h or, for [Greedy], h.
	F float64
}

// Result is the outcome of a search.
type Result struct {
	// Solvable is known from [board.Solvable]. An unsolvable board is not searched.
	Solvable bool
	// Moves is a solution that has been replayed, or nil if none was found.
	Moves []board.Move
	// Stopped is the limit that came before a solution, if one did.
	Stopped search.Stop
	// Expanded and Generated count nodes, by the package's rules.
	Expanded, Generated int64
	// PeakFrontier is the most nodes that waited at once, or the longest path of a search that keeps only that.
	PeakFrontier int
}

// Search runs one search on a board of up to 256 cells, which may be a variant. An unsolvable board is
// an answer, not an error, and so is the end of ctx or of the memory.
func Search(ctx context.Context, b, goal board.Board, options Options) (Result, error) {
	task := textbook.Task{Board: b, Goal: goal, Method: textbook.Method{
		Algorithm: textbook.Algorithm(options.Algorithm), Weight: options.Weight, Order: options.Order,
	}}
	if options.Heuristic != nil {
		task.Heuristic, task.Own = "own", options.Heuristic
	}
	if options.Trace != nil {
		task.Expand = func(e textbook.Expansion) { options.Trace(Node{e.Board(), e.G, e.H, e.F}) }
	}
	lab := textbook.NewLab(nil, budget.Memory(options.Memory), 1)
	defer lab.Close()
	r, err := lab.Run(ctx, task)
	if err != nil {
		return Result{}, err
	}
	return Result{r.Solvable, r.Moves, r.Stop(), r.Expanded, r.Generated, r.PeakFrontier}, nil
}

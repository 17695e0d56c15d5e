// Package proof runs the long iterations of IDA* so that they can be stopped,
// taken up again and spread over machines. It keeps the account of which
// subtrees, the units, are still open. The searches themselves are not its own.
package proof

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
)

// Pace sets the grain of long proofs. Only tests change it.
var Pace = struct {
	// Long is the nodes from which an iteration is worth an account.
	Long float64
	// SmallestTask and LargestTask bound the nodes that a task is meant to have.
	SmallestTask, LargestTask float64
	// Overdue is when a task gives up, and has its unit split. With SaveEvery
	// it bounds what a crash can lose.
	Overdue time.Duration
	// SaveEvery is also how long a proof runs before anything is written.
	SaveEvery time.Duration
}{Long: 1 << 22, SmallestTask: 1 << 18, LargestTask: 1 << 23, Overdue: 40 * time.Second, SaveEvery: 5 * time.Second}

// Path names a unit by the moves that lead to it. It means the same under any tables.
type Path = []board.Move

// Tree is the search tree of one iteration. It is safe for concurrent use.
type Tree interface {
	// Cut returns units that cover the tree, in the order to search them,
	// given about how many nodes it has.
	Cut(forecast float64) (units []Path, nodes int64)
	// Weigh guesses a unit's size, relative to the others. It is 0 only if the
	// unit is refuted at sight. solved tells whether the path reaches the goal.
	Weigh(Path) (weight float64, solved bool)
	// Search returns a solution within the unit, as moves on the board itself,
	// or nil if the unit is refuted. If ctx ends first it returns ctx's error.
	Search(ctx context.Context, unit Path, count func(nodes int64)) ([]board.Move, error)
}

// Subject says which tree is meant.
type Subject struct {
	Board, Goal board.Board
	Pruning     checkpoint.Pruning
	Bound       int
	// Forecast is about the tree's nodes. It helps to choose tables.
	Forecast float64
}

// OpenTree returns a tree on the tables of solver, a *solve.Solver, and a function
// that releases them. Package solve sets it, which keeps it out of that public API.
var OpenTree func(ctx context.Context, solver any, subject Subject) (Tree, func(), error)

// Outcome is what came of a task: a list of units that is searched in order.
type Outcome struct {
	// Refuted counts the units, from the first, that hold no solution.
	Refuted int `json:"refuted"`
	// Solution, if not empty, was found in the next.
	Solution []board.Move `json:"solution,omitempty"`
	Nodes    int64        `json:"nodes"`
}

// Work searches units until one has a solution, or until they are overdue.
// The outcome holds even if there is an error. count may be nil.
func Work(ctx context.Context, tree Tree, units []Path, count func(nodes int64)) (out Outcome, err error) {
	timed, cancel := context.WithTimeout(ctx, Pace.Overdue)
	defer cancel()
	tally := func(nodes int64) {
		if out.Nodes += nodes; count != nil {
			count(nodes)
		}
	}
	for _, unit := range units {
		if out.Solution, err = tree.Search(timed, unit, tally); err != nil && timed.Err() != nil {
			return out, ctx.Err()
		} else if err != nil || out.Solution != nil {
			return out, err
		}
		out.Refuted++
	}
	return out, nil
}

package textbook

import (
	"context"
	"runtime"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/search"
)

// Heuristic estimates the moves from a board to one goal. [Search] keeps its values within 0 to 65,535.
//
// It is admissible if it never overestimates, and consistent if it is 0 at the goal and a move changes it by at most 1.
// Those of this package are both. They are safe for concurrent use, and give 0 for a board that does not [board.Fit] their goal.
type Heuristic func(b board.Board) int

// Misplaced counts the tiles that are not on their goal cells. The blank is no tile.
func Misplaced(goal board.Board) Heuristic { return untabled(textbook.Misplaced, goal) }

// Manhattan sums the rows and columns between each tile and its goal cell, whatever walls are in the way.
// Identical tiles are matched to their cells so that the sum is the least.
func Manhattan(goal board.Board) Heuristic { return untabled(textbook.Manhattan, goal) }

// LinearConflict adds to [Manhattan] two moves for each tile that must leave its own row or column to let others pass.
func LinearConflict(goal board.Board) Heuristic { return untabled(textbook.LinearConflict, goal) }

// Walking is Takahashi's walking distance: the exact moves when only rows matter, plus those when only
// columns do. It takes goals that fit 4×4, 3×5 or 2×6; others give [board.ErrSize].
// Identical tiles or open cells give [errors.ErrUnsupported].
func Walking(ctx context.Context, goal board.Board) (Heuristic, error) {
	return heuristic(ctx, textbook.Walking, goal, search.Config{NoCache: true})
}

// PatternDatabase is the greater of two sums of additive pattern databases: 5-3 on 3×3, 6-6-3 on 4×4 and 6-6-6-6 on 5×5.
// It takes goals of 6 to 25 cells with no side of 1; others give [board.ErrSize].
// Identical tiles or open cells give [errors.ErrUnsupported].
//
// The tables are read or built as config says, and are freed when the heuristic is no longer
// in use. If they do not fit, the error is [github.com/taquin/taquin/solve.ErrMemory].
func PatternDatabase(ctx context.Context, goal board.Board, config search.Config) (Heuristic, error) {
	return heuristic(ctx, textbook.PDB, goal, config)
}

func untabled(name textbook.Heuristic, goal board.Board) Heuristic {
	return forGoal(goal, textbook.Untabled(name, goal))
}

func forGoal(goal board.Board, estimate textbook.Estimator) Heuristic {
	return func(b board.Board) int {
		if board.Fit(b, goal) != nil {
			return 0
		}
		return estimate(b.Tiles())
	}
}

func heuristic(ctx context.Context, name textbook.Heuristic, goal board.Board, config search.Config) (Heuristic, error) {
	lab := textbook.NewLabOn(anytime.NewResources(config).Tables)
	defer lab.Close() // tables that are held outlive it
	estimate, release, err := lab.Estimator(ctx, name, goal, func(error) {})
	if err != nil {
		return nil, err
	}
	runtime.AddCleanup(&estimate, func(release func()) { release() }, release)
	return forGoal(goal, func(tiles []int) int {
		defer runtime.KeepAlive(&estimate)
		return estimate(tiles)
	}), nil
}

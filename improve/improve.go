// Package improve shortens a solution by solving stretches of it again, and
// finds where its moves were lost.
package improve

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

const (
	defaultTime = 4 * time.Second // for a board of more than 16 cells
	maxReviewed = 1000            // the longest solution whose every move is reviewed, at a search each
)

// Options steers [Solution]. The zero Options suits most programs.
type Options struct {
	// Time, if above 0, limits all the work. By default a board of up
	// to [solve.ProvenCells] is searched until the proof, and a larger one for 4 s.
	Time time.Duration
	// Metric is how moves are counted.
	Metric search.Metric
	// Local keeps the solution's plan: stretches are replaced, but the board is not solved again as a whole.
	Local bool
	// Threads is the most stretches that are searched at once; 0 means one for each core.
	Threads int
	// Progress, if set, is told of the search of the whole board, as in [solve.Options].
	Progress func(solve.Progress)
}

// Stretch is a part of a solution, with a shorter way between the same two boards.
type Stretch struct {
	// From and To mark the slides moves[From:To]. They never cut a move of the metric in two.
	From, To int
	Better   []board.Move
	// Saved is how many moves of the metric fewer Better has.
	Saved int
}

// Result is a shorter solution, and where the given one lost moves.
type Result struct {
	solve.Result
	// Stretches are in order and do not overlap, so any of them can be replaced on its own.
	Stretches []Stretch
	// Mended is the given solution with all of them replaced.
	Mended []board.Move
	// Wasted lists the moves, from 0, that lead away from the goal. Each costs two. It is nil unless
	// every move was judged, as happens up to 16 cells and 1,000 moves in the metric [solve.SingleTile].
	Wasted []int
}

// Solution shortens moves that take b to goal. If they do not, the error is that of [board.Replay].
// The end of ctx or of the time is no error: the result is then the best so far.
func Solution(ctx context.Context, solver *solve.Solver, b, goal board.Board, moves []board.Move, options Options) (result Result, err error) {
	options.Metric = cmp.Or(options.Metric, solve.SingleTile)
	if _, err := solve.ParseMetric(string(options.Metric)); err != nil {
		return result, err
	} else if options.Time < 0 {
		return result, fmt.Errorf("the time limit %v is negative", options.Time)
	} else if err := cmp.Or(board.Fit(b, goal), board.Replay(b, goal, moves)); err != nil {
		return result, err
	} else if err := goal.Unsupported("improve"); err != nil {
		return result, err
	}
	im, began, small := improver{solver, options}, time.Now(), b.Size().Cells() <= solve.ProvenCells
	limit := cmp.Or(options.Time, defaultTime)
	share := limit / 2 // the other half is for solving the whole board
	if im.Local && !small {
		share = limit
	}
	local, stop := context.WithTimeout(ctx, share)
	defer stop()
	result.Stretches = bestOf(im.findStretches(local, b, moves), len(moves))
	result.Mended = substitute(moves, result.Stretches)

	whole := solve.Options{Metric: im.Metric, Known: result.Mended, Progress: im.Progress}
	if options.Time > 0 || !small {
		whole.Time = max(1, limit-time.Since(began))
	}
	if im.Local {
		result.Result, err = im.replayed(b, goal, result.Mended)
		result.Stopped = anytime.StopOf(local.Err())
	} else {
		result.Result, err = solver.Solve(ctx, b, goal, whole)
	}
	if err == nil && small && len(moves) <= maxReviewed && im.Metric != solve.MultiTile {
		if options.Time > 0 {
			ctx, stop = context.WithDeadline(ctx, began.Add(limit))
			defer stop()
		}
		result.Wasted = im.wasted(ctx, b, goal, moves)
	}
	if result.Wasted != nil { // they give the distance
		result.LowerBound = len(moves) - 2*len(result.Wasted)
		result.Optimal = len(result.Moves) == result.LowerBound
	}
	result.Elapsed = time.Since(began)
	return result, err
}

// improver is one call of [Solution].
type improver struct {
	solver *solve.Solver
	Options
}

func (im improver) replayed(b, goal board.Board, moves []board.Move) (solve.Result, error) {
	if err := board.Replay(b, goal, moves); err != nil {
		return solve.Result{}, err
	}
	bound := board.Manhattan(b, goal)
	if im.Metric == solve.MultiTile {
		bound = min(bound, 1)
	}
	return solve.Result{Solvable: true, Found: true, Moves: moves, Metric: im.Metric, LowerBound: bound, Optimal: search.Length(im.Metric, moves) == bound}, nil
}

// wasted is nil if the time runs out.
func (im improver) wasted(ctx context.Context, b, goal board.Board, moves []board.Move) []int {
	review, err := game.Review(ctx, im.solver.Kind(goal, solve.SingleTile), b, moves)
	if err != nil || slices.ContainsFunc(review.Distances, func(d game.Bounds[board.Move]) bool { return d.Lower < d.Upper }) {
		return nil
	}
	return append([]int{}, review.Wasted...)
}

// bestOf picks the stretches that save most without overlapping (weighted interval
// scheduling). Of equal choices it takes the one that covers the fewest moves, which locates the loss most closely.
func bestOf(found []Stretch, length int) (chosen []Stretch) {
	slices.SortFunc(found, func(a, b Stretch) int {
		return cmp.Or(a.To-b.To, a.From-b.From, slices.Compare(a.Better, b.Better))
	})
	endedBy := func(move int) int { // counts the stretches that are over before a move
		count, _ := slices.BinarySearchFunc(found, move+1, func(s Stretch, to int) int { return s.To - to })
		return count
	}
	best := make([]int64, len(found)+1) // the score of the best choice among the first i
	for i, s := range found {
		score := int64(s.Saved)*int64(length+1) - int64(s.To-s.From)
		best[i+1] = max(best[i], best[endedBy(s.From)]+score)
	}
	for i := len(found); i > 0; {
		if best[i] == best[i-1] {
			i--
		} else {
			chosen, i = append(chosen, found[i-1]), endedBy(found[i-1].From)
		}
	}
	slices.Reverse(chosen)
	return chosen
}

// substitute returns the moves with each stretch replaced.
func substitute(moves []board.Move, stretches []Stretch) []board.Move {
	mended, done := make([]board.Move, 0, len(moves)), 0
	for _, s := range stretches {
		mended, done = append(append(mended, moves[done:s.From]...), s.Better...), s.To
	}
	return append(mended, moves[done:]...)
}

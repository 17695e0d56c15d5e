// Package improve shortens a solution by solving stretches of it again, and
// finds where its moves were lost.
package improve

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/solve"
)

// DefaultTime is spent on a board of more than 16 cells.
const DefaultTime = 4 * time.Second

const maxReviewed = 1000 // the longest solution whose every move is reviewed, at a search each

// Stretch is the moves [From, To) of a solution, and a shorter way between the same two boards.
type Stretch struct {
	From, To int
	Better   []board.Move
}

// Saved returns how many moves shorter the better way is.
func (s Stretch) Saved() int { return s.To - s.From - len(s.Better) }

// Result is a shorter solution, and where the given one lost moves.
type Result struct {
	solve.Result
	// Stretches do not overlap, so any of them can be replaced on its own.
	Stretches []Stretch
	// Mended is the given solution with all of them replaced.
	Mended []board.Move
	// Wasted lists the moves, from 0, that lead away from the goal. Each costs two.
	// It is nil unless every move was reviewed.
	Wasted []int
}

// Improver shortens solutions.
type Improver struct {
	Solver *solve.Solver
	Config solve.Config // the solver's
	// Local replaces stretches only: the board is not solved again as a whole.
	Local bool
}

// Improve shortens moves, which must take b to goal. The options are as for a search.
func (im Improver) Improve(ctx context.Context, b, goal board.Board, moves []board.Move, options solve.Options) (result Result, err error) {
	began, small := time.Now(), b.Size().Cells() <= solve.ProvenCells
	limit := cmp.Or(options.Time, DefaultTime)
	share := limit / 2 // the other half is for solving the whole board
	if im.Local && !small {
		share = limit
	}
	local, stop := context.WithTimeout(ctx, share)
	defer stop()
	found := im.findStretches(local, b, moves)
	result.Stretches = bestOf(found, len(moves))
	result.Mended = substitute(moves, result.Stretches)
	options.Known = result.Mended

	if options.Time > 0 || !small && !options.Optimal {
		options.Time = max(1, limit-time.Since(began))
	}
	if im.Local {
		result.Result, err = replayed(b, goal, options.Known)
		result.Stopped = anytime.StopOf(local.Err())
	} else {
		result.Result, err = im.Solver.Solve(ctx, b, goal, options)
	}
	if err == nil && small && len(moves) <= maxReviewed {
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

func replayed(b, goal board.Board, moves []board.Move) (solve.Result, error) {
	if err := board.Replay(b, goal, moves); err != nil {
		return solve.Result{}, err
	}
	bound := board.Manhattan(b, goal)
	return solve.Result{Solvable: true, Found: true, Moves: moves, LowerBound: bound, Optimal: len(moves) == bound}, nil
}

// wasted is nil for a board that the game does not take, or if the time runs out.
func (im Improver) wasted(ctx context.Context, b, goal board.Board, moves []board.Move) []int {
	review, err := game.New(im.Solver, im.Config).Review(ctx, game.Position{Board: b, Goal: goal}, moves)
	if err != nil || slices.ContainsFunc(review.Distances, func(d game.Bounds) bool { return d.Lower < d.Upper }) {
		return nil
	}
	wasted := []int{}
	for _, w := range review.Wasted {
		wasted = append(wasted, w.Step-1)
	}
	return wasted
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
		score := int64(s.Saved())*int64(length+1) - int64(s.To-s.From)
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

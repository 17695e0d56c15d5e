// Package improve shortens a solution by solving stretches of it again, and
// finds where its moves were lost.
package improve

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

const (
	defaultTime = 4 * time.Second
	maxReviewed = 1000 // the longest solution whose every move is reviewed, at a search each
	// nodesPerMove keeps the search of a short solution's neighbourhood from using up its time. That is about
	// three turns of a cube from each state, or ten slides, and shorter ways may have twice that length.
	nodesPerMove = 4096
	// A first try at the proof gets 1/probePart of the time. If it fails, that much is lost.
	probePart = 20
)

// OptionsOf steers [Moves], for steps of the type M. The zero value suits most programs.
type OptionsOf[M comparable] struct {
	// Time, if above 0, limits all the work. By default a board of up to
	// [solve.ProvenCells] is searched until the proof, and anything else for 4 s.
	Time time.Duration
	// Metric is how [Solution] counts moves. A kind has its own, and takes no other.
	Metric search.Metric
	// Local keeps the solution's plan: stretches are replaced, but the puzzle is not solved again as a whole.
	Local bool
	// Threads is the most stretches of a sliding board that are searched at once; 0 means one for each core.
	Threads int
	// Progress, if set, is told of the search of the whole, as in [search.Options].
	Progress func(search.Progress[M])
}

// StretchOf is a part of a solution, with a shorter way between the same two
// states. If the part is the solution's end, that way may lead to any goal.
type StretchOf[M comparable] struct {
	// From and To mark the steps[From:To]. They never cut a move of the metric in two.
	From, To int
	Better   []M
	// Saved is how many moves of the metric fewer Better has.
	Saved int
}

// ResultOf is a shorter solution, and where the given one lost moves.
type ResultOf[M comparable] struct {
	search.Result[M]
	// Stretches are in order and do not overlap, so any of them can be replaced on its own.
	Stretches []StretchOf[M]
	// Mended is the given solution with all of them replaced.
	Mended []M
	// Wasted lists the moves, from 0, that lead no nearer to the goal. It is nil unless every move was judged, which
	// takes a search each. That is tried for up to 1,000 moves, except in the metric [search.MultiTile]: on a board
	// of up to [solve.ProvenCells], and on a larger variant or another puzzle once Moves is proven shortest.
	Wasted []int
}

// The types for sliding boards.
type (
	Options = OptionsOf[board.Move]
	Stretch = StretchOf[board.Move]
	Result  = ResultOf[board.Move]
)

// Solution is [Moves] for moves that take a sliding board to its goal.
func Solution(ctx context.Context, solver *solve.Solver, b, goal board.Board, moves []board.Move, options Options) (Result, error) {
	return Moves(ctx, solver.Kind(goal, options.Metric), b, moves, options)
}

// Moves shortens steps that solve a state, which must be as k.ParseMoves gives them. If they are legal but end
// elsewhere, the error is [board.ErrNotSolved]. The end of ctx or of the time is no error: the result is then the best so far.
func Moves[S any, M comparable](ctx context.Context, k kind.Kind[S, M], state S, steps []M, options OptionsOf[M]) (ResultOf[M], error) {
	began := time.Now()
	if err := check(k, state, steps, options); err != nil {
		return ResultOf[M]{}, err
	}
	limit, small := cmp.Or(options.Time, defaultTime), k.Limits().Time == 0
	share := limit / 2 // the other half is for solving the whole, and for the review
	if options.Local && !small {
		share = limit
	}
	local, stop := context.WithTimeout(ctx, share)
	defer stop()
	var probe search.Result[M]
	var err error
	if len(steps) <= maxReviewed && (small || !options.Local) {
		probe, err = kind.Solve(ctx, k, state, search.Options[M]{Known: steps, Time: max(1, limit/probePart)})
		if err != nil {
			return ResultOf[M]{}, err
		}
	}
	bound := k.Bound(state, probe.LowerBound)
	// Once the stretches make the solution a shortest one, no more are sought.
	enough := func(found []StretchOf[M]) bool {
		return probe.Optimal && search.Length(k.Metric(), substitute(steps, bestOf(found, len(steps)))) == bound
	}
	var r ResultOf[M]
	r.Stretches = bestOf(findStretches(local, k, state, steps, options, enough), len(steps))
	r.Mended = substitute(steps, r.Stretches)

	if options.Local {
		r.Result = search.Result[M]{Decided: true, Solvable: true, Found: true, Moves: r.Mended, Metric: k.Metric(), LowerBound: bound}
		r.Optimal, r.Stopped = r.Length() == bound, anytime.StopOf(local.Err())
		err = replay(k, state, r.Mended)
	} else {
		whole := search.Options[M]{Known: r.Mended, LowerBound: probe.LowerBound, Progress: options.Progress}
		if probe.Found && probe.Length() < search.Length(k.Metric(), r.Mended) {
			whole.Known = probe.Moves
		}
		if options.Time > 0 || !small {
			whole.Time = max(1, limit-time.Since(began))
		}
		r.Result, err = kind.Solve(ctx, k, state, whole)
		r.Nodes += probe.Nodes
	}
	if err != nil {
		return ResultOf[M]{}, err
	}
	if len(steps) <= maxReviewed && k.Metric() != search.MultiTile && (small || r.Optimal && !isOrdinary(k)) {
		if options.Time > 0 || !small {
			ctx, stop = context.WithDeadline(ctx, began.Add(limit))
			defer stop()
		}
		review(ctx, k, state, steps, &r)
	}
	r.Elapsed = time.Since(began)
	return r, nil
}

// review adds the wasted moves to a result, with the distance that they prove, unless the time runs out.
func review[S any, M comparable](ctx context.Context, k kind.Kind[S, M], state S, steps []M, r *ResultOf[M]) {
	if r.Optimal && r.Length() == search.Length(k.Metric(), steps) {
		r.Wasted = []int{}
		return
	}
	course, err := game.Review(ctx, k, state, steps)
	if err != nil || slices.ContainsFunc(course.Distances, func(d game.Bounds[M]) bool { return d.Lower < d.Upper }) {
		return
	}
	r.Wasted = append([]int{}, course.Wasted...)
	r.LowerBound = course.Distances[0].Lower
	r.Optimal = r.Length() == r.LowerBound
}

func isOrdinary(k any) bool {
	boards, ok := k.(sliding)
	return ok && boards.Goal().IsOrdinary()
}

func check[S any, M comparable](k kind.Kind[S, M], state S, steps []M, options OptionsOf[M]) error {
	if err := k.Check(state); err != nil {
		return err
	}
	switch {
	case options.Time < 0:
		return fmt.Errorf("the time limit %v is negative", options.Time)
	case options.Metric != "" && options.Metric != k.Metric():
		return fmt.Errorf("the metric is %s, not %.20q", k.Metric(), options.Metric)
	}
	return replay(k, state, steps)
}

// replay returns an error unless the steps solve the state.
func replay[S any, M comparable](k kind.Kind[S, M], state S, steps []M) error {
	end, err := k.Apply(state, steps...)
	if err == nil && !k.Solved(end) {
		return board.ErrNotSolved
	}
	return err
}

// findStretches returns stretches that can be done in fewer moves. They may overlap. It ends early once they are enough.
func findStretches[S any, M comparable](ctx context.Context, k kind.Kind[S, M], state S, steps []M, options OptionsOf[M], enough func([]StretchOf[M]) bool) (found []StretchOf[M]) {
	if enough(nil) {
		return nil
	}
	if boards, ok := k.(sliding); ok {
		windows := ctx
		if !isOrdinary(k) { // windows know nothing of walls, identical tiles and open cells, so they get half the time
			deadline, _ := ctx.Deadline()
			var stop context.CancelFunc
			windows, stop = context.WithTimeout(ctx, time.Until(deadline)/2)
			defer stop()
		}
		found = any(searchWindows(windows, boards, any(state).(board.Board), any(steps).([]board.Move), options.Threads, any(enough).(func([]Stretch) bool))).([]StretchOf[M])
	}
	if isOrdinary(k) || enough(found) {
		return found
	}
	nodes := nodesPerMove * int64(len(steps))
	if options.Local && options.Time > 0 {
		nodes = math.MaxInt64
	}
	return append(found, searchNeighbourhood(ctx, k, state, steps, nodes, func(more []StretchOf[M]) bool { return enough(slices.Concat(found, more)) })...)
}

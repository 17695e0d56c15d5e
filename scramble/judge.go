package scramble

import (
	"context"
	"iter"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/solve"
)

const (
	// maxTablelessLength is the length up to which a search without tables is cheaper than a call of the solver.
	maxTablelessLength = 24
	// checkEvery is the moves between checks of a walk for a shorter solution, each of which costs a search.
	checkEvery = 6
	// likelyShorter is how far a distance must be above a board's Manhattan
	// distance for the board to be probably nearer than that.
	likelyShorter = 14
)

// checker is the test of rejection sampling. Its verdicts rest on true distances alone,
// so it may get faster, but the boards of a seed stay as they are.
type checker struct {
	solver *solve.Solver
	goal   board.Board
	ahead  func() int     // candidates still to come
	tabled *tabledChecker // nil unless the deal is large enough to pay for tables
}

// tablesSuffice reports whether the tables alone solve any board quickly. A random one of over 16 cells needs all of the solver.
func (j *checker) tablesSuffice() bool {
	return j.tabled != nil && j.goal.Size().Cells() <= solve.ProvenCells
}

// shuffle returns a shortest solution of b if that has the given length.
func (j *checker) shuffle(ctx context.Context, b board.Board, distance int) (moves []board.Move, ok bool, err error) {
	manhattan := board.Manhattan(b, j.goal)
	if manhattan > distance || (distance-manhattan)%2 != 0 {
		return nil, false, nil
	} else if j.tablesSuffice() {
		return j.tabled.shuffle(ctx, b, distance, distance-manhattan)
	}
	shortEnough := 0
	if distance-manhattan >= likelyShorter {
		shortEnough = distance - 2
	}
	result, err := j.search(ctx, b, distance, shortEnough)
	return result.Moves, result.Optimal && len(result.Moves) == distance, err
}

// walk returns the board that moves solve, if they are the first of its
// shortest solutions in the order of [board.Move]. Each board at that distance
// has just one such solution, so uniform walks give uniform boards.
func (j *checker) walk(ctx context.Context, moves []board.Move) (b board.Board, ok bool, err error) {
	if j.tabled != nil {
		ok, err = j.tabled.isFirstShortest(ctx, moves)
	} else {
		ok, err = j.isFirstShortest(ctx, moves)
	}
	if !ok {
		return b, false, err
	}
	back := slices.Clone(moves)
	frame.Reverse(back)
	b, err = j.goal.Apply(back...)
	return b, true, err
}

// question asks whether a board, in some form P, has a solution of at most some length.
type question[P any] struct {
	board  P
	length int
	// implied marks one that need not be asked, since a yes to it means a yes to the last. It may find that sooner.
	implied bool
}

// rivals yields the questions of [checker.walk], which must all be answered no. Every tail of a first shortest
// solution is one too, so they go outward from the goal, and most walks fail while the answers are still cheap.
func rivals[P any](goal P, step func(P, board.Move) (next P, legal bool), moves []board.Move) iter.Seq[question[P]] {
	return func(yield func(question[P]) bool) {
		p := goal
		for i, back := range slices.Backward(moves) {
			p, _ = step(p, back.Reverse()) // a walk is legal
			distance := len(moves) - i
			for earlier := range back {
				beside, legal := step(p, earlier)
				if legal && !yield(question[P]{beside, distance - 1, i > 0 && earlier == moves[i-1].Reverse()}) {
					return
				}
			}
			if i%checkEvery == 0 && !yield(question[P]{p, distance - 2, i > 0}) {
				return
			}
		}
	}
}

func (j *checker) isFirstShortest(ctx context.Context, moves []board.Move) (bool, error) {
	for q := range rivals(j.goal, j.step, moves) {
		if found, err := j.within(ctx, q.board, q.length); found || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (j *checker) step(b board.Board, m board.Move) (board.Board, bool) {
	next, err := b.Apply(m)
	return next, err == nil
}

// within reports whether b has a solution of at most length moves.
func (j *checker) within(ctx context.Context, b board.Board, length int) (bool, error) {
	if err := budget.Poll(ctx); err != nil || board.Manhattan(b, j.goal) > length {
		return false, err
	}
	if length > maxTablelessLength && b.Size().Cells() <= pdb.MaxCells {
		result, err := j.search(ctx, b, length, 0)
		return result.Found && len(result.Moves) <= length, err
	}
	moves, _, err := tableless.New(b, j.goal).Iterate(ctx, length, 0)
	return moves != nil, err
}

// search solves b until the proof, until every solution is proven longer than
// longest, or until it has one of at most shortEnough moves.
func (j *checker) search(ctx context.Context, b board.Board, longest, shortEnough int) (solve.Result, error) {
	options := solve.Options{Optimal: true, MaxLength: longest, Ahead: j.ahead}
	short := func(r solve.Result) bool { return r.Found && len(r.Moves) <= shortEnough }
	searching, stop := context.WithCancel(ctx)
	defer stop()
	if shortEnough > 0 {
		options.Progress = func(p solve.Progress) {
			if short(p.Best) {
				stop()
			}
		}
	}
	result, err := j.solver.Solve(searching, b, j.goal, options)
	if err != nil || result.Optimal || result.LowerBound > longest || short(result) {
		return result, err
	}
	return result, deal.Unproven(ctx, result)
}

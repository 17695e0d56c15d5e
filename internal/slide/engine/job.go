package engine

import (
	"context"
	"errors"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/search"
)

// job is the search of one board.
type job struct {
	*anytime.Run[board.Move]
	Problem
	engine *Engine
	// outermost tells whether the result goes to the caller, not to another search.
	outermost bool
}

func (e *Engine) newJob(ctx context.Context, p Problem, options Options) *job {
	return &job{Run: e.Start(ctx, p, p, options), Problem: p, engine: e}
}

// solve is the whole search of a solvable board, on a thread that it has entered.
func (j *job) solve() (Result, error) {
	err := anytime.UnlessStopped(j.run())
	if err == nil && !j.Settled() && j.Board.Size().Cells() <= pdb.MaxCells {
		err = j.firstSolution()
	}
	return j.Finish(err)
}

// run searches by the method that suits the board's size.
func (j *job) run() error {
	size, bound := j.Board.Size(), board.Manhattan(j.Board, j.Goal)
	if bound == 0 {
		return j.Offer([]board.Move{})
	} else if j.MultiTile {
		bound = 1
	}
	if err := j.TakeKnown(bound); err != nil || j.Settled() {
		return err
	}
	if j.hasCompleteTable() {
		moves := j.engine.lookUp(j.Problem)
		j.Work(int64(len(moves)), 0)
		return errors.Join(j.Raise(j.Length(moves)), j.Offer(moves))
	}
	switch err := j.Recall(); {
	case err != nil || j.Settled():
		return err
	case j.MultiTile:
		return j.Checked(j.runMultiTile)
	case size.Cells() <= pdb.MaxCells:
		return j.Checked(j.withTables)
	}
	return j.withoutTables()
}

// nested runs another search on this one's thread, as a part of its work in hand.
func (j *job) nested(ctx context.Context, p Problem, options Options, run func(*job) error) (*job, error) {
	if j.Progress != nil {
		options.Progress = func(search.Progress[board.Move]) { j.Work(0, 0) }
	}
	inner := j.engine.newJob(ctx, p, options)
	defer inner.Stop()
	err := anytime.UnlessStopped(run(inner))
	j.Work(inner.Nodes(), 0)
	return inner, err
}

// solveNested is solve for [job.nested]. The result stays in the job.
func (j *job) solveNested() error {
	_, err := j.solve()
	return err
}

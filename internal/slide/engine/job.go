package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// job is the search of one board.
type job struct {
	*anytime.Run[board.Move]
	Problem
	engine  *Engine
	options Options
	advice  string
	// outermost tells whether the result goes to the caller, not to another search.
	outermost bool
}

func (e *Engine) newJob(ctx context.Context, p Problem, options Options) *job {
	if options.Time == 0 && !options.Optimal && p.Board.Size().Cells() > ProvenCells {
		options.Time = DefaultTime
	}
	return &job{Run: anytime.Start(ctx, e.Resources, p, options.Options), Problem: p, engine: e, options: options}
}

// solve is the whole search of a solvable board, on a thread that it has entered.
func (j *job) solve() (Result, error) {
	err := anytime.UnlessStopped(j.run())
	if err == nil && !j.Settled() && j.Board.Size().Cells() <= pdb.MaxCells {
		err = j.firstSolution()
	}
	status, err := j.Finish(err)
	if err != nil {
		return Result{}, err
	}
	r := Result{Status: status, Solvable: true}
	if !j.Settled() {
		r.Advice = j.advice
	}
	return r, nil
}

// run searches by the method that suits the board's size.
func (j *job) run() error {
	size, bound := j.Board.Size(), board.Manhattan(j.Board, j.Goal)
	if bound == 0 {
		return j.Offer([]board.Move{})
	} else if j.MultiTile {
		bound = 1
	}
	if err := j.Raise(max(bound, j.options.LowerBound)); err != nil {
		return err
	}
	if len(j.options.Known) > 0 {
		if err := j.Offer(slices.Clone(j.options.Known)); err != nil {
			return fmt.Errorf("the known solution: %w", err)
		}
	}
	if j.Settled() {
		return nil
	} else if min(size.Width(), size.Height()) == 1 || size.Cells() <= completeCells && !j.MultiTile {
		return j.lookUp()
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
		options.Progress = func(anytime.Progress[board.Move]) { j.Work(0, 0) }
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

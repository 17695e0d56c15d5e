package engine

// This file has a board that is a little too large for pattern databases, and near its goal, proven on tables of its own.

import (
	"errors"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/search"
)

const (
	// A board may have nearCells, and the lower bound nearBound. Random boards of that size are far above it.
	nearCells, nearBound = 42, 80
	// Such a proof leaves no checkpoint, so a search of over longestNear makes none.
	longestNear = time.Minute
	// nearSolution is the share of the time for a solution that the proof then has to meet, and at most mostNearSolution.
	nearSolution, mostNearSolution = 1.0 / 20, 30 * time.Millisecond
)

// proveNear tries such a proof, unless the caller wants one that can be resumed or shared out.
func (j *job) proveNear(p *anytime.Prover) error {
	cells := j.Board.Size().Cells()
	if j.engine.ProveNear == nil || cells <= pdb.MaxCells || cells > nearCells || j.Best.LowerBound > nearBound || j.Optimal || j.Clock.Left() > longestNear {
		return nil
	}
	if _, err := j.Keep(p); err != nil || j.Committed(p) || j.Keeper != nil && j.Keeper.Remote() != nil {
		return err
	}
	span := min(time.Duration(nearSolution*float64(j.Clock.Left())), mostNearSolution)
	if err := j.improveInStages(time.Now().Add(span)); err != nil || j.Over() {
		return err
	}
	options := Options{Time: max(1, j.Clock.Left()), Known: j.Best.Moves, LowerBound: j.Best.LowerBound, MaxLength: j.MaxLength}
	if j.Progress != nil {
		options.Progress = func(inner search.Progress[board.Move]) { _ = j.adopt(inner.Best) } // the result is adopted too
	}
	j.Begin(search.Proving, time.Time{})
	var r Result
	var err error
	j.Cores.Idle(j.Context(), func() { r, err = j.engine.ProveNear(j.Clock.Untimed(), j.Problem, options) })
	j.Work(r.Nodes, 0)
	return errors.Join(err, j.adopt(r))
}

// adopt takes over the solution and the bound of another search of the problem.
func (j *job) adopt(r Result) error {
	j.Work(0, 0)
	if !r.Found {
		return nil
	}
	return errors.Join(j.Offer(r.Moves), j.Raise(r.LowerBound))
}

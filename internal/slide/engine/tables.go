package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/search"
)

// adviseStoring is for a search that had no time to build its tables. asLast tells whether they are those of the goal last.
func (j *job) adviseStoring(asLast bool) {
	j.Best.Advice = "stored tables would help: taquin tables build"
	if j.MultiTile {
		j.Best.Advice += " --metric multi"
	}
	j.Best.Advice += " --size " + j.Goal.Size().String()
	if !asLast {
		j.Best.Advice += fmt.Sprintf(" --goal %q", j.Goal)
	}
}

// plansOf returns the plans for a goal, the smallest first, or none if its searches use no tables.
func plansOf(goal board.Board, multiTile bool) (plans []tablecache.Plan) {
	size := goal.Size()
	if !goal.IsOrdinary() {
		return nil
	}
	if multiTile && multitile.Tabled(size) {
		for _, plan := range multitile.Plans(goal) {
			plans = append(plans, plan.Recipes())
		}
	} else if !multiTile && size.Cells() > completeCells && size.Cells() <= pdb.MaxCells && min(size.Width(), size.Height()) > 1 {
		for _, plan := range pdb.Plans(frame.Of(goal).Case) {
			plans = append(plans, plan.Recipes())
		}
	}
	return plans
}

// Prepare reads or builds the best tables for a goal that fit the memory cap. progress may be nil.
func (e *Engine) Prepare(ctx context.Context, goal board.Board, multiTile bool, progress func(search.Progress[board.Move])) (err error) {
	e.Cores.Enter(ctx)
	defer e.Cores.Leave()
	// A deadline of ctx is no reason to stop waiting before it.
	waiting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	run := e.newJob(waiting, Problem{goal, goal, multiTile}, Options{Optimal: true, Progress: progress})
	defer run.Stop()
	for _, plan := range slices.Backward(plansOf(goal, multiTile)) {
		set := e.Tables.Load(plan)
		ready, failure := run.Await(set)
		set.Release()
		if ready {
			return nil
		} else if !errors.Is(failure, tablecache.ErrMemory) {
			return cmp.Or(failure, ctx.Err())
		}
		err = fmt.Errorf("%w: the smallest for %v need %s", failure, goal.Size(), humanize.IBytes(uint64(e.Tables.Cost(plan).Peak)))
	}
	return err
}

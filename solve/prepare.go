package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// Prepare reads or builds the best tables for a goal that fit the memory cap,
// so that no later search waits for them. Searches need no preparing, and goals
// of over 25 cells (16 in the [MultiTile] metric) have no tables. progress may be nil.
func (s *Solver) Prepare(ctx context.Context, goal board.Board, metric Metric, progress func(Progress)) error {
	if metric == SingleTile {
		return s.prepareSingle(ctx, goal, progress)
	}
	if err := metric.check(); err != nil || !multitile.Tabled(goal.Size()) {
		return err
	}
	return s.prepareMulti(ctx, goal, progress)
}

func (s *Solver) prepareSingle(ctx context.Context, goal board.Board, progress func(Progress)) error {
	if size := goal.Size(); size.Cells() <= completeCells || size.Cells() > pdb.MaxCells || min(size.Width(), size.Height()) == 1 {
		return nil
	}
	var cost pdb.Cost
	for _, plan := range slices.Backward(pdb.Plans(frame.Of(goal).Case)) {
		var fits bool
		if cost, fits = s.library.Cost(plan); !fits {
			continue
		}
		load := s.library.Load(plan)
		if !waitFor(ctx, load, nil, reportBuilding(progress)) {
			return ctx.Err()
		}
		return load.Err
	}
	return fmt.Errorf("%w: the smallest for %v need %s", pdb.ErrMemory, goal.Size(), humanize.IBytes(uint64(cost.Memory())))
}

func (s *Solver) prepareMulti(ctx context.Context, goal board.Board, progress func(Progress)) error {
	var cost multitile.Cost
	for _, plan := range slices.Backward(multitile.Plans(goal)) {
		cost = s.multi.Cost(plan)
		tables := s.multi.Load(plan)
		if !waitUntil(ctx, tables.Done, tables.Share, nil, reportBuilding(progress)) {
			return ctx.Err()
		} else if !errors.Is(tables.Err, multitile.ErrMemory) {
			return tables.Err
		}
	}
	return fmt.Errorf("%w: the smallest for %v need %s", pdb.ErrMemory, goal.Size(), humanize.IBytes(uint64(cost.Memory())))
}

// reportBuilding passes the share of a build that begins now to progress, if that is set.
func reportBuilding(progress func(Progress)) func(done float64) {
	began := time.Now()
	return func(done float64) {
		if progress != nil {
			progress(Progress{Stage: Building, Done: done, Left: timeLeft(began, done)})
		}
	}
}

// waitFor reports whether a load ends before ctx does, and before giveUp fires.
func waitFor(ctx context.Context, load *pdb.Load, giveUp <-chan time.Time, report func(done float64)) bool {
	return waitUntil(ctx, load.Done, load.Share, giveUp, report)
}

func waitUntil(ctx context.Context, done <-chan struct{}, share func() float64, giveUp <-chan time.Time, report func(done float64)) bool {
	tick := time.NewTicker(reportEvery)
	defer tick.Stop()
	for {
		select {
		case <-done:
			return true
		case <-tick.C:
			report(share())
		case <-giveUp:
			return false
		case <-ctx.Done():
			return false
		}
	}
}

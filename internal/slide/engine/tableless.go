package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/slide/large/staged"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/search"
)

const (
	// maxMoves is the length of the longest solution that is attempted.
	maxMoves = 1 << 30
	// moveBytes is the memory for each move: the best solution, and the next.
	moveBytes = 2
	// stagedBytes is more working memory than a search in stages can put to use.
	stagedBytes = 384 << 20
	// quickNodes, about a millisecond, settles any board that is a few moves from its goal.
	quickNodes = 20_000
)

// withoutTables proves what is near its goal, and otherwise spends the time on a short solution.
func (j *job) withoutTables() error {
	prover, err := j.tryProof(quickNodes)
	if err = anytime.UnlessStopped(err); err != nil || j.Settled() {
		return err
	}
	if j.Bounded() {
		return j.Prove(j.Context(), prover, 0)
	}
	if err := j.firstSolution(); err != nil || !j.Best.Found {
		return err
	}
	if err := j.proveNear(prover); err != nil || j.Settled() {
		return err
	}
	return j.ImproveThenProve(prover, DefaultTime, j.Optimal, j.improveInStages)
}

// tryProof begins a proof without tables, and returns it after about so many nodes; 0 means no limit.
func (j *job) tryProof(nodes int64) (*anytime.Prover, error) {
	s := tableless.New(j.Board, j.Goal)
	p := &anytime.Prover{Pruning: NoUndo, Forecast: anytime.Forecast{Growth: singleTileGrowth}}
	p.Tree = func(bound int) proof.Tree { return tableless.Tree{Of: s, Bound: bound, Shared: p.Shared} }
	if err := j.Raise(s.Bound()); err != nil {
		return p, err
	}
	return p, j.Prove(j.Context(), p, nodes)
}

// firstSolution constructs a solution if there is none yet, or says why it cannot fit.
// The time limit does not cut it short.
func (j *job) firstSolution() error {
	if j.Best.Found {
		return nil
	}
	ctx, memory := j.Clock.Untimed(), j.Tables.Memory()
	if j.Board.Size().Cells() <= pdb.MaxCells {
		ctx = context.WithoutCancel(ctx) // it takes microseconds
	} else if estimate, limit := construct.Estimate(j.Board, j.Goal), min(maxMoves, memory/moveBytes); estimate > limit {
		j.Best.Stopped = search.StoppedMemory
		j.Best.Advice = fmt.Sprintf("a solution needs up to %s moves, and the limit is %s (%d bytes a move within %s of memory, and never over %s)",
			humanize.Comma(estimate), humanize.Comma(limit), moveBytes, humanize.IBytes(uint64(memory)), humanize.Comma(maxMoves))
		return nil
	}
	moves, err := construct.Solve(ctx, j.Cores, j.Board, j.Goal)
	if err != nil {
		return err
	}
	return j.Offer(moves)
}

// improveInStages looks for shorter solutions until the deadline.
func (j *job) improveInStages(deadline time.Time) (err error) {
	memory, release := j.Reserve(stagedBytes)
	defer release()
	j.Begin(search.Improving, deadline)
	staged.Improve(j.Context(), j.Board, j.Goal, staged.Options{
		MultiTile: j.MultiTile, Deadline: deadline, Cores: j.Cores, Memory: max(1, memory), Best: j.Best.Length, LowerBound: j.Best.LowerBound,
		Report: func(nodes int64) { j.Work(nodes, 0) },
	}, func(moves []board.Move) { err = errors.Join(err, j.Offer(moves)) })
	return err
}

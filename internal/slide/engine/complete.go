package engine

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/search"
)

// completeCells is the size up to which a table of every board takes no noticeable time.
const completeCells = 9

type completeKey struct {
	size  board.Size
	blank int
}

// lookUp reads the shortest solution off a complete table.
func (e *Engine) lookUp(p Problem) []board.Move {
	table := e.complete.Get(completeKey{p.Goal.Size(), p.Goal.Blank()}, func() *exact.Table {
		table, _ := exact.Build(context.Background(), p.Goal.Size(), p.Goal.Blank(), 1, nil) // fails only for a size that it does not cover
		return table
	})
	return table.Solve(p.Board, p.Goal)
}

// hasCompleteTable holds in the multi-tile metric only for a single row or column.
func (p *Problem) hasCompleteTable() bool {
	size := p.Board.Size()
	return min(size.Width(), size.Height()) == 1 || size.Cells() <= completeCells && !p.MultiTile
}

// answerAtOnce looks a solvable board up without the anytime core, whose set-up would take twice as long.
func (e *Engine) answerAtOnce(p Problem) (Result, error) {
	began := time.Now()
	moves := e.lookUp(p)
	return Result{
		Decided: true, Solvable: true, Found: true, Optimal: true, Metric: search.SingleTile,
		Moves: moves, LowerBound: len(moves), Nodes: int64(len(moves)), Elapsed: time.Since(began),
	}, p.Replay(moves)
}

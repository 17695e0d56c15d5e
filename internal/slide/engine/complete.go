package engine

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
)

// completeCells is the size up to which a table of every board takes no noticeable time.
const completeCells = 9

type completeKey struct {
	size   board.Size
	blank  int
	pushes bool
}

type completeTable interface {
	Solve(b, goal board.Board) []board.Move
}

// lookUp reads the shortest solution off a complete table. A single row or column has one way, in either metric.
func (e *Engine) lookUp(p Problem) []board.Move {
	key := completeKey{p.Goal.Size(), p.Goal.Blank(), p.MultiTile && !p.isLine()}
	return e.complete.Get(key, func() (table completeTable) {
		// Either fails only for a size that it does not cover.
		if key.pushes {
			table, _ = exact.BuildMulti(context.Background(), key.size, key.blank)
		} else {
			table, _ = exact.Build(context.Background(), key.size, key.blank, 1, nil)
		}
		return table
	}).Solve(p.Board, p.Goal)
}

func (p *Problem) isLine() bool { return min(p.Board.Size().Width(), p.Board.Size().Height()) == 1 }

func (p *Problem) hasCompleteTable() bool {
	return p.isLine() || p.Board.Size().Cells() <= completeCells
}

// answerAtOnce looks a solvable board up without the anytime core, whose set-up would take twice as long.
func (e *Engine) answerAtOnce(p Problem) (Result, error) {
	began := time.Now()
	moves := e.lookUp(p)
	return Result{
		Decided: true, Solvable: true, Found: true, Optimal: true, Metric: p.metric(),
		Moves: moves, LowerBound: p.Length(moves), Nodes: int64(len(moves)), Elapsed: time.Since(began),
	}, p.Replay(moves)
}

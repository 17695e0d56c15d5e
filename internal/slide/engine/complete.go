package engine

import (
	"context"
	"errors"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
)

// completeCells is the size up to which a table of every board takes no noticeable time.
const completeCells = 9

type completeKey struct {
	size  board.Size
	blank int
}

// lookUp reads the shortest solution off a complete table. In the multi-tile
// metric that holds only for a single row or column.
func (j *job) lookUp() error {
	table := j.engine.complete.Get(completeKey{j.Goal.Size(), j.Goal.Blank()}, func() *exact.Table {
		table, _ := exact.Build(context.Background(), j.Goal.Size(), j.Goal.Blank(), 1, nil) // fails only for a size that it does not cover
		return table
	})
	moves := table.Solve(j.Board, j.Goal)
	j.Work(int64(len(moves)), 0)
	return errors.Join(j.Raise(j.Length(moves)), j.Offer(moves))
}

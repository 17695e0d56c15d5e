package engine

import (
	"context"
	"errors"
	"sync"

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
	key := completeKey{j.Goal.Size(), j.Goal.Blank()}
	once, ok := j.engine.complete.Load(key)
	if !ok {
		once, _ = j.engine.complete.LoadOrStore(key, sync.OnceValues(func() (*exact.Table, error) {
			return exact.Build(context.Background(), key.size, key.blank, 1, nil)
		}))
	}
	table, err := once.(func() (*exact.Table, error))()
	if err != nil {
		return err
	}
	moves := table.Solve(j.Board, j.Goal)
	j.Work(int64(len(moves)), 0)
	return errors.Join(j.Raise(j.Length(moves)), j.Offer(moves))
}

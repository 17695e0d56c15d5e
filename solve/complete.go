package solve

import (
	"context"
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
func (s *search) lookUp() error {
	key := completeKey{s.goal.Size(), s.goal.Blank()}
	once, ok := s.complete.Load(key)
	if !ok {
		once, _ = s.complete.LoadOrStore(key, sync.OnceValues(func() (*exact.Table, error) {
			return exact.Build(context.Background(), key.size, key.blank, 1, nil)
		}))
	}
	table, err := once.(func() (*exact.Table, error))()
	if err != nil {
		return err
	}
	moves := table.Solve(s.board, s.goal)
	s.nodes.Add(int64(len(moves)))
	s.raise(s.options.Metric.Length(moves))
	return s.offer(moves)
}

package arrays

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
)

// Stay is the action that makes no move.
const Stay = -1

// Batch is some states, and what is asked of them.
type Batch struct {
	// States are changed in place by Actions, which are nil or have one for each state. An illegal action moves nothing.
	States  []int16
	Actions []int32
	// Legal, Distances and Best ask for those fields of the [Answer].
	Legal, Distances, Best bool
	// Time limits the search of each state. With 0, each is searched until the proof.
	Time     time.Duration
	Progress Progress
}

// Answer tells of each state after its action. Legal and Best have a row of 0 or 1 for each, by action.
type Answer struct {
	// Moved and Solved are there if the batch has actions.
	Moved, Solved []byte
	Legal, Best   []byte
	Distances     []int32
}

// Ask answers a batch.
func (s *Space) Ask(ctx context.Context, b Batch) (a Answer, err error) {
	count, err := s.count(b.States)
	if err != nil {
		return a, err
	}
	if b.Actions != nil && len(b.Actions) != count {
		return a, fmt.Errorf("there are %d states, but %d actions", count, len(b.Actions))
	}
	if b.Actions != nil {
		a.Moved, a.Solved = make([]byte, count), make([]byte, count)
	}
	if b.Legal {
		a.Legal = make([]byte, count*len(s.Actions))
	}
	if err := s.step(ctx, count, b, &a); err != nil {
		return a, err
	}
	if b.Best {
		a.Best = make([]byte, count*len(s.Actions))
	}
	if b.Distances || b.Best {
		a.Distances = make([]int32, count)
		err = s.measure(ctx, b, &a)
	}
	return a, err
}

// step makes the batch's moves, and lists the legal ones after them.
func (s *Space) step(ctx context.Context, count int, b Batch, a *Answer) error {
	var next successors
	for i := range count {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		cells := row(b.States, i, len(s.Start))
		if b.Actions != nil {
			action := int(b.Actions[i])
			if action < Stay || action >= len(s.Actions) {
				return &RowError{i, fmt.Errorf("the actions are from 0 to %d, and not %d", len(s.Actions)-1, action)}
			}
			s.moves(cells, &next)
			if at := slices.Index(next.actions, action); at >= 0 {
				copy(cells, row(next.cells, at, len(cells)))
				a.Moved[i] = 1
			}
			if s.solved(cells) {
				a.Solved[i] = 1
			}
		}
		if b.Legal {
			s.moves(cells, &next)
			for _, action := range next.actions {
				a.Legal[i*len(s.Actions)+action] = 1
			}
		}
	}
	return nil
}

// measure gives the distances and the best actions: from the table where there is one, and else by searches on all threads.
func (s *Space) measure(ctx context.Context, b Batch, a *Answer) error {
	searches := len(a.Distances)
	if b.Best {
		searches *= searchesForBest
	}
	table, err := s.tableFor(ctx, searches)
	if err != nil {
		return err
	}
	var next successors
	var left []int
	for i := range a.Distances {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if table == nil || !s.lookUp(table, row(b.States, i, len(s.Start)), i, a, &next) {
			left = append(left, i)
		}
	}
	if len(left) == 0 {
		return nil
	}
	var begun, done atomic.Int64
	var failure atomic.Pointer[RowError]
	q := question{best: b.Best, time: b.Time, ahead: func() int { return len(left) - int(begun.Load()) }}
	report := b.Progress.throttled()
	workers := budget.NewCores(s.threads)
	workers.Enter(ctx)
	defer workers.Leave()
	err = workers.Each(ctx, len(left), func(at int) bool {
		begun.Add(1)
		i := left[at]
		if err := s.search(ctx, row(b.States, i, len(s.Start)), i, a, q); err != nil {
			failure.CompareAndSwap(nil, &RowError{i, err})
			return false
		}
		report(int(done.Add(1)), len(left))
		return true
	})
	if fault := failure.Load(); fault != nil {
		return fault
	}
	return err
}

// lookUp answers for the i-th state, unless the table is of other pieces, which an open goal allows.
func (s *Space) lookUp(table, cells []int16, i int, a *Answer, next *successors) bool {
	rank, ok := s.numbering.rank(cells)
	if !ok {
		return false
	}
	distance := table[rank]
	a.Distances[i] = int32(distance)
	if a.Best == nil || distance <= 0 {
		return true
	}
	s.moves(cells, next)
	for at, action := range next.actions {
		after, _ := s.numbering.rank(row(next.cells, at, len(cells))) // a move keeps the pieces
		if table[after] == distance-1 {
			a.Best[i*len(s.Actions)+action] = 1
		}
	}
	return true
}

// search answers for the i-th state.
func (s *Space) search(ctx context.Context, cells []int16, i int, a *Answer, q question) error {
	distance, best, err := s.prove(ctx, cells, q)
	a.Distances[i] = distance
	if len(best) == 0 {
		return err
	}
	var next successors
	s.moves(cells, &next)
	for at, action := range next.actions {
		after := row(next.cells, at, len(cells))
		if slices.ContainsFunc(best, func(wanted []int16) bool { return slices.Equal(wanted, after) }) {
			a.Best[i*len(s.Actions)+action] = 1
		}
	}
	return nil
}

package arrays

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/taquin/taquin/perm"
	"github.com/taquin/taquin/search"
)

const (
	// A table of up to mostUnasked entries, which 10 cells need, is built once the searches so far would have paid for it.
	// One search takes about as long as entriesPerSearch of them (BenchmarkTable and BenchmarkSearch), and best moves take searchesForBest.
	mostUnasked, entriesPerSearch, searchesForBest = 4 << 20, 16, 4
	// A table takes entryBytes for each arrangement, and at most 1/tableShare of the memory cap.
	entryBytes, tableShare = 2, 2
	// pollEvery is how many rows or entries pass between two looks at the context.
	pollEvery = 1 << 12
)

// numbering returns the ranking of the table, or why there is none.
func (s *Space) numbering() (*Ranking, error) {
	if s.Orientations != nil {
		return nil, errors.New("a table is indexed by the rank of an arrangement, which leaves out how the pieces are turned")
	}
	r, err := NewRanking(s.Start)
	if err != nil {
		return nil, fmt.Errorf("the puzzle is too large for a table: %w", err)
	}
	if r.Count > s.memory/tableShare/entryBytes {
		return nil, fmt.Errorf("%w for a table of %d arrangements", search.ErrMemory, r.Count)
	}
	return r, nil
}

// Table returns the distance of each arrangement of the start's cells, by its rank. The caller must not change it.
func (s *Space) Table(ctx context.Context, progress Progress) ([]int16, error) {
	if s.noTable != nil {
		return nil, s.noTable
	}
	if s.arrangements.Count > mostUnasked {
		return s.build(ctx, progress) // it is too large to keep
	}
	select {
	case s.building <- struct{}{}:
		defer func() { <-s.building }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if table := s.table.Load(); table != nil {
		return *table, nil
	}
	table, err := s.build(ctx, progress)
	if err == nil {
		s.table.Store(&table)
	}
	return table, err
}

// tableFor returns the table if there is one, or if so many more searches make it pay.
func (s *Space) tableFor(ctx context.Context, searches int) ([]int16, error) {
	if table := s.table.Load(); table != nil {
		return *table, nil
	}
	if !s.quick || s.arrangements == nil || s.arrangements.Count > min(mostUnasked, s.asked.Add(int64(searches))*entriesPerSearch) {
		return nil, nil
	}
	return s.Table(ctx, nil)
}

// build searches breadth-first from all the states that are solved. The table is its own queue.
func (s *Space) build(ctx context.Context, progress Progress) ([]int16, error) {
	table := slices.Repeat([]int16{Unsolvable}, int(s.arrangements.Count))
	cells := make([]int16, len(s.Start))
	s.arrangements.unrank(cells, 0)
	for rank := range table {
		if rank%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if s.solved(cells) {
			table[rank] = 0
		}
		perm.Next(cells)
	}
	var before successors
	report := progress.throttled()
	for depth, done, found := int16(0), 0, true; found; depth++ {
		if depth == math.MaxInt16 {
			return nil, fmt.Errorf("a table holds distances below %d", depth)
		}
		found = false
		for rank, distance := range table {
			if distance != depth {
				continue
			}
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if done%pollEvery == 0 {
				report(done, len(table))
			}
			done++
			s.arrangements.unrank(cells, int64(rank))
			s.sources(cells, &before)
			for i := range before.actions {
				source, _ := s.arrangements.rank(row(before.cells, i, len(cells))) // a move keeps the pieces
				if table[source] == Unsolvable {
					table[source], found = depth+1, true
				}
			}
		}
	}
	return table, nil
}

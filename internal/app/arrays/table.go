package arrays

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/taquin/taquin/search"
)

const (
	// A table of up to mostUnasked entries, which the pocket cube needs, is built once the searches so far would have paid for it.
	// One search takes about as long as entriesPerSearch of them (BenchmarkTable and BenchmarkSearch), and best moves take searchesForBest.
	mostUnasked, entriesPerSearch, searchesForBest = 11 << 20, 16, 4
	// A table takes entryBytes for each arrangement, and at most 1/tableShare of the memory cap.
	entryBytes, tableShare = 2, 2
	// pollEvery is how many rows or entries pass between two looks at the context.
	pollEvery = 1 << 12
)

// number gives the space its numbering, or says why it can have no table.
func (s *Space) number() (err error) {
	s.numbering, err = newNumbering(s.Start, s.Orientations)
	if err != nil {
		return fmt.Errorf("the puzzle is too large for a table: %w", err)
	}
	if s.numbering.Count > s.memory/tableShare/entryBytes {
		return fmt.Errorf("%w for a table of %d arrangements", search.ErrMemory, s.numbering.Count)
	}
	return nil
}

// Table returns the distance of each arrangement of the start's cells, by its rank. The caller must not change it.
func (s *Space) Table(ctx context.Context, progress Progress) ([]int16, error) {
	if s.noTable != nil {
		return nil, s.noTable
	}
	if s.numbering.Count > mostUnasked {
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
	possible := s.quick && s.noTable == nil
	if !possible || s.numbering.Count > min(mostUnasked, s.asked.Add(int64(searches))*entriesPerSearch) {
		return nil, nil
	}
	return s.Table(ctx, nil)
}

// build searches breadth-first from all the states that are solved. The table is its own queue.
func (s *Space) build(ctx context.Context, progress Progress) ([]int16, error) {
	table := slices.Repeat([]int16{Unsolvable}, int(s.numbering.Count))
	cells := make([]int16, len(s.Start))
	s.numbering.unrank(cells, 0)
	for rank := range table {
		if rank%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if s.solved(cells) {
			table[rank] = 0
		}
		s.numbering.advance(cells, int64(rank+1))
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
			s.numbering.unrank(cells, int64(rank))
			s.sources(cells, &before)
			for i := range before.actions {
				source, _ := s.numbering.rank(row(before.cells, i, len(cells))) // a move keeps the pieces
				if table[source] == Unsolvable {
					table[source], found = depth+1, true
				}
			}
		}
	}
	return table, nil
}

package textbook

import (
	"context"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// A pattern database holds, for every placing of a few tiles, the fewest moves
// of those tiles that bring them home. Patterns that share no tile count
// different moves, so their values add up.

// patternTiles fixes the tables, so that the counts do not depend on which
// happen to be stored: 5-3 on 3x3, 6-6-3 on 4x4 and 6-6-6-6 on 5x5.
const patternTiles = 6

func checkPatterns(size board.Size) error {
	if size.Cells() > pdb.MaxCells || size.Cells() < 6 || min(size.Width(), size.Height()) < 2 {
		return fmt.Errorf("%w: the heuristic %s takes boards of 6 to %d cells with no side of 1, not %v", board.ErrSize, PDB, pdb.MaxCells, size)
	}
	return nil
}

// patternTables reads or builds a goal's tables. The caller must release them.
func (l *Lab) patternTables(ctx context.Context, goal board.Board) (*tablecache.Set, error) {
	var plan *pdb.Plan
	for _, p := range pdb.Plans(frame.Of(goal).Case) {
		if plan == nil || p.Tiles <= patternTiles {
			plan = p
		}
	}
	set := l.tables.Load(plan.Recipes())
	var err error
	select {
	case <-ctx.Done():
		err = ctx.Err()
	case <-set.Done:
		if err = set.Err; err == nil {
			return set, nil
		}
	}
	set.Release()
	return nil, err
}

// patterns takes the greater of two sums, which group the tiles differently.
// It reports a table that makes no sense to fail.
func patterns(set *pdb.Set, goal board.Board, fail func(error)) Estimator {
	view := frame.Of(goal)
	homes := goal.Places()
	for tile, cell := range homes {
		homes[tile] = view.Cell(cell)
	}
	return func(tiles []int) (best int) {
		var places [pdb.MaxCells]uint8
		for cell, tile := range tiles {
			places[homes[tile]] = uint8(view.Cell(cell))
		}
		for v := range set.Lookups {
			sum := 0
			for p := range set.Lookups[v] {
				distance, err := set.Lookups[v][p].Distance(&places, int(places[view.Blank]))
				if err != nil {
					fail(err)
				}
				sum += distance
			}
			best = max(best, sum)
		}
		return best
	}
}

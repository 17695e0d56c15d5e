package arrays

// This file deals boards at a distance in the multi-tile metric, for which package scramble has no generator.

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
)

// patience is how many walks in a row may end on an old board, for each board so far, before a distance is given up.
const patience = 16

// dealPushes yields distinct boards, the nearest first. A distance that has too few gives what it has.
func (s *Space) dealPushes(ctx context.Context, o record.Order) iter.Seq2[dealt, error] {
	return func(yield func(dealt, error) bool) {
		random, wanted := rand.New(rand.NewPCG(o.Seed, 0)), map[int]int{}
		for range max(1, o.Count) {
			wanted[o.Span.Min+random.IntN(o.Span.Max-o.Span.Min+1)]++
		}
		draw := s.walkEnds
		if s.noTable == nil && s.numbering.Count <= mostUnasked {
			draw = s.tableEntries
		}
		for distance := o.Span.Min; distance <= o.Span.Max; distance++ {
			if o.Each {
				wanted[distance] = o.Count
			}
			boards, err := draw(ctx, distance, wanted[distance], random)
			if err != nil {
				yield(dealt{}, err)
				return
			}
			for _, cells := range boards {
				if !yield(dealt{cells, int32(distance)}, nil) {
					return
				}
			}
		}
	}
}

// tableEntries draws each board at a distance with the same chance.
func (s *Space) tableEntries(ctx context.Context, distance, count int, random *rand.Rand) (boards [][]int16, err error) {
	table, err := s.Table(ctx, nil)
	if err != nil {
		return nil, err
	}
	var ranks []int64
	for rank, own := range table {
		if int(own) == distance {
			ranks = append(ranks, int64(rank))
		}
	}
	if len(ranks) == 0 {
		return nil, fmt.Errorf("%w distance %d: no board is so many pushes from this goal", kind.ErrImpossible, distance)
	}
	for _, at := range random.Perm(len(ranks))[:min(count, len(ranks))] {
		cells := make([]int16, len(s.Start))
		s.numbering.unrank(cells, ranks[at])
		boards = append(boards, cells)
	}
	return boards, nil
}

// walkEnds draws the first board at a distance on each of some random walks.
func (s *Space) walkEnds(ctx context.Context, distance, count int, random *rand.Rand) (boards [][]int16, err error) {
	seen := map[string]bool{}
	for old := 0; len(boards) < count && old <= patience*len(boards); old++ {
		cells, err := s.walk(ctx, distance, random)
		if err != nil {
			return nil, err
		}
		if key := s.format(cells); !seen[key] {
			seen[key], boards, old = true, append(boards, cells), 0
		}
	}
	return boards, nil
}

// walk pushes rows and columns in turn. A push changes the distance by at most 1, so the walk cannot pass the wanted one unseen.
func (s *Space) walk(ctx context.Context, distance int, random *rand.Rand) ([]int16, error) {
	cells, last := slices.Clone(s.solvedCells), -1
	var next successors
	for left := distance; left > 0; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for range left {
			s.moves(cells, &next)
			if len(next.actions) == 0 {
				return nil, fmt.Errorf("%w distance %d: no tile can move", kind.ErrImpossible, distance)
			}
			at := random.IntN(len(next.actions))
			for try := 0; try < patience && axis(next.actions[at]) == last; try++ {
				at = random.IntN(len(next.actions))
			}
			copy(cells, row(next.cells, at, len(cells)))
			last = axis(next.actions[at])
		}
		reached, _, err := s.prove(ctx, cells, question{})
		if err != nil {
			return nil, err
		}
		left = distance - int(reached)
	}
	return cells, nil
}

// axis returns 1 for an action of a sliding board that moves tiles along a column, and else 0.
func axis(action int) int { return strings.Count("UD", string(directions[action%len(directions)])) }

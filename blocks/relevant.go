package blocks

// This file solves roomy puzzles in which few of the pieces matter, by counterexample-guided abstraction refinement.
// It searches with only some of the pieces. That gives a lower bound, and a shortest solution if no other piece is
// in the way. Otherwise the first pieces that are in the way are added.

import (
	"context"
	"errors"
	"slices"

	"github.com/taquin/taquin/internal/slide/rigid"
)

const (
	// A puzzle is roomy if 1/roomyShare of its cells are empty. In a more crowded one, nearly every piece matters.
	roomyShare = 6
	// relevantStates is how many positions a search may meet for each unit of width. They take about as long as a beam's do.
	relevantStates = 1 << 11
	// relevantShare is the share of the memory that it may take.
	relevantShare = 4
)

func (k puzzle) isRoomy() bool {
	return k.start.pieces != Tiles && roomyShare*len(find(k.start.cells, Empty)) >= len(k.start.cells)
}

// searchRelevant adds to the relevant pieces until the puzzle is settled, or until they have too many positions.
// It fails if those do not fit.
func (s *shortener) searchRelevant(ctx context.Context, states int) (r beamResult, err error) {
	for {
		few := s.puzzle
		few.start.cells = s.start.Cells()
		for _, p := range s.goal.unnamed(s.start) {
			if !slices.Contains(s.relevant, p.Label) {
				few.start.paint(p.Cells, Empty)
			}
		}
		jumps, found, err := few.shortestWithin(ctx, states, &r)
		if !found {
			return r, err
		}
		if whole := (problem{puzzle: s.puzzle}); whole.Replay(jumps) == nil {
			r.moves = whole.replayed
			return r, nil
		}
		part := problem{puzzle: few}
		if err := part.Replay(jumps); err != nil {
			return r, err
		}
		s.relevant = append(s.relevant, s.firstInTheWay(few.start, part.replayed)...)
	}
}

// shortestWithin searches up to so many positions for a shortest solution, and adds its bound and its nodes to r.
func (k puzzle) shortestWithin(ctx context.Context, states int, r *beamResult) (jumps []rigid.Move, found bool, err error) {
	if k.Solved(k.start) {
		return nil, true, nil
	}
	pool := k.solver.resources.Tables
	layout, start := rigid.New(k.spec(k.start))
	all, err := rigid.Shortest(layout, start, rigid.Limits{Pool: pool, Memory: pool.Memory() / relevantShare, States: states})
	if err == nil {
		err = all.Run(ctx, 0, true)
	}
	defer all.Close()
	r.nodes += all.Expanded()
	switch {
	case all.Goal() >= 0:
		jumps = all.Path(all.Goal())
		r.bound = max(r.bound, len(jumps))
		return jumps, true, nil
	case err == nil:
		r.bound = never
	case errors.Is(err, rigid.ErrStates):
		r.bound, err = max(r.bound, all.Depths()), nil
	}
	return nil, false, err
}

// firstInTheWay returns the labels of the pieces that a board lacks, and that the first of its moves to meet any would meet.
// If no move does, they are those on the cells that the goal wants empty.
func (k puzzle) firstInTheWay(few Board, moves []Move) (labels []string) {
	lacks := few.cells
	meet := func(cell int) {
		if lacks[cell] != k.start.cells[cell] {
			labels = append(labels, k.start.cells[cell])
		}
	}
	for i := 0; i < len(moves) && labels == nil; i++ {
		for _, cell := range few.appendPiece(nil, moves[i].Cell) {
			for _, letter := range []byte(moves[i].Path) {
				cell += stride(few.size, letter)
				meet(cell)
			}
		}
		few, _ = few.Apply(moves[i]) // they have been replayed
	}
	if labels == nil {
		for _, cell := range find(k.goal.cells, Empty) {
			meet(cell)
		}
	}
	return labels
}

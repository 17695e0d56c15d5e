package exact

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// MultiTable knows the distance of every board in the multi-tile metric, in a byte each. It is safe for concurrent use.
type MultiTable struct {
	layout
	distances [][]uint8 // by the blank's slot, and by rank
	steps     [][]step
}

// BuildMulti is [Build] for the multi-tile metric, and a size that is no single row or column.
func BuildMulti(ctx context.Context, size board.Size, blank int) (*MultiTable, error) {
	l, err := newLayout(size, blank)
	if err != nil {
		return nil, err
	}
	t, s := &MultiTable{layout: l, steps: l.allSteps()}, newMultiSearch(l, 1)
	for _, seen := range s.seen {
		t.distances = append(t.distances, make([]uint8, 8*len(seen)))
	}
	for depth := uint8(1); ; depth++ {
		if count, err := s.advance(ctx); count == 0 || err != nil {
			return t, err
		}
		for slot, distances := range t.distances {
			for at := 0; at < len(distances); at += 64 {
				for w := s.word(slot, at/8); w != 0; w &= w - 1 {
					distances[at+bits.TrailingZeros64(w)] = depth
				}
			}
		}
	}
}

// Solve is as [Table.Solve].
func (t *MultiTable) Solve(b, goal board.Board) []board.Move {
	if !t.serves(goal) || !board.Solvable(b, goal) {
		return nil
	}
	slot, order := t.slots[b.Blank()], t.orderOf(b, goal)
	distance := t.distances[slot][t.rank(order)]
	moves := make([]board.Move, 0, 2*distance)
	for ; distance > 0; distance-- {
		slot, order, moves = t.pushDown(slot, order, distance-1, moves)
	}
	return moves
}

// pushDown makes the first move that leads to a board at the given distance, and appends its steps.
func (t *MultiTable) pushDown(from int, start order, distance uint8, moves []board.Move) (int, order, []board.Move) {
	for _, first := range t.steps[from] {
		o, pushed := start, moves
		for s := &first; s != nil; s = t.stepFrom(s.slot, s.move) {
			if s.turns {
				o = s.turn(o)
			}
			pushed = append(pushed, s.move)
			if t.distances[s.slot][t.rank(o)] == distance {
				return s.slot, o, pushed
			}
		}
	}
	panic(fmt.Sprintf("exact: the table has no way down from distance %d", distance+1))
}

// stepFrom returns the step that a move makes from a slot, or nil at the edge.
func (t *MultiTable) stepFrom(slot int, m board.Move) *step {
	for i := range t.steps[slot] {
		if s := &t.steps[slot][i]; s.move == m {
			return s
		}
	}
	return nil
}

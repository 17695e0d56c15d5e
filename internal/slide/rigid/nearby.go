package rigid

// This file shortens solutions by plan neighbourhood graph search (Nakhost and Müller, 2010).

import (
	"context"
	"errors"
	"math/bits"
	"slices"
)

// filterBits for each state of a neighbourhood let about 1 in 16 of the others pass too, which does no harm.
const filterBits = 16

// Nearby returns the shortest solution among the limits.States states that are nearest to some solutions, and the work that this took.
// It is never longer than any of those. If the states do not fit the memory, that is an error.
func Nearby(ctx context.Context, l *Layout, start State, solutions [][]Move, limits Limits) (moves []Move, nodes int, err error) {
	around := newSweep(l, limits, true)
	defer around.Close()
	for _, solution := range solutions {
		state := slices.Clone(start)
		err = errors.Join(err, around.Add(state))
		for _, m := range solution {
			state[slices.Index(state, byte(m.From()))] = byte(m.To())
			err = errors.Join(err, around.Add(state))
		}
	}
	if err != nil {
		return nil, 0, err
	}
	err = around.Run(ctx, 0, false)
	nodes = around.Expanded()
	if err != nil && !errors.Is(err, ErrStates) {
		return nil, nodes, err
	}
	only := around.filter()
	around.Close()
	limits.States = 0
	within, err := Shortest(l, start, limits)
	if err != nil {
		within.Close()
		return nil, nodes, err
	}
	defer within.Close()
	within.only = only
	err = within.Run(ctx, 0, true)
	if within.goal >= 0 {
		moves = within.Path(within.goal)
	}
	return moves, nodes + within.Expanded(), err
}

// A filter has a bit for the top bits of each of some keys.
type filter struct {
	bits  []uint64
	shift uint8
}

// filter returns that of the states that have been met.
func (s *Sweep) filter() *filter {
	size := min(32, bits.Len(uint(s.count*filterBits)|64)) // a slot has that much of its key
	f := &filter{make([]uint64, 1<<size/64), uint8(64 - size)}
	for _, slot := range s.table {
		at := slot >> f.shift
		f.bits[at/64] |= uint64(bit(slot != 0)) << (at % 64)
	}
	return f
}

// sift returns the children that pass.
func (f *filter) sift(batch []child) []child {
	passed := 0
	for _, c := range batch {
		at := c.key >> f.shift
		batch[passed] = c
		passed += int(f.bits[at/64] >> (at % 64) & 1)
	}
	return batch[:passed]
}

package rigid

// This file shortens solutions by action elimination and plan neighbourhood graph search (Nakhost and Müller, 2010).

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
)

// Eliminate returns a solution without the moves that it can spare. It drops each move in turn, with the later ones that this makes illegal,
// and keeps the rest if that still meets the goal. If ctx ends, it returns what it has.
func Eliminate(ctx context.Context, cores *budget.Cores, l *Layout, start State, solution []Move) []Move {
	var steps, rest []step
	state := slices.Clone(start)
	for _, m := range solution {
		piece := slices.Index(state, byte(m.From()))
		state[piece], steps = byte(m.To()), append(steps, step{piece, byte(m.To())})
	}
	for before := len(steps) + 1; len(steps) < before; {
		before = len(steps)
		reached := slices.Clone(start)
		for i := 0; i < len(steps) && cores.Poll(ctx) == nil; {
			copy(state, reached)
			rest = l.follow(state, steps[i+1:], rest[:0])
			if l.Solved(state) {
				steps = append(steps[:i], rest...)
			} else {
				reached[steps[i].piece] = steps[i].to
				i++
			}
		}
	}
	moves := make([]Move, len(steps))
	copy(state, start)
	for i, s := range steps {
		moves[i], state[s.piece] = NewMove(int(state[s.piece]), int(s.to)), s.to
	}
	return moves
}

// step takes a piece to a place, from wherever it is.
type step struct {
	piece int
	to    byte
}

// follow makes those steps that are moves, and appends them to made.
func (l *Layout) follow(state State, steps, made []step) []step {
	for _, s := range steps {
		legal := false
		l.movesOf(state, s.piece, s.piece+1, func(_, to int) { legal = legal || to == int(s.to) })
		if legal {
			state[s.piece], made = s.to, append(made, s)
		}
	}
	return made
}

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

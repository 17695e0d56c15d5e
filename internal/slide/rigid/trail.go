package rigid

// This file lets a sweep forget the states that it will not meet again. Moves can be undone, so a
// state's children are at most one move nearer to the source. Only the way to each state is kept, in about 3 bytes.

import (
	"context"
	"encoding/binary"
	"slices"
)

const (
	// A sweep forgets when its table is full and has 2^forgetSlots slots. On Climb 12 and larger puzzles that is faster than to grow.
	forgetSlots = 19
	// It does so only if 1/forgetShare of its states go, since it must enter all others again.
	forgetShare = 3
)

// A trail has for each state of one distance, in their order, how much later its parent is than the last one's, and its move.
type trail []byte

// step returns the parent and the move of the i-th state.
func (t trail) step(i int) (parent int, m Move) {
	for ; i >= 0; i-- {
		later, size := binary.Uvarint(t)
		parent, m, t = parent+int(later), Move(binary.BigEndian.Uint16(t[size:])), t[size+2:]
	}
	return parent, m
}

// lastStep returns the parent of the i-th state, and the move from there.
func (s *Sweep) lastStep(i int) (parent int, m Move) {
	parent = int(s.node(i).parent)
	before := s.State(parent)
	for piece, to := range s.State(i) {
		if before[piece] != to {
			return parent, NewMove(int(before[piece]), int(to))
		}
	}
	return parent, m
}

// Path returns a shortest way from a source to the i-th state.
func (s *Sweep) Path(i int) []Move {
	moves := make([]Move, s.Depth(i))
	for at := range slices.Backward(moves) {
		if at < len(s.trails) {
			i, moves[at] = s.trails[at].step(i - s.ends[at])
		} else {
			i, moves[at] = s.lastStep(i)
		}
	}
	return moves
}

// forget makes room in a full table, if the sweep may forget and that is worth it.
func (s *Sweep) forget(ctx context.Context) error {
	held, oldest := s.count-s.first, len(s.ends)-2
	if s.forgetAt == 0 || held+batchRoom <= s.tableRoom() || len(s.table) < s.forgetAt || oldest < 1 {
		return nil
	}
	first, _ := s.Layer(oldest)
	if forgetShare*(first-s.first) < held {
		return nil
	}
	for len(s.trails) < oldest {
		if err := s.addTrail(ctx); err != nil {
			return err
		}
	}
	s.dropBefore(first)
	clear(s.table)
	for from := first; from < s.count; from += batchSize {
		s.enterAgain(from, min(from+batchSize, s.count))
		if (from-first)%pollChildren > 0 {
			continue
		}
		if err := s.limits.Pool.Cores().Poll(ctx); err != nil {
			return err
		}
	}
	return nil
}

// addTrail writes that of the next distance.
func (s *Sweep) addTrail(ctx context.Context) error {
	const usualBytes, firstBytes = 3, 64 // the first parent's number is long, and so is a rare gap
	from, to := s.Layer(len(s.trails) + 1)
	t, last := make(trail, 0, usualBytes*(to-from)+(to-from)/firstBytes+firstBytes), 0
	for i := from; i < to; i++ {
		parent, m := s.lastStep(i)
		t = binary.BigEndian.AppendUint16(binary.AppendUvarint(t, uint64(parent-last)), uint16(m))
		last = parent
		if i%(4*pollChildren) > 0 {
			continue
		}
		if err := s.limits.Pool.Cores().Poll(ctx); err != nil {
			return err
		}
	}
	s.trails = append(s.trails, t)
	s.trailBytes += int64(cap(t))
	return nil
}

// enterAgain puts a batch of states into the table, which has none of them.
func (s *Sweep) enterAgain(from, to int) {
	batch := s.batch[:to-from]
	for i := range batch {
		batch[i].key = s.sum(s.State(from + i)).least()
	}
	s.touch(batch)
	for i := range batch {
		slot := batch[i].key
		at := int(slot >> s.tableShift)
		for s.table[at] != 0 {
			at = (at + 1) & (len(s.table) - 1)
		}
		if !s.exact {
			slot = slot&^indexMask | uint64(from+i+1)
		}
		s.table[at] = slot
	}
}

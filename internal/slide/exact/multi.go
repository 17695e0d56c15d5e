package exact

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
)

// MultiBytes returns the memory that a [Census] in the multi-tile metric needs: three bits a board, and
// as much again for one place of the blank. Like [Bytes], it stops at [math.MaxInt64].
func MultiBytes(size board.Size) int64 {
	bytes := Bytes(size)
	if isLine(size) {
		return 0
	} else if bytes > math.MaxInt64/2 {
		return math.MaxInt64
	}
	bytes = bytes / 2 * 3
	return bytes + bytes/int64(size.Cells())
}

// multiSearch is a breadth-first search in which a move is any number of steps in
// one direction. It borrows search's steps, which read what marked is made to point at.
type multiSearch struct {
	*search
	seen, frontier, next [][]byte  // by the blank's slot
	carried              [2][]byte // the boards that a move passes through at a slot, and at the one before
}

// advance finds the boards at the next depth, and returns how many there are.
func (s *multiSearch) advance(ctx context.Context) (int64, error) {
	for slot := range s.sources {
		for _, stride := range []int{1, -1, s.width, -s.width} {
			if s.source(slot, stride) < 0 {
				s.sweep(ctx, slot, stride)
			}
		}
	}
	return s.settle(), ctx.Err()
}

// word returns 64 bits of the frontier, from a byte on.
func (s *multiSearch) word(slot, at int) uint64 { return word(s.frontier[slot], at) }

func newMultiSearch(l layout, threads int) *multiSearch {
	s := &multiSearch{search: newSearch(l, threads)}
	s.seen, s.frontier = slices.Clone(s.closed), slices.Clone(s.marked)
	s.seen[l.slots[l.blank]][0] = 1
	empty := make([]byte, len(s.seen[0]))
	s.carried = [2][]byte{slices.Clone(empty), slices.Clone(empty)}
	for slot := range s.seen {
		s.next, s.closed[slot] = append(s.next, make([]byte, len(empty))), empty
		for chunk := range s.live[slot] {
			s.live[slot][chunk] = true
		}
	}
	return s
}

// source returns the index of the source that lies a stride before a slot, or −1.
func (s *multiSearch) source(slot, stride int) int {
	return slices.IndexFunc(s.sources[slot], func(from source) bool { return from.slot == slot-stride })
}

// sweep makes every move in one direction along the line that begins at a slot, until ctx ends.
func (s *multiSearch) sweep(ctx context.Context, slot, stride int) {
	s.marked[slot] = s.frontier[slot]
	for slot += stride; slot >= 0 && slot < len(s.sources) && s.source(slot, stride) >= 0; slot += stride {
		from, carried := s.sources[slot][s.source(slot, stride)], s.carried[0]
		_ = s.cores.Each(ctx, (len(s.chunkOdd)+chunksPerTask-1)/chunksPerTask, func(task int) bool {
			for chunk := task * chunksPerTask; chunk < min((task+1)*chunksPerTask, len(s.chunkOdd)); chunk++ {
				at := chunk * s.chunkBytes
				reached, next, frontier := carried[at:at+s.chunkBytes], s.next[slot][at:], s.frontier[slot][at:]
				clear(reached)
				s.pull(reached, from, chunk)
				for i := 0; i < len(reached); i += 8 {
					setWord(next, i, word(next, i)|word(reached, i))
					setWord(reached, i, word(reached, i)|word(frontier, i))
				}
			}
			return true
		})
		s.marked[slot], s.carried = carried, [2][]byte{s.carried[1], carried}
	}
}

// settle makes the boards that are new the frontier, and counts them.
func (s *multiSearch) settle() (found int64) {
	for slot, next := range s.next {
		seen, frontier := s.seen[slot], s.frontier[slot]
		for i := 0; i < len(next); i += 8 {
			fresh := word(next, i) &^ word(seen, i)
			setWord(seen, i, word(seen, i)|fresh)
			setWord(frontier, i, fresh)
			found += int64(bits.OnesCount64(fresh))
		}
	}
	return found
}

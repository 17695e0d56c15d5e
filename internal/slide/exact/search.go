package exact

import (
	"context"
	"encoding/binary"
	"math/bits"
	"sync/atomic"

	"github.com/taquin/taquin/internal/resource/budget"
)

// search is a breadth-first search at two bits a board:
//
//	closed marked
//	0      0       not reached
//	0      1       in the frontier
//	1      d       done, and d is bit 1 of its distance
//
// Each move changes the colour of the blank's slot. So a step reads only the
// slots of one colour and writes only those of the other, and needs no locks.
type search struct {
	layout
	closed, marked [][]byte // by the blank's slot
	// live tells, by slot and chunk, whether any board is in the frontier.
	live       [][]bool
	sources    [][]source // by slot
	chunkOdd   []uint8    // the parity of the digits that each chunk fixes
	chunkBytes int
	depth      int
	cores      *budget.Cores
}

// source is a slot from which the blank can come.
type source struct {
	slot     int
	rotation *rotation // nil within a row
}

// chunksPerTask keeps threads off the shared counter, and small boards on one thread.
const chunksPerTask = 16

func newSearch(l layout, threads int) *search {
	n, w := l.size.Cells(), l.width
	odd := parities(1, min(n-1, chunkTiles))
	s := &search{layout: l, chunkOdd: parities(chunkTiles+1, n-1), chunkBytes: (len(odd)/2 + 63) / 64 * 8, cores: budget.NewCores(threads)}
	s.cores.Enter(context.Background()) // the pool is this search's own
	for slot := range n {
		s.closed = append(s.closed, make([]byte, len(s.chunkOdd)*s.chunkBytes))
		s.marked = append(s.marked, make([]byte, len(s.chunkOdd)*s.chunkBytes))
		s.live = append(s.live, make([]bool, len(s.chunkOdd)))
		var sources []source
		if slot%w > 0 {
			sources = append(sources, source{slot: slot - 1})
		}
		if slot%w < w-1 {
			sources = append(sources, source{slot: slot + 1})
		}
		if slot >= w {
			sources = append(sources, source{slot - w, newRotation(n-1, slot-w, w, 1, odd)})
		}
		if slot+w < n {
			sources = append(sources, source{slot + w, newRotation(n-1, slot, w, w-1, odd)})
		}
		s.sources = append(s.sources, sources)
	}
	home := l.slots[l.blank]
	s.marked[home][0], s.live[home][0] = 1, true
	return s
}

// advance finds the boards at the next depth, and returns how many there are.
func (s *search) advance(ctx context.Context) (int64, error) {
	s.depth++
	var found atomic.Int64
	err := s.cores.Each(ctx, (len(s.chunkOdd)+chunksPerTask-1)/chunksPerTask, func(task int) bool {
		reached, count := make([]byte, s.chunkBytes), 0
		for chunk := task * chunksPerTask; chunk < min((task+1)*chunksPerTask, len(s.chunkOdd)); chunk++ {
			for slot := range s.sources {
				if s.colour(slot) == s.depth%2 {
					count += s.update(slot, chunk, reached)
				}
			}
		}
		found.Add(int64(count))
		return true
	})
	return found.Load(), err
}

// chunk returns the two bit sets of a chunk.
func (s *search) chunk(slot, chunk int) (closed, marked []byte) {
	from, to := chunk*s.chunkBytes, (chunk+1)*s.chunkBytes
	return s.closed[slot][from:to], s.marked[slot][from:to]
}

// update closes a chunk's old frontier, two steps back, and finds its new one.
func (s *search) update(slot, chunk int, reached []byte) (count int) {
	clear(reached)
	busy := s.live[slot][chunk]
	for _, from := range s.sources[slot] {
		busy = s.pull(reached, from, chunk) || busy
	}
	if !busy {
		return 0
	}
	two := -uint64((s.depth - 2) >> 1 & 1)
	closed, marked := s.chunk(slot, chunk)
	for i := 0; i < len(reached); i += 8 {
		c, m := word(closed, i), word(marked, i)
		fresh := word(reached, i) &^ (c | m)
		setWord(closed, i, c|m)
		setWord(marked, i, m&(c|two)|fresh)
		count += bits.OnesCount64(fresh)
	}
	s.live[slot][chunk] = count > 0
	return count
}

// pull adds the boards of a chunk that are one move from a source's frontier.
// It reports false if it is sure that there were none.
func (s *search) pull(reached []byte, from source, chunk int) bool {
	r := from.rotation
	if r != nil && r.from != nil {
		return s.pullRuns(reached, from, chunk)
	}
	if !s.live[from.slot][chunk] {
		return false
	}
	closed, marked := s.chunk(from.slot, chunk)
	if r == nil {
		addFrontier(reached, closed, marked)
		return true
	}
	to := r.to[s.parity(from.slot)^int(s.chunkOdd[chunk])]
	for i := 0; i < len(reached); i += 8 {
		for w := word(marked, i) &^ word(closed, i); w != 0; w &= w - 1 {
			offset := to[i*8+bits.TrailingZeros64(w)]
			reached[offset/8] |= 1 << (offset % 8)
		}
	}
	return true
}

func (s *search) pullRuns(reached []byte, from source, chunk int) (some bool) {
	r := from.rotation
	// A run is a whole number of chunks, or a chunk of runs.
	piece := min(r.runBytes, s.chunkBytes)
	for i := 0; i < len(reached); i += piece {
		at := chunk*s.chunkBytes + i
		window := at / r.runBytes % len(r.from)
		at += (r.from[window] - window) * r.runBytes
		if s.live[from.slot][at/s.chunkBytes] {
			addFrontier(reached[i:i+piece], s.closed[from.slot][at:at+piece], s.marked[from.slot][at:at+piece])
			some = true
		}
	}
	return some
}

// addFrontier works on 8 bytes or more. Its last word may overlap the one before.
func addFrontier(reached, closed, marked []byte) {
	last := len(reached) - 8
	for i := 0; i < last; i += 8 {
		setWord(reached, i, word(reached, i)|word(marked, i)&^word(closed, i))
	}
	setWord(reached, last, word(reached, last)|word(marked, last)&^word(closed, last))
}

func word(set []byte, i int) uint64       { return binary.LittleEndian.Uint64(set[i : i+8 : i+8]) }
func setWord(set []byte, i int, w uint64) { binary.LittleEndian.PutUint64(set[i:i+8:i+8], w) }

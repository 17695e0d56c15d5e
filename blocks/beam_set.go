package blocks

import "bytes"

// placings is a set of placings, which are numbered in the order in which they came.
type placings struct {
	pieces int
	cells  []uint8
	// slots is an open-addressed table: the high half of a placing's hash, and its number plus 1.
	slots []uint64
}

// slotBytes is the table's memory for each placing. The table is at most half full.
const slotBytes = 16

func newPlacings(pieces, most int) *placings {
	return &placings{pieces: pieces, cells: make([]uint8, 0, pieces*most), slots: make([]uint64, 2*most)}
}

func (s *placings) len() int         { return len(s.cells) / s.pieces }
func (s *placings) isFull() bool     { return 2*s.len() >= len(s.slots) }
func (s *placings) at(i int) placing { return s.cells[i*s.pieces : (i+1)*s.pieces] }

// find returns the slot of a placing, which is 0 if it is not in the set.
func (s *placings) find(p placing, hash uint64) *uint64 {
	for i := int(uint64(uint32(hash)) * uint64(len(s.slots)) >> 32); ; {
		slot := &s.slots[i]
		if *slot == 0 || *slot>>32 == hash>>32 && bytes.Equal(s.at(int(uint32(*slot))-1), p) {
			return slot
		}
		if i++; i == len(s.slots) {
			i = 0
		}
	}
}

// put adds a placing in the empty slot that find gave.
func (s *placings) put(slot *uint64, p placing, hash uint64) {
	s.cells = append(s.cells, p...)
	*slot = hash>>32<<32 | uint64(s.len())
}

func (s *placings) clear() {
	s.cells = s.cells[:0]
	clear(s.slots)
}

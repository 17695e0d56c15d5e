package exact

import (
	"math/bits"

	"github.com/taquin/taquin/board"
)

// order is the tiles of a board by their slots, without the blank. Each is named by its
// place in the goal's order, in four bits, and the first has the lowest.
type order uint64

const nameBits, nameMask = 4, 1<<4 - 1

func (l *layout) orderOf(b, goal board.Board) (o order) {
	var names [MaxCells]order
	for cell, slot := range l.slots {
		names[goal.Tile(cell)] = order(place(slot, l.slots[l.blank]))
	}
	names[board.Blank] = 0
	for cell, slot := range l.slots {
		o |= names[b.Tile(cell)] << (nameBits * place(slot, l.slots[b.Blank()]))
	}
	return o
}

// rank returns half the rank of an order, so it leaves out the last two digits.
func (l *layout) rank(o order) (rank uint64) {
	var seen uint32
	for radix := len(l.slots) - 1; radix > 2; radix-- {
		name := uint32(1) << (o & nameMask)
		rank = rank*uint64(radix) + uint64(bits.OnesCount32((name-1)&^seen))
		seen |= name
		o >>= nameBits
	}
	return rank
}

// step is a move of the blank to another slot.
type step struct {
	move board.Move
	slot int
	// A move between rows turns a window of the order, by shifts of so many bits.
	turns       bool
	window      order
	left, right uint8
}

func (s *step) turn(o order) order {
	window := o & s.window
	return o ^ window | (window<<(s.left&63)|window>>(s.right&63))&s.window
}

// allSteps lists the steps from each slot, in the order of the moves.
func (l *layout) allSteps() [][]step {
	all := make([][]step, len(l.slots))
	for cell, slot := range l.slots {
		for m := range board.Down + 1 {
			next, legal := l.size.Step(cell, m)
			if !legal {
				continue
			}
			s := step{move: m, slot: l.slots[next], left: nameBits, right: uint8(nameBits * (l.width - 1))}
			s.turns = s.slot/l.width != slot/l.width
			s.window = (1<<(nameBits*l.width) - 1) << (nameBits * min(slot, s.slot))
			if s.slot < slot {
				s.left, s.right = s.right, s.left
			}
			all[slot] = append(all[slot], s)
		}
	}
	return all
}

package paths

import (
	"context"
	"math"
	"math/bits"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/layers"
)

// finder finds the new boards of one cell after another, on one thread.
type finder struct {
	*search
	// entries holds the boards of two moves before, and then the new ones.
	entries []entry
	old     int
	// slots is a hash table by open addressing. A slot holds the low half of a hash, over the entry's index plus 1.
	slots []uint64
	board []int // the goal, between two comparisons
	// touched is never used. It keeps the compiler from dropping the reads that fetch slots early.
	touched uint64
}

// batch is how many boards are made before any is looked up, so that their cache misses overlap.
const batch = 64

// pollEvery is about a millisecond's boards.
const pollEvery = 256 * batch

// find returns the new boards whose blank is on a cell. They last until the next call.
func (f *finder) find(ctx context.Context, cell int) ([]entry, error) {
	neighbours := f.neighbours(cell)
	most := len(f.before[cell])
	for _, from := range neighbours {
		most += len(f.last[from])
	}
	if err := f.makeRoom(most); err != nil {
		return nil, err
	}
	f.old = len(f.before[cell])
	f.insert(f.before[cell])
	children := make([]entry, 0, batch)
	for back := range board.Down + 1 {
		from, legal := neighbours[back]
		if !legal {
			continue
		}
		for i, parent := range f.last[from] {
			if i%pollEvery == 0 && f.Cores.Poll(ctx) != nil {
				return nil, ctx.Err()
			}
			if f.depth > 1 && board.Move(parent.way&3) == back {
				continue
			}
			tile := f.tileOn(cell, parent.way, from)
			children = append(children, entry{parent.way<<2 | uint64(back.Reverse()), parent.hash ^ f.key(tile, cell) ^ f.key(tile, from)})
			if len(children) == batch {
				f.insert(children)
				children = children[:0]
			}
		}
	}
	f.insert(children)
	return f.entries[f.old:], nil
}

// makeRoom empties the finder, for up to so many boards.
func (f *finder) makeRoom(most int) error {
	slots := most + most/4 + 1
	if most > cap(f.entries) {
		grown := most + most/4 // so that the next cell seldom needs more
		if most >= math.MaxInt32 || f.claim((entryBytes+10)*(grown-cap(f.entries))) != nil {
			return layers.ErrFull
		}
		f.entries, f.slots = make([]entry, 0, grown), make([]uint64, grown+grown/4+1)
	} else if f.slots == nil {
		f.slots = make([]uint64, slots)
	}
	f.entries, f.slots = f.entries[:0], f.slots[:slots]
	clear(f.slots)
	return nil
}

// tileOn returns the tile on a cell of a board of the last layer, by following the tile back to the goal.
func (f *finder) tileOn(cell int, way uint64, blank int) int {
	for range f.depth - 1 {
		before := blank - f.offsets[way&3]
		if cell == before {
			cell = blank
		}
		blank, way = before, way>>2
	}
	return f.tiles[cell]
}

func (f *finder) place(hash uint64) int {
	place, _ := bits.Mul64(hash, uint64(len(f.slots)))
	return int(place)
}

// insert adds the boards that are not there yet.
func (f *finder) insert(boards []entry) {
	for _, e := range boards[:min(len(boards), batch)] {
		f.touched |= f.slots[f.place(e.hash)]
	}
	for _, e := range boards {
		for at := f.place(e.hash); ; at++ {
			if at == len(f.slots) {
				at = 0
			}
			slot := f.slots[at]
			if slot == 0 {
				f.entries = append(f.entries, e)
				f.slots[at] = e.hash<<32 | uint64(len(f.entries))
				break
			}
			if slot>>32 == e.hash&math.MaxUint32 && len(f.entries) >= f.old && f.same(e, int(uint32(slot))-1) {
				break
			}
		}
	}
}

// same reports whether a new board is the one at an index. It makes the
// moves of the one and undoes those of the other, which must restore the goal.
func (f *finder) same(e entry, index int) bool {
	other, otherDepth := f.entries[index], f.depth
	if other.hash != e.hash {
		return false
	}
	if index < f.old {
		otherDepth -= 2
	}
	var visited [2 * MaxDepth]int
	cells, blank := visited[:0], f.Goal.Blank()
	slide := func(offset int) {
		f.board[blank] = f.board[blank+offset]
		cells = append(cells, blank)
		blank += offset
	}
	for i := f.depth - 1; i >= 0; i-- {
		slide(f.offsets[e.way>>(2*i)&3])
	}
	for i := range otherDepth {
		slide(-f.offsets[other.way>>(2*i)&3])
	}
	f.board[blank] = board.Blank
	same := true
	for _, cell := range cells {
		same = same && f.board[cell] == f.tiles[cell]
		f.board[cell] = f.tiles[cell]
	}
	return same
}

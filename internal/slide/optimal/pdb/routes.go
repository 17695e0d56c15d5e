package pdb

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

// A walk down to the goal must try several slides at each step, and wait for each one's bit. But the bits along
// any way give the difference between its ends. So every entry of a block takes one short way to the goal's
// block, whose few distances are kept whole. That is about ten times as fast.

// routes holds those ways for one table.
type routes struct {
	toward []route // by block
	home   int     // the goal's block
	// distances are those of the goal's block, by group and inner rank, plus 1. Orders that cannot be reached have 0.
	distances []uint8
}

// route is the first slide of a block's way.
type route struct {
	next  uint32 // the block that it leads to
	shift uint8
	known bool
}

// lazyRoutes makes a table's routes once they are likely to pay.
type lazyRoutes struct {
	walks atomic.Int64
	once  sync.Once
	made  atomic.Pointer[routes]
}

// blocksPerWalk is how many blocks get their routes in the time of one walk down, on 4×4 and 5×5.
const blocksPerWalk = 8

func (t *table) newRoutes() *routes {
	type place struct {
		cells uint32
		blank int
	}
	goal := place{t.pattern.cells, bits.TrailingZeros32(t.pattern.region)}
	r := &routes{toward: make([]route, t.blocks), home: t.block(goal.cells, goal.blank), distances: make([]uint8, t.groups*groupBits)}
	r.toward[r.home].known = true
	for queue := []place{goal}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		block := t.block(at.cells, at.blank)
		t.slides(at.cells, t.region(1<<at.blank, at.cells), func(next uint32, blank, shift int) bool {
			if back := &r.toward[t.block(next, blank)]; !back.known {
				*back = route{uint32(block), uint8(shift%MaxTiles*MaxTiles + shift/MaxTiles), true}
				queue = append(queue, place{next, blank})
			}
			return true
		})
	}
	for rank := range t.count {
		o := t.ofRank(rank)
		if distance, err := t.distance(goal.cells, goal.blank, o); err == nil {
			r.distances[o.index()] = uint8(distance + 1)
		}
	}
	return r
}

func (o Order) index() int { return int(o.Group)/shifts*groupBits + int(o.Inner) }

// Distance returns the pattern's value for a board, given the cell of the tile that belongs on each cell, and the blank's.
// It is for callers that ask about many boards. A search gets each value from the one before: see [Lookup.Probe].
func (l *Lookup) Distance(places *[MaxCells]uint8, blank int) (int, error) {
	t := l.table
	if t == nil {
		return 0, nil
	}
	var cells uint32
	rank := 0
	for _, home := range l.homes[:t.k] {
		cells |= 1 << (l.Cell[places[home]&31] & 31)
	}
	later := cells
	for i, home := range l.homes[:t.k] {
		cell := uint32(1) << (l.Cell[places[home]&31] & 31)
		later ^= cell
		rank = rank*(t.k-i) + bits.OnesCount32(later&(cell-1))
	}
	o := t.ofRank(rank)
	blank = int(l.Cell[blank])
	r := t.routes.made.Load()
	if r == nil {
		if t.routes.walks.Add(1)*blocksPerWalk > int64(t.blocks) {
			t.routes.once.Do(func() { t.routes.made.Store(t.newRoutes()) })
		}
		return t.distance(cells, blank, o)
	}
	block, odd, above := t.block(cells, blank), uint8(t.parity(cells, t.pattern.cells)), 0
	if !r.toward[block].known {
		return 0, errInconsistent
	}
	for two := t.bitIn(block, o); block != r.home; odd ^= 1 {
		way := r.toward[block]
		block, o = int(way.next), t.after(o, int(way.shift))
		next := t.bitIn(block, o)
		// A step down from an even distance changes bit 1, and one from an odd distance keeps it.
		above += 2*int(two^next^odd) - 1
		two = next
	}
	distance := int(r.distances[o.index()]) - 1
	if distance < 0 || distance+above < 0 {
		return 0, errInconsistent
	}
	return distance + above, nil
}

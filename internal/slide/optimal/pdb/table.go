package pdb

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/taquin/taquin/internal/resource/tablefile"
)

// maxDistance is above that of any entry of an ordinary board. It is even, and no search goes further.
const maxDistance = 250

var errInconsistent = fmt.Errorf("%w: a pattern database contradicts itself", tablefile.ErrDamaged)

// table is the database of one pattern.
type table struct {
	*layout
	pattern Pattern
	bits    []group
	routes  lazyRoutes
}

func (t *table) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&t.bits[0])), len(t.bits)*GroupBytes)
}

// bit returns bit 1 of an entry's distance.
func (t *table) bit(cells uint32, blank int, o Order) uint8 { return t.bitIn(t.block(cells, blank), o) }

func (t *table) bitIn(block int, o Order) uint8 {
	g := &t.bits[block*t.groups+int(o.Group)/shifts]
	return uint8(g[o.Inner/64&1] >> (o.Inner % 64) & 1)
}

// distance finds an entry's whole value by walking down to the goal.
func (t *table) distance(cells uint32, blank int, o Order) (int, error) {
	mod4 := t.bit(cells, blank, o)<<1 | uint8(t.parity(cells, t.pattern.cells))
	for steps := range maxDistance {
		if cells == t.pattern.cells && o == (Order{}) && t.pattern.region>>blank&1 == 1 {
			return steps, nil
		}
		mod4 = (mod4 + 3) % 4
		t.slides(cells, t.region(1<<blank, cells), func(next uint32, from, shift int) bool {
			after := t.after(o, shift)
			if t.bit(next, from, after) != mod4>>1 {
				return true
			}
			cells, blank, o = next, from, after
			return false
		})
	}
	return 0, errInconsistent
}

// check tests a table for sense along a fixed random walk from the goal: each
// entry must lead down to the goal, in one step more or fewer than the one before.
func (t *table) check(steps int) error {
	cells, blank, o, before := t.pattern.cells, bits.TrailingZeros32(t.pattern.region), Order{}, 0
	random := uint32(1)
	for range steps {
		start, met := o, uint32(0)
		t.slides(cells, t.region(1<<blank, cells), func(next uint32, from, shift int) bool {
			random, met = random*1664525+1013904223, met+1
			if random>>16%met == 0 {
				cells, blank, o = next, from, t.after(start, shift)
			}
			return true
		})
		d, err := t.distance(cells, blank, o)
		if err != nil || d != before+1 && d != before-1 || t.bit(cells, blank, o) != uint8(d>>1&1) {
			return errInconsistent
		}
		before = d
	}
	return nil
}

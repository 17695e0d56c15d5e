package pdb

import (
	"math/bits"
	"sync"
	"unsafe"
)

// source is a neighbouring block, and the shift that leads to it.
type source struct {
	seen  *group
	shift int
}

// puller marks the entries of one block that are next to a seen entry.
// Pointers are to a block's first group.
type puller struct {
	seen    *group
	marks   *group   // if not nil, new entries are set here too
	flat    []source // slides that keep the order
	turning []source
	groups  int
	full    group
	outer   []hop
	shuffle *shuffles
}

// shuffles holds orders.inner in the forms that move many bits at once.
type shuffles [innerTiles * innerTiles]struct {
	// For each bit of the result: the byte of the source that it comes from, and the bit in it.
	index, mask [groupBits]uint8
	// For each four bits of the source: the bits of the result that they set.
	spread [groupBits / 4][16]group
}

var shufflesOf = func() (all [innerTiles + 1]func() *shuffles) {
	for m := range all {
		all[m] = sync.OnceValue(func() *shuffles { return newShuffles(ordersOf[m]()) })
	}
	return all
}()

func (o *orders) innerCount() int { return bits.OnesCount64(o.full[0]) + bits.OnesCount64(o.full[1]) }

func newShuffles(o *orders) *shuffles {
	all := new(shuffles)
	for i := range all {
		s := &all[i]
		for to, from := range o.inner[i*groupBits:][:o.innerCount()] {
			s.index[to], s.mask[to] = from/8, 1<<(from%8)
			for nibble := range 16 {
				s.spread[from/4][nibble][to/64] |= uint64(nibble>>(from%4)&1) << (to % 64)
			}
		}
	}
	return all
}

func newPuller(l *layout) *puller {
	return &puller{groups: l.groups, full: l.full, outer: l.outer, shuffle: shufflesOf[min(l.k, innerTiles)]()}
}

// portableSlowdown is about how many times longer a build takes without assembly.
const portableSlowdown = 3

// pullPortable is pull in Go. It reports whether the block grew, and whether it is full.
func (p *puller) pullPortable() (grew, full bool) {
	full = true
	seen := unsafe.Slice(p.seen, p.groups)
	for g, old := range seen {
		if old == p.full {
			continue
		}
		lo, hi := old[0], old[1]
		for _, s := range p.flat {
			from := &unsafe.Slice(s.seen, p.groups)[g]
			lo, hi = lo|from[0], hi|from[1]
		}
		for _, s := range p.turning {
			h := p.outer[g*shifts+s.shift]
			from := unsafe.Slice(s.seen, p.groups)[h.group/shifts]
			if h.shuffle/groupBits%(innerTiles+1) != 0 && from != p.full {
				from = spread(&p.shuffle[h.shuffle/groupBits].spread, from)
			}
			lo, hi = lo|from[0], hi|from[1]
		}
		seen[g] = group{lo, hi}
		grew, full = grew || seen[g] != old, full && seen[g] == p.full
		if p.marks != nil {
			marks := &unsafe.Slice(p.marks, p.groups)[g]
			marks[0], marks[1] = marks[0]|(lo^old[0]), marks[1]|(hi^old[1])
		}
	}
	return grew, full
}

func spread(table *[groupBits / 4][16]group, from group) group {
	var lo, hi uint64
	for i, x, y := 0, from[0], from[1]; x|y != 0; i, x, y = i+1, x>>4, y>>4 {
		a, b := &table[i&15][x&15], &table[16+i&15][y&15]
		lo, hi = lo|a[0]|b[0], hi|a[1]|b[1]
	}
	return group{lo, hi}
}

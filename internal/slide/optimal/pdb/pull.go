package pdb

import "unsafe"

// source is a neighbouring block, by its offset in bytes, and the shift that leads to it.
type source struct{ offset, shift uint32 }

// puller marks the entries of one block that are next to a seen entry.
type puller struct {
	// There are count sources. The first flat of them keep the order.
	sources     [maxEdges]source
	count, flat int

	table    *group // of the entries that have been seen
	groups   int
	full     group
	outer    []hop
	row      int // the hops of one group
	shuffles []shuffle
}

// shuffle holds a part of Orders.inner in the forms that move many bits at once.
type shuffle struct {
	// For each bit of the result: the byte of the source that it comes from, and the bit in it.
	index, mask [groupBits]uint8
	// For each four bits of the source: the bits of the result that they set.
	spread [groupBits / 4][16]group
}

func (o *Orders) newShuffles() []shuffle {
	all := make([]shuffle, len(o.inner)/groupBits)
	for i := range all {
		s := &all[i]
		for to, from := range o.inner[i*groupBits:][:o.innerCount] {
			s.index[to], s.mask[to] = from/8, 1<<(from%8)
			for nibble := range 16 {
				s.spread[from/4][nibble][to/64] |= uint64(nibble>>(from%4)&1) << (to % 64)
			}
		}
	}
	return all
}

func newPuller(o *Orders, seen []group) *puller {
	return &puller{table: &seen[0], groups: o.groups, full: o.full, outer: o.outer, row: o.places * o.places, shuffles: o.shuffles()}
}

// portableSlowdown is about how many times longer a build takes without assembly.
const portableSlowdown = 3

// pullPortable is pull in Go. It is given the block's first group, and that of marks in which new entries are
// to be set too, or nil. It reports whether the block grew, and whether it is full.
func (p *puller) pullPortable(block, marks *group) (grew, full bool) {
	full = true
	seen := unsafe.Slice(block, p.groups)
	for g, old := range seen {
		if old == p.full {
			continue
		}
		lo, hi := old[0], old[1]
		for _, s := range p.sources[:p.flat] {
			from := item(p.table, s.offset/GroupBytes+uint32(g))
			lo, hi = lo|from[0], hi|from[1]
		}
		for _, s := range p.sources[p.flat:p.count] {
			h := p.outer[g*p.row+int(s.shift)]
			from := *item(p.table, s.offset/GroupBytes+uint32(h.group/shifts))
			if h.shuffle != 0 && from != p.full {
				from = spread(&p.shuffles[h.shuffle/groupBits].spread, from)
			}
			lo, hi = lo|from[0], hi|from[1]
		}
		seen[g] = group{lo, hi}
		grew, full = grew || seen[g] != old, full && seen[g] == p.full
		if marks != nil {
			marked := item(marks, uint32(g))
			marked[0], marked[1] = marked[0]|(lo^old[0]), marked[1]|(hi^old[1])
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

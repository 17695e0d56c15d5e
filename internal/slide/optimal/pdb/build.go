package pdb

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// Spot is the place of an entry in a table: a block, and the bit of an order in it.
type Spot struct{ Block, Bit int }

// Search is the breadth-first search that fills a table. It needs only that the
// cells are coloured like a chessboard, so it serves boards with walls too.
type Search struct {
	Links  *Links
	Orders *Orders
	// Seeds are the entries at the depths 0 and 1. No slide joins two blocks that have seeds of one depth.
	Seeds [2][]Spot
	// If Until has entries, the search ends soon after it has reached one of them.
	Until []Spot
}

// spareLevels is how far a search goes beyond [Search.Until]. Four gave the same results as two.
const spareLevels = 2

// builder runs a search over bitmaps. A block's neighbours all have the other
// parity, so an unseen entry next to a seen one lies at the depth in hand:
// there is no frontier to keep, and threads need no locks.
type builder struct {
	Search
	seen, marks []group
	due         []uint8 // by block: the next depth at which it may grow, or else unreached or filled
	grew        []uint8 // by block: one more than the last depth at which it grew
	// queue lists the blocks in the order in which they are reached. Those from head on are the latest.
	queue []uint32
	head  int
}

const unreached, filled = 255, 0

// SearchBytes is the memory that a search takes for each block, besides a copy of the table.
const SearchBytes = 6

// Fill sets bit 1 of each entry's depth in a zeroed table, and calls report with the share done. It returns an even
// depth that it has not searched. The entries that are left count as that depth or the next, which is still a bound.
func (s Search) Fill(ctx context.Context, cores *budget.Cores, table []byte, report func(done float64)) (plateau int, err error) {
	scratch, err := tablefile.Alloc(len(table))
	if err != nil {
		return 0, err
	}
	defer scratch.Free()
	blocks := s.Links.blocks()
	b := &builder{
		Search: s, seen: tablefile.View[group](scratch.Bytes), marks: tablefile.View[group](table),
		due: slices.Repeat([]uint8{unreached}, blocks), grew: make([]uint8, blocks), queue: make([]uint32, 0, blocks+1),
	}
	b.sow(0)
	var finished int64
	plateau = maxDistance
	for depth := 1; depth < plateau; depth++ {
		b.reach(uint8(depth))
		if depth == 1 {
			b.sow(1)
		}
		grown, full, err := b.level(ctx, uint8(depth), cores)
		if err != nil || grown == 0 && depth > 1 {
			return maxDistance, err
		}
		if slices.ContainsFunc(s.Until, b.hasSeen) {
			plateau = min(plateau, (depth+spareLevels+1)&^1)
		}
		// A block is worked on for several levels before it is full.
		finished += full
		report(min(1, float64(finished+grown*3/4)/float64(blocks)))
	}
	if plateau&2 != 0 {
		for i, seen := range b.seen {
			b.marks[i][0] |= ^seen[0]
			b.marks[i][1] |= ^seen[1]
		}
	}
	return plateau, nil
}

func (b *builder) word(s Spot) *uint64 {
	return &b.seen[s.Block*b.Orders.groups+s.Bit/groupBits][s.Bit/64&1]
}

func (b *builder) hasSeen(s Spot) bool { return *b.word(s)>>(s.Bit%64)&1 == 1 }

// sow enters the seeds of a depth.
func (b *builder) sow(depth uint8) {
	for _, s := range b.Seeds[depth] {
		*b.word(s) |= 1 << (s.Bit % 64)
		b.grew[s.Block] = depth + 1
		if b.due[s.Block] == unreached {
			b.due[s.Block] = depth + 2
			b.queue = append(b.queue, uint32(s.Block))
		}
	}
}

// reach makes due the blocks whose first entries lie at a depth.
func (b *builder) reach(depth uint8) {
	latest, queue, n := b.queue[b.head:], b.queue[:cap(b.queue)], len(b.queue)
	for _, block := range latest {
		for _, edge := range b.Links.from(block) {
			due := &b.due[edge>>shiftBits]
			queue[n] = edge >> shiftBits
			n += oneIf(*due == unreached)
			*due = min(*due, depth)
		}
	}
	b.head, b.queue = len(b.queue), queue[:n]
}

// level finds the entries at one depth. It counts the blocks that grew, and those now full.
func (b *builder) level(ctx context.Context, depth uint8, cores *budget.Cores) (grown, full int64, err error) {
	chunk := max(64, 1<<14/b.Orders.groups) // blocks in a task: about 256 KiB of table
	var grownSum, fullSum atomic.Int64
	err = cores.Each(ctx, (len(b.due)+chunk-1)/chunk, func(i int) bool {
		grown, full := b.visit(i*chunk, min((i+1)*chunk, len(b.due)), depth)
		grownSum.Add(int64(grown))
		fullSum.Add(int64(full))
		return true
	})
	return grownSum.Load(), fullSum.Load(), err
}

// visit pulls those of some blocks that are due. Which they are is too irregular for a branch.
func (b *builder) visit(start, end int, depth uint8) (grown, full int) {
	const stretch = 256
	var listed [stretch]uint32
	p := newPuller(b.Orders, b.seen)
	for ; start < end; start += stretch {
		n := 0
		for i, due := range b.due[start:min(start+stretch, end)] {
			listed[n%stretch] = uint32(start + i)
			n += oneIf(due == depth)
		}
		for _, block := range listed[:n] {
			grew, isFull := b.pull(p, block, depth)
			b.due[block] = (depth + 2) * uint8(1-oneIf(isFull))
			b.grew[block] = max(b.grew[block], (depth+1)*uint8(oneIf(grew)))
			grown, full = grown+oneIf(grew), full+oneIf(isFull)
		}
	}
	return grown, full
}

// pull adds the entries at a depth to a block. It reports whether the block grew, and whether it is full.
func (b *builder) pull(p *puller, block uint32, depth uint8) (grew, full bool) {
	edges, flat := b.Links.from(block), int(b.Links.flat[block])
	if b.Orders.count == 1 {
		flat = len(edges)
	}
	p.flat = b.keepGrown(p, 0, edges[:flat], depth)
	p.count = b.keepGrown(p, p.flat, edges[flat:], depth)
	if p.count == 0 {
		return false, false
	}
	var marks *group
	if depth&2 != 0 {
		marks = &b.marks[int(block)*p.groups]
	}
	return p.pull(&b.seen[int(block)*p.groups], marks)
}

// keepGrown adds the neighbours that grew at the depth before to a puller's first n sources, and counts them all.
func (b *builder) keepGrown(p *puller, n int, edges []uint32, depth uint8) int {
	grew, blockBytes := b.grew, uint32(p.groups*GroupBytes)
	for _, edge := range edges {
		p.sources[uint(n)%maxEdges] = source{edge >> shiftBits * blockBytes, uint32(uint8(edge))}
		n += oneIf(grew[edge>>shiftBits] == depth)
	}
	return n
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// build fills t.bits, which is zeroed. It calls report with the share done.
func (t *table) build(ctx context.Context, cores *budget.Cores, report func(done float64)) error {
	scratch, err := tablefile.Alloc(4 * t.edgeCount())
	if err != nil {
		return err
	}
	defer scratch.Free()
	links := NewLinks(t.k, t.blocks, tablefile.View[uint32](scratch.Bytes))
	t.eachSet(func(cells uint32, regions []uint32) {
		for _, region := range regions {
			t.slides(cells, region, func(next uint32, blank, shift int) bool {
				links.Add(t.block(next, blank), shift/MaxTiles, shift%MaxTiles)
				return true
			})
			links.EndBlock()
		}
	})
	s := Search{Links: links, Orders: t.Orders}
	s.Seeds[0] = []Spot{{Block: t.block(t.pattern.cells, bits.TrailingZeros32(t.pattern.region))}}
	_, err = s.Fill(ctx, cores, t.bytes(), report)
	return err
}

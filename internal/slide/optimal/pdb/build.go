package pdb

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// builder runs a breadth-first search over bitmaps. A block's neighbours all
// have the other parity, so an unseen entry next to a seen one lies at the
// depth in hand: there is no frontier to keep, and threads need no locks.
type builder struct {
	*table
	seen     []group
	edges    []uint32 // block*shifts + shift
	firstOut []uint32 // by block: where its edges start
	due      []uint8  // by block: the next depth at which it may grow, or never
	grew     []uint8  // by block: one more than the last depth at which it grew
	pullers  sync.Pool
}

const never = 255

// build fills t.bits, which is zeroed. It calls report with the share done.
func (t *table) build(ctx context.Context, cores *budget.Cores, report func(done float64)) error {
	seenBytes := len(t.bits) * groupBits / 8
	scratch, err := tablefile.Alloc(seenBytes + 4*t.edgeCount())
	if err != nil {
		return err
	}
	defer scratch.Free()
	b := &builder{
		table: t, grew: make([]uint8, t.blocks),
		seen: tablefile.View[group](scratch.Bytes[:seenBytes]), edges: tablefile.View[uint32](scratch.Bytes[seenBytes:])[:0],
	}
	b.pullers.New = func() any { return newPuller(t.layout) }
	b.link()
	goal := t.block(t.pattern.cells, bits.TrailingZeros32(t.pattern.region))
	b.schedule(goal)
	b.seen[goal*t.groups][0], b.grew[goal] = 1, 1

	var finished int64
	for depth := uint8(1); depth < maxDistance; depth++ {
		grown, full, err := b.level(ctx, depth, cores)
		if grown == 0 || err != nil {
			return err
		}
		// A block is worked on for several levels before it is full.
		finished += full
		report(min(1, float64(finished+grown*3/4)/float64(t.blocks)))
	}
	return errInconsistent
}

// link lists the slides out of each block.
func (b *builder) link() {
	b.firstOut = make([]uint32, 0, b.blocks+1)
	b.eachSet(func(cells uint32, regions []uint32) {
		for _, region := range regions {
			b.firstOut = append(b.firstOut, uint32(len(b.edges)))
			b.slides(cells, region, func(next uint32, blank, shift int) bool {
				b.edges = append(b.edges, uint32(b.block(next, blank)*shifts+shift))
				return true
			})
		}
	})
	b.firstOut = append(b.firstOut, uint32(len(b.edges)))
}

func (b *builder) edgesOf(block int) []uint32 { return b.edges[b.firstOut[block]:b.firstOut[block+1]] }

// schedule finds the least depth in each block, by a search that ignores the orders.
func (b *builder) schedule(goal int) {
	b.due = make([]uint8, b.blocks)
	for block := range b.due {
		b.due[block] = never
	}
	b.due[goal] = 0
	queue := append(make([]uint32, 0, b.blocks), uint32(goal))
	for i := 0; i < len(queue); i++ {
		for _, edge := range b.edgesOf(int(queue[i])) {
			if next := edge / shifts; b.due[next] == never {
				b.due[next] = b.due[queue[i]] + 1
				queue = append(queue, next)
			}
		}
	}
	b.due[goal] = 2
}

// level finds the entries at one depth. It counts the blocks that grew, and those now full.
func (b *builder) level(ctx context.Context, depth uint8, cores *budget.Cores) (grown, full int64, err error) {
	chunk := max(64, 1<<14/b.groups) // blocks in a task: about 256 KiB of table
	var grownSum, fullSum atomic.Int64
	err = cores.Each(ctx, (b.blocks+chunk-1)/chunk, func(i int) bool {
		p := b.pullers.Get().(*puller)
		defer b.pullers.Put(p)
		grown, full := b.visit(p, i*chunk, min((i+1)*chunk, b.blocks), depth)
		grownSum.Add(grown)
		fullSum.Add(full)
		return true
	})
	return grownSum.Load(), fullSum.Load(), err
}

func (b *builder) visit(p *puller, start, end int, depth uint8) (grown, full int64) {
	for block := start; block < end; block++ {
		if b.due[block] != depth {
			continue
		}
		b.due[block] += 2
		p.flat, p.turning = p.flat[:0], p.turning[:0]
		for _, edge := range b.edgesOf(block) {
			next, shift := int(edge/shifts), int(edge%shifts)
			if b.grew[next] != depth {
				continue
			}
			if s := (source{&b.seen[next*b.groups], shift}); shift/MaxTiles == shift%MaxTiles {
				p.flat = append(p.flat, s)
			} else {
				p.turning = append(p.turning, s)
			}
		}
		if len(p.flat)+len(p.turning) == 0 {
			continue
		}
		p.seen, p.marks = &b.seen[block*b.groups], nil
		if depth&2 != 0 {
			p.marks = &b.bits[block*b.groups]
		}
		grew, isFull := p.pull()
		if grew {
			b.grew[block] = depth + 1
			grown++
		}
		if isFull {
			b.due[block] = never
			full++
		}
	}
	return grown, full
}

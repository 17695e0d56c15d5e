package table

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	// sweepBytes is what a filler keeps for each block.
	sweepBytes = 6
	// taskBlocks is the number of blocks in a thread's task.
	taskBlocks = 64
	// A block follows its neighbours' frontiers while they have fewer than scatterBelow states
	// for each of its own that is unseen. After that it is quicker to probe from the unseen.
	scatterBelow = 4
	// wordEntries fit a word, and lineWords a line of the processor's cache.
	wordEntries, lineWords = 32, 8
	// lowBits has the low bit of each entry of a word.
	lowBits = 0x5555555555555555
)

// filler is a breadth-first search of a folded table. As in package sweep, each block gathers from its neighbours. But it
// works in the entries themselves, which halves the memory of the largest tables. An entry of three depths
// ago then looks like the frontier. That does no harm, since all its neighbours have been seen.
type filler struct {
	*Table
	words  []atomic.Uint64
	unrows []uint16 // the inverses of the rows
	// These count the states of each block.
	unseen, frontier, found []uint16
	// code is the entry of the frontier, and next that of the states being found.
	code, next uint64
}

func (t *Table) fillFolded(ctx context.Context, cores *budget.Cores, report func(done float64)) error {
	f := filler{
		Table: t, words: tablefile.View[atomic.Uint64](t.Entries), unrows: make([]uint16, len(t.Rows)),
		unseen: make([]uint16, t.Blocks), frontier: make([]uint16, t.Blocks), found: make([]uint16, t.Blocks),
	}
	t.eachRow(func(row int) {
		for from, to := range t.Rows[row:][:t.Block] {
			f.unrows[row+int(to)] = uint16(from)
		}
	})
	for b := range f.unseen {
		f.unseen[b] = uint16(len(t.Folding.inners))
	}
	for _, goal := range t.Folding.goals() {
		f.block(goal.Block)[goal.Inner/wordEntries].Or(1 << (goal.Inner % wordEntries * 2))
		f.frontier[goal.Block]++
		f.unseen[goal.Block]--
	}
	var total atomic.Int64
	for depth, before := uint64(0), int64(-1); total.Load() > before; depth++ {
		before, f.code, f.next = total.Load(), 1+depth%3, 1+(depth+1)%3
		err := cores.Each(ctx, (t.Blocks+taskBlocks-1)/taskBlocks, func(task int) bool {
			if found := f.gather(task*taskBlocks, min(t.Blocks, (task+1)*taskBlocks)); found > 0 {
				report(float64(total.Add(found)) / float64(t.States()))
			}
			return true
		})
		if err != nil {
			return err
		}
		f.frontier, f.found = f.found, f.frontier
	}
	return ctx.Err()
}

func (f *filler) block(b uint32) []atomic.Uint64 {
	words := f.Block / wordEntries
	return f.words[int(b)*words:][:words]
}

// matches returns the low bit of each entry of a word that is the given one.
func matches(word, entry uint64) uint64 {
	word ^= entry * lowBits
	return ^(word | word>>1) & lowBits
}

// gather enters the unseen states of some blocks that have a link into the frontier, and returns their number.
func (f *filler) gather(from, to int) (total int64) {
	var marks []uint64 // has the low bit of each entry that has such a link
	var open []uint16
	for b := from; b < to; b++ {
		f.found[b] = 0
		if f.unseen[b] == 0 {
			continue
		}
		links, sources := f.AllLinks[b*f.Moves:][:f.Moves], 0
		for _, link := range links {
			sources += int(f.frontier[link.Block])
		}
		if sources == 0 {
			continue
		}
		own := f.block(uint32(b))
		if marks == nil {
			marks, open = make([]uint64, len(own)), make([]uint16, f.Block)
		}
		if sources < scatterBelow*int(f.unseen[b]) {
			f.scatter(links, marks)
		} else {
			f.probe(links, unseenIn(own, open)[:f.unseen[b]], marks)
		}
		found := 0
		for w, marked := range marks {
			word := own[w].Load()
			if fresh := marked & matches(word, 0); fresh != 0 {
				own[w].Store(word | fresh*f.next)
				found += bits.OnesCount64(fresh)
			}
		}
		clear(marks)
		f.found[b], f.unseen[b], total = uint16(found), f.unseen[b]-uint16(found), total+int64(found)
	}
	return total
}

// unseenIn lists the entries of a block that are 0. Its spare states come last.
func unseenIn(block []atomic.Uint64, list []uint16) []uint16 {
	list = list[:0]
	for w := range block {
		for zeros := matches(block[w].Load(), 0); zeros != 0; zeros &= zeros - 1 {
			list = append(list, uint16(w*wordEntries+bits.TrailingZeros64(zeros)/2))
		}
	}
	return list
}

// scatter marks the state that leads to each one in the frontier of a neighbour.
func (f *filler) scatter(links []index.Link, marks []uint64) {
	for _, link := range links { // so that the cache misses overlap
		source := f.block(link.Block)
		for w := 0; w < len(source) && f.frontier[link.Block] > 0; w += lineWords {
			source[w].Load()
		}
	}
	for _, link := range links {
		if f.frontier[link.Block] > 0 {
			scatterBlock(f.block(link.Block), f.code, f.unrows[link.Row:], marks)
		}
	}
}

func scatterBlock(source []atomic.Uint64, code uint64, unrow []uint16, marks []uint64) {
	for w := 0; w+1 < len(source); w += 2 {
		row := (*[blockUnit]uint16)(unrow[w*wordEntries:])
		// The even bits are the first word's, and the odd ones the second's.
		for hits := matches(source[w].Load(), code) | matches(source[w+1].Load(), code)<<1; hits != 0; hits &= hits - 1 {
			bit := bits.TrailingZeros64(hits)
			state := row[(bit>>1|bit<<5)&(blockUnit-1)]
			marks[state/wordEntries] |= 1 << (state % wordEntries * 2)
		}
	}
}

// probe marks each of the open states that leads into the frontier.
func (f *filler) probe(links []index.Link, open []uint16, marks []uint64) {
	for _, state := range open {
		marks[state/wordEntries] |= 1 << (state % wordEntries * 2)
	}
	for _, link := range links {
		if f.frontier[link.Block] > 0 {
			open = probeBlock(f.block(link.Block), f.code, f.Rows[link.Row:], open)
		}
	}
	for _, state := range open {
		marks[state/wordEntries] &^= 1 << (state % wordEntries * 2)
	}
}

// probeBlock returns those of the states whose image in a block does not have the code.
func probeBlock(source []atomic.Uint64, code uint64, row, states []uint16) []uint16 {
	kept := 0
	for _, state := range states {
		image := row[state]
		entry := source[image/wordEntries].Load() >> (image % wordEntries * 2) & 3
		states[kept] = state
		kept += int((entry^code)+3) >> 2
	}
	return states[:kept]
}

package multitile

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// builder is a breadth-first search. Each depth writes the nodes of one side
// and reads those of the other, so threads need no locks.
type builder struct {
	*table
	seen []uint16
	// last holds the latest depth, plus 1, that found a node in each run: the
	// words that differ only in the slot of the last tile but one.
	last  []uint8
	depth int
}

// puller fills the nodes of one line from their neighbours, one in each crossing line.
type puller struct {
	*builder
	maps []slotMap
	// back takes the low and the high byte of a neighbour's word to this line's bits.
	back  [][2][256]uint16
	found int
}

// place is where some first tiles' slots lead in each neighbour's line.
type place [maxLines]struct {
	rank int
	free free
}

// build fills a zeroed table. It needs about as much memory again.
func (t *table) build(ctx context.Context, cores *budget.Cores, report func(done float64)) error {
	scratch, err := tablefile.Alloc(2 * len(t.words))
	if err != nil {
		return err
	}
	defer scratch.Free()
	b := &builder{table: t, seen: tablefile.View[uint16](scratch.Bytes), last: make([]uint8, len(t.words)/t.runWords())}
	word, bit := t.locate(rows, t.row, t.homes)
	b.seen[word], b.last[word/t.runWords()] = 1<<bit, 1

	var pullers [2][]puller
	for side := range pullers {
		for line := range t.lines[side] {
			pullers[side] = append(pullers[side], b.newPuller(side, line))
		}
	}
	var found atomic.Int64
	for before := int64(-1); found.Load() > before && err == nil; {
		before = found.Load()
		b.depth++
		side, firsts := b.depth%2, t.slots
		if len(t.homes) == 2 {
			firsts = 1
		}
		err = cores.Each(ctx, t.lines[side]*firsts, func(i int) bool {
			line, first := i/firsts, i%firsts
			p := pullers[side][line]
			var from place
			for n := range p.maps {
				from[n].rank, from[n].free = (1-side)*t.lines[rows]+n, allFree
			}
			p.descend(0, side*t.lines[rows]+line, 1<<t.slots-1, 1<<first, &from)
			found.Add(int64(p.found))
			return true
		})
		report(float64(found.Load()) / float64(len(t.words)*(t.runWords()-1)))
	}
	return err
}

func (t *table) runWords() int { return t.slots - len(t.homes) + 2 }

func (b *builder) newPuller(side, line int) puller {
	p := puller{builder: b, maps: b.steps[side][crossing(line, 0):][:b.lines[1-side]]}
	p.back = make([][2][256]uint16, len(p.maps))
	for n, step := range p.maps {
		for slot, image := range step[:b.slots] {
			for value := range 256 {
				p.back[n][image/8][value] |= uint16(value) >> (image % 8) & 1 << slot
			}
		}
	}
	return p
}

// descend places a tile on each of the wanted slots, and the later tiles on all that are open.
func (p *puller) descend(tile, rank int, open, wanted uint16, from *place) {
	if tile == len(p.homes)-2 {
		p.pull(rank, open, from)
		return
	}
	var next place
	for radix := p.slots - tile; wanted != 0; wanted &= wanted - 1 {
		slot := bits.TrailingZeros16(wanted) & 15
		for n := range p.maps {
			digit, rest := from[n].free.take(p.maps[n][slot])
			next[n].rank, next[n].free = from[n].rank*radix+digit, rest
		}
		left := open &^ (1 << slot)
		p.descend(tile+1, rank*radix+bits.OnesCount16(open&(1<<slot-1)), left, left, &next)
	}
}

// pull updates one run.
func (p *puller) pull(run int, open uint16, from *place) {
	var reached [MaxCells]uint16
	width, some := p.runWords(), false
	for n := range p.maps {
		if int(p.last[from[n].rank]) != p.depth {
			continue
		}
		some = true
		step, back, source, f := &p.maps[n], &p.back[n], p.seen[from[n].rank*width:], from[n].free
		for rest, i := open, 0; rest != 0; rest, i = rest&(rest-1), i+1 {
			digit, _ := f.take(step[bits.TrailingZeros16(rest)&15])
			word := source[digit]
			reached[i&15] |= back[0][uint8(word)] | back[1][word>>8]
		}
	}
	if !some {
		return
	}
	seen, words := p.seen[run*width:][:width], p.words[run*width:][:width]
	two, found := -uint16(p.depth>>1&1), 0
	for i, old := range seen {
		fresh := reached[i&15] &^ old
		seen[i] = old | fresh
		words[i] |= fresh & two
		found += bits.OnesCount16(fresh)
	}
	if found > 0 {
		p.last[run], p.found = uint8(p.depth+1), p.found+found
	}
}

// scratch returns the memory that building needs beside the table: a copy, and a byte for each run.
func (p Pattern) scratch() int64 { return p.bytes() + p.bytes()/8 }

package kernel

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
)

// maskCells is the largest box round the vertices for which tables are built: a word has a bit for each cell.
const maskCells = 64

// headerBytes come before a table's bits, and hold its last level.
const headerBytes = 8

// spareLevels is how far a table that serves one board is built beyond it. Four gave the same results as two.
const spareLevels = 2

// pattern is some classes, whose table counts the moves of their tiles to a target, with the blank's
// place taken into account. Every such move changes that count by exactly one. So the table has,
// for each placement of the tiles, only a bit for each tile and direction: whether that move lowers
// an odd count, or raises an even one. Beyond the last level that is built, which is odd, the
// bits stay clear. The count then alternates between that level and the next, which is still a bound.
type pattern struct {
	classes []int
	// slots lists their tiles. A placement's index is the sum of a weight for each one's vertex.
	slots   []int
	weights [][maskCells]uint32
	size    int // placements, with those in which tiles overlap
	// blanks is above 0 if the table counts pushes instead. It then has a byte for each of so many vertices of the blank.
	blanks int
}

func (s *Space) newPattern(classes []int) pattern {
	p := pattern{classes: classes, size: 1}
	for _, i := range classes {
		c := s.classes[i]
		for rank := range c.count() {
			var weights [maskCells]uint32
			for v := range s.cells {
				weights[v] = uint32(p.size * int(math.Round(choose(v, rank+1)))) // the combinatorial number system
			}
			p.slots, p.weights = append(p.slots, c.first+rank), append(p.weights, weights)
		}
		p.size *= int(math.Round(s.placements(i)))
	}
	return p
}

// placements returns the ways to place a class on an empty board.
func (s *Space) placements(class int) float64 { return choose(len(s.cells), s.classes[class].count()) }

// bytes returns the size of the table, which has four bits for each tile of a placement.
func (p *pattern) bytes() int {
	if p.blanks > 0 {
		return p.size * p.blanks
	}
	return (p.size*len(p.slots)+1)/2&^7 + 8 + headerBytes
}

// marks returns the number of marks that building takes. A table of pushes uses none, but the scratch memory must hold one to be viewed as marks.
func (p *pattern) marks() int {
	if p.blanks > 0 {
		return 1
	}
	return p.size
}

// scratchBytes returns the memory that building takes: the marks, and two bits for each placement.
func (p *pattern) scratchBytes() int64 { return 16*int64(p.marks()) + int64(p.size) }

// masks describes the vertices as bits, row by row in the box round them.
type masks struct {
	of                  []uint64
	width               uint
	all, toEast, toWest uint64 // the vertices, and those that have a column to their west, or east
}

// newMasks reports false if the box is too large.
func (s *Space) newMasks() (m masks, ok bool) {
	width := s.graph.Width
	top, left, right := s.cells[0]/width, width, 0
	for _, cell := range s.cells {
		left, right = min(left, cell%width), max(right, cell%width)
	}
	m.width = uint(right - left + 1)
	for _, cell := range s.cells {
		place := uint(cell/width-top)*m.width + uint(cell%width-left)
		if place >= maskCells || m.width >= maskCells {
			return m, false
		}
		m.of, m.all = append(m.of, 1<<place), m.all|1<<place
		if cell%width > left {
			m.toEast |= 1 << place
		}
		if cell%width < right {
			m.toWest |= 1 << place
		}
	}
	return m, true
}

// flood returns the free vertices that the blank can reach from some of them.
func (m *masks) flood(from, free uint64) uint64 {
	east, west, width := m.toEast&free, m.toWest&free, m.width&63
	for {
		wider := from | from<<1&east | from>>1&west | (from<<width|from>>width)&free
		wider |= wider<<1&east | wider>>1&west | (wider<<width|wider>>width)&free
		if wider == from {
			return from
		}
		from = wider
	}
}

func (m *masks) union(vertices []byte) (mask uint64) {
	for _, v := range vertices {
		mask |= m.of[v]
	}
	return mask
}

// builder is the breadth-first search that fills a pattern's table. Its nodes are a placement with a region
// of the blank, so each placement has a mask of the blank's vertices that are done, and one of those that are due.
type builder struct {
	*Space
	masks
	pattern
	// subsets lists, for each class, the vertices of each of its placements, end to end.
	subsets [][]byte
	// hops lists the moves of each tile from each vertex, tile by tile.
	hops  [][]hop
	marks []mark
	table []byte
	// due marks the placements of this level, and of the next.
	due [2][]uint64
}

type mark struct{ done, due uint64 }

// hop is a tile's move to a vertex.
type hop struct {
	mask uint64 // of that vertex
	rise uint32 // of the placement's index, unless the tile passes an identical one
	to   byte
	bit  uint8 // in the tile's nibble
}

// build fills a zeroed table towards an end, and returns the nodes that it expanded. marks is scratch
// memory with room for each placement. Unless whole is set, it stops a few levels beyond the other end.
func (s *Space) build(ctx context.Context, cores *budget.Cores, p pattern, end int, whole bool, table []byte, marks []mark) (nodes int, err error) {
	b := builder{Space: s, pattern: p, marks: marks}
	b.masks, _ = s.newMasks()
	b.due = [2][]uint64{make([]uint64, p.size/64+1), make([]uint64, p.size/64+1)}
	for _, i := range p.classes {
		b.subsets = append(b.subsets, subsets(len(s.cells), s.classes[i].count()))
	}
	if p.blanks > 0 {
		b.table = table
		return b.countPushes(ctx, cores, &s.ends[end])
	}
	b.table, b.marks = table[headerBytes:], marks[:p.size]
	clear(b.marks)
	for _, weights := range p.weights {
		for v, steps := range s.steps {
			var hops []hop
			for _, st := range steps {
				hops = append(hops, hop{b.of[st.to], weights[st.to] - weights[v], st.to, 1 << st.move.Reverse()})
			}
			b.hops = append(b.hops, hops)
		}
	}
	for _, seed := range b.seeds(&s.ends[end], 0, nil) {
		b.marks[seed.index].due = seed.blanks
		b.due[1-seed.odd][seed.index>>6] |= 1 << (seed.index & 63)
	}
	others, last := b.seeds(&s.ends[1-end], 0, nil), math.MaxInt
	reached := func(other seed) bool { return b.marks[other.index].done&other.blanks != 0 }
	const pollEvery = 1 << 13
	for level, before := -1, -1; level <= last && (level <= 0 || nodes > before); level++ {
		before = nodes
		for word, set := range b.due[0] {
			for b.due[0][word] = 0; set != 0; set &= set - 1 {
				if nodes++; nodes%pollEvery == 0 && cores.Poll(ctx) != nil {
					return nodes, ctx.Err()
				}
				b.expand(uint32(word<<6+bits.TrailingZeros64(set)), uint8(level&1-1))
			}
		}
		if b.due[0], b.due[1] = b.due[1], b.due[0]; !whole && last == math.MaxInt && slices.ContainsFunc(others, reached) {
			last = (level + spareLevels) | 1
		}
		binary.LittleEndian.PutUint64(table, uint64(level|1))
	}
	return nodes, nil
}

// subsets returns the sorted subsets of k of n vertices, in the order of the combinatorial number system.
func subsets(n, k int) (all []byte) {
	for set := uint64(1)<<k - 1; ; {
		for rest := set; rest != 0; rest &= rest - 1 {
			all = append(all, byte(bits.TrailingZeros64(rest)))
		}
		if bits.TrailingZeros64(set) == n-k {
			return all
		}
		carried := set + set&-set
		set = carried | (set^carried)>>2>>bits.TrailingZeros64(set)
	}
}

// seed is a placement that is on a target.
type seed struct {
	index  uint32
	blanks uint64
	odd    int
}

// seeds returns those of a target, given the places of the first so many classes.
func (b *builder) seeds(t *target, done int, places []byte) (all []seed) {
	taken := b.union(places)
	if done == len(b.subsets) {
		return []seed{{b.sum(places), b.union(t.blanks) &^ taken, b.parity(&b.pattern, t, places)}}
	}
	i := b.pattern.classes[done]
	homes, open := b.union(t.homes[i]), b.union(t.open)
	for subset := range slices.Chunk(b.subsets[done], b.Space.classes[i].count()) {
		if mask := b.union(subset); mask&homes == homes && mask&^(homes|open) == 0 && mask&taken == 0 {
			all = append(all, b.seeds(t, done+1, slices.Concat(places, subset))...)
		}
	}
	return all
}

// parity returns that of a placement's count. One that is on target and odd, because of its
// spare tiles, counts as −1. That keeps the bound true, and lets every move change it by one.
func (s *Space) parity(p *pattern, t *target, places []byte) (odd int) {
	for _, v := range places {
		odd ^= s.graph.Colour(s.cells[v])
	}
	for _, i := range p.classes {
		for _, v := range t.homes[i] {
			odd ^= s.graph.Colour(s.cells[v])
		}
	}
	return odd
}

// sum returns the index of a placement.
func (p *pattern) sum(places []byte) (index uint32) {
	for i, v := range places {
		index += p.weights[i][v%maskCells]
	}
	return index
}

// placesOf appends the vertices of a placement's tiles.
func (b *builder) placesOf(places []byte, index uint32) []byte {
	for i, subsets := range b.subsets {
		if count := b.Space.classes[b.pattern.classes[i]].count(); count == 1 {
			n := uint32(len(b.of))
			places, index = append(places, byte(index%n)), index/n
		} else {
			n := uint32(len(subsets) / count)
			places, index = append(places, subsets[int(index%n)*count:][:count]...), index/n
		}
	}
	return places
}

// expand finishes the due regions of a placement, and makes due those that are a move further from the target.
// even has all bits set on an even level.
func (b *builder) expand(index uint32, even uint8) {
	var buffer [maskCells]byte
	places, free := b.placesOf(buffer[:0], index), b.all
	for _, v := range places {
		free &^= b.of[v]
	}
	marks, next := b.marks, b.due[1]
	region := b.flood(marks[index].due&^marks[index].done, free)
	marks[index].done |= region
	single := len(places) == len(b.subsets)
	for i, v := range places {
		own, exceptions := b.of[v], uint8(0)
		for _, h := range b.hops[i*len(b.of)+int(v)] {
			if region&h.mask == 0 {
				continue
			}
			to := index + h.rise
			if !single {
				to = b.indexAfter(places, i, h.to)
			}
			m := &marks[to]
			var further uint64
			if m.done&own == 0 {
				further = 1
			}
			m.due |= own
			next[to>>6] |= further << (to & 63)
			exceptions |= (uint8(further-1) ^ even) & h.bit
		}
		nibble := int(index)*len(places) + i
		b.table[nibble>>1] |= exceptions << (nibble & 1 * 4)
	}
}

// indexAfter returns the index of a placement after one of its tiles has moved.
func (b *builder) indexAfter(places []byte, moved int, to byte) uint32 {
	var buffer [maskCells]byte
	return b.moveTile(append(buffer[:0], places...), moved, to)
}

// moveTile changes a placement, and returns its index.
func (b *builder) moveTile(after []byte, moved int, to byte) uint32 {
	after[moved] = to
	c := b.Space.classes[b.classOf[b.slots[moved]]]
	slices.Sort(after[moved-(b.slots[moved]-c.first):][:c.count()])
	return b.sum(after)
}

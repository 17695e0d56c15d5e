package kernel

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// The nanoseconds that a whole table takes for each slide between its blocks, and for each byte, on an AMD EPYC (Zen 5).
	edgeNanos, byteNanos = 30, 16
	// mostTableBytes limits a table, and the hops between its blocks.
	mostTableBytes = 400 << 20
	// headerBytes come before a table's bits, and hold its plateau. They keep the groups aligned.
	headerBytes = pdb.GroupBytes
)

// pattern is some classes, whose table counts the moves of their tiles to a target, with the blank's region taken
// into account. Its bits are those of package pdb, and an entry's depth is its count plus 1. That is because a placement that is
// on target and odd, through its spare tiles, counts as −1. The bound stays true, and every move changes it by exactly one.
type pattern []int

func (p pattern) equal(other pattern) bool { return slices.Equal(p, other) }

// counts returns the number of tiles in each class of a pattern, and in all.
func (s *Space) counts(p pattern) (counts []int, tiles int) {
	for _, i := range p {
		counts, tiles = append(counts, s.classes[i].count()), tiles+s.classes[i].count()
	}
	return counts, tiles
}

// packed returns a pattern with its classes in the order that makes its table smaller.
func (s *Space) packed(p pattern) pattern {
	rising := slices.Clone(p)
	slices.SortFunc(rising, func(i, j int) int { return cmp.Or(s.classes[i].count()-s.classes[j].count(), i-j) })
	counts, _ := s.counts(rising)
	groups := pdb.Groups(counts)
	slices.Reverse(counts)
	if pdb.Groups(counts) < groups {
		slices.Reverse(rising)
	}
	return rising
}

// slideWork returns about the nanoseconds that a pattern's whole table takes. It is infinite beyond the limits.
func (s *Space) slideWork(l *Layout, p pattern) float64 {
	counts, tiles := s.counts(p)
	if tiles > pdb.MaxOrdered {
		return math.Inf(1)
	}
	if tiles > len(p) {
		counts, _ = s.counts(s.packed(p))
	}
	groups, edges := pdb.Groups(counts), l.edges(tiles)
	blocks := l.blockCount(tiles)
	bytes := blocks * float64(groups*pdb.GroupBytes)
	if groups > pdb.MaxGroups || max(bytes, blocks*float64(tiles*hopBytes)) > mostTableBytes {
		return math.Inf(1)
	}
	return float64(edges*edgeNanos) + float64(bytes*byteNanos)
}

// lookup finds the entries of a pattern's table.
type lookup struct {
	*blocks
	pattern pattern
	orders  *pdb.Orders
	// slots lists the pattern's tiles, the last class first, and terms has what each adds to the bit of their order.
	slots     []uint8
	terms     [pdb.MaxOrdered][pdb.MaxOrdered]uint32
	blockBits int
	// odd makes the colourBit of a set the parity of its entries' depths.
	odd uint32
	// phase is the pattern's bit in a [reading].
	phase uint32

	table   []byte
	plateau int
}

// newLookup returns that of a pattern towards an end, as yet without its table.
func (s *Space) newLookup(layout *Layout, p pattern, end int) *lookup {
	counts, tiles := s.counts(p)
	l := &lookup{blocks: layout.blocks(tiles), pattern: p, orders: pdb.OrdersOf(counts), odd: 1 << colourBit}
	l.blockBits = pdb.Groups(counts) * pdb.GroupBytes * 8
	for _, i := range slices.Backward(p) {
		c := s.classes[i]
		tiles -= c.count()
		copy(l.terms[len(l.slots):], l.orders.Terms[tiles:][:c.count()])
		for slot := c.first; slot < c.end; slot++ {
			l.slots = append(l.slots, uint8(slot))
		}
		for _, v := range s.ends[end].homes[i] {
			l.odd ^= uint32(s.graph.Colour(s.cells[v])) << colourBit
		}
	}
	return l
}

func (l *lookup) tableBytes() int { return headerBytes + l.count*l.blockBits/8 }

// place returns the rank of a state's set, whose colourBit is the parity of its depth, and the bit of its order.
func (l *lookup) place(at state) (rank, bit uint32) {
	var set uint64
	for i, slot := range l.slots {
		own := uint64(1) << (at[slot] % maskCells)
		bit += l.terms[i%pdb.MaxOrdered][bits.OnesCount64(set&(own-1))%pdb.MaxOrdered]
		set |= own
	}
	return l.rank(set) ^ l.odd, bit
}

// occupied returns the vertices of the pattern's tiles.
func (l *lookup) occupied(at state) (set uint64) {
	for _, slot := range l.slots {
		set |= 1 << at[slot]
	}
	return set
}

// depthMod4 returns the two lowest bits of a state's depth.
func (l *lookup) depthMod4(at state, blank byte) uint32 {
	rank, bit := l.place(at)
	offset := l.block(rank, blank)*l.blockBits + int(bit)
	return uint32(l.table[offset/8]>>(offset%8)&1)<<1 | rank>>colourBit
}

// depth returns that of a state, by following the table down to the target or to its plateau.
func (s *Space) depth(l *lookup, of state, t *target) int {
	at, spare := slices.Clone(of), slices.Clone(of)
	mod4, steps := l.depthMod4(at, at[s.blankSlot]), 0
	for steps < l.plateau && s.lower(l, at, spare, (mod4+3)%4) {
		mod4, steps = (mod4+3)%4, steps+1
	}
	arrived := l.flood(1<<at[s.blankSlot], l.all&^l.occupied(at))&union(t.blanks) != 0
	for _, i := range l.pattern {
		arrived = arrived && t.holds(i, union(at[s.classes[i].first:s.classes[i].end]))
	}
	if arrived {
		return steps + int(mod4)
	}
	return steps + l.plateau
}

// lower moves one of a pattern's tiles into the blank's region, if that leads to a depth with the given bits.
func (s *Space) lower(l *lookup, at, trial state, mod4 uint32) bool {
	region := l.flood(1<<at[s.blankSlot], l.all&^l.occupied(at))
	for _, slot := range l.slots {
		for _, out := range s.steps[at[slot]] {
			if region>>out.to&1 == 0 {
				continue
			}
			copy(trial, at)
			trial[s.blankSlot] = out.to
			s.slide(trial, int(slot), at[slot])
			if l.depthMod4(trial, at[slot]) == mod4 {
				copy(at, trial)
				return true
			}
		}
	}
	return false
}

// holds reports whether the tiles of a class are on target when they are on some vertices.
func (t *target) holds(class int, tiles uint64) bool {
	homes := union(t.homes[class])
	return tiles&homes == homes && tiles&^(homes|union(t.open)) == 0
}

// eachOnTarget calls visit for each placement of a pattern that is on a target, with the vertices that this leaves
// for the blank there. Only the pattern's slots of the state mean anything.
func (s *Space) eachOnTarget(p pattern, t *target, visit func(at state, blanks uint64)) {
	at := slices.Clone(s.start)
	var fill func(left pattern, tiles, taken, spare uint64)
	// fill adds vertices of spare to the tiles of the first class that is left.
	fill = func(left pattern, tiles, taken, spare uint64) {
		if len(left) == 0 {
			visit(at, union(t.blanks)&^taken)
			return
		}
		c := s.classes[left[0]]
		tiles |= union(t.homes[left[0]])
		if bits.OnesCount64(tiles) < c.count() {
			for ; bits.OnesCount64(tiles|spare) >= c.count(); spare &= spare - 1 {
				fill(left, tiles|spare&-spare, taken, spare&(spare-1))
			}
			return
		}
		for slot, rest := c.first, tiles; rest != 0; slot, rest = slot+1, rest&(rest-1) {
			at[slot] = byte(bits.TrailingZeros64(rest))
		}
		fill(left[1:], 0, taken|tiles, union(t.open)&^(taken|tiles))
	}
	fill(p, 0, 0, union(t.open))
}

// spots returns the entries that are on a target, by the parity of their depth.
func (s *Space) spots(l *lookup, t *target) (spots [2][]pdb.Spot) {
	s.eachOnTarget(l.pattern, t, func(at state, blanks uint64) {
		rank, bit := l.place(at)
		for free := l.all &^ l.occupied(at); blanks != 0; blanks &^= l.flood(blanks&-blanks, free) {
			spot := pdb.Spot{Block: l.block(rank, byte(bits.TrailingZeros64(blanks))), Bit: int(bit)}
			spots[rank>>colourBit] = append(spots[rank>>colourBit], spot)
		}
	})
	return spots
}

// fill builds a lookup's table in zeroed memory. Unless whole is set, it stops a few levels beyond the other end.
func (s *Space) fill(ctx context.Context, cores *budget.Cores, l *lookup, end int, whole bool, table []byte, report func(done float64)) error {
	if l.count > pdb.MaxBlocks || int64(len(table)) > math.MaxUint32/8 { // the plan had only an estimate
		return tablecache.ErrMemory
	}
	links, err := l.link(ctx, cores, !s.HasIdentical()) // a meeting, which needs no hops, is then likely
	if err != nil {
		return err
	}
	search := pdb.Search{Links: links.Links, Orders: l.orders, Seeds: s.spots(l, &s.ends[end])}
	if !whole {
		others := s.spots(l, &s.ends[1-end])
		search.Until = slices.Concat(others[:]...)
	}
	plateau, err := search.Fill(ctx, cores, table[headerBytes:], report)
	binary.LittleEndian.PutUint32(table, uint32(plateau))
	return err
}

// with returns the lookup with a table that has been filled.
func (l lookup) with(table []byte, phase uint32) *lookup {
	l.table, l.plateau, l.phase = table[headerBytes:], int(binary.LittleEndian.Uint32(table)), phase
	return &l
}

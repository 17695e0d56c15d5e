package pdb

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
)

const (
	// PanelSize is the most lookups in a panel, and the lanes of a vector.
	PanelSize = 16
	// MaxProbes is the most probes that are made together.
	MaxProbes = 2048
	ring      = 256
)

// Panel is some lookups, of one shape but of any goals, that are probed many at a time.
// It does what [Lookup.Probe] and [Entry.Settle] do, in a form that suits vector instructions.
type Panel struct {
	// For each lookup: its table, the 32-bit words in a block, and where its layout's parts start in index.
	bits                         [PanelSize]*uint32
	stride                       [PanelSize]uint32
	orders, ranks, sets, regions [PanelSize]uint32
	// mapShift is where a packed set keeps the number of its map of regions, above its first block.
	mapShift [PanelSize]uint32

	index *byte
	tiles int // of the largest pattern
}

// Packed is an [Entry] in the form that a panel probes.
type Packed struct {
	cells    uint32
	order    uint16 // the number of its bit in the block
	distance uint8
	lookup   uint8 // its number in the panel
}

// Pack returns an entry of a panel's i-th lookup.
func (e Entry) Pack(i int) Packed {
	return Packed{e.Cells, packOrder(Order{e.Inner, e.Group}), e.Distance, uint8(i)}
}

// Lookup returns the number of the entry's lookup in its panel.
func (e *Packed) Lookup() uint8 { return e.lookup % PanelSize }

// Probes is slides of patterns' tiles, one in each place of its arrays.
type Probes struct {
	// Entries holds each entry before its slide, and probing replaces it by the entry after.
	Entries [MaxProbes]Packed
	// From and To are cells in the frame of the entry's table.
	From, To [MaxProbes]uint8
	// Up is set to 1 where the distance rose, and to 0 where it fell.
	Up [MaxProbes]uint8

	at    [MaxProbes]uint32  // the place of the set in the index, and later the word that holds the entry's bit
	words [MaxProbes]*uint32 // that word's address
	// The vector forms keep the halves of the entries apart between their steps. They use these and the two above as rings.
	cells, rest [ring]uint32 //nolint:unused // used by the assembly
	// The AVX2 form passes three numbers for each probe between its vector and its scalar loops.
	a, b, c [ring / 2]uint32 //nolint:unused // used by the assembly
}

func packOrder(o Order) uint16 { return uint16(o.Bit()) }

// index holds the layouts of some sizes of pattern in one array, so that one gather serves them all.
type index struct {
	bytes                                  []byte
	orders, ranks, sets, regions, mapShift [MaxTiles + 1]uint32 // by the pattern's size; each start is in its own items
}

type indexKey struct {
	size  board.Size
	tiles [MaxTiles + 1]bool
}

// indexes are kept like layouts. Each is under 4% of its tables' size.
var indexes memo.Map[indexKey, *index]

func newIndex(key indexKey) *index {
	x := new(index)
	for k, used := range key.tiles {
		if !used {
			continue
		}
		l := layoutOf(key.size, k)
		x.bytes = slices.Grow(x.bytes, 2*l.groups*groupBits*shifts+4*len(l.sets)+4*len(l.ranks)+len(l.regions)+4)
		x.orders[k] = uint32(len(x.bytes) / 2)
		for order := range l.groups * groupBits {
			for shift := range shifts {
				after := l.after(OrderAt(order), shift)
				x.bytes = binary.NativeEndian.AppendUint16(x.bytes, packOrder(after))
			}
		}
		x.sets[k], x.mapShift[k] = uint32(len(x.bytes)/4), uint32(bits.Len(uint(l.blocks)))
		for _, set := range l.sets {
			x.bytes = binary.NativeEndian.AppendUint32(x.bytes, set.first|set.regions/32<<x.mapShift[k])
		}
		x.ranks[k] = uint32(len(x.bytes) / 4)
		for i, part := range l.ranks {
			if i >= 1<<LowCells {
				part += x.sets[k] // so that the two parts add up to the set's place in the index
			}
			x.bytes = binary.NativeEndian.AppendUint32(x.bytes, part)
		}
		x.regions[k] = uint32(len(x.bytes))
		x.bytes = append(x.bytes, l.regions...)
	}
	x.bytes = append(x.bytes, 0, 0, 0, 0) // a gather reads four bytes for one
	return x
}

// fitsPanel reports whether a set's first block and the number of its map fit one word.
func (l *layout) fitsPanel() bool {
	return bits.Len(uint(l.blocks))+bits.Len(uint(len(l.regions)/32-1)) <= 32
}

// NewPanel returns the panel of up to PanelSize lookups, or nil if their patterns are too large for one.
func NewPanel(size board.Size, lookups []*Lookup) *Panel {
	p, key := new(Panel), indexKey{size: size}
	for _, l := range lookups {
		if l.table == nil {
			continue
		} else if !l.table.fitsPanel() {
			return nil
		}
		key.tiles[l.table.k], p.tiles = true, max(p.tiles, l.table.k)
	}
	x := indexes.Get(key, func() *index { return newIndex(key) })
	p.index = &x.bytes[0]
	for i, l := range lookups {
		if t := l.table; t != nil {
			p.bits[i], p.stride[i], p.ranks[i] = (*uint32)(unsafe.Pointer(l.Bits)), uint32(l.Stride/4), x.ranks[t.k]
			p.orders[i], p.sets[i], p.regions[i], p.mapShift[i] = x.orders[t.k], x.sets[t.k], x.regions[t.k], x.mapShift[t.k]
		}
	}
	return p
}

// Probe makes the first n probes.
func (p *Panel) Probe(q *Probes, n int) {
	if len(q.Up[:n]) > 0 {
		p.probe(q, n)
	}
}

func item[T any](first *T, i uint32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*unsafe.Sizeof(*first)))
}

// probePortable is probe in Go. Each loop waits for one table, so that its cache misses overlap.
func (p *Panel) probePortable(q *Probes, n int) {
	orders, sets := (*uint16)(unsafe.Pointer(p.index)), (*uint32)(unsafe.Pointer(p.index))
	for i := range q.Entries[:n] {
		e := &q.Entries[i]
		l := e.Lookup()
		cells, shift := Slide(e.cells, int(q.From[i]), int(q.To[i]))
		e.cells, e.order = cells, *item(orders, p.orders[l]+uint32(e.order)*shifts+uint32(shift))
		q.at[i] = *item(sets, p.ranks[l]+cells%(1<<LowCells)) + *item(sets, p.ranks[l]+1<<LowCells+cells>>LowCells)
	}
	for i := range q.Entries[:n] {
		l := q.Entries[i].Lookup()
		set, shift := *item(sets, q.at[i]), p.mapShift[l]&31
		block := set&(1<<shift-1) + uint32(*item(p.index, p.regions[l]+set>>shift*32+uint32(q.From[i])))
		q.words[i] = item(p.bits[l], block*p.stride[l]+uint32(q.Entries[i].order)/32)
	}
	for i, word := range q.words[:n] {
		q.at[i] = *word
	}
	for i, word := range q.at[:n] {
		e := &q.Entries[i]
		q.Up[i] = (uint8(word>>(e.order%32)) ^ (e.distance+3)>>1) & 1
		e.distance += 2*q.Up[i] - 1
	}
}

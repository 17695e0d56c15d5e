package pdb

import (
	"math/bits"
	"unsafe"
)

// Entry is one pattern's view of a board.
type Entry struct {
	Cells    uint32 // in the table's frame
	Inner    uint8  // as in Order
	Distance uint8
	Group    uint16 // as in Order
}

// Lookup is a table as one pattern on the board uses it. The exported fields
// are for assembly that does what Probe does.
type Lookup struct {
	Cell    [32]uint8 // from the board's cells to the table's
	Bits    *group
	Stride  int // bytes in a block
	Ranks   *rankParts
	Sets    *cellSet
	Regions *uint8
	Outer   *hop
	Inner   *uint8
	table   *table
	homes   [MaxTiles]uint8 // the board's cell for each of the table's tiles
	_       [24]byte        // makes the size a power of two
}

func newLookup(t *table, cell []int) Lookup {
	l := Lookup{
		Bits: &t.bits[0], Stride: t.groups * groupBits / 8, Ranks: &t.ranks, Sets: &t.sets[0],
		Regions: &t.regions[0], Outer: &t.outer[0], Inner: &t.inner[0], table: t,
	}
	for c, image := range cell {
		if l.Cell[c] = uint8(image); l.Holds(c) {
			l.homes[bits.OnesCount32(t.pattern.cells&(1<<image-1))] = uint8(c)
		}
	}
	return l
}

// Holds reports whether the tile that belongs on a cell is in the pattern.
func (l *Lookup) Holds(home int) bool {
	return l.table != nil && l.table.pattern.cells>>l.Cell[home]&1 == 1
}

// Find returns the entry of a board, given each cell's home and the blank's cell.
func (l *Lookup) Find(homes []int, blank int) (Entry, error) {
	if l.table == nil {
		return Entry{}, nil
	}
	var e Entry
	for cell, home := range homes {
		if l.Holds(home) {
			e.Cells |= 1 << l.Cell[cell]
		}
	}
	var places [MaxTiles]int
	for cell, home := range homes {
		if l.Holds(home) {
			tile := bits.OnesCount32(l.table.pattern.cells & (1<<l.Cell[home] - 1))
			places[tile] = bits.OnesCount32(e.Cells & (1<<l.Cell[cell] - 1))
		}
	}
	o := l.table.rank(places[:l.table.k])
	distance, err := l.table.distance(e.Cells, int(l.Cell[blank]), o)
	e.Inner, e.Group, e.Distance = o.Inner, o.Group, uint8(distance)
	return e, err
}

// Home returns the cell on which the pattern's tile on a cell belongs.
func (l *Lookup) Home(e Entry, cell uint8) uint8 {
	place := bits.OnesCount32(e.Cells & (1<<(l.Cell[cell&31]&31) - 1))
	return l.homes[l.table.tileAt(Order{e.Inner, e.Group}, place)%MaxTiles]
}

// Probe is the first half of a slide of one of the pattern's tiles: it returns
// the new entry with the old distance, and the word that holds its bit.
func (l *Lookup) Probe(e Entry, from, to uint8) (Entry, *uint64) {
	t, blank := l.table, int(l.Cell[from&31])
	cells, shift := Slide(e.Cells, blank, int(l.Cell[to&31]))
	o := t.after(Order{e.Inner, e.Group}, shift)
	offset := t.block(cells, blank)*l.Stride + int(o.Group)/(shifts*8/groupBits) + int(o.Inner)/64*8
	return Entry{cells, o.Inner, e.Distance, o.Group}, (*uint64)(unsafe.Add(unsafe.Pointer(l.Bits), offset))
}

// Settle is the second half: it corrects the distance by the probed word.
// It returns 1 if the distance rose, and 0 if it fell.
func (e *Entry) Settle(word uint64) (up uint8) {
	up = e.Rises(word)
	e.Distance += 2*up - 1
	return up
}

// Rises is Settle without the correction.
func (e Entry) Rises(word uint64) uint8 { return (uint8(word>>(e.Inner&63)) ^ (e.Distance+3)>>1) & 1 }

// Turn, Block and Word are the steps of Probe after [Slide]. They check no bounds, and are small enough to be inlined.

// Turn gives an entry the order that a shift leads to.
func (l *Lookup) Turn(e *Entry, shift int) {
	h := (*hop)(unsafe.Add(unsafe.Pointer(l.Outer), 4*(int(e.Group)+shift)))
	e.Inner, e.Group = *(*uint8)(unsafe.Add(unsafe.Pointer(l.Inner), int(h.shuffle)+int(e.Inner))), h.group
}

// Block returns the number of the block with these cells and the blank's region.
func (l *Lookup) Block(cells uint32, blank uint8) uint32 {
	set := (*cellSet)(unsafe.Add(unsafe.Pointer(l.Sets), 8*(l.Ranks[cells%(1<<LowCells)]+l.Ranks[1<<LowCells+cells%(1<<MaxCells)>>LowCells])))
	return set.first + uint32(*(*uint8)(unsafe.Add(unsafe.Pointer(l.Regions), set.regions+uint32(blank))))
}

// Word returns the word with an entry's bit, given its block.
func (l *Lookup) Word(block uint32, e *Entry) *uint64 {
	return (*uint64)(unsafe.Add(unsafe.Pointer(l.Bits), int(block)*l.Stride+int(e.Group)/(shifts*8/groupBits)+int(e.Inner)/64*8))
}

package multitile

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	tableVersion = 1
	maxTiles     = 8
	// checkSteps is the length of the walk on which a stored table is checked.
	checkSteps = 20_000
	// maxDistance is above that of any entry.
	maxDistance = 250
	nameFormat  = "multi-%dx%d-row%d-%04x"
)

var errInconsistent = fmt.Errorf("%w: a table of the multi-tile metric contradicts itself", tablefile.ErrDamaged)

// Pattern names a table: that of some tiles' distances to a row node.
type Pattern struct {
	Size  board.Size
	row   int    // of the goal's blank
	tiles uint16 // by their slots in the goal
}

// Spec identifies the stored table.
func (p Pattern) Spec() tablefile.Spec {
	name := fmt.Sprintf(nameFormat, p.Size.Width(), p.Size.Height(), p.row, p.tiles)
	return tablefile.Spec{Name: name, Version: tableVersion, Size: int(p.bytes())}
}

// ParseName returns the pattern of a stored table, if it is one of this package's.
func ParseName(name string) (p Pattern, ok bool) {
	var width, height int
	_, err := fmt.Sscanf(name, nameFormat, &width, &height, &p.row, &p.tiles)
	if err == nil {
		p.Size, err = board.NewSize(width, height)
	}
	tiles := bits.OnesCount16(p.tiles)
	if err != nil || !Tabled(p.Size) || p.row < 0 || p.row >= height || bits.Len16(p.tiles) >= width*height || tiles < 2 || tiles > maxTiles {
		return Pattern{}, false
	}
	return p, p.Spec().Name == name
}

// Tabled reports whether a shape has tables.
func Tabled(size board.Size) bool {
	return size.Cells() <= MaxCells && min(size.Width(), size.Height()) > 1
}

// lineWords returns the number of ways to place all the tiles but the last.
func (p Pattern) lineWords() int {
	words := 1
	for i := range bits.OnesCount16(p.tiles) - 1 {
		words *= p.Size.Cells() - 1 - i
	}
	return words
}

func (p Pattern) bytes() int64 { return 2 * int64(p.lineWords()*(p.Size.Width()+p.Size.Height())) }

// table holds bit 1 of each node's distance; the node's side is bit 0. The word
// is chosen by the line and the rank of all the tiles' slots but the last, and
// the bit by that last slot. The building can so move a whole word at a time.
type table struct {
	*graph
	row     int
	homes   []uint8 // the tiles' slots in the goal
	perLine int
	words   []uint16
}

func newTable(p Pattern, bytes []byte) *table {
	t := &table{graph: graphOf(p.Size), row: p.row, perLine: p.lineWords(), words: tablefile.View[uint16](bytes)}
	for rest := p.tiles; rest != 0; rest &= rest - 1 {
		t.homes = append(t.homes, uint8(bits.TrailingZeros16(rest)))
	}
	return t
}

// start returns the first word of a line.
func (t *table) start(side, line int) int { return (side*t.lines[rows] + line) * t.perLine }

func (t *table) locate(side, line int, slots []uint8) (word int, bit uint8) {
	f, last := allFree, len(slots)-1
	for i, slot := range slots[:last] {
		var digit int
		digit, f = f.take(slot)
		word = word*(t.slots-i) + digit
	}
	return t.start(side, line) + word, slots[last]
}

// stepped returns the slots after a step.
func (t *table) stepped(side, line, next int, slots []uint8) (after [maxTiles]uint8) {
	for i, slot := range slots {
		after[i] = t.steps[side][crossing(line, next)][slot]
	}
	return after
}

func (t *table) residue(side, line int, slots []uint8) int {
	word, bit := t.locate(side, line, slots)
	return int(t.words[word]>>bit&1)*2 + side
}

// distance finds an entry's whole value by walking down to the goal. It changes slots.
func (t *table) distance(side, line int, slots []uint8) (int, error) {
	here := t.residue(side, line, slots)
	for steps := range maxDistance {
		if side == rows && line == t.row && slices.Equal(slots, t.homes) && here == 0 {
			return steps, nil
		}
		here = (here + 3) % 4
		for next := range t.lines[1-side] {
			if after := t.stepped(side, line, next, slots); t.residue(1-side, next, after[:len(slots)]) == here {
				side, line = 1-side, next
				copy(slots, after[:])
				break
			}
		}
	}
	return 0, errInconsistent
}

// Check tests a table along a fixed random walk: each entry must lead down
// to the goal, in one step more or fewer than the last.
func (p Pattern) Check(bytes []byte) error {
	t := newTable(p, bytes)
	side, line, slots, before, random := rows, t.row, slices.Clone(t.homes), 0, uint32(1)
	for range checkSteps {
		random = random*1664525 + 1013904223
		next := int(random>>16) % t.lines[1-side]
		after := t.stepped(side, line, next, slots)
		side, line = 1-side, next
		copy(slots, after[:])
		d, err := t.distance(side, line, after[:len(slots)])
		if err != nil || d != before+1 && d != before-1 {
			return errInconsistent
		}
		before = d
	}
	return nil
}

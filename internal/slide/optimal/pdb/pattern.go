package pdb

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/frame"
)

// tableVersion rises whenever the meaning of a table's bits changes.
const tableVersion = 1

// Pattern identifies a table: the home cells of its tiles, and the blank's region among them.
type Pattern struct {
	size          board.Size
	cells, region uint32
}

// standard returns the least image of a pattern under the shape's symmetries,
// and where that symmetry takes each cell. Patterns with the same image share a table.
func standard(size board.Size, cells uint32, blank int) (p Pattern, cell []int) {
	g := newGrid(size)
	for _, symmetry := range frame.Symmetries(size) {
		image := Pattern{size: size}
		for m := cells; m != 0; m &= m - 1 {
			image.cells |= 1 << symmetry[bits.TrailingZeros32(m)]
		}
		image.region = g.region(1<<symmetry[blank], image.cells)
		if cell == nil || image.cells < p.cells || image.cells == p.cells && image.region < p.region {
			p, cell = image, symmetry
		}
	}
	return p, cell
}

// Size returns the shape that the pattern lies on.
func (p Pattern) Size() board.Size { return p.size }

// Tiles returns the number of tiles in the pattern.
func (p Pattern) Tiles() int { return bits.OnesCount32(p.cells) }

func (p Pattern) layout() *layout { return layoutOf(p.size, p.Tiles()) }

// Name returns the name under which the table is stored.
func (p Pattern) Name() string {
	return fmt.Sprintf("%v-%d-%x-%x", p.size, p.Tiles(), p.cells, p.region)
}

// ParseName is the inverse of Name. It reports false for any other kind of table.
func ParseName(name string) (Pattern, bool) {
	var p Pattern
	var k int
	shape, rest, _ := strings.Cut(name, "-")
	size, err := board.ParseSize(shape)
	if err != nil || size.Cells() > MaxCells {
		return Pattern{}, false
	}
	if _, err := fmt.Sscanf(rest, "%d-%x-%x", &k, &p.cells, &p.region); err != nil {
		return Pattern{}, false
	}
	p.size = size
	g := newGrid(size)
	if p.Name() != name || k < 1 || k > MaxTiles || p.region == 0 || p.cells&p.region != 0 ||
		(p.cells|p.region)&^g.all != 0 || g.region(p.region&-p.region, p.cells) != p.region {
		return Pattern{}, false
	}
	return p, true
}

// Spec identifies the stored table.
func (p Pattern) Spec() tablefile.Spec {
	l := p.layout()
	return tablefile.Spec{Name: p.Name(), Version: tableVersion, Size: l.blocks * l.groups * groupBits / 8}
}

// Bytes returns the size of the pattern's table.
func (p Pattern) Bytes() int64 { return int64(p.Spec().Size) }

// scratch returns the further memory that building the table takes.
func (p Pattern) scratch() int64 {
	l := p.layout()
	return p.Bytes() + 4*int64(l.edgeCount()) + (LinkBytes+SearchBytes)*int64(l.blocks)
}

// floorBytes is a little below Bytes, and needs no layout.
func (p Pattern) floorBytes() int64 {
	return int64(choose[p.size.Cells()][p.Tiles()]) * int64(Groups(singles(p.Tiles()))) * groupBits / 8
}

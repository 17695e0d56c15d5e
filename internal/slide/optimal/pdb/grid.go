// Package pdb builds and keeps additive pattern databases for sliding boards
// of up to 25 cells. Its builder, [Search], also fills the tables of variants.
//
// A pattern is a few tiles. Its table holds, for each placement of those tiles
// and each region of free cells that the blank may be in, the moves of those
// tiles alone that bring them home. Neighbouring entries differ by exactly 1,
// so one bit an entry, bit 1 of the distance, tells up from down (Clausecker
// and Reinefeld, "Zero-Aware Pattern Databases with 1-Bit Compression", 2019).
package pdb

import (
	"math/bits"

	"github.com/taquin/taquin/board"
)

// MaxCells is the size of the largest board that has pattern databases.
const MaxCells = 25

// grid does geometry on masks, which have one bit for each cell.
type grid struct {
	width             int
	all, black        uint32
	notLeft, notRight uint32
}

func newGrid(size board.Size) grid {
	w := size.Width()
	g := grid{width: w, all: 1<<size.Cells() - 1}
	for c := range size.Cells() {
		g.black |= uint32(c/w+c%w) & 1 << c
		if c%w != 0 {
			g.notLeft |= 1 << c
		}
		if c%w != w-1 {
			g.notRight |= 1 << c
		}
	}
	return g
}

// around returns the cells next to any cell of m.
func (g *grid) around(m uint32) uint32 {
	w := g.width & 31
	return (m<<w | m>>w | (m&g.notRight)<<1 | (m&g.notLeft)>>1) & g.all
}

// region returns the free cells that can be reached from those of seed.
func (g *grid) region(seed, occupied uint32) uint32 {
	for {
		grown := seed | g.around(seed)&^occupied
		if grown == seed {
			return seed
		}
		seed = grown
	}
}

// parity returns the parity of any number of slides between two sets of cells.
func (g *grid) parity(a, b uint32) int { return bits.OnesCount32((a^b)&g.black) & 1 }

// Slide moves the tile on cell from to the free cell to. It returns the new
// cells, and the shift: the tile's place among the occupied cells before (times
// MaxTiles) and after.
func Slide(cells uint32, from, to int) (next uint32, shift int) {
	next = cells ^ (1<<(from&31) | 1<<(to&31))
	return next, bits.OnesCount32(cells&(1<<(from&31)-1))*MaxTiles + bits.OnesCount32(next&(1<<(to&31)-1))
}

// slides calls f for each slide of a tile into the region, until f returns false.
func (g *grid) slides(cells, region uint32, f func(next uint32, blank, shift int) bool) {
	for tiles := cells & g.around(region); tiles != 0; tiles &= tiles - 1 {
		from := bits.TrailingZeros32(tiles)
		for free := g.around(tiles&-tiles) & region; free != 0; free &= free - 1 {
			if next, shift := Slide(cells, from, bits.TrailingZeros32(free)); !f(next, from, shift) {
				return
			}
		}
	}
}

package pdb

import (
	"math/bits"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
)

// LowCells is where a mask is split, to be ranked by two look-ups.
const LowCells = 13

// layout numbers the blocks of all patterns of k tiles on one shape. A block is
// a set of occupied cells with the blank's region, and holds every order.
type layout struct {
	grid
	*distinct
	k, blocks int
	ranks     rankParts
	sets      []cellSet
	regions   []uint8 // maps from cell to region number, 32 bytes each; sets share them
}

// rankParts has what the low cells of a set add to its rank, and then what the high cells add.
type rankParts [1<<LowCells + 1<<(MaxCells-LowCells)]uint32

type cellSet struct {
	first   uint32 // its first block
	regions uint32 // where its map starts
}

type layoutKey struct {
	size board.Size
	k    int
}

// layouts holds a func() *layout for each key. A layout is under 2% of its tables' size.
var layouts memo.Map[layoutKey, *layout]

func layoutOf(size board.Size, k int) *layout {
	return layouts.Get(layoutKey{size, k}, func() *layout { return newLayout(size, k) })
}

func newLayout(size board.Size, k int) *layout {
	l := &layout{grid: newGrid(size), distinct: distinctOf(k), k: k, regions: make([]uint8, 32)}
	for m := range min(1<<LowCells, l.all+1) {
		if bits.OnesCount32(m) <= k {
			l.ranks[m] = colex(m, 0)
		}
	}
	for m := range l.all>>LowCells + 1 {
		if n := bits.OnesCount32(m); n <= k {
			l.ranks[1<<LowCells+m] = colex(m<<LowCells, k-n)
		}
	}
	l.sets = make([]cellSet, 0, choose[size.Cells()][k])
	known := map[[32]uint8]uint32{}
	l.eachSet(func(_ uint32, regions []uint32) {
		set := cellSet{first: uint32(l.blocks)}
		if len(regions) > 1 {
			var numbers [32]uint8
			for i, region := range regions[1:] {
				for ; region != 0; region &= region - 1 {
					numbers[bits.TrailingZeros32(region)] = uint8(i + 1)
				}
			}
			if set.regions = known[numbers]; set.regions == 0 {
				set.regions = uint32(len(l.regions))
				known[numbers], l.regions = set.regions, append(l.regions, numbers[:]...)
			}
		}
		l.sets, l.blocks = append(l.sets, set), l.blocks+len(regions)
	})
	return l
}

// eachSet calls f for each set of k cells, by rank, with its regions. The largest
// region comes first, so that a few maps of the small ones serve all sets.
func (l *layout) eachSet(f func(cells uint32, regions []uint32)) {
	var regions []uint32
	for cells := uint32(1)<<l.k - 1; cells <= l.all; {
		regions = regions[:0]
		for free := l.all &^ cells; free != 0; {
			region := l.region(free&-free, cells)
			free &^= region
			if regions = append(regions, region); bits.OnesCount32(region) > bits.OnesCount32(regions[0]) {
				regions[0], regions[len(regions)-1] = region, regions[0]
			}
		}
		f(cells, regions)
		carry := cells + cells&-cells
		cells = carry | (cells^carry)>>2>>bits.TrailingZeros32(cells)
	}
}

// block returns the number of the block with these cells and the blank's region.
func (l *layout) block(cells uint32, blank int) int {
	set := l.sets[l.ranks[cells&(1<<LowCells-1)]+l.ranks[1<<LowCells+cells>>LowCells]]
	return int(set.first) + int(l.regions[int(set.regions)+blank])
}

// edgeCount returns the number of slides between blocks: each pair of adjacent
// cells gives one in every set that holds just one of the two.
func (l *layout) edgeCount() int {
	pairs := bits.OnesCount32(l.notRight) + bits.OnesCount32(l.all>>l.width)
	return 2 * pairs * int(choose[bits.OnesCount32(l.all)-2][l.k-1])
}

// colex returns the part of a set's rank that is due to the cells of m, when
// the set has that many cells before them.
func colex(m uint32, before int) (rank uint32) {
	for ; m != 0; m &= m - 1 {
		before++
		rank += choose[bits.TrailingZeros32(m)][before]
	}
	return rank
}

var choose = func() (c [MaxCells + 1][MaxOrdered + 1]uint32) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= min(n, MaxOrdered); k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

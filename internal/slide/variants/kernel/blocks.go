package kernel

import (
	"context"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// maskCells is the most vertices for which tables are built: a word has a bit for each.
const maskCells = 64

// colourBit is where a set's rank keeps the parity of its vertices' colours.
const colourBit = 31

// pollSets is how many sets are listed between two polls: about a millisecond.
const pollSets = 1 << 12

// Layout is what the tables of all boards on some vertices have in common. It is safe for concurrent use.
type Layout struct {
	vertices, pairs int // the pairs are of neighbours
	all             uint64
	// near has, for each byte of a mask, the neighbours of its vertices.
	near [][256]uint64
	// ranks has what the i-th lowest vertex of a set adds to the set's rank, and to its colourBit.
	ranks [pdb.MaxOrdered][maskCells]uint32
	// regions is about the mean number of regions that so many tiles leave the blank.
	regions [pdb.MaxOrdered + 1]float64

	mu sync.Mutex
	// numbered has the blocks of each number of tiles, for as long as some tables hold them.
	numbered [pdb.MaxOrdered + 1]weak.Pointer[blocks]
}

// NewLayout returns that of a space, or nil if it has too many vertices for tables.
func NewLayout(s *Space) *Layout {
	n := len(s.cells)
	if n > maskCells {
		return nil
	}
	l := &Layout{vertices: n, all: 1<<n - 1, near: make([][256]uint64, (n+7)/8)}
	for v, steps := range s.steps {
		var neighbours uint64
		for _, st := range steps {
			neighbours |= 1 << st.to
		}
		l.pairs += bits.OnesCount64(neighbours >> v)
		near, own := &l.near[v/8], 1<<(v%8)
		for others := range own {
			near[own|others] = near[others] | neighbours
		}
		for i := range l.ranks {
			l.ranks[i][v] = uint32(uint64(choose(v, i+1))) + uint32(s.graph.Colour(s.cells[v]))<<colourBit
		}
	}
	const samples = 16
	random := rand.New(rand.NewPCG(1, 1))
	for range samples {
		var taken uint64
		for i, v := range random.Perm(n)[:min(n, pdb.MaxOrdered)] {
			taken |= 1 << v
			for free := l.all &^ taken; free != 0; free &^= l.flood(free&-free, free) {
				l.regions[i+1] += 1.0 / samples
			}
		}
	}
	return l
}

func (l *Layout) neighbours(v int) uint64 { return l.near[v/8][1<<(v%8)] }

// around returns the neighbours of some vertices.
func (l *Layout) around(mask uint64) (neighbours uint64) {
	for i := range l.near {
		neighbours |= l.near[i][uint8(mask)]
		mask >>= 8
	}
	return neighbours
}

// flood returns the free vertices that the blank can reach from some of them.
func (l *Layout) flood(from, free uint64) uint64 {
	for from != free {
		wider := from | l.around(from)&free
		if wider == from {
			break
		}
		from = wider
	}
	return from
}

// rank returns a set's place among those of its size, with its colourBit.
func (l *Layout) rank(set uint64) (rank uint32) {
	for i := 0; set != 0; i++ {
		rank += l.ranks[i%pdb.MaxOrdered][bits.TrailingZeros64(set)%maskCells]
		set &= set - 1
	}
	return rank
}

// edges returns the number of slides between the blocks of so many tiles: each pair
// of neighbours gives one in every set that holds just one of the two.
func (l *Layout) edges(tiles int) float64 {
	return 2 * float64(l.pairs) * choose(l.vertices-2, tiles-1)
}

// blockCount returns about the number of blocks of so many tiles.
func (l *Layout) blockCount(tiles int) float64 { return choose(l.vertices, tiles) * l.regions[tiles] }

// subsets yields the sets of so many vertices, by rank.
func (l *Layout) subsets(tiles int) func(yield func(rank int, set uint64) bool) {
	return func(yield func(int, uint64) bool) {
		set := uint64(1)<<tiles - 1
		for rank := 0; yield(rank, set) && bits.TrailingZeros64(set) < l.vertices-tiles; rank++ {
			carried := set + set&-set
			set = carried | (set^carried)>>2>>bits.TrailingZeros64(set)
		}
	}
}

func union(vertices []byte) (mask uint64) {
	for _, v := range vertices {
		mask |= 1 << v
	}
	return mask
}

// blocks numbers the blocks of all patterns of some size. As in package pdb, a block
// is a set of occupied vertices with the blank's region, and holds every order of the tiles.
type blocks struct {
	*Layout
	tiles, count int
	// sets has a record for each set: its first block, and then a byte for each vertex, with the number of its region.
	sets       []byte
	recordSize int
	linked     atomic.Pointer[linked]
}

// linked is the slides between blocks, as the builder wants them and as a walker does.
type linked struct {
	*pdb.Links
	// hops has an edge for each block, place of a tile, and way from there.
	hops []uint32
}

// hopBytes is the memory of the hops for each tile of a block.
const hopBytes = 4 * 4

const firstBytes = 4

// blocks returns those of so many tiles. Two searches that ask at once may both number them, and neither waits.
func (l *Layout) blocks(tiles int) *blocks {
	l.mu.Lock()
	b := l.numbered[tiles].Value()
	l.mu.Unlock()
	if b != nil {
		return b
	}
	b = &blocks{Layout: l, tiles: tiles, recordSize: firstBytes + l.vertices}
	b.sets = make([]byte, int(choose(l.vertices, tiles))*b.recordSize)
	for rank, set := range l.subsets(tiles) {
		if rank%pollSets == pollSets-1 {
			_ = budget.Poll(context.Background()) // this takes a hundredth of the work that its tables are to save
		}
		record, free := b.sets[rank*b.recordSize:], l.all&^set
		binary.LittleEndian.PutUint32(record, uint32(b.count))
		free &^= l.flood(free&-free, free)
		b.count++
		for number := byte(1); free != 0; number++ {
			for region := l.flood(free&-free, free); region != 0; region &= region - 1 {
				record[firstBytes+bits.TrailingZeros64(region)] = number
				free &^= region & -region
			}
			b.count++
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.numbered[tiles] = weak.Make(b)
	return b
}

// bytes returns the memory that the blocks take, with their links.
func (b *blocks) bytes() int64 {
	return int64(len(b.sets)+b.count*(pdb.LinkBytes+b.tiles*hopBytes)) + 4*int64(b.edges(b.tiles))
}

// block returns the number of the block that has the set of a rank, and the blank on a vertex.
func (b *blocks) block(rank uint32, blank byte) int {
	record := b.sets[int(rank&^(1<<colourBit))*b.recordSize:]
	return int(binary.LittleEndian.Uint32(record)) + int(record[firstBytes+int(blank)])
}

// link returns the slides between the blocks. They have no hops unless some caller has asked for those.
func (b *blocks) link(ctx context.Context, cores *budget.Cores, withHops bool) (*linked, error) {
	if links := b.linked.Load(); links != nil && (links.hops != nil || !withHops) {
		return links, nil
	}
	links := &linked{Links: pdb.NewLinks(b.tiles, b.count, make([]uint32, int(b.edges(b.tiles))))}
	hops, stride := make([]uint32, 4*b.tiles), 0
	if withHops {
		links.hops = make([]uint32, 4*b.tiles*b.count)
		hops, stride = links.hops, 4*b.tiles
	}
	regions := make([]uint64, 0, maskCells)
	for rank, set := range b.subsets(b.tiles) {
		if rank%pollSets == pollSets-1 && cores.Poll(ctx) != nil {
			return nil, ctx.Err()
		}
		clear(regions)
		regions = b.regionsOf(regions, rank, set)
		for _, region := range regions {
			b.linkBlock(links.Links, hops, uint32(rank), set, region)
			hops = hops[stride:]
		}
	}
	if !b.linked.CompareAndSwap(nil, links) && withHops {
		b.linked.Store(links)
	}
	return links, nil
}

// regionsOf writes the regions of a set to zeroed memory, in the order of their blocks.
func (b *blocks) regionsOf(regions []uint64, rank int, set uint64) []uint64 {
	regions = regions[:maskCells]
	most := byte(0)
	for v, number := range b.sets[rank*b.recordSize:][firstBytes:b.recordSize] {
		regions[number] |= 1 << v
		most = max(most, number)
	}
	regions[0] &^= set
	return regions[:most+1]
}

func (b *blocks) linkBlock(links *pdb.Links, hops []uint32, rank uint32, set, region uint64) {
	for place, tiles := 0, set; tiles != 0; place, tiles = place+1, tiles&(tiles-1) {
		from, own := bits.TrailingZeros64(tiles), tiles&-tiles
		near := b.neighbours(from)
		for free := near & region; free != 0; free &= free - 1 {
			next := set ^ own ^ free&-free
			after := bits.OnesCount64(next & (free&-free - 1))
			terms := &b.ranks[place%pdb.MaxOrdered]
			nextRank := rank - terms[from%maskCells] + terms[bits.TrailingZeros64(free)%maskCells]
			if after != place {
				nextRank = b.rank(next)
			}
			hops[4*place+bits.OnesCount64(near&(free&-free-1))] = links.Add(b.block(nextRank, byte(from)), place, after)
		}
	}
	links.EndBlock()
}

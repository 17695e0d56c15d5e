package pdb

const (
	// An edge is the block that a slide leads to, above shiftBits for its shift.
	shiftBits = 8
	// MaxBlocks is the most blocks that edges can name.
	MaxBlocks = 1 << (32 - shiftBits)
	// maxEdges is the most edges from one block.
	maxEdges = 4 * MaxOrdered
	// LinkBytes is the memory that links take for each block, besides their edges.
	LinkBytes = 5
)

// Links lists the slides between the blocks of all patterns that have one number of tiles.
type Links struct {
	edges  []uint32
	starts []uint32 // by block: where its edges start
	flat   []uint8  // by block: how many of its edges keep the order; those come first
	places int      // as in Orders
	// The edges of the block that is being added: those that keep the order, and the others.
	pending [2][maxEdges]uint32
	counts  [2]int
}

// NewLinks returns links that have no block yet. They keep their edges in memory, which must have room for all.
func NewLinks(tiles, blocks int, memory []uint32) *Links {
	return &Links{edges: memory[:0], starts: make([]uint32, 1, blocks+1), flat: make([]uint8, 0, blocks), places: placesFor(tiles)}
}

// Add gives the next block a slide to another, which takes a tile from one place among the occupied cells to another.
// It returns the slide as [Orders.Follow] takes it.
func (l *Links) Add(block, from, to int) (edge uint32) {
	turns, edge := oneIf(from != to), uint32(block<<shiftBits|(from*l.places+to))
	l.pending[turns][l.counts[turns]%maxEdges] = edge
	l.counts[turns]++
	return edge
}

// EndBlock completes the next block.
func (l *Links) EndBlock() {
	l.edges = append(append(l.edges, l.pending[0][:l.counts[0]]...), l.pending[1][:l.counts[1]]...)
	l.starts, l.flat = append(l.starts, uint32(len(l.edges))), append(l.flat, uint8(l.counts[0]))
	l.counts = [2]int{}
}

func (l *Links) blocks() int { return len(l.flat) }

func (l *Links) from(block uint32) []uint32 { return l.edges[l.starts[block]:l.starts[block+1]] }

package kernel

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// ErrMemory means that a search has used up the memory that it may have.
var ErrMemory = fmt.Errorf("%w for the search", budget.ErrMemory)

// Reserve claims up to the wanted working memory, as [anytime.Resources.Reserve] does.
type Reserve func(want int64) (got int64, release func())

// allowance hands out memory until the cap or its own limit is reached.
type allowance struct {
	reserve Reserve
	left    int64
	blocks  map[*tablefile.Block]func()
}

func (a *allowance) alloc(size int) (*tablefile.Block, error) {
	got, release := a.reserve(int64(size))
	if got < int64(size) || got > a.left {
		release()
		return nil, ErrMemory
	}
	block, err := tablefile.Alloc(size)
	if err != nil {
		release()
		return nil, ErrMemory
	}
	a.left, a.blocks[block] = a.left-got, release
	return block, nil
}

func (a *allowance) free(block *tablefile.Block) {
	if release := a.blocks[block]; release != nil {
		a.left += int64(len(block.Bytes))
		block.Free()
		release()
		delete(a.blocks, block)
	}
}

const (
	// A page of nodes is 2 MiB or more, so that it can be a huge page.
	pageBits = 16
	// headBytes come before a node's state: its parent, the edge from there, and its depth.
	headBytes = 8
	noNode    = 1<<32 - 1
	// firstSlots is the size that a hash table starts with. It is kept under half full.
	firstSlots = 1 << 12
)

// closedList is the nodes that one side has expanded, with a hash table to find them by their state.
type closedList struct {
	memory    *allowance
	nodeBytes int
	pages     [][]byte
	count     uint32
	// slots holds the high half of a node's hash, and its number plus one.
	slots []uint64
	block *tablefile.Block
	shift uint
}

func (c *closedList) node(i uint32) []byte {
	return c.pages[i>>pageBits][int(i&(1<<pageBits-1))*c.nodeBytes:][:c.nodeBytes]
}

func (c *closedList) state(i uint32) state { return c.node(i)[headBytes:] }

func (c *closedList) head(i uint32) (parent uint32, via uint16, depth int) {
	head := binary.LittleEndian.Uint64(c.node(i))
	return uint32(head), uint16(head >> 32), int(head >> 48)
}

// path returns the edges from a root to a node.
func (c *closedList) path(i uint32) (edges []uint16) {
	if parent, via, _ := c.head(i); parent != noNode {
		return append(c.path(parent), via)
	}
	return nil
}

// makeRoom makes sure that so many more nodes can be added.
func (c *closedList) makeRoom(more int) error {
	need := int(c.count) + more
	// The first page starts small, since most searches are.
	if len(c.pages) <= 1 && (c.pages == nil || len(c.pages[0]) < min(need, 1<<pageBits)*c.nodeBytes) {
		block, err := c.memory.alloc(min(8*need, 1<<pageBits) * c.nodeBytes)
		if err != nil {
			return err
		}
		copy(block.Bytes, bytes.Join(c.pages, nil))
		c.pages = [][]byte{block.Bytes}
	}
	for need > len(c.pages)<<pageBits {
		block, err := c.memory.alloc(c.nodeBytes << pageBits)
		if err != nil {
			return err
		}
		c.pages = append(c.pages, block.Bytes)
	}
	for 2*need > len(c.slots) {
		if err := c.grow(); err != nil {
			return err
		}
	}
	return nil
}

func (c *closedList) grow() error {
	const mostSlots = 1 << 27 // to rehash more would keep the clock unwatched for too long
	size := max(firstSlots, 2*len(c.slots))
	if size > mostSlots {
		return ErrMemory
	}
	block, err := c.memory.alloc(8 * size)
	if err != nil {
		return err
	}
	old := c.slots
	for c.slots, c.shift = tablefile.View[uint64](block.Bytes), 64; size > 1; size >>= 1 {
		c.shift--
	}
	for _, slot := range old {
		if slot != 0 {
			i := slot >> c.shift
			for c.slots[i] != 0 {
				i = (i + 1) & uint64(len(c.slots)-1)
			}
			c.slots[i] = slot
		}
	}
	c.memory.free(c.block)
	c.block = block
	return nil
}

// touch reads the slots of some hashes, so that their cache misses overlap. The sum keeps the reads from being left out.
func (c *closedList) touch(hashes []uint64) (sum uint64) {
	for _, h := range hashes {
		sum += c.slots[h>>(c.shift&63)]
	}
	return sum
}

// find returns the node with a state whose hash is given, or else noNode and the slot for it.
func (c *closedList) find(at state, h uint64) (node uint32, free uint64) {
	for i := h >> (c.shift & 63); ; i = (i + 1) & uint64(len(c.slots)-1) {
		if slot := c.slots[i]; slot == 0 {
			return noNode, i
		} else if slot>>32 == h>>32 && bytes.Equal(c.state(uint32(slot)-1), at) {
			return uint32(slot) - 1, 0
		}
	}
}

// add returns the number of a new node, or noNode if its state is there already. There must be room.
func (c *closedList) add(at state, h uint64, parent uint32, via uint16, depth int) uint32 {
	found, free := c.find(at, h)
	if found != noNode {
		return noNode
	}
	node := c.node(c.count)
	binary.LittleEndian.PutUint64(node, uint64(parent)|uint64(via)<<32|uint64(depth)<<48)
	copy(node[headBytes:], at)
	c.count++
	c.slots[free] = h>>32<<32 | uint64(c.count)
	return c.count - 1
}

// entry is a node that is generated and not yet expanded: an edge from one that is.
type entry struct {
	parent        uint32
	via, depth    uint16
	ahead, behind int16     // the estimates to the end that its side aims for, and to that from which it came
	phases        [2]uint32 // of their readings
}

const (
	entryBytes = 20
	// chunkEntries is how many entries are allocated, and expanded, together.
	chunkEntries = 256
)

// openList holds entries in buckets, by their priority. A bucket is a list of chunks.
type openList struct {
	memory  *allowance
	buckets [][][]entry
	// lowest is the priority of the first bucket.
	lowest int
	unused [][]entry
	chunks int // that have been allocated
}

// makeRoom makes sure that so many more chunks can be begun.
func (o *openList) makeRoom(chunks int) error {
	const mostAtOnce = (2 << 20) / (chunkEntries * entryBytes)
	for len(o.unused) < chunks {
		more := min(max(chunks, o.chunks), mostAtOnce)
		block, err := o.memory.alloc(more * chunkEntries * entryBytes)
		if err != nil {
			return err
		}
		o.chunks += more
		for all := tablefile.View[entry](block.Bytes); len(all) > 0; all = all[chunkEntries:] {
			o.unused = append(o.unused, all[:0:chunkEntries])
		}
	}
	return nil
}

func (o *openList) push(priority int, e entry) {
	for len(o.buckets) <= priority-o.lowest {
		o.buckets = append(o.buckets, nil)
	}
	bucket := &o.buckets[priority-o.lowest]
	if n := len(*bucket); n == 0 || len((*bucket)[n-1]) == chunkEntries {
		*bucket, o.unused = append(*bucket, o.unused[len(o.unused)-1]), o.unused[:len(o.unused)-1]
	}
	chunk := &(*bucket)[len(*bucket)-1]
	*chunk = append(*chunk, e)
}

// pop moves a chunk of the first bucket, which must have one, into a buffer.
func (o *openList) pop(into []entry) []entry {
	bucket := o.buckets[0]
	chunk := bucket[len(bucket)-1]
	o.buckets[0], o.unused = bucket[:len(bucket)-1], append(o.unused, chunk[:0])
	return append(into[:0], chunk...)
}

// skipEmpty drops the empty buckets in front, and reports whether there is another.
func (o *openList) skipEmpty() bool {
	for len(o.buckets) > 0 && len(o.buckets[0]) == 0 {
		o.buckets, o.lowest = o.buckets[1:], o.lowest+1
	}
	return len(o.buckets) > 0
}

// waiting returns the entries in the first bucket, which must have one.
func (o *openList) waiting() int {
	bucket := o.buckets[0]
	return (len(bucket)-1)*chunkEntries + len(bucket[len(bucket)-1])
}

package rigid

// This file holds a sweep's nodes and its hash table, within a memory limit.

import (
	"fmt"
	"math"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// A node is a header, and then its state, padded to a multiple of copyBytes.
type header struct {
	// swept holds the cells that the last move may have passed and left.
	swept  uint64
	parent uint32
	awake  uint32
}

const (
	headerBytes, copyBytes = 16, 16
	// chunkBytes is the size of a huge page.
	chunkBytes = 2 << 20
	// Memory is claimed from the pool in steps of claimBytes. The first is part of what each thread is allowed anyway.
	claimBytes = 256 << 10
	// The table begins with 2^firstSlots slots. Up to 2^smallSlots it stays in the processor's
	// cache, and is kept a quarter full at most, so that few probes go on. After that it is kept half full.
	firstSlots, smallSlots = 12, 17
)

// scratch is the memory that a small sweep needs. It is used again, since clearing it would take longer than the sweep.
type scratch struct {
	narrow narrow
	batch  [batchRoom]child
	chunk  [chunkBytes / 8]uint64
	// A small table of 2^k slots is slots[2^k:2^(k+1)].
	slots [2 << smallSlots]uint64
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// store is the memory of a sweep.
type store struct {
	*scratch
	pool           *tablecache.Cache
	limit, claimed int64
	releases       []func()

	pieces, stride int
	chunkShift     uint8 // a chunk has 2^chunkShift nodes
	chunks         []unsafe.Pointer
	blocks         []*tablefile.Block
	count, room    int // of nodes
	// first is the oldest node that is held. The chunks before it are spare, or in use again.
	first int
	spare []unsafe.Pointer
	// nodeBytes is the most memory that the nodes have had, and trailBytes that of what remains of the older ones.
	nodeBytes, trailBytes int64

	// table is open-addressed by the top bits of a key. A slot is 0, or an exact key, or the top half of a hash and a node's index plus 1.
	table      []uint64
	tableShift uint8
	tableBlock *tablefile.Block
}

func (s *store) open(pieces int, pool *tablecache.Cache, limit int64) {
	s.scratch = scratches.Get().(*scratch)
	s.pool, s.limit, s.claimed = pool, limit, claimBytes
	s.pieces, s.stride = pieces, headerBytes+(pieces+copyBytes-1)/copyBytes*copyBytes
	s.chunkShift = uint8(bits.Len(uint(chunkBytes/s.stride)) - 1)
	s.chunks = append(s.chunks, unsafe.Pointer(&s.chunk))
	s.table, s.tableShift = s.slots[1<<firstSlots:2<<firstSlots], 64-firstSlots
	clear(s.table)
}

// Close frees the memory. No State that was read from it may be used afterwards.
func (s *store) Close() {
	if s.scratch == nil {
		return
	}
	s.dropTable()
	for _, block := range s.blocks {
		block.Free()
	}
	for _, release := range s.releases {
		release()
	}
	scratches.Put(s.scratch)
	*s = store{}
}

func (s *store) dropTable() {
	if s.tableBlock != nil {
		s.tableBlock.Free()
	}
	s.table, s.tableBlock = nil, nil
}

// Len returns the number of states that have been met.
func (s *store) Len() int { return s.count }

func (s *store) node(i int) *header {
	shift := s.chunkShift % 32
	return (*header)(unsafe.Add(s.chunks[i>>shift], i&(1<<shift-1)*s.stride))
}

func (s *store) stateOf(node *header) State {
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(node), headerBytes)), uint16(s.pieces))
}

// State returns the i-th state that was met. It must not be changed.
func (s *store) State(i int) State { return s.stateOf(s.node(i)) }

// claim makes sure that the pool has granted the memory of the nodes, and of so many slots.
func (s *store) claim(slots int) error {
	bytes := s.nodeBytes + s.trailBytes + 8*int64(slots)
	if bytes <= s.claimed {
		return nil
	}
	want := max(bytes-s.claimed, claimBytes)
	if bytes <= s.limit {
		got, release := s.pool.Reserve(want)
		s.claimed += got
		s.releases = append(s.releases, release)
	}
	if bytes > s.claimed {
		return s.errFull()
	}
	return nil
}

func (s *store) errFull() error {
	return fmt.Errorf("%w: the puzzle has more than the %d positions that fit", budget.ErrMemory, s.count)
}

// makeRoom prepares for so many more nodes.
func (s *store) makeRoom(more int) error {
	nodes := s.count + more
	if nodes <= s.room {
		return nil
	}
	if nodes >= math.MaxInt32-claimBytes {
		return s.errFull()
	}
	for nodes-s.first > s.tableRoom() {
		if err := s.growTable(); err != nil {
			return err
		}
	}
	room := min(s.first+s.tableRoom(), nodes+claimBytes/2/s.stride)
	s.nodeBytes = max(s.nodeBytes, int64(room-s.first>>s.chunkShift<<s.chunkShift)*int64(s.stride))
	if err := s.claim(len(s.table)); err != nil {
		return err
	}
	for len(s.chunks)<<s.chunkShift < room {
		if len(s.spare) > 0 {
			s.chunks, s.spare = append(s.chunks, s.spare[0]), s.spare[1:]
			continue
		}
		block, err := tablefile.Alloc(chunkBytes)
		if err != nil {
			return err
		}
		s.blocks = append(s.blocks, block)
		s.chunks = append(s.chunks, unsafe.Pointer(&block.Bytes[0]))
	}
	s.room = room
	return nil
}

// dropBefore gives up the nodes before one. The caller takes them out of the table.
func (s *store) dropBefore(first int) {
	s.spare = append(s.spare, s.chunks[s.first>>s.chunkShift:first>>s.chunkShift]...)
	s.first = first
}

func (s *store) tableRoom() int {
	if len(s.table) < 1<<smallSlots {
		return len(s.table) / 4
	}
	return len(s.table) / 2
}

func (s *store) growTable() error {
	old, size := s.table, 2*len(s.table)
	if size < 1<<smallSlots {
		size *= 2
	}
	if err := s.claim(len(old) + size); err != nil {
		return err
	}
	var table []uint64
	var block *tablefile.Block
	if size <= 1<<smallSlots {
		table = s.slots[size : 2*size]
		clear(table)
	} else {
		var err error
		block, err = tablefile.Alloc(8 * size)
		if err != nil {
			return err
		}
		table = tablefile.View[uint64](block.Bytes)
	}
	used := 0
	for _, slot := range old { // packing first spares a branch that cannot be predicted
		old[used] = slot
		used += int(bit(slot != 0))
	}
	shift := uint8(64 - bits.TrailingZeros(uint(size)))
	for _, slot := range old[:used] {
		i := int(slot >> (shift % 64))
		for table[i] != 0 {
			i = (i + 1) & (size - 1)
		}
		table[i] = slot
	}
	s.dropTable()
	s.table, s.tableShift, s.tableBlock = table, shift, block
	return nil
}

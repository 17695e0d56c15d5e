package meet

import (
	"encoding/binary"
	"slices"
	"sync/atomic"
)

const (
	// The high wordBits of a hash choose a word of the store, and the low placeBits three bits of that word.
	wordBits, placeBits = 30, 18
	hashMask            = (1<<wordBits-1)<<(64-wordBits) | (1<<placeBits - 1)
	// MaxStoreBytes is the size of the largest store.
	MaxStoreBytes = 8 << wordBits
	// markBytes is the size of a hash without the bits that choose nothing.
	markBytes = (wordBits + placeBits) / 8
	// recentBits is the logarithm of how many hashes a list remembers, so as not to repeat them.
	recentBits = 17
)

// Store is a Bloom filter of boards' hashes: it may hold one that was never added, but never
// loses one. A hash sets three bits of one word, so that it costs one cache miss.
type Store []uint64

func (s Store) word(hash uint64) *uint64 { return &s[hash>>32*uint64(len(s))>>32] }

// Add is safe for concurrent use.
func (s Store) Add(hash uint64) {
	if s.Holds(hash) == 0 {
		atomic.OrUint64(s.word(hash), 1<<(hash&63)|1<<(hash>>6&63)|1<<(hash>>12&63))
	}
}

// Holds returns 1 if a hash may have been added, and otherwise 0.
func (s Store) Holds(hash uint64) int {
	w := atomic.LoadUint64(s.word(hash))
	return int(w >> (hash & 63) & (w >> (hash >> 6 & 63)) & (w >> (hash >> 12 & 63)) & 1)
}

// Marks lists hashes for a store that is on another machine. It is for one thread.
type Marks struct {
	Bytes  []byte
	recent [1 << recentBits]uint64 // each with all the bits set that choose nothing, so that none is 0
}

func (m *Marks) add(hash uint64) {
	slot, tagged := &m.recent[hash>>(64-recentBits)], hash|^uint64(hashMask)
	if *slot != tagged {
		*slot = tagged
		mark := hash>>(64-wordBits)<<placeBits | hash&(1<<placeBits-1)
		m.Bytes = binary.LittleEndian.AppendUint64(m.Bytes, mark)[:len(m.Bytes)+markBytes]
	}
}

// AddMarks adds the hashes that [Marks] has listed. It is safe for concurrent use.
func (s Store) AddMarks(list []byte) {
	for bytes := range slices.Chunk(list, markBytes) {
		var word [8]byte
		copy(word[:], bytes)
		mark := binary.LittleEndian.Uint64(word[:])
		s.Add(mark>>placeBits<<(64-wordBits) | mark&(1<<placeBits-1))
	}
}

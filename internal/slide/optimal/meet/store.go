package meet

import (
	"sync/atomic"
)

// MaxStoreBytes keeps the number of a word within the 32 bits of a hash that choose it.
const MaxStoreBytes = 8 << 31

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

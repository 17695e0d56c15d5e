// Package layers is a breadth-first search that stores each state that it meets. It
// counts the first depths of a space that is too large to give every state a place.
package layers

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrFull means that the states of the next depth do not fit the memory.
var ErrFull = errors.New("the states do not fit the memory")

const (
	// The states are spread over shardCount sets, so that threads seldom wait for each
	// other, and so that a set that grows copies little.
	shardCount = 256
	// pollBytes is how many bytes of states are made between two looks at the clock.
	pollBytes = 1 << 17
)

// Expand calls visit with each state that one move makes. It may change the state, and reuse what it passes.
type Expand func(state []int, visit func(next []int))

// Search describes a search.
type Search struct {
	// Root is the first state. A state is a list of numbers from 0 to Values−1.
	Root   []int
	Values int
	// MoreRoots holds any further states at depth 0.
	MoreRoots [][]int
	// NewExpand returns a function for one goroutine.
	NewExpand func() Expand
	// Depth is the last to count, and Keep how many of its states are returned.
	Depth, Keep int
	Memory      int64
	Cores       *budget.Cores
	// Report is told from any goroutine what share of the depth in hand is done.
	Report func(done float64)
}

// Result is what a search found.
type Result struct {
	// Depths counts the states at each depth, up to the last that has any.
	Depths []int64
	// Last holds some states of that depth, which do not depend on the threads.
	Last [][]int
}

// slot refers to a key. With its hash at hand, a probe seldom has to fetch the key itself.
type slot struct {
	hash   uint32
	number uint32 // from 1; 0 marks an empty slot
}

// shard is a set of packed states.
type shard struct {
	sync.Mutex
	keys     []byte // end to end, in the order in which they were found
	slots    []slot // by open addressing
	from, to int    // the part of keys that is the frontier
}

type run struct {
	Search
	bits, width int // of a number, and in bytes of a state
	shards      [shardCount]shard
	used        atomic.Int64
	full        atomic.Bool
}

// Run searches on a thread that the caller has entered. With [ErrFull] it returns the depths that did fit.
func (s Search) Run(ctx context.Context) (result Result, err error) {
	r := &run{Search: s, bits: max(1, bits.Len(uint(s.Values-1)))}
	r.width = (r.bits*len(s.Root) + 7) / 8
	for _, root := range append([][]int{s.Root}, s.MoreRoots...) {
		r.add(r.pack(nil, root))
	}
	for !r.full.Load() {
		count := r.advance()
		if count == 0 {
			return result, nil
		}
		result.Depths, result.Last = append(result.Depths, count), r.frontier()
		if len(result.Depths) > s.Depth {
			return result, nil
		}
		// Every thread would wake at each of the very many depths of a narrow space.
		threads := int(min(int64(s.Cores.Total()), 1+count/shardCount))
		_ = s.Cores.EachOn(ctx, threads, shardCount, func(i int) bool {
			s.Report(float64(i) / shardCount)
			return r.expand(ctx, &r.shards[i])
		})
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
	}
	return result, ErrFull
}

// advance makes the states just found the frontier, and counts them.
func (r *run) advance() (count int64) {
	for i := range r.shards {
		s := &r.shards[i]
		s.from, s.to = s.to, len(s.keys)
		count += int64((s.to - s.from) / r.width)
	}
	return count
}

// frontier returns the first states of the frontier, by shard and then by key.
func (r *run) frontier() (states [][]int) {
	for i := 0; i < shardCount && len(states) < r.Keep; i++ {
		s := &r.shards[i]
		keys := slices.SortedFunc(slices.Chunk(s.keys[s.from:s.to], r.width), bytes.Compare)
		for _, key := range keys[:min(len(keys), r.Keep-len(states))] {
			states = append(states, r.unpack(make([]int, len(r.Root)), key))
		}
	}
	return states
}

// expand adds the neighbours of a shard's part of the frontier, and reports whether the search may go on.
func (r *run) expand(ctx context.Context, s *shard) bool {
	if s.from == s.to {
		return true
	}
	expand, state, made := r.NewExpand(), make([]int, len(r.Root)), 0
	var key []byte
	visit := func(next []int) {
		key, made = r.pack(key[:0], next), made+r.width
		r.add(key)
	}
	for at := s.from; at < s.to && !r.full.Load(); at += r.width {
		s.Lock() // the keys move when the shard grows
		r.unpack(state, s.keys[at:])
		s.Unlock()
		if expand(state, visit); made >= pollBytes {
			if made = 0; r.Cores.Poll(ctx) != nil {
				return false
			}
		}
	}
	return !r.full.Load()
}

func (r *run) pack(key []byte, state []int) []byte {
	pending, count := uint64(0), 0
	for _, value := range state {
		pending |= uint64(value) << count
		for count += r.bits; count >= 8; count -= 8 {
			key, pending = append(key, byte(pending)), pending>>8
		}
	}
	if count > 0 {
		key = append(key, byte(pending))
	}
	return key
}

func (r *run) unpack(state []int, key []byte) []int {
	pending, count := uint64(0), 0
	for i := range state {
		for ; count < r.bits; count += 8 {
			pending, key = pending|uint64(key[0])<<count, key[1:]
		}
		state[i], pending, count = int(pending&(1<<r.bits-1)), pending>>r.bits, count-r.bits
	}
	return state
}

// add stores a state unless it is known. If there is no room, it sets full.
func (r *run) add(key []byte) {
	hash := xxh3.Hash(key)
	s := &r.shards[hash>>56%shardCount]
	s.Lock()
	defer s.Unlock()
	count := len(s.keys) / r.width
	if 4*count >= 3*len(s.slots) {
		old, more := s.slots, max(4, len(s.slots))
		if !r.claim(8*more) || count >= math.MaxInt32/2 {
			r.full.Store(true)
			return
		}
		s.slots = make([]slot, len(old)+more)
		for _, entry := range old {
			if entry.number > 0 {
				*s.find(nil, entry.hash) = entry
			}
		}
	}
	place := s.find(key, uint32(hash))
	if place.number > 0 {
		return
	}
	if len(s.keys) == cap(s.keys) {
		more := (1 + count/4) * r.width
		if !r.claim(more) {
			r.full.Store(true)
			return
		}
		s.keys = append(make([]byte, 0, len(s.keys)+more), s.keys...)
	}
	s.keys, *place = append(s.keys, key...), slot{uint32(hash), uint32(count + 1)}
}

// claim counts some bytes, and reports whether they fit. A fifth of the memory is left for outgrown arrays that await collection.
func (r *run) claim(bytes int) bool { return r.used.Add(int64(bytes)) <= r.Memory/5*4 }

// find returns the slot that holds a key, or else the empty one where it belongs. A nil key is in none.
func (s *shard) find(key []byte, hash uint32) *slot {
	for i, mask := hash, uint32(len(s.slots)-1); ; i++ {
		place := &s.slots[i&mask]
		if place.number == 0 || place.hash == hash && key != nil && bytes.Equal(s.keys[int(place.number-1)*len(key):][:len(key)], key) {
			return place
		}
	}
}

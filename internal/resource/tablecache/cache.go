// Package tablecache holds the tables of every engine in memory, under one cap
// that working memory counts against too. It reads or builds tables in the
// background, and makes room by dropping the idle set that was used longest ago.
package tablecache

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// Working memory drives out idle tables only to get 1/starvedShare of the cap.
// A narrower beam costs less than building tables again, but no beam at all costs more.
const starvedShare = 8

// Cache is safe for concurrent use.
type Cache struct {
	store  *tablefile.Store
	memory int64
	cores  *budget.Cores
	warn   func(error)

	ctx     context.Context // ends with Close
	cancel  context.CancelFunc
	loading budget.Group

	mu      sync.Mutex
	tables  map[string]*table // by name
	sets    map[any]*Set      // by their plan's key
	claimed int64             // by sets, by builds under way and by Reserve
	uses    int64             // orders the sets by their last use
	keepers map[*func()]bool  // see WhenShort
}

// New returns an empty cache that builds on the given cores. store may be nil.
// warn, which may be nil, is told of a load that fails while nobody holds its set.
func New(store *tablefile.Store, memory int64, cores *budget.Cores, warn func(error)) *Cache {
	c := &Cache{store: store, memory: memory, cores: cores, warn: warn, tables: map[string]*table{}, sets: map[any]*Set{}, keepers: map[*func()]bool{}}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// Memory returns the cap.
func (c *Cache) Memory() int64 { return c.memory }

// Cores returns the threads that it builds on.
func (c *Cache) Cores() *budget.Cores { return c.cores }

// Store returns where it keeps tables, or nil.
func (c *Cache) Store() *tablefile.Store { return c.store }

// WhenShort is for a user that holds sets between its searches. Until cancel,
// giveBack is called whenever room is lacking, and releases the sets if they are idle.
func (c *Cache) WhenShort(giveBack func()) (cancel func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keepers[&giveBack] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.keepers, &giveBack)
	}
}

// reclaim asks for the sets that are held but idle, and reports whether there was anyone to ask.
func (c *Cache) reclaim() bool {
	c.mu.Lock()
	keepers := slices.Collect(maps.Keys(c.keepers))
	c.mu.Unlock()
	for _, giveBack := range keepers {
		(*giveBack)()
	}
	return len(keepers) > 0
}

// Close stops all building, and frees each set as soon as nobody holds it.
func (c *Cache) Close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.loading.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.evict() {
	}
}

// Held returns the set of a plan's key if it is ready, or else nil. The caller must release it.
func (c *Cache) Held(key any) *Set {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.sets[key]; s != nil && s.Ready() {
		s.users++
		return s
	}
	return nil
}

// Release ends one use of a set, which may be nil. A load goes on without its users, unless it is private.
func (s *Set) Release() {
	if s == nil {
		return
	}
	c := s.cache
	if s.Ready() {
		for _, t := range s.tables {
			c.storeOf(t.Recipe).NoteUse(t.Name)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.uses++
	s.users, s.lastUse = s.users-1, c.uses
	if s.users == 0 && s.Ready() && (s.plan.Private || s.forgotten || !s.Sound()) {
		c.drop(s)
	} else if s.users == 0 && s.Pending() && s.plan.Private {
		s.stop()
	}
	for c.ctx.Err() != nil && c.evict() {
	}
}

// Forget frees the set of a plan's key as soon as nobody holds it. What is stored stays.
func (c *Cache) Forget(key any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.sets[key]
	if s == nil {
		return
	}
	s.forgotten = true
	if s.users == 0 && s.Ready() {
		c.drop(s)
	}
}

// Discard is for a set that contradicts itself. Its tables leave the
// store and the cache, with every set that has one of them, so the next load builds them anew.
func (s *Set) Discard() {
	c := s.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range s.tables {
		if !t.wrong.Swap(true) && c.tables[t.Name] == t {
			delete(c.tables, t.Name)
			c.storeOf(t.Recipe).Discard(t.Name)
		}
	}
	for key, other := range c.sets {
		if !other.Sound() {
			delete(c.sets, key)
			if other.users == 0 && other.Ready() {
				c.drop(other)
			}
		}
	}
}

// Sound reports whether none of the set's tables has been discarded. It may be asked after Release.
func (s *Set) Sound() bool {
	return !slices.ContainsFunc(s.tables, func(t *table) bool { return t.wrong.Load() })
}

// Reserve claims as much of the wanted working memory as there is room for.
// The caller gives it back with release.
func (c *Cache) Reserve(want int64) (got int64, release func()) {
	return c.reserveAtLeast(want, min(want, c.memory/starvedShare))
}

// Demand is [Cache.Reserve] for work that fails with less: it drives out as many idle tables as it takes.
func (c *Cache) Demand(want int64) (got int64, release func()) {
	return c.reserveAtLeast(want, want)
}

func (c *Cache) reserveAtLeast(want, least int64) (got int64, release func()) {
	got, release = c.reserve(want, least)
	if got < least && c.reclaim() {
		release()
		return c.reserve(want, least)
	}
	return got, release
}

func (c *Cache) reserve(want, least int64) (got int64, release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.memory-c.claimed < least && c.evict() {
	}
	got = max(0, min(want, c.memory-c.claimed))
	c.claimed += got
	return got, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.claimed -= got
	}
}

// evict drops the idle set that was used longest ago, if there is one.
func (c *Cache) evict() bool {
	var oldest *Set
	for _, s := range c.sets {
		if s.users == 0 && s.Ready() && (oldest == nil || s.lastUse < oldest.lastUse) {
			oldest = s
		}
	}
	if oldest != nil {
		c.drop(oldest)
	}
	return oldest != nil
}

// drop forgets a set, and frees those of its tables that no other set has.
func (c *Cache) drop(s *Set) {
	if c.sets[s.plan.Key] == s {
		delete(c.sets, s.plan.Key)
	}
	c.claimed -= s.plan.Extra
	for _, t := range s.tables {
		if t.sets--; t.sets == 0 {
			if t.block != nil {
				t.block.Free()
			}
			if c.tables[t.Name] == t {
				delete(c.tables, t.Name)
			}
			c.claimed -= int64(t.Size)
		}
	}
}

package pdb

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/resource/tablefile"
)

// Library holds tables in memory, up to a cap, for any number of searches.
// Plans share the tables that they have in common.
type Library struct {
	store   *tablefile.Store
	memory  int64
	threads int

	ctx     context.Context // ends with Close
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu      sync.Mutex
	tables  map[Pattern]*shelf
	sets    map[*Plan]*Set
	loads   map[*Plan]*Load
	claimed int64 // by tables, by builds under way and by Reserve
	clock   int64
}

// shelf is a table that is in memory, or on its way there.
type shelf struct {
	table
	block  *tablefile.Block
	ready  chan struct{}
	err    error
	share  atomic.Uint64 // of its work that is done, as a float64
	work   time.Duration
	builds bool
	plans  int // sets and loads that need it
}

func (s *shelf) done() float64 { return math.Float64frombits(s.share.Load()) }

// NewLibrary returns an empty library. store may be nil.
func NewLibrary(store *tablefile.Store, memory int64, threads int) *Library {
	l := &Library{
		store: store, memory: memory, threads: threads,
		tables: map[Pattern]*shelf{}, sets: map[*Plan]*Set{}, loads: map[*Plan]*Load{},
	}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

// Close stops all building, and frees the tables as soon as no search uses them.
func (l *Library) Close() {
	l.mu.Lock()
	l.cancel()
	l.mu.Unlock()
	l.running.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.evict() {
	}
}

// Best returns the set of the last of plans that is in memory, with its index,
// or nil and −1. The caller must release it.
func (l *Library) Best(plans []*Plan) (*Set, int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, plan := range slices.Backward(plans) {
		if set := l.sets[plan]; set != nil {
			l.clock++
			set.users, set.lastUse = set.users+1, l.clock
			return set, i
		}
	}
	return nil, -1
}

// Release ends one use of a set, which may be nil.
func (s *Set) Release() {
	if s == nil {
		return
	}
	l := s.library
	l.mu.Lock()
	defer l.mu.Unlock()
	s.users--
	for l.ctx.Err() != nil && l.evict() {
	}
}

// Reserve claims working memory under the same cap as the tables: as much of
// want as is free. The caller gives it back with the returned function.
func (l *Library) Reserve(want int64) (got int64, release func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	got = max(0, min(want, l.memory-l.claimed))
	l.claimed += got
	return got, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.claimed -= got
	}
}

// evict drops the idle set that was used longest ago, if there is one.
func (l *Library) evict() bool {
	var oldest *Set
	for _, set := range l.sets {
		if set.users == 0 && (oldest == nil || set.lastUse < oldest.lastUse) {
			oldest = set
		}
	}
	if oldest != nil {
		delete(l.sets, oldest.Plan)
		l.drop(oldest.Plan)
	}
	return oldest != nil
}

// drop frees those of a plan's tables that nothing else needs.
func (l *Library) drop(plan *Plan) {
	for _, pattern := range plan.patterns {
		s := l.tables[pattern]
		if s.plans--; s.plans == 0 {
			if s.block != nil {
				s.block.Free()
			}
			delete(l.tables, pattern)
			l.claimed -= pattern.Bytes()
		}
	}
}

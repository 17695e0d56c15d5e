package multitile

import (
	"context"
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	// storeFrom is the size from which a table is slow enough to build to be worth a file.
	storeFrom = 1 << 18
	// Processor time for a byte of a table, as measured.
	readNanos, buildNanos = 0.2, 80
)

// ErrMemory means that a plan does not fit the memory that is free.
var ErrMemory = errors.New("the tables do not fit the memory cap")

// Reserve claims as much of the wanted memory as is free, until release is called.
type Reserve func(want int64) (got int64, release func())

// Library holds tables in memory, for any number of searches, until it is closed.
type Library struct {
	store   *tablefile.Store
	reserve Reserve
	threads int

	ctx    context.Context // ends with Close
	cancel context.CancelFunc
	builds sync.WaitGroup

	mu      sync.Mutex
	shelves map[Pattern]*shelf
	loads   map[Plan]*Tables
	users   int
}

// shelf is a table that is in memory, or on its way there.
type shelf struct {
	fetch   func() (*table, error) // does its work once
	block   *tablefile.Block
	release func()
	cost    Cost
	share   atomic.Uint64 // of its work that is done, as a float64
}

func (s *shelf) done() float64 { return math.Float64frombits(s.share.Load()) }

// Tables is a plan's tables, in memory or on their way there.
type Tables struct {
	// Done is closed when they are there, or Err says why not.
	Done    chan struct{}
	Err     error
	shelves []*shelf
	views   [2][]*view // by the side of the last move
}

// Ready reports whether the tables can be searched now.
func (t *Tables) Ready() bool {
	select {
	case <-t.Done:
		return t.Err == nil
	default:
		return false
	}
}

// Share returns how much of the work is done, from 0 to 1.
func (t *Tables) Share() (done float64) {
	for _, s := range t.shelves {
		done += s.done() / float64(len(t.shelves))
	}
	return done
}

// NewLibrary returns an empty library. store may be nil.
func NewLibrary(store *tablefile.Store, reserve Reserve, threads int) *Library {
	l := &Library{store: store, reserve: reserve, threads: threads, shelves: map[Pattern]*shelf{}, loads: map[Plan]*Tables{}}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

// Hold keeps the tables from being freed until release is called.
func (l *Library) Hold() (release func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.users++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.users--; l.users > 0 || l.ctx.Err() == nil {
			return
		}
		for _, s := range l.shelves {
			if s.release(); s.block != nil {
				s.block.Free()
			}
		}
		clear(l.shelves)
		clear(l.loads)
	}
}

// Close stops all building, and frees the tables as soon as nothing holds them.
func (l *Library) Close() {
	defer l.Hold()()
	l.mu.Lock()
	l.cancel()
	l.mu.Unlock()
	l.builds.Wait()
}

// Cost is what a plan takes, beyond the tables already in memory.
type Cost struct {
	// Work estimates the processor time.
	Work time.Duration
	// Builds tells whether a table must be built, not just read.
	Builds bool

	tables, scratch int64
}

// Memory returns the bytes needed at the peak.
func (c Cost) Memory() int64 { return c.tables + c.scratch }

// Cost returns what loading a plan would take now.
func (l *Library) Cost(plan Plan) Cost {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.loads[plan]; t != nil && t.Ready() {
		return Cost{}
	}
	return l.cost(plan.patterns()...)
}

func (l *Library) cost(patterns ...Pattern) (c Cost) {
	for _, p := range patterns {
		if s := l.shelves[p]; s != nil {
			c.Work += time.Duration(float64(s.cost.Work) * (1 - s.done()))
			c.Builds = c.Builds || s.cost.Builds && s.done() < 1
			continue
		}
		nanos := readNanos
		if !l.storeOf(p).Has(p.spec()) {
			nanos, c.Builds, c.scratch = buildNanos, true, max(c.scratch, p.scratch())
		}
		c.Work, c.tables = c.Work+time.Duration(nanos*float64(p.bytes())), c.tables+p.bytes()
	}
	return c
}

func (l *Library) storeOf(p Pattern) *tablefile.Store {
	if p.bytes() < storeFrom {
		return nil
	}
	return l.store
}

// Load starts to read or build a plan's tables, unless that is under way or done.
// The work goes on until it is finished or the library is closed.
func (l *Library) Load(plan Plan) *Tables {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.loads[plan]; t != nil {
		return t
	}
	t, patterns := &Tables{Done: make(chan struct{}), Err: l.ctx.Err()}, plan.patterns()
	var release func()
	if t.Err == nil {
		release, t.Err = l.shelve(patterns)
	}
	if t.Err != nil {
		close(t.Done)
		return t
	}
	for _, p := range patterns {
		t.shelves = append(t.shelves, l.shelves[p])
	}
	l.loads[plan] = t
	l.builds.Go(func() {
		defer close(t.Done)
		defer release()
		t.Err = t.fetch(plan, patterns)
	})
	return t
}

// shelve claims memory for all the missing tables or for none. The caller
// releases that which is needed only while they are built.
func (l *Library) shelve(patterns []Pattern) (releaseScratch func(), err error) {
	claim := func(bytes int64) (release func()) {
		got, release := l.reserve(bytes)
		if got < bytes {
			err = ErrMemory
		}
		return release
	}
	releaseScratch = claim(l.cost(patterns...).scratch)
	fresh := map[Pattern]*shelf{}
	for _, p := range patterns {
		if l.shelves[p] == nil {
			fresh[p] = l.newShelf(p, claim(p.bytes()))
		}
	}
	for p, s := range fresh {
		if err == nil {
			l.shelves[p] = s
		} else {
			s.release()
		}
	}
	if err != nil {
		releaseScratch()
	}
	return releaseScratch, err
}

func (l *Library) newShelf(p Pattern, release func()) *shelf {
	s := &shelf{release: release, cost: l.cost(p)}
	report := func(done float64) { s.share.Store(math.Float64bits(done)) }
	s.fetch = sync.OnceValues(func() (_ *table, err error) {
		defer report(1)
		s.block, err = l.storeOf(p).Obtain(l.ctx, p.spec(), func(bytes []byte) error {
			return newTable(p, bytes).build(l.ctx, l.threads, report)
		})
		if err != nil {
			return nil, err
		}
		return newTable(p, s.block.Bytes), nil
	})
	return s
}

func (t *Tables) fetch(plan Plan, patterns []Pattern) error {
	for _, mirrored := range []bool{false, true} {
		for i, p := range patterns {
			table, err := t.shelves[i].fetch()
			if err != nil {
				return err
			}
			v := newView(table, mirrored)
			for side, aim := range plan.targets {
				if aim == (target{p.Size, p.row}) {
					t.views[side] = append(t.views[side], v)
				}
			}
		}
	}
	return nil
}

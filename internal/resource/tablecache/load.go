package tablecache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// ErrMemory means that a plan does not fit the cap, beside what is in use.
var ErrMemory = fmt.Errorf("%w for the tables", budget.ErrMemory)

// ReadNanos is the processor time to read and hash one byte of a stored table, as measured.
const ReadNanos = 0.5

// Recipe says how to make one table.
type Recipe struct {
	tablefile.Spec
	// Stored tells whether the table is slow enough to build to be worth a file.
	Stored bool
	// Scratch is the further memory that building takes, and Work about its processor time.
	Scratch int64
	Work    time.Duration
	// Fill builds the table in zeroed memory, on a thread that it has entered.
	Fill func(ctx context.Context, cores *budget.Cores, table []byte, report func(done float64)) error
}

// Plan is some tables that a search uses together. Plans share the tables that they have in common.
type Plan struct {
	// Key tells plans apart. It is comparable.
	Key    any
	Tables []Recipe
	// Assemble makes the set's value from its tables, and Extra is the memory that this holds.
	Assemble func(tables [][]byte) any
	Extra    int64
	// Private tables serve one search, and no other plan has them. Release frees them, or stops building them.
	Private bool
}

// table is in memory, or on its way there.
type table struct {
	Recipe
	cost  Cost
	block *tablefile.Block
	err   error
	ready chan struct{}
	share atomic.Uint64 // of its work that is done, as a float64
	sets  int           // that have it
	wrong atomic.Bool   // it has been discarded
}

func (t *table) done() float64 { return math.Float64frombits(t.share.Load()) }

// Set is a plan's tables, in memory or on their way there.
type Set struct {
	// Done is closed when Value is there, or Err says why not.
	Done  chan struct{}
	Value any
	Err   error

	cache     *Cache
	stop      context.CancelFunc // ends its loading
	plan      Plan
	tables    []*table
	users     int // guarded by the cache, as is the rest
	lastUse   int64
	forgotten bool
}

// Ready reports whether the set can be searched now.
func (s *Set) Ready() bool { return !s.Pending() && s.Err == nil }

// Pending reports whether the set is still on its way.
func (s *Set) Pending() bool {
	select {
	case <-s.Done:
		return false
	default:
		return true
	}
}

// Share returns how much of the loading is done, from 0 to 1.
func (s *Set) Share() float64 {
	done, all := 1.0, 1.0
	for _, t := range s.tables {
		done, all = done+t.done()*float64(t.cost.Work), all+float64(t.cost.Work)
	}
	return done / all
}

// Cost is what a plan takes, beyond the tables that are in memory already.
type Cost struct {
	// Work estimates the processor time.
	Work time.Duration
	// Builds tells whether a table must be built, not just read.
	Builds bool
	// Peak is the memory that the plan needs while it loads, with all its tables.
	Peak int64

	missing, scratch int64
}

// Cost returns what loading a plan would take now.
func (c *Cache) Cost(plan Plan) Cost {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.cost(plan.Extra, plan.Tables...)
}

func (c *Cache) cost(extra int64, recipes ...Recipe) Cost {
	cost := Cost{Peak: extra, missing: extra}
	for _, r := range recipes {
		cost.Peak += int64(r.Size)
		if t := c.tables[r.Name]; t != nil {
			cost.Work += time.Duration(float64(t.cost.Work) * (1 - t.done()))
			cost.Builds = cost.Builds || t.cost.Builds && t.done() < 1
			continue
		}
		cost.missing += int64(r.Size)
		if c.storeOf(r).Has(r.Spec) {
			cost.Work += time.Duration(ReadNanos * float64(r.Size))
		} else {
			cost.Work, cost.Builds, cost.scratch = cost.Work+r.Work, true, max(cost.scratch, r.Scratch)
		}
	}
	cost.Peak += cost.scratch
	return cost
}

func (c *Cache) storeOf(r Recipe) *tablefile.Store {
	if !r.Stored {
		return nil
	}
	return c.store
}

// Load returns a plan's set, which the caller must release, and starts to read or build
// what is missing. A load that fails is forgotten, so the next one tries again.
func (c *Cache) Load(plan Plan) *Set {
	s := c.load(plan)
	if s.tables == nil && !s.Pending() && errors.Is(s.Err, ErrMemory) && c.Cost(plan).Peak <= c.memory && c.reclaim() {
		return c.load(plan)
	}
	return s
}

func (c *Cache) load(plan Plan) *Set {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.sets[plan.Key]; s != nil {
		s.users++
		return s
	}
	s := &Set{Done: make(chan struct{}), Err: c.ctx.Err(), cache: c, plan: plan, users: 1}
	cost := c.cost(plan.Extra, plan.Tables...)
	for ; s.Err == nil && c.claimed+cost.missing+cost.scratch > c.memory; cost = c.cost(plan.Extra, plan.Tables...) {
		if cost.Peak > c.memory || !c.evict() {
			s.Err = ErrMemory
		}
	}
	if s.Err != nil {
		close(s.Done)
		return s
	}
	var missing []*table
	for _, r := range plan.Tables {
		t := c.tables[r.Name]
		if t == nil {
			t = &table{Recipe: r, cost: c.cost(0, r), ready: make(chan struct{})}
			c.tables[r.Name], missing = t, append(missing, t)
		}
		t.sets, s.tables = t.sets+1, append(s.tables, t)
	}
	c.sets[plan.Key], c.claimed = s, c.claimed+cost.missing+cost.scratch
	ctx, stop := context.WithCancel(c.ctx)
	s.stop = stop
	c.loading.Go(func() {
		defer stop()
		c.fetch(ctx, missing, plan)
		if err := c.finish(s, cost.scratch); err != nil && c.warn != nil && ctx.Err() == nil {
			c.warn(fmt.Errorf("tables could not be made: %w", err))
		}
	})
	return s
}

// fetch reads or builds some of a plan's tables. A panic is the error of its table, and so of every set that waits for it.
func (c *Cache) fetch(ctx context.Context, tables []*table, plan Plan) {
	var together []string
	for _, r := range plan.Tables {
		together = append(together, r.Name)
	}
	for _, t := range tables {
		report := func(done float64) { t.share.Store(math.Float64bits(done)) }
		fill := func(bytes []byte) error { // guarded apart, so that the store frees the bytes
			return budget.Guard(func() error { return t.Fill(ctx, c.cores, bytes, report) })
		}
		t.err = budget.Guard(func() (err error) {
			t.block, err = c.storeOf(t.Recipe).Obtain(ctx, c.cores, t.Spec, fill, together...)
			return err
		})
		report(1)
		close(t.ready)
	}
}

// finish completes a set once its tables are there. It returns an error that no user will see.
func (c *Cache) finish(s *Set, scratch int64) (unseen error) {
	blocks := make([][]byte, len(s.tables))
	for i, t := range s.tables {
		<-t.ready
		if t.err == nil {
			blocks[i] = t.block.Bytes
		}
		s.Err = cmp.Or(s.Err, t.err)
	}
	if s.Err == nil {
		s.Err = budget.Guard(func() error {
			s.Value = s.plan.Assemble(blocks)
			return nil
		})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(s.Done)
	if s.Err == nil && !s.Sound() {
		s.Err = tablefile.ErrDamaged
	}
	c.uses++
	c.claimed, s.lastUse = c.claimed-scratch, c.uses
	if s.Err != nil || s.users == 0 && (s.plan.Private || s.forgotten) {
		c.drop(s)
	}
	if s.users == 0 {
		return s.Err
	}
	return nil
}

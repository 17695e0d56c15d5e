package pdb

import (
	"errors"
	"math"
	"time"

	"github.com/taquin/taquin/internal/resource/tablefile"
)

// ErrMemory means that a plan does not fit the library's cap.
var ErrMemory = errors.New("the tables do not fit the memory cap")

// storeFrom is the size from which a table is slow enough to build to be worth a file.
const storeFrom = 1 << 20

// Load is a plan's tables on their way into memory.
type Load struct {
	// Done is closed when they are there, or Err says why not.
	Done    chan struct{}
	Err     error
	shelves []*shelf
}

// Share returns how much of the work is done, from 0 to 1.
func (l *Load) Share() float64 {
	done, all := 1.0, 1.0
	for _, s := range l.shelves {
		done, all = done+s.done()*float64(s.work), all+float64(s.work)
	}
	return done / all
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

// Processor time for a byte of a table, as measured with AVX2.
const (
	readNanos  = 0.2
	buildNanos = 16
	edgeNanos  = 150 // more, for each slide between blocks
)

// LeastWork is a quick bound below the work of reading a plan's largest table.
func (p *Plan) LeastWork() time.Duration {
	return time.Duration(readNanos * float64(p.patterns[0].floorBytes()))
}

// Cost returns what loading a plan would take now, and whether it can fit the cap.
func (l *Library) Cost(plan *Plan) (c Cost, fits bool) {
	plan.Bytes() // makes the layouts outside the lock
	l.mu.Lock()
	defer l.mu.Unlock()
	c = l.cost(plan)
	return c, plan.Bytes()+c.scratch <= l.memory
}

func (l *Library) cost(plan *Plan) (c Cost) {
	for _, pattern := range plan.patterns {
		if s := l.tables[pattern]; s != nil {
			c.Work += time.Duration(float64(s.work) * (1 - s.done()))
			c.Builds = c.Builds || s.builds && s.done() < 1
			continue
		}
		work, builds := l.work(pattern)
		c.Work, c.tables = c.Work+work, c.tables+pattern.Bytes()
		if builds {
			c.Builds, c.scratch = true, max(c.scratch, pattern.scratch())
		}
	}
	return c
}

func (l *Library) work(p Pattern) (work time.Duration, builds bool) {
	if l.storeOf(p).Has(p.spec()) {
		return time.Duration(readNanos * float64(p.Bytes())), false
	}
	return buildSlowdown() * time.Duration(buildNanos*p.Bytes()+edgeNanos*int64(p.layout().edgeCount())), true
}

func (l *Library) storeOf(p Pattern) *tablefile.Store {
	if p.Bytes() < storeFrom {
		return nil
	}
	return l.store
}

// Load starts to read or build a plan's tables, unless that is under way or done.
// The work goes on until it is finished or the library is closed.
func (l *Library) Load(plan *Plan) *Load {
	plan.Bytes() // makes the layouts outside the lock
	l.mu.Lock()
	defer l.mu.Unlock()
	if load := l.loads[plan]; load != nil {
		return load
	}
	load := &Load{Done: make(chan struct{}), Err: l.ctx.Err()}
	cost := l.cost(plan)
	for load.Err == nil && l.sets[plan] == nil && l.claimed+cost.Memory() > l.memory {
		if !l.evict() {
			load.Err = ErrMemory
		}
		cost = l.cost(plan)
	}
	if load.Err != nil || l.sets[plan] != nil {
		close(load.Done)
		return load
	}

	var mine []*shelf
	for _, pattern := range plan.patterns {
		if l.tables[pattern] == nil {
			s := &shelf{table: table{layout: pattern.layout(), pattern: pattern}, ready: make(chan struct{})}
			s.work, s.builds = l.work(pattern)
			l.tables[pattern], mine = s, append(mine, s)
		}
		l.tables[pattern].plans++
		load.shelves = append(load.shelves, l.tables[pattern])
	}
	l.loads[plan], l.claimed = load, l.claimed+cost.Memory()
	l.running.Go(func() {
		for _, s := range mine {
			l.fetch(s)
		}
		var err error
		for _, s := range load.shelves {
			<-s.ready
			err = errors.Join(err, s.err)
		}
		l.finish(plan, load, cost, err)
	})
	return load
}

// fetch reads or builds a table.
func (l *Library) fetch(s *shelf) {
	defer close(s.ready)
	report := func(done float64) { s.share.Store(math.Float64bits(done)) }
	defer report(1)
	s.block, s.err = l.storeOf(s.pattern).Obtain(l.ctx, s.pattern.spec(), func(bytes []byte) error {
		s.bits = tablefile.View[group](bytes)
		return s.build(l.ctx, l.threads, report)
	})
	if s.err == nil {
		s.bits = tablefile.View[group](s.block.Bytes)
	}
}

func (l *Library) finish(plan *Plan, load *Load, cost Cost, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer close(load.Done)
	delete(l.loads, plan)
	l.claimed -= cost.scratch
	if load.Err = err; err != nil {
		l.drop(plan)
		return
	}
	l.clock++
	set := &Set{Plan: plan, library: l, lastUse: l.clock}
	for v, uses := range plan.uses {
		for i, u := range uses {
			set.Lookups[v][i] = newLookup(&l.tables[u.pattern].table, u.cell)
		}
	}
	l.sets[plan] = set
}

// Verify checks a stored table against its hash, and a sample of its entries
// against their neighbours.
func Verify(store *tablefile.Store, p Pattern) error {
	block, err := store.Open(p.spec())
	if err != nil {
		return err
	}
	defer block.Free()
	t := table{layout: p.layout(), pattern: p, bits: tablefile.View[group](block.Bytes)}
	return t.check(20000)
}

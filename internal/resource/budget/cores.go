package budget

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// timeSlice is the least time between two handovers of a thread. It is about
	// one easy 15-puzzle, and hundreds of times what a handover costs.
	timeSlice = time.Millisecond
	// stallLimit is how long a goroutine waits while no thread changes hands. After
	// that the holders must be blocked, say in a caller's callback, and it runs beside them.
	stallLimit = 250 * time.Millisecond
)

// Cores is the worker pool: it caps the goroutines that compute at once. When more
// want to, they take turns, so no search waits for another to end.
//
// A nil *Cores is one thread that is shared with nobody.
type Cores struct {
	total     int
	busy      atomic.Int64 // changed under mu, as is waiting
	waiting   atomic.Int64
	handovers Throttle

	mu     sync.Mutex
	queue  []chan struct{}
	passed int64 // counts the threads that went to a goroutine in the queue
}

// NewCores returns a pool of the given number of threads; 0 means all cores.
func NewCores(threads int) *Cores {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return &Cores{total: threads}
}

// Total returns the number of threads.
func (c *Cores) Total() int {
	if c == nil {
		return 1
	}
	return c.total
}

// Available returns how many threads a goroutine that has entered could use now, its own included.
func (c *Cores) Available() int {
	if c == nil {
		return 1
	}
	return 1 + max(0, c.total-int(c.busy.Load()))
}

// Enter waits for a thread, which the goroutine holds until it calls Leave.
// If ctx ends it gets one at once, so that it can wind up.
func (c *Cores) Enter(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.take() {
		return
	}
	turn := make(chan struct{})
	c.queue = append(c.queue, turn)
	c.waiting.Add(1)
	defer c.waiting.Add(-1)
	for stalled := false; !stalled && ctx.Err() == nil; {
		before := c.passed
		c.mu.Unlock()
		select {
		case <-turn:
		case <-ctx.Done():
		case <-time.After(stallLimit):
		}
		c.mu.Lock()
		if stalled = c.passed == before; !slices.Contains(c.queue, turn) {
			return
		}
	}
	c.queue = slices.DeleteFunc(c.queue, func(other chan struct{}) bool { return other == turn })
	c.busy.Add(1)
}

// take claims an idle thread. The caller holds the lock.
func (c *Cores) take() bool {
	idle := int(c.busy.Load()) < c.total
	if idle {
		c.busy.Add(1)
	}
	return idle
}

// Leave gives the thread to the goroutine that has waited longest, or back to the pool.
func (c *Cores) Leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) == 0 || int(c.busy.Load()) > c.total {
		c.busy.Add(-1)
		return
	}
	close(c.queue[0])
	c.queue, c.passed = c.queue[1:], c.passed+1
}

// Idle lends the goroutine's thread to others while it waits for something.
func (c *Cores) Idle(ctx context.Context, wait func()) {
	c.Leave()
	defer c.Enter(ctx)
	wait()
}

func (c *Cores) contended() bool { return c.waiting.Load() > 0 || int(c.busy.Load()) > c.total }

// Poll is what all long work calls, about once a millisecond. It returns ctx's
// error once that has ended or its deadline has passed, and lets others have their turn.
func (c *Cores) Poll(ctx context.Context) error {
	if runtime.GOARCH == "wasm" {
		yieldToHost()
	}
	if c != nil && c.contended() && ctx.Err() == nil && c.handovers.every(timeSlice) {
		c.Idle(ctx, func() {})
	}
	if deadline, timed := ctx.Deadline(); timed && time.Until(deadline) <= 0 {
		<-ctx.Done() // its timer is due, but may not run while this goroutine does
	}
	return ctx.Err()
}

// Poll is [Cores.Poll] for work that is in no pool.
func Poll(ctx context.Context) error { return (*Cores)(nil).Poll(ctx) }

// hostSlice is how long WebAssembly computes between two turns of the host's event loop.
// Browsers stretch a pause to 4 ms, so a shorter slice would cost over a tenth of the time.
const hostSlice = 40 * time.Millisecond

var host struct {
	sync.Mutex
	resumed     time.Time
	schedulings Throttle
}

// yieldToHost stands in for preemption, which WebAssembly lacks. The host gets its
// turn only when every goroutine is blocked, so the others queue on the lock meanwhile.
func yieldToHost() {
	if host.schedulings.every(timeSlice) {
		runtime.Gosched() // timers that are due, and the goroutines that they wake, need not wait for the host's turn
	}
	host.Lock()
	defer host.Unlock()
	if time.Since(host.resumed) >= hostSlice {
		time.Sleep(time.Millisecond)
		host.resumed = time.Now()
	}
}

// Each calls do(i) for i from 0 to n−1, in rising order of start, until one returns
// false. It polls before each call, and returns the error if that ends it. The caller
// has entered. Between calls it takes on idle threads, and gives them up to others who wait.
// If a call panics, no more begin, and Each panics once those under way have returned.
func (c *Cores) Each(ctx context.Context, n int, do func(i int) bool) error {
	return c.EachOn(ctx, c.Total(), n, do)
}

// EachOn is [Cores.Each] with at most so many calls at once, for work that needs much memory on each thread.
func (c *Cores) EachOn(ctx context.Context, threads, n int, do func(i int) bool) error {
	var next, helping atomic.Int64
	var stopped, cut atomic.Bool
	var group Group
	more := func() bool { return !stopped.Load() && !group.Failed() && next.Load() < int64(n) }
	step := func() {
		if i := next.Add(1) - 1; i >= int64(n) {
			return
		} else if c.Poll(ctx) != nil {
			cut.Store(true)
			stopped.Store(true)
		} else if !do(int(i)) {
			stopped.Store(true)
		}
	}
	helped := false
	group.Do(func() {
		for ; more(); step() {
			for wanted := int64(n) - next.Load() - 1; wanted > 0 && c.Available() > 1 && int(helping.Load()) < threads-1 && c.borrow(); wanted-- {
				helped = true
				helping.Add(1)
				group.Go(func() {
					defer c.Leave()
					defer helping.Add(-1)
					for more() && !c.contended() {
						step()
					}
				})
			}
		}
	})
	if helped {
		c.Idle(ctx, group.Wait)
	} else {
		group.Wait()
	}
	if cut.Load() {
		return ctx.Err()
	}
	return nil
}

func (c *Cores) borrow() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.take()
}

package budget

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores shares threads among searches. A search never waits for one: it always
// runs on its caller's goroutine, and borrows more only while some are idle.
type Cores struct {
	total int
	busy  atomic.Int64
}

// NewCores returns a share of the given number of threads; 0 means all cores.
func NewCores(threads int) *Cores {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return &Cores{total: threads}
}

// Total returns the number of threads.
func (c *Cores) Total() int { return c.total }

// Enter counts the calling goroutine as busy, until it calls Leave.
func (c *Cores) Enter() { c.busy.Add(1) }

// Leave undoes Enter.
func (c *Cores) Leave() { c.busy.Add(-1) }

// Available returns how many threads a search that has entered could use now, its own included.
func (c *Cores) Available() int { return 1 + max(0, c.total-int(c.busy.Load())) }

// Each calls do(i) for i from 0 to n−1, in rising order of start, until one
// returns false. Between calls it takes on threads that have fallen idle, and
// gives them back if other searches have come.
func (c *Cores) Each(n int, do func(i int) bool) {
	var next atomic.Int64
	step := func() bool {
		i := int(next.Add(1)) - 1
		if i < n && !do(i) {
			next.Store(int64(n))
		}
		return i < n-1
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	for more := true; more; more = step() {
		for int(next.Load()) < n-1 && c.borrow() {
			helpers.Go(func() {
				defer c.Leave()
				for int(c.busy.Load()) <= c.total && step() {
				}
			})
		}
	}
}

func (c *Cores) borrow() bool {
	busy := c.busy.Load()
	return int(busy) < c.total && c.busy.CompareAndSwap(busy, busy+1)
}

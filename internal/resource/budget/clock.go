package budget

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// Forever is the time left on a clock with no limit.
const Forever = time.Duration(math.MaxInt64 / 4)

// Debt lets the searches of a batch share the time that tables take: the one
// that waits for them overruns, and those after it make that up.
type Debt struct{ owed atomic.Int64 }

// Clock is the time limit of one search.
type Clock struct {
	parent context.Context
	timer  *timer // nil if there is no limit
	start  time.Time
	limit  time.Duration
	debt   *Debt
}

// timer is a deadline whose context is made when it is first asked for. That takes as long as reading a solution off a table.
type timer struct {
	deadline time.Time // its own, not the parent's
	once     sync.Once
	ctx      context.Context
	cancel   context.CancelFunc
}

// NewClock starts a clock; a limit of 0 means none. debt is nil outside a batch.
// The caller must stop it.
func NewClock(ctx context.Context, limit time.Duration, debt *Debt) *Clock {
	c := &Clock{parent: ctx, start: time.Now(), limit: min(limit, Forever), debt: debt}
	if limit > 0 {
		c.timer = &timer{deadline: c.start.Add(c.limit - debt.repay(limit/2))}
	}
	return c
}

func (p *Debt) repay(most time.Duration) time.Duration {
	for p != nil {
		debt := p.owed.Load()
		if part := min(debt, int64(most)); p.owed.CompareAndSwap(debt, debt-part) {
			return time.Duration(part)
		}
	}
	return 0
}

// Stop releases the clock's timer.
func (c *Clock) Stop() {
	if t := c.timer; t != nil {
		t.once.Do(func() { t.ctx, t.cancel = context.WithCancel(context.Background()) })
		t.cancel()
	}
}

// Context ends at the limit, or with the parent. Borrow replaces it.
func (c *Clock) Context() context.Context {
	t := c.timer
	if t == nil {
		return c.parent
	}
	t.once.Do(func() { t.ctx, t.cancel = context.WithDeadline(c.parent, t.deadline) })
	return t.ctx
}

// Elapsed returns the time since the start.
func (c *Clock) Elapsed() time.Duration { return time.Since(c.start) }

// Left returns the time to the limit or to the parent's deadline, or Forever.
func (c *Clock) Left() time.Duration {
	if deadline, ok := c.Context().Deadline(); ok {
		return max(0, time.Until(deadline))
	}
	return Forever
}

// Credit returns the time that the given number of later searches could make up.
func (c *Clock) Credit(later int) time.Duration {
	if c.debt == nil {
		return 0
	}
	return max(0, time.Duration(min(float64(later)*float64(c.limit/2), float64(Forever)))-time.Duration(c.debt.owed.Load()))
}

// Borrow moves the limit back, at the cost of later searches.
func (c *Clock) Borrow(d time.Duration) {
	if d > 0 && c.limit > 0 && c.debt != nil {
		c.debt.owed.Add(int64(d))
		c.Stop()
		c.timer = &timer{deadline: c.timer.deadline.Add(d)}
	}
}

// Untimed returns the parent context, which the limit does not end.
func (c *Clock) Untimed() context.Context { return c.parent }

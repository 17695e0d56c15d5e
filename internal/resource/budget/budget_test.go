package budget

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestEachRunsAllOnceWithinTheThreads(t *testing.T) {
	for _, n := range []int{0, 1, 2, 500} {
		cores := NewCores(3)
		cores.Enter(t.Context())
		calls := make([]atomic.Int64, n)
		var running atomic.Int64
		_ = cores.Each(t.Context(), n, func(i int) bool {
			if running.Add(1) > 3 {
				t.Error("too many threads")
			}
			runtime.Gosched()
			running.Add(-1)
			return calls[i].Add(1) == 1
		})
		for i := range calls {
			if calls[i].Load() != 1 {
				t.Fatalf("job %d of %d ran %d times", i, n, calls[i].Load())
			}
		}
		if cores.Available() != 3 {
			t.Errorf("%d threads are available afterwards", cores.Available())
		}
	}
}

func TestEachStops(t *testing.T) {
	for threads := 1; threads <= 3; threads++ {
		cores := NewCores(threads)
		cores.Enter(t.Context())
		var calls atomic.Int64
		err := cores.Each(t.Context(), math.MaxInt, func(i int) bool { calls.Add(1); return i < 3 })
		if err != nil || calls.Load() < 4 || calls.Load() > int64(3+threads) {
			t.Errorf("%d threads: %d calls, %v", threads, calls.Load(), err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := cores.Each(ctx, math.MaxInt, func(int) bool { cancel(); return true }); !errors.Is(err, context.Canceled) {
			t.Errorf("%d threads: cancelling gives %v", threads, err)
		}
	}
}

// Time is simulated, so that a busy machine cannot look like a blocked goroutine.
func TestSearchesTakeTurnsWithinTheCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores, began := NewCores(2), time.Now()
		cores.handovers.Postpone(0)
		var running atomic.Int64
		var all sync.WaitGroup
		for range 7 {
			all.Go(func() {
				cores.Enter(t.Context())
				defer cores.Leave()
				if waited := time.Since(began); waited > 20*timeSlice {
					t.Errorf("a search waited %v for its first turn", waited)
				}
				_ = cores.Each(t.Context(), 500, func(int) bool {
					if running.Add(1) > 2 {
						t.Error("too many threads")
					}
					time.Sleep(timeSlice)
					running.Add(-1)
					return true
				})
			})
		}
		if all.Wait(); cores.Available() != 3 {
			t.Errorf("%d threads are idle afterwards", cores.Available()-1)
		}
	})
}

func TestABlockedHolderDoesNotBlockThePool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores, began := NewCores(1), time.Now()
		cores.Enter(t.Context())
		cores.Enter(t.Context()) // as when a callback solves another board
		cores.Leave()
		if cores.Leave(); time.Since(began) != stallLimit || cores.Available() != 2 {
			t.Errorf("%d threads are idle after %v", cores.Available()-1, time.Since(began))
		}
	})
}

func TestABatchMakesUpBorrowedTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var debt Debt
		began := time.Now()
		for later := 9; later >= 0; later-- {
			c := NewClock(t.Context(), time.Second, &debt)
			if later == 9 {
				c.Borrow(c.Credit(later))
			}
			if c.Left() < time.Second/2 {
				t.Errorf("a board got only %v", c.Left())
			}
			<-c.Context().Done()
			c.Stop()
		}
		if took := time.Since(began); took != 10*time.Second {
			t.Errorf("ten boards of a second took %v", took)
		}
	})
}

package budget

import (
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestEachRunsAllOnceWithinTheThreads(t *testing.T) {
	for _, n := range []int{0, 1, 2, 500} {
		cores := NewCores(3)
		cores.Enter()
		calls := make([]atomic.Int64, n)
		var running atomic.Int64
		cores.Each(n, func(i int) bool {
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
	cores, calls := NewCores(1), 0
	cores.Enter()
	if cores.Each(10, func(i int) bool { calls++; return i < 3 }); calls != 4 {
		t.Errorf("%d calls", calls)
	}
}

func TestABatchMakesUpBorrowedTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pool Pool
		began := time.Now()
		for later := 9; later >= 0; later-- {
			c := NewClock(t.Context(), time.Second, &pool)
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

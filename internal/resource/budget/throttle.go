package budget

import (
	"sync/atomic"
	"time"
)

// ReportEvery is the time between two reports of progress: as often as a person can read one.
const ReportEvery = 100 * time.Millisecond

// epoch turns the monotonic clock into a number.
var epoch = time.Now()

// Throttle thins out reports. Any goroutine may use it.
type Throttle struct{ next atomic.Int64 }

// Due reports true at most once in [ReportEvery].
func (t *Throttle) Due() bool { return t.every(ReportEvery) }

// Postpone makes nothing due for a while.
func (t *Throttle) Postpone(d time.Duration) { t.next.Store(int64(time.Since(epoch) + d)) }

func (t *Throttle) every(d time.Duration) bool {
	now, next := int64(time.Since(epoch)), t.next.Load()
	return now >= next && t.next.CompareAndSwap(next, now+int64(d))
}

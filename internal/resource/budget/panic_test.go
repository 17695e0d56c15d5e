package budget

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func breakDown() { panic("a broken kernel") }

func TestGuardKeepsTheStackForTheReportAlone(t *testing.T) {
	err := Guard(func() error {
		var g Group
		g.Go(breakDown)
		g.Wait()
		return nil
	})
	if !errors.As(err, new(*Panic)) || err.Error() != "internal error: a broken kernel" {
		t.Fatalf("the error is %v", err)
	}
	if report := Report(err); !strings.Contains(report, "budget.breakDown") {
		t.Errorf("the report does not name the function that panicked:\n%s", report)
	}
	plain := errors.New("plain")
	if err := Guard(func() error { return plain }); Report(err) != "plain" {
		t.Errorf("a plain error became %q", Report(err))
	}
}

// Each of the four threads has one call, so both the caller's and a helper's get to panic.
func TestEachPanicsOnlyWhenNoCallIsUnderWay(t *testing.T) {
	const threads = 4
	for broken := range threads {
		synctest.Test(t, func(t *testing.T) {
			cores, proceed := NewCores(threads), make(chan struct{})
			var begun sync.WaitGroup
			var returned atomic.Int64
			begun.Add(threads)
			ended := make(chan error, 1)
			Go(func() error {
				cores.Enter(t.Context())
				defer cores.Leave()
				return cores.Each(t.Context(), 1000, func(i int) bool {
					begun.Done()
					begun.Wait()
					if i == broken {
						breakDown()
					}
					<-proceed
					returned.Add(1)
					return true
				})
			}, func(err error) { ended <- err })
			synctest.Wait()
			if len(ended) > 0 {
				t.Error("Each ended while calls were under way")
			}
			close(proceed)
			if err := <-ended; !errors.As(err, new(*Panic)) || returned.Load() != threads-1 || cores.busy.Load() != 0 {
				t.Errorf("error %v, %d calls returned, and %d threads are taken", err, returned.Load(), cores.busy.Load())
			}
		})
	}
}

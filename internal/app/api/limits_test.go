package api

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestLanes(t *testing.T) { synctest.Test(t, testLanes) }

func testLanes(t *testing.T) {
	l := NewLanes(2, 1, 1<<20)
	run := func(brief time.Duration, inside func(context.Context)) error {
		return l.run(t.Context(), brief, func(ctx context.Context) error { inside(ctx); return nil })
	}
	err := run(time.Millisecond, func(context.Context) {
		time.Sleep(2 * time.Millisecond) // the search becomes long
		if err := run(time.Millisecond, func(ctx context.Context) { <-ctx.Done() }); !errors.Is(err, errBusy) {
			t.Errorf("a second long search gave %v", err)
		}
		if err := run(time.Hour, func(context.Context) {
			if err := run(time.Hour, func(context.Context) { t.Error("a third search began") }); !errors.Is(err, errBusy) {
				t.Errorf("a third search gave %v", err)
			}
		}); err != nil {
			t.Errorf("a brief search gave %v", err)
		}
	})
	if err != nil || len(l.all)+len(l.long) > 0 {
		t.Errorf("error %v, and %d and %d places are still taken", err, len(l.all), len(l.long))
	}
}

package api

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
)

func TestAPanicFailsItsRequestAndFreesItsPlaces(t *testing.T) {
	lanes := NewLanes(2, 1, 1<<20)
	broken := func(ctx context.Context) error {
		return lanes.run(ctx, 0, func(context.Context) error { panic("a secret") })
	}
	for _, route := range []Route{
		single(lanes, "single", "", func(ctx context.Context, _ *Echo) (int, error) { return 0, broken(ctx) }),
		streamed(lanes, "gauge", "", func(ctx context.Context, _ *Echo, send func(gaugeLine)) error {
			h := host[int, int](func(ctx context.Context, _ time.Duration, _ searching[int, int]) error { return broken(ctx) })
			return h.gauge(ctx, 0, Known{}, 0, send)
		}),
	} {
		problem := route.Handle(t.Context(), []byte("{}"), time.Now(), func(answer any) { t.Errorf("%s sent %v", route.Name, answer) })
		if problem == nil || problem.Status != 500 || !strings.Contains(budget.Report(problem.Bug()), "panic_test.go") {
			t.Fatalf("%s: %+v", route.Name, problem)
		}
		if sent, _ := json.Marshal(problem); strings.Contains(string(sent), "secret") || strings.Contains(string(sent), ".go") {
			t.Errorf("%s tells its client %s", route.Name, sent)
		}
		if all, long := lanes.Taken(); all+long > 0 || lanes.room.taken > 0 {
			t.Errorf("%s keeps %d and %d places, and %d bytes", route.Name, all, long, lanes.room.taken)
		}
	}
}

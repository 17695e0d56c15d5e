package anytime

import (
	"testing"
	"time"
)

func TestTimeLeftFollowsThisRun(t *testing.T) {
	var s speed
	var left time.Duration
	// Resumed at 40%; then 0.1% a second for 100 s, and 0.01% for 900 s. The later nodes take 50 s.
	for second := range 1001 {
		done := 0.4 + 0.001*float64(min(second, 100)) + 0.0001*float64(max(0, second-100))
		left = s.left(mark{time.Unix(int64(second), 0), done, int64(second) * 1000}, 50_000)
	}
	if want := 4150 * time.Second; (left - want).Abs() > time.Second {
		t.Errorf("%v left, want %v", left, want)
	}
}

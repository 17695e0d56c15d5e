package cli

import (
	"context"
	"slices"
	"strings"
	"testing"
)

func TestAPanicFailsOnlyItsEntry(t *testing.T) {
	var stdout, stderr strings.Builder
	a := &app{stdin: strings.NewReader(""), stderr: &stderr, out: newOutput(&stdout, func() {}), threads: 2}
	jobs := make([]job, 4)
	for i := range jobs {
		jobs[i].Line = i + 1
	}
	var shown []int
	err := answerEach(t.Context(), a, slices.Values(jobs), answerer[int]{
		work: func(_ context.Context, j job, _ func() int) (int, error) { return 6 / (j.Line - 2), nil },
		show: func(j job, _ int) error {
			shown = append(shown, 6/(j.Line-3))
			return nil
		},
	})
	if err != nil || !slices.Equal(shown, []int{-3, 6}) || a.status != statusBadInput {
		t.Errorf("error %v, results %v, status %d", err, shown, a.status)
	}
	for _, part := range []string{"line 2: internal error", "line 3: internal error", "batch_test.go"} {
		if !strings.Contains(stderr.String(), part) {
			t.Errorf("no %q in %s", part, &stderr)
		}
	}
}

package exact_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestMultiDepthsMatchPlainSearch(t *testing.T) {
	names := []string{"2x1", "4x1", "1x3", "2x2", "3x2", "2x4", "3x3"}
	if testing.Short() {
		names = names[:5]
	}
	for _, name := range names {
		size := boardtest.Size(t, name)
		for _, goal := range boardtest.Goals(t, size) {
			all := boardtest.Reach(goal, true)
			want := make([]int64, all[len(all)-1].Distance+1)
			for _, r := range all {
				want[r.Distance]++
			}
			if got, err := exact.MultiDepths(t.Context(), size, goal.Blank(), 2, nil); err != nil || !slices.Equal(got, want) {
				t.Errorf("%v: %v, %v; want %v", goal, got, err, want)
			}
		}
	}
}

// From ten cells on, boards also move between chunks. The counts are a plain search's, which takes seconds.
func TestMultiDepthsOfTenCells(t *testing.T) {
	want := []int64{
		1, 5, 8, 20, 32, 80, 127, 300, 458, 960, 1458, 3055, 4540, 8780, 12694, 23520, 33370, 57200, 77373,
		119315, 151791, 204225, 235617, 256305, 246642, 178775, 120853, 49655, 20885, 4530, 1229, 440, 113,
		30, 8, 5, 1,
	}
	if got, err := exact.MultiDepths(t.Context(), boardtest.Size(t, "5x2"), 9, 2, nil); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMultiDepthsStop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := exact.MultiDepths(ctx, boardtest.Size(t, "3x3"), 0, 1, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

package census_test

import (
	"slices"
	"testing"

	"github.com/taquin/taquin/census"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestVariantsAgreeWithBreadthFirstSearch(t *testing.T) {
	for _, text := range []string{"1 1 1/1 2 2/2 2 0", "1 2 3/4 0 5/= 6 =", "1 2 3/4 = 5/6 7 0"} {
		goal := boardtest.Parse(t, text)
		var want []int64
		for _, layer := range boardtest.VariantLayers(goal) {
			want = append(want, int64(len(layer)))
		}
		if got, err := census.Count(t.Context(), goal, census.Options{}); err != nil || !slices.Equal(got.Depths, want) {
			t.Errorf("%s: %v, %v; want %v", text, got.Depths, err, want)
		}
	}
}

func TestPartialGoalCountsOnlyItsTiles(t *testing.T) {
	goal := boardtest.Parse(t, "1 2 ?/? ? ?")
	got, err := census.Count(t.Context(), goal, census.Options{Hardest: 1})
	var all int64
	for _, count := range got.Depths {
		all += count
	}
	if err != nil || all != 6*5*4 || got.Depths[0] != 4 {
		t.Fatalf("%v, %v", got.Depths, err)
	} else if distance := boardtest.Nearest(boardtest.VariantLayers(got.Hardest[0]), goal); distance != len(got.Depths)-1 {
		t.Errorf("the hardest board %v is at %d, not %d", got.Hardest[0], distance, len(got.Depths)-1)
	}
}

package census_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/census"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

func TestAgainstPlainSearch(t *testing.T) {
	for _, name := range []string{"2x1", "5x1", "1x3", "2x2", "3x2", "2x4"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, name)) {
			for _, metric := range []search.Metric{solve.SingleTile, solve.MultiTile} {
				var layers [][]string
				for _, r := range boardtest.Reach(goal, metric == solve.MultiTile) {
					if r.Distance == len(layers) {
						layers = append(layers, nil)
					}
					layers[r.Distance] = append(layers[r.Distance], r.Board.String())
				}
				for _, depths := range []int{0, 1, 2, 6, 99} {
					want := layers
					if depths > 0 {
						want = layers[:min(depths, len(layers))]
					}
					got, err := census.Count(t.Context(), goal, census.Options{Metric: metric, Depths: depths, Hardest: 1 << 30})
					if err != nil || !slices.EqualFunc(got.Depths, want, func(n int64, layer []string) bool { return int(n) == len(layer) }) ||
						!slices.Equal(texts(got.Hardest), slices.Sorted(slices.Values(want[len(want)-1]))) {
						t.Errorf("%v, %v, %d depths: %v, %v", goal, metric, depths, got, err)
					}
				}
			}
		}
	}
}

func texts(boards []board.Board) (texts []string) {
	for _, b := range boards {
		texts = append(texts, b.String())
	}
	slices.Sort(texts)
	return texts
}

// These are the published counts for a blank in the corner.
func TestFirstDepthsOfLargeBoards(t *testing.T) {
	for name, want := range map[string][]int64{
		"4x4": {1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544},
		"5x5": {1, 2, 4, 10, 26, 64, 159, 366, 862, 1904, 4538, 10238, 24098},
	} {
		goal := board.Last(boardtest.Size(t, name))
		one, err := census.Count(t.Context(), goal, census.Options{Depths: len(want), Hardest: 5, Threads: 1})
		many, _ := census.Count(t.Context(), goal, census.Options{Depths: len(want), Hardest: 5, Threads: 4})
		if err != nil || !slices.Equal(one.Depths, want) || !slices.Equal(many.Depths, want) || len(one.Hardest) != 5 || !slices.Equal(texts(one.Hardest), texts(many.Hardest)) {
			t.Errorf("%s: %v and %v, %v", name, one, many, err)
		}
		cut, err := census.Count(t.Context(), goal, census.Options{Depths: 80, Memory: 100_000})
		if n := len(cut.Depths); !errors.Is(err, census.ErrMemory) || n < 8 || n > len(want) || !slices.Equal(cut.Depths, want[:n]) {
			t.Errorf("%s in little memory: %v, %v", name, cut.Depths, err)
		}
	}
}

// With too little memory for the bit sets, the same depths are counted by storing boards.
func TestBothMethodsAgree(t *testing.T) {
	goal := board.Last(boardtest.Size(t, "5x2"))
	for _, metric := range []search.Metric{solve.SingleTile, solve.MultiTile} {
		whole, _ := census.Count(t.Context(), goal, census.Options{Metric: metric})
		stored, err := census.Count(t.Context(), goal, census.Options{Metric: metric, Depths: 12, Memory: 400_000})
		if err != nil || !slices.Equal(stored.Depths, whole.Depths[:12]) {
			t.Errorf("%v: %v, %v; want the start of %v", metric, stored.Depths, err, whole.Depths)
		}
	}
}

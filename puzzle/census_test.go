package puzzle_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/testkit/dataset"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

func sortedTexts(states []puzzle.State) (texts []string) {
	for _, state := range states {
		texts = append(texts, strings.Join(state, " "))
	}
	slices.Sort(texts)
	return texts
}

func TestDepthsAndHardestAgainstPlainSearch(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 9))
		model := sparsePuzzle(rng)
		p := must(puzzle.Read(strings.NewReader(model.file()), model.metric))
		if infoOf(p).GroupOrder.Int64() > 6000 { // the plain search would take seconds
			continue
		}
		solver, layers := newSolver(t, p), model.layers(model.Start)
		for _, depths := range []int{0, 1, 2, 1 + rng.IntN(len(layers)), len(layers) + 1} {
			want := layers
			if depths > 0 {
				want = layers[:min(depths, len(layers))]
			}
			last := sortedTexts(want[len(want)-1])
			got := must(solver.CensusWith(t.Context(), puzzle.CensusOptions{Depths: depths, Hardest: 1 << 30}))
			if !slices.EqualFunc(got.Depths, want, func(n int64, layer []puzzle.State) bool { return int(n) == len(layer) }) || !slices.Equal(sortedTexts(got.Hardest), last) {
				t.Fatalf("%s%d depths: %v, want the last to be %v", model.file(), depths, got, last)
			}
			few := slices.Compact(sortedTexts(must(solver.CensusWith(t.Context(), puzzle.CensusOptions{Depths: depths, Hardest: 3})).Hardest))
			if len(few) != min(3, len(last)) || slices.ContainsFunc(few, func(s string) bool { return !slices.Contains(last, s) }) {
				t.Fatalf("%s%d depths: %v are not 3 of %v", model.file(), depths, few, last)
			}
		}
	}
}

// Symmetry folds these censuses, so most of their hardest states are images of those that the sweep meets.
func TestHardestOfFoldedCensuses(t *testing.T) {
	for _, name := range []string{"loopover:3x3", "twiddle:3x3", "lrx:9"} {
		p := builtin(name, puzzle.Quarter)
		folded := must(newSolver(t, p).CensusWith(t.Context(), puzzle.CensusOptions{Hardest: 1 << 30}))
		whole := must(newSolver(t, p, puzzle.Symmetry).CensusWith(t.Context(), puzzle.CensusOptions{Hardest: 1 << 30}))
		if len(folded.Hardest) != int(whole.Depths[len(whole.Depths)-1]) || !slices.Equal(sortedTexts(folded.Hardest), sortedTexts(whole.Hardest)) {
			t.Errorf("%s: %v, want %v", name, folded.Hardest, whole.Hardest)
		}
	}
}

// cycle writes the cycle of the cells from first to last.
func cycle(first, last int) string {
	return "(" + strings.Join(numbered(last)[first-1:], " ") + ")"
}

// CayleyPy's counts go as far as a hundred thousand states here.
func TestPublishedGrowth(t *testing.T) {
	cube := func(metric search.Metric) *puzzle.Puzzle {
		return must(puzzle.Read(strings.NewReader(example("cube.puzzle")), metric))
	}
	makers := map[string]func(key string, n int) *puzzle.Puzzle{
		"puzzles_growth.csv": func(key string, _ int) *puzzle.Puzzle {
			return map[string]*puzzle.Puzzle{
				"cube_333_htm": cube(puzzle.Powers), "cube_333_qtm": cube(puzzle.Quarter),
				"cube_222_fixed_htm": builtin("cube222", puzzle.Powers), "cube_222_fixed_qtm": builtin("cube222", puzzle.Quarter),
			}[key]
		},
		"lx_cayley_growth.csv": func(_ string, n int) *puzzle.Puzzle {
			return read(fmt.Sprintf("cells %d\noneway L %s\nmove X (1 2)", n, cycle(1, n)))
		},
		"top_spin_cayley_growth.csv": func(_ string, n int) *puzzle.Puzzle {
			return must(puzzle.Read(strings.NewReader(fmt.Sprintf("cells %d\nmove L %s\nmove T (1 4)(2 3)", n, cycle(1, n))), puzzle.Quarter))
		},
		"burnt_pancake_cayley_growth.csv": func(_ string, n int) *puzzle.Puzzle {
			text := fmt.Sprintf("cells %d\norientations 2", n)
			for k := 1; k <= n; k++ {
				text += fmt.Sprint("\nmove F", k, " ")
				for i := 1; 2*i <= k+1; i++ {
					text += strings.Replace(fmt.Sprintf("(%d+1 %d+1)", i, k+1-i), fmt.Sprintf("(%d+1 %[1]d+1)", i), fmt.Sprintf("(%d+1)", i), 1)
				}
			}
			return read(text)
		},
	}
	for name, maker := range makers {
		for _, row := range must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(dataset.Path(t, "growth/"+name)))))).ReadAll()) {
			n, _ := strconv.Atoi(row[0])
			p := maker(row[0], n)
			if p == nil {
				continue
			}
			var counts []float64
			if err := json.Unmarshal([]byte(row[1]), &counts); err != nil {
				t.Fatal(err)
			}
			var want []int64
			for total := 0.0; len(want) < len(counts) && total+counts[len(want)] < 100_000; {
				total, want = total+counts[len(want)], append(want, int64(counts[len(want)]))
			}
			if got := must(newSolver(t, p).CensusWith(t.Context(), puzzle.CensusOptions{Depths: len(want)})); !slices.Equal(got.Depths, want) {
				t.Errorf("%s, %s: %v, want %v", name, row[0], got.Depths, want)
			}
		}
	}
}

package puzzle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/perm"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// disguisedCube returns the 3×3×3 cube as stickers in a random order, with the moves A to F.
func disguisedCube(rng *rand.Rand, metric search.Metric) *puzzle.Puzzle {
	cube := builtin("cube:3", puzzle.Powers)
	start, _ := cube.Start()
	cells := rng.Perm(len(start))
	d := puzzle.Definition{Cells: len(start), Start: make(puzzle.State, len(start))}
	for cell, colour := range start {
		d.Start[cells[cell]] = colour
	}
	d.Goals = []puzzle.State{d.Start}
	for i, face := range rng.Perm(6) {
		to := make([]int, len(start))
		for cell, from := range must(cube.Effect("URFDLB"[face : face+1])).From {
			to[cells[from]] = cells[cell]
		}
		d.Moves = append(d.Moves, puzzle.Move{Name: string(rune('A' + i)), Cycles: must(perm.Cycles(to))})
	}
	return must(puzzle.New(d, metric))
}

// The distances come from tables that are not folded, and neither solver has an upper bound that could hide a lost solution.
func TestFoldedTablesKeepEveryShortestSolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(30, 2))
	for _, metric := range []search.Metric{puzzle.Powers, puzzle.Quarter} {
		p := disguisedCube(rng, metric)
		config := search.Config{CacheDir: t.TempDir(), Threads: 2, Memory: 16 << 20}
		folded, plain := must(puzzle.NewSolver(p, config, puzzle.Greedy)), newSolver(t, p, puzzle.Greedy, puzzle.Symmetry)
		defer folded.Close()
		start, _ := p.Start()
		var last puzzle.Result
		for i := range 27 {
			var moves []string
			for range 9 - i%9 {
				moves = append(moves, p.Moves()[rng.IntN(len(p.Moves()))])
			}
			state := must(p.Apply(start, moves...))
			options := puzzle.Options{Optimal: true, Explain: true, MaxSolutions: 100}
			want := must(plain.Solve(t.Context(), state, options))
			options.Ahead = func() int { return 1e6 }
			got := must(folded.Solve(t.Context(), state, options))
			if !got.Optimal || !slices.EqualFunc(got.Solutions, want.Solutions, slices.Equal) {
				t.Fatalf("%v has the solutions %v, not %v", moves, got.Solutions, want.Solutions)
			}
			if got.Length() > 1 {
				last = got
			}
		}
		if !strings.Contains(fmt.Sprint(last.Savings), "folded by 16 symmetries") {
			t.Errorf("%v: no folded table was used: %v", metric, last.Savings)
		}
	}
}

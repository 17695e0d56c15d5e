package puzzle_test

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

func BenchmarkListAll(b *testing.B) {
	for _, name := range []string{"cube222", "pancake:14"} {
		b.Run(name, func(b *testing.B) {
			p := must(puzzle.Builtin(name, puzzle.Powers))
			solver := must(puzzle.NewSolver(p, search.Config{NoCache: true, Threads: 1}))
			defer solver.Close()
			state, _ := p.Start()
			random := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				for range 100 {
					state = must(p.Apply(state, p.Moves()[random.IntN(len(p.Moves()))]))
				}
				must(solver.Solve(b.Context(), state, puzzle.Options{MaxSolutions: 1000}))
			}
		})
	}
}

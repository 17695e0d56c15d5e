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
			start, _ := p.Start()
			random := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				must(solver.Solve(b.Context(), must(p.Apply(start, p.Walk(random, 100)...)), puzzle.Options{MaxSolutions: 1000}))
			}
		})
	}
}

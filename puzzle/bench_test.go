package puzzle_test

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/kind"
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

// Each state is read off a whole table, so this measures what a search costs beside its nodes.
func BenchmarkSolveSmall(b *testing.B) {
	for _, name := range []string{"cube222", "magic-square"} {
		b.Run(name, func(b *testing.B) {
			const count = 1000
			solver := must(puzzle.NewSolver(must(puzzle.Builtin(name, puzzle.Powers)), search.Config{NoCache: true, Threads: 1}))
			defer solver.Close()
			var states []puzzle.State
			options := puzzle.Options{Ahead: func() int { return count }}
			for state := range solver.Random(b.Context(), kind.DealOptions{Count: count}) {
				states = append(states, state)
				must(solver.Solve(b.Context(), state, options))
			}
			for i := 0; b.Loop(); i++ {
				must(solver.Solve(b.Context(), states[i%count], options))
			}
		})
	}
}

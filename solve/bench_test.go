package solve_test

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

// BenchmarkRandom proves fresh random boards on one thread, with the best tables.
func BenchmarkRandom(b *testing.B) {
	for _, name := range []string{"3x3", "4x4", "3x5", "2x8"} {
		b.Run(name, func(b *testing.B) {
			goal, s := board.Last(boardtest.Size(b, name)), solve.New(solve.Config{Threads: 1, NoCache: true})
			defer s.Close()
			if err := s.Prepare(b.Context(), goal, solve.SingleTile, nil); err != nil {
				b.Fatal(err)
			}
			rng, nodes := rand.New(rand.NewPCG(1, 1)), int64(0)
			for b.Loop() {
				r, err := s.Solve(b.Context(), boardtest.Shuffled(b, rng, goal), goal, solve.Options{})
				if err != nil {
					b.Fatal(err)
				}
				nodes += r.Nodes
			}
			b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
		})
	}
}

package solve_test

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

// BenchmarkMultiTile proves a random 4×4 board on one thread, with the six-tile tables.
func BenchmarkMultiTile(b *testing.B) {
	s, goal := solve.New(solve.Config{Threads: 1, Memory: 64 << 20, NoCache: true}), board.Last(boardtest.Size(b, "4x4"))
	defer s.Close()
	if err := s.Prepare(b.Context(), goal, solve.MultiTile, nil); err != nil {
		b.Fatal(err)
	}
	rng, nodes := rand.New(rand.NewPCG(1, 1)), int64(0)
	for b.Loop() {
		r, err := s.Solve(b.Context(), boardtest.Shuffled(b, rng, goal), goal, solve.Options{Metric: solve.MultiTile})
		if err != nil || !r.Optimal {
			b.Fatal(r, err)
		}
		nodes += r.Nodes
	}
	b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
}

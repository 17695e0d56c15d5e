package scramble

import (
	"fmt"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

// BenchmarkAtDistance deals 4×4 boards on one thread, with the tables at hand. From -benchtime 1000x it is a large deal.
func BenchmarkAtDistance(b *testing.B) {
	goal := board.Last(boardtest.Size(b, "4x4"))
	solver := solve.New(solve.Config{Threads: 1, NoCache: true, Memory: 1 << 30})
	defer solver.Close()
	if err := solver.Prepare(b.Context(), goal, solve.SingleTile, nil); err != nil {
		b.Fatal(err)
	}
	for _, distance := range []int{20, 36, 40, 50, 60} {
		b.Run(fmt.Sprint(distance), func(b *testing.B) {
			for _, err := range AtDistance(b.Context(), solver, goal, Exactly(distance), Options{Count: b.N, Threads: 1}) {
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package ida

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

// BenchmarkRefute runs one iteration with no solution, of a random 24-puzzle, on one thread and on two.
func BenchmarkRefute(b *testing.B) {
	goal := board.Last(boardtest.Size(b, "5x5"))
	f := frame.Of(goal)
	e := expand.NewEngine(enginetest.Set(b, goal, 0), fsm.For(f.Size, 200_000))
	root, err := e.Root(f.Homes(boardtest.Shuffled(b, rand.New(rand.NewPCG(1, 1)), goal)))
	if err != nil {
		b.Fatal(err)
	}
	tree := Tree{Engine: e, Frame: f, Root: root, Bound: root.Estimate()}
	refute := func(b *testing.B, threads int) float64 {
		moves, nodes := enginetest.Iterate(b, tree, threads)
		if moves != nil {
			b.Fatal(moves)
		}
		return float64(nodes)
	}
	for tree.Forecast < 1e7 {
		tree.Forecast, tree.Bound = 6*refute(b, 1), tree.Bound+2
	}
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(refute(b, threads), "nodes/op")
			}
		})
	}
}

package ida

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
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
	it := Iteration{Engine: e, Root: root}
	refute := func(b *testing.B, threads int) float64 {
		var nodes atomic.Int64
		it.Report, it.Cores = func(n int64, _ float64) { nodes.Add(n) }, budget.NewCores(threads)
		it.Cores.Enter()
		if _, found, err := it.Run(b.Context()); found || err != nil {
			b.Fatal(found, err)
		}
		return float64(nodes.Load())
	}
	for it.Forecast < 1e7 {
		it.Forecast, it.Root = 6*refute(b, 1), it.Root.Within(int(it.Root.Left)+2)
	}
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(refute(b, threads), "nodes/op")
			}
		})
	}
}

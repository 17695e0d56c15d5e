package ida

import (
	"context"
	"errors"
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

func TestIterationsAreTheSameHoweverTheyAreCut(t *testing.T) {
	b := boardtest.Parse(t, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2") // 52 moves
	goal := board.Last(b.Size())
	f := frame.Of(goal)
	e := expand.NewEngine(enginetest.Set(t, goal, 0), fsm.For(f.Size, 6000))
	root, err := e.Root(f.Homes(b))
	if err != nil {
		t.Fatal(err)
	}
	var plain func(n expand.Node) int64
	plain = func(n expand.Node) int64 {
		nodes := int64(1)
		for m := range board.Down + 1 {
			if child, ok := e.Child(n, m); ok {
				nodes += plain(child)
			}
		}
		return nodes
	}
	want := plain(root.Within(50))

	for _, forecast := range []float64{0, 1e5, 1e7, 1e12} {
		for _, threads := range []int{1, 4} {
			var nodes atomic.Int64
			it := Iteration{Engine: e, Root: root.Within(50), Forecast: forecast, Cores: budget.NewCores(threads)}
			it.Report = func(n int64, _ float64) { nodes.Add(n) }
			if _, found, err := it.Run(t.Context()); found || err != nil || nodes.Load() != want {
				t.Errorf("forecast %g, %d threads: found %v in %d nodes (%v), want a refutation in %d", forecast, threads, found, nodes.Load(), err, want)
			}
			for _, bound := range []int{52, 56} {
				it.Root = root.Within(bound)
				moves, _, err := it.Run(t.Context())
				if end, _ := b.Apply(f.Back(moves)...); err != nil || !end.Equal(goal) || len(moves) > bound {
					t.Errorf("forecast %g, %d threads, bound %d: %v, %v", forecast, threads, bound, moves, err)
				}
			}
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := (Iteration{Engine: e, Root: root.Within(50), Cores: budget.NewCores(1)}).Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("an iteration that was cut short passed as a refutation: %v", err)
	}
}

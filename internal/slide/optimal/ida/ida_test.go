package ida

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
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
			tree := Tree{Engine: e, Frame: f, Root: root, Bound: 50, Forecast: forecast}
			if moves, nodes := enginetest.Iterate(t, tree, threads); moves != nil || nodes != want {
				t.Errorf("forecast %g, %d threads: %v in %d nodes, want a refutation in %d", forecast, threads, moves, nodes, want)
			}
			for _, tree.Bound = range []int{52, 56} {
				if moves, _ := enginetest.Iterate(t, tree, threads); board.Replay(b, goal, moves) != nil || len(moves) > tree.Bound {
					t.Errorf("forecast %g, %d threads, bound %d: %v", forecast, threads, tree.Bound, moves)
				}
			}
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	it := proof.Iteration{Frontier: proof.NewFrontier(Tree{Engine: e, Frame: f, Root: root, Bound: 50})}
	if _, err := it.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("an iteration that was cut short passed as a refutation: %v", err)
	}
}

func TestAFringeFindsWhatPlainIterationsFind(t *testing.T) {
	rng, outgrown := rand.New(rand.NewPCG(1, 1)), 0
	var plainNodes, fringeNodes int64
	for _, shape := range []string{"2x5", "4x3", "2x6", "3x5"} {
		goal := boardtest.Shuffled(t, rng, board.Last(boardtest.Size(t, shape)))
		f := frame.Of(goal)
		e := expand.NewEngine(enginetest.Set(t, goal, 0), fsm.For(f.Size, 6000))
		for i := range 30 {
			b := boardtest.Walked(rng, goal, 2*i*i)
			root, err := e.Root(f.Homes(b))
			if err != nil {
				t.Fatal(err)
			}
			var fringe *Fringe
			for bound, found := root.Estimate(), false; !found; bound += 2 {
				if !fringe.Serves(bound) {
					outgrown += min(1, bound-root.Estimate())
					fringe.Release()
					fringe = NewFringe(e, root, bound, 100<<(i%3*10))
				}
				var moves []board.Move
				moves, found, err = fringe.Iterate(func(n int64) error { fringeNodes += n; return nil })
				_, want, _ := Search(e, root.Within(bound), func(n int64) error { plainNodes += n; return nil })
				if err != nil || found != want || found && (len(moves) != bound || board.Replay(b, goal, f.Back(moves)) != nil) {
					t.Fatalf("%v to %v within %d: %v, %v", b, goal, bound, moves, err)
				}
			}
			fringe.Release()
		}
	}
	if outgrown == 0 || fringeNodes >= plainNodes {
		t.Errorf("%d fringes outgrew their room; they took %d nodes, and plain iterations %d", outgrown, fringeNodes, plainNodes)
	}
}

package expand

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

func eachEngine(t *testing.T, test func(e Engine, root func(steps int) (Node, board.Board), f frame.Frame)) {
	rng := rand.New(rand.NewPCG(1, 1))
	for name, tier := range map[string]int{"4x4": 1, "5x3": 0, "2x8": 0, "4x5": 0, "3x4": 1} {
		goal := board.Snail(boardtest.Size(t, name))
		f := frame.Of(goal)
		e := NewEngine(enginetest.Set(t, goal, tier), fsm.For(f.Size, 6000))
		test(e, func(steps int) (Node, board.Board) {
			b := boardtest.Walked(rng, goal, steps)
			n, err := e.Root(f.Homes(b))
			if err != nil {
				t.Fatal(err)
			}
			return n, b
		}, f)
	}
}

func TestBatchesMatchTheirPlainTwin(t *testing.T) {
	eachEngine(t, func(e Engine, root func(int) (Node, board.Board), _ frame.Frame) {
		var b Batch
		b.Use(e)
		goals := 0
		for _, steps := range []int{1, 9, 300, 301} {
			n, _ := root(steps)
			n.Note = uint8(steps)
			for level := []Node{n.Within(n.Estimate() + 24)}; len(level) > 0; {
				var want []Node
				parents := copy(b.Parents[:], level)
				for _, parent := range level[:parents] {
					for m := range board.Down + 1 {
						if child, ok := e.Child(parent, m); ok {
							want = append(want, child)
						}
					}
				}
				wantSolved := slices.ContainsFunc(want, func(n Node) bool { return n.Solved() })
				for _, expand := range []func(int, []Node) (int, bool){b.Expand, b.expandPortable} {
					out := make([]Node, MaxChildren)
					if children, solved := expand(parents, out); solved != wantSolved || !slices.Equal(out[:children], want) {
						t.Fatalf("%v: a batch differs from its twin", e.set.Case)
					}
				}
				if level = want; wantSolved {
					goals++
				}
			}
		}
		if goals == 0 {
			t.Errorf("%v: no batch met the goal", e.set.Case)
		}
	})
}

func TestChildrenAreWhatAFreshLookUpGives(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	eachEngine(t, func(e Engine, root func(int) (Node, board.Board), f frame.Frame) {
		n, b := root(500)
		for range 1000 {
			m := board.Move(rng.IntN(4))
			child, ok := e.Child(n.Within(n.Estimate()+2), m)
			if !ok {
				continue
			}
			b, _ = b.Apply(f.Back([]board.Move{m})...)
			fresh, err := e.Root(f.Homes(b))
			if n = child; err != nil || child.Within(child.Estimate()).Restarted() != fresh {
				t.Fatalf("%v: %v was reached as %v, and is %v (%v)", e.set.Case, b, child, fresh, err)
			}
		}
	})
}

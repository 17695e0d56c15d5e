package beam

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

func TestBeamsSolveWithinTheBudgetAndWideOnesShortest(t *testing.T) {
	rng, goal := rand.New(rand.NewPCG(1, 1)), board.Snail(boardtest.Size(t, "5x2"))
	table, err := exact.Build(t.Context(), goal.Size(), goal.Blank(), 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	f := frame.Of(goal)
	e := expand.NewEngine(enginetest.Set(t, goal, 0), fsm.For(f.Size, 0))
	for range 6 {
		b := boardtest.Shuffled(t, rng, goal)
		root, _ := e.Root(f.Homes(b))
		shortest := table.Distance(b, goal)
		for _, s := range []Search{
			{Root: root.Within(shortest + 300), Width: MinWidth},
			{Root: root.Within(shortest + 60), Width: 5000, Deadline: time.Now()},
			{Root: root.Within(shortest + 6), Width: 20_000},
			{Root: root.Within(shortest + 6), Width: 20_000, Cores: enginetest.Cores(t, 3)},
		} {
			s.Engine = e
			moves, _, err := s.Run(t.Context())
			end, _ := b.Apply(f.Back(moves)...)
			if err != nil || !end.Equal(goal) || len(moves) > int(s.Root.Left) || s.Width == 20_000 && len(moves) != shortest {
				t.Errorf("%v, width %d: %d moves (%v), and the shortest has %d", b, s.Width, len(moves), err, shortest)
			}
		}
		if shortest > root.Estimate() {
			if _, found, _ := (Search{Engine: e, Root: root.Within(shortest - 2), Width: 1000}).Run(t.Context()); found {
				t.Errorf("%v was solved in too few moves", b)
			}
		}
	}
}

func TestTheSpreadFollowsTheTiles(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for name, tier := range map[string]int{"4x4": 1, "2x9": 0, "3x4": 1} {
		goal := board.Snail(boardtest.Size(t, name))
		f := frame.Of(goal)
		j := newRanker(expand.NewEngine(enginetest.Set(t, goal, tier), fsm.For(f.Size, 0)))
		b := boardtest.Shuffled(t, rng, goal)
		n, _ := j.Root(f.Homes(b))
		n.Note = j.spread(&n)
		for range 500 {
			m := board.Move(rng.IntN(4))
			child, ok := j.Child(n.Within(n.Estimate()+2).Restarted(), m)
			if !ok {
				continue
			}
			n = child
			j.merit(&n)
			b, _ = b.Apply(f.Back([]board.Move{m})...)
			want := uint8(0)
			for cell, home := range f.Homes(b) {
				if home != f.Blank {
					want += j.spreads[home][cell]
				}
			}
			if n.Note != want {
				t.Fatalf("%v has the spread %d, want %d", b, n.Note, want)
			}
		}
	}
}

package variants

import (
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
)

// A player follows two hints in three, and otherwise makes any move.
func TestAnswersAlongAGameAgreeWithBreadthFirstSearch(t *testing.T) {
	s, e := boardtest.NewSource(t, 7), newEngine(t, search.Config{Threads: 1})
	for i := range 12 {
		goal, multi := s.Layout(3+i%2, 3, 1+i%2*2, i%3*2), i%4 >= 2
		layers := boardtest.VariantLayers(goal)
		if multi {
			layers = pushLayers(goal)
		}
		p := engine.Problem{Board: layers[len(layers)-1][0], Goal: goal, MultiTile: multi}
		for turn, hinted := 0, false; turn < 40 && !p.Board.Equal(goal); turn++ {
			r := solveWith(t, e, p, engine.Options{})
			if want := boardtest.Nearest(layers, p.Board); !r.Optimal || r.Length() != want || hinted && !multi && r.Nodes > 0 {
				t.Fatalf("%v: %d moves in %d nodes, proven %v; want %d", p, r.Length(), r.Nodes, r.Optimal, want)
			}
			next := boardtest.Successors(p.Board)
			hinted = s.IntN(3) > 0
			if hinted {
				p.Board, _ = p.Board.Apply(r.Moves[0])
			} else {
				p.Board = next[s.IntN(len(next))]
			}
		}
	}
}

func TestAFalseBoundSpoilsNoLaterAnswer(t *testing.T) {
	e, s := newEngine(t, search.Config{Threads: 1}), boardtest.NewSource(t, 8)
	goal := boardtest.Parse(t, "1 2 3 4/5 = 6 7/8 9 10 0")
	for range 10 {
		p := engine.Problem{Board: s.WalkVariant(goal, 200), Goal: goal}
		want := solveWith(t, newEngine(t, search.Config{Threads: 1}), p, engine.Options{}).Length()
		_, _ = e.Solve(t.Context(), p, engine.Options{LowerBound: want + 10}) // it may see through the bound
		if r := solveWith(t, e, p, engine.Options{}); r.Length() != want || r.LowerBound != want {
			t.Fatalf("%v: %d moves and the bound %d; want %d", p, r.Length(), r.LowerBound, want)
		}
	}
}

func TestASearchIsBriefOnlyWhileItsProofIsOutOfReach(t *testing.T) {
	goal := boardtest.Parse(t, "1 2 3/4 = 5/6 7 0")
	way := []board.Move{board.Down, board.Down, board.Right, board.Right}
	b, _ := goal.Apply(way...)
	var kept answers
	moves := []board.Move{board.Left, board.Left, board.Up, board.Up}
	kept.add(answer{engine.Problem{Board: b, Goal: goal}, moves, 2, time.Second, 1.1 * easing * easing * float64(time.Second)})
	for made, want := range []bool{true, true, true, false} {
		at, _ := b.Apply(moves[:made]...)
		a := kept.recall(engine.Problem{Board: at, Goal: goal})
		if !slices.Equal(a.moves, moves[made:]) || a.exhausts(time.Second) != want || a.exhausts(2*time.Second) || a.exhausts(0) {
			t.Errorf("after %d moves: %+v", made, a)
		}
	}
}

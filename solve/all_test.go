package solve_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// listed lists a board's solutions, and checks that they are shortest solutions and all differ.
func listed(ctx context.Context, t *testing.T, s *solve.Solver, b, goal board.Board, options solve.Options) solve.Result {
	t.Helper()
	r, err := s.Solve(ctx, b, goal, options)
	if err != nil || !r.Optimal || len(r.Solutions) == 0 || !slices.Equal(r.Solutions[0], r.Moves) {
		t.Fatalf("%v to %v: %+v, %v", b, goal, r, err)
	}
	met := map[string]bool{}
	for _, moves := range r.Solutions {
		if end, err := b.Apply(moves...); err != nil || !end.Equal(goal) || search.Length(options.Metric, moves) != r.LowerBound || met[string(moves)] {
			t.Fatalf("%v to %v: %v is listed", b, goal, moves)
		}
		met[string(moves)] = true
	}
	return r
}

func TestListsMatchPathCounts(t *testing.T) {
	s, names := newSolver(t, solve.Config{}), []string{"4x1", "2x2", "3x2", "2x4", "3x3"}
	if testing.Short() {
		names = names[:3]
	}
	for _, name := range names {
		for _, metric := range []search.Metric{solve.SingleTile, solve.MultiTile} {
			goal := board.Snail(boardtest.Size(t, name))
			if metric == solve.MultiTile {
				goal = board.Last(goal.Size())
			}
			all := boardtest.Reach(goal, metric == solve.MultiTile)
			for i, want := range all {
				if i%(1+len(all)/300) != 0 && i < len(all)-3 {
					continue
				}
				r := listed(t.Context(), t, s, want.Board, goal, solve.Options{Metric: metric, MaxSolutions: want.Paths})
				if r.Length() != want.Distance || len(r.Solutions) != want.Paths || !r.AllListed {
					t.Fatalf("%v: %d solutions of %d %v moves, all %v; want %+v", goal, len(r.Solutions), r.Length(), metric, r.AllListed, want)
				}
			}
		}
	}
}

// countPaths counts the solutions of at most left moves by trying them all.
func countPaths(b, goal board.Board, left int) (count int) {
	if distance := board.Manhattan(b, goal); distance == 0 {
		return 1
	} else if distance > left {
		return 0
	}
	for m := range board.Down + 1 {
		if next, err := b.Apply(m); err == nil {
			count += countPaths(next, goal, left-1)
		}
	}
	return count
}

func TestListsOnLargerBoards(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(3, 3)), newSolver(t, solve.Config{})
	for _, name := range []string{"4x3", "4x4", "5x5", "6x7", "11x10"} {
		goal := board.Last(boardtest.Size(t, name))
		// Half of the twelve moves round a corner can be undone either way.
		half, _ := goal.Apply(board.Down, board.Right, board.Up, board.Left, board.Down, board.Right)
		for range 5 {
			b := boardtest.Walked(rng, half, 8)
			r := listed(t.Context(), t, s, b, goal, solve.Options{MaxSolutions: 100, Optimal: true})
			if want := countPaths(b, goal, r.Length()); len(r.Solutions) != want || !r.AllListed || !slices.IsSortedFunc(r.Solutions, slices.Compare) {
				t.Errorf("%v: %v, want %d in order", b, r.Solutions, want)
			}
		}
		if r := listed(t.Context(), t, s, half, goal, solve.Options{MaxSolutions: 100, Optimal: true, Metric: solve.MultiTile}); len(r.Solutions) != 2 {
			t.Errorf("%v: %v, want two", half, r.Solutions)
		}
	}
	if !testing.Short() {
		b := boardtest.Parse(t, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
		if r := listed(t.Context(), t, s, b, board.Last(b.Size()), solve.Options{MaxSolutions: 3}); len(r.Solutions) != 2 || r.Length() != 52 || !r.AllListed {
			t.Errorf("got %+v", r)
		}
	}
}

func TestCutListSaysWhy(t *testing.T) {
	s, b := newSolver(t, solve.Config{}), boardtest.Parse(t, "8 6 7/2 5 4/3 0 1")
	goal := board.Last(b.Size())
	if r := listed(t.Context(), t, s, b, goal, solve.Options{MaxSolutions: 39}); len(r.Solutions) != 39 || r.AllListed || r.Stopped != search.NotStopped {
		t.Errorf("with a limit: %+v", r)
	}
	if r := listed(t.Context(), t, newSolver(t, solve.Config{Memory: 40_000}), b, goal, solve.Options{MaxSolutions: 99}); r.AllListed || r.Stopped != search.StoppedMemory {
		t.Errorf("with little memory: %+v", r)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	atProof := func(p solve.Progress) {
		if p.Best.Optimal {
			cancel()
		}
	}
	if r := listed(ctx, t, s, b, goal, solve.Options{MaxSolutions: 99, Progress: atProof}); r.AllListed || r.Stopped != search.StoppedInterrupt {
		t.Errorf("with an interrupt: %+v", r)
	}
}

package solve_test

import (
	"context"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// solvedMulti solves a board in the multi-tile metric, and checks what must hold of any result.
func solvedMulti(ctx context.Context, t *testing.T, s *solve.Solver, b, goal board.Board, options solve.Options) solve.Result {
	t.Helper()
	options.Metric = solve.MultiTile
	r, err := s.Solve(ctx, b, goal, options)
	end, illegal := b.Apply(r.Moves...)
	if err != nil || illegal != nil || !r.Found || !end.Equal(goal) || r.Metric != solve.MultiTile ||
		r.LowerBound > r.Length() || r.Optimal != (r.LowerBound == r.Length()) || r.Optimal != (r.Stopped == search.NotStopped) {
		t.Fatalf("%v to %v: %+v, %v, %v", b, goal, r, err, illegal)
	}
	return r
}

func TestMultiIsBoundedOnLargeBoards(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(4, 4)), newSolver(t, solve.Config{})
	for _, name := range []string{"5x5", "2x9", "9x3", "12x12", "1x30"} {
		goal := board.Snail(boardtest.Size(t, name))
		walked := boardtest.Walked(rng, goal, 5)
		if r := solvedMulti(t.Context(), t, s, walked, goal, solve.Options{Optimal: true}); r.Length() > 5 {
			t.Errorf("%v: %d moves", walked, r.Length())
		}
		if goal.Size().Width() == 1 {
			continue
		}
		b := boardtest.Shuffled(t, rng, goal)
		if r := solvedMulti(t.Context(), t, s, b, goal, solve.Options{Time: 50 * time.Millisecond}); r.Stopped != search.StoppedTime || r.LowerBound < 10 {
			t.Errorf("%v: %+v", b, r)
		}
	}
}

func TestMultiKeepsToItsLimits(t *testing.T) {
	b := boardtest.Parse(t, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
	goal, s := board.Last(b.Size()), newSolver(t, solve.Config{})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if r := solvedMulti(ended, t, s, b, goal, solve.Options{}); r.Stopped != search.StoppedInterrupt {
		t.Errorf("interrupted: %+v", r)
	}
	if r := solvedMulti(t.Context(), t, newSolver(t, solve.Config{Memory: 1000}), b, goal, solve.Options{Time: 50 * time.Millisecond}); r.LowerBound > 31 {
		t.Errorf("with no room for tables: %+v", r)
	}
	if r, err := s.Solve(t.Context(), b, goal, solve.Options{Metric: solve.MultiTile, MaxLength: 24}); err != nil || r.LowerBound != 25 || r.Stopped != search.NotStopped {
		t.Errorf("with a greatest length: %+v, %v", r, err)
	}
	if _, err := s.Solve(t.Context(), b, goal, solve.Options{Metric: "both"}); err == nil {
		t.Error("an unknown metric is taken")
	}
}

func TestMultiUsesPreparedTables(t *testing.T) {
	config := solve.Config{CacheDir: t.TempDir(), Memory: 4 << 20}
	b := boardtest.Parse(t, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
	goal := board.Last(b.Size())
	if err := newSolver(t, config).Prepare(t.Context(), goal, solve.MultiTile, nil); err != nil {
		t.Fatal(err)
	}
	if files, _ := os.ReadDir(config.CacheDir); len(files) < 4 {
		t.Errorf("stored: %v", files)
	}
	if r := solvedMulti(t.Context(), t, newSolver(t, config), b, goal, solve.Options{}); !r.Optimal || r.Length() != 31 {
		t.Errorf("got %+v", r)
	}
}

package solve_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

func TestNextMovesAgreeWithAPlainSearch(t *testing.T) {
	solver, rng := solve.New(solve.Config{NoCache: true}), rand.New(rand.NewPCG(5, 6))
	defer solver.Close()
	for _, goal := range boardtest.Goals(t, boardtest.Size(t, "4x2")) {
		distances := boardtest.Distances(goal)
		for steps := range 40 {
			b, want := boardtest.Walked(rng, goal, steps), [][]board.Move{}
			for m := range board.Down + 1 {
				if next, err := b.Apply(m); err == nil && distances[boardtest.Key(next)] < distances[boardtest.Key(b)] {
					want = append(want, []board.Move{m})
				}
			}
			if r, err := solver.Solve(t.Context(), b, goal, solve.Options{Next: true}); err != nil || r.NextMoves == nil || !slices.EqualFunc(r.NextMoves, want, slices.Equal) {
				t.Fatalf("%v: %v, %v; want %v", b, r.NextMoves, err, want)
			}
		}
	}
}

func TestNextMovesBeginTheListedSolutions(t *testing.T) {
	solver, rng := solve.New(solve.Config{NoCache: true}), rand.New(rand.NewPCG(7, 8))
	defer solver.Close()
	for size, metric := range map[string]search.Metric{"3x3": solve.MultiTile, "4x4": solve.SingleTile, "6x6": solve.SingleTile} {
		goal := board.Last(boardtest.Size(t, size))
		for steps := 1; steps < 25; steps += 2 {
			b := boardtest.Walked(rng, goal, steps)
			r, err := solver.Solve(t.Context(), b, goal, solve.Options{Next: true, Optimal: true, Metric: metric, MaxSolutions: 1000})
			var want [][]board.Move
			for _, moves := range r.Solutions {
				slides := 1
				for slides < len(moves) && search.Length(metric, moves[:slides+1]) == 1 {
					slides++
				}
				want = append(want, moves[:slides])
			}
			if err != nil || !r.AllListed || !slices.EqualFunc(r.NextMoves, slices.CompactFunc(want, slices.Equal), slices.Equal) {
				t.Fatalf("%v: %v, %v; want %v", b, r.NextMoves, err, want)
			}
		}
	}
	goal := board.Last(boardtest.Size(t, "6x6"))
	if r, err := solver.Solve(t.Context(), boardtest.Shuffled(t, rng, goal), goal, solve.Options{Next: true, Time: time.Millisecond}); err != nil || r.NextMoves != nil {
		t.Errorf("without a proof: %v, %v", r.NextMoves, err)
	}
}

func TestNextMovesOfAVariant(t *testing.T) {
	solver, size := solve.New(solve.Config{NoCache: true}), boardtest.Size(t, "2x2")
	defer solver.Close()
	b, _ := board.New(size, []int{0, 1, 1, 2})
	goal, _ := board.New(size, []int{1, board.Open, board.Open, board.Open})
	if r, err := solver.Solve(t.Context(), b, goal, solve.Options{Next: true}); err != nil || fmt.Sprint(r.NextMoves) != "[[up] [left]]" {
		t.Errorf("%v, %v", r.NextMoves, err)
	}
}

func TestPrepareNamesTooLittleMemory(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true, Memory: 1 << 20})
	defer solver.Close()
	if err := solver.Prepare(t.Context(), board.Last(boardtest.Size(t, "5x5")), solve.SingleTile, nil); !errors.Is(err, solve.ErrMemory) {
		t.Error(err)
	}
}

package improve

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// improve also checks that each stretch can be mended on its own.
func improve(t *testing.T, b, goal board.Board, moves []board.Move, options Options) Result {
	t.Helper()
	solver, count := solve.New(solve.Config{NoCache: true, Threads: 2}), func(moves []board.Move) int { return search.Length(options.Metric, moves) }
	defer solver.Close()
	r, err := Solution(t.Context(), solver, b, goal, moves, options)
	if end, _ := b.Apply(r.Moves...); err != nil || !end.Equal(goal) {
		t.Fatalf("%v: %+v, %v", b, r, err)
	}
	length := count(moves)
	for _, s := range r.Stretches {
		if alone := substitute(moves, []Stretch{s}); board.Replay(b, goal, alone) != nil || s.Saved <= 0 || count(alone) > count(moves)-s.Saved {
			t.Fatalf("%v: %+v is no shorter way", b, s)
		}
		length -= s.Saved
	}
	if r.Length() > length || options.Local && options.Metric != solve.MultiTile && r.Length() != length {
		t.Fatalf("%v: %d moves, and the stretches leave %d", b, len(r.Moves), length)
	}
	return r
}

func TestSmallBoardsBecomeOptimal(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, goal := range boardtest.Goals(t, boardtest.Size(t, "4x2")) {
		distances, b := boardtest.Distances(goal), boardtest.Shuffled(t, rng, goal)
		moves, _ := construct.Solve(t.Context(), nil, b, goal)
		moves = append([]board.Move{moves[0], moves[0].Reverse()}, moves...)
		r, wasted := improve(t, b, goal, moves, Options{}), []int{}
		for i := range moves {
			before, _ := b.Apply(moves[:i]...)
			if after, _ := before.Apply(moves[i]); distances[boardtest.Key(after)] > distances[boardtest.Key(before)] {
				wasted = append(wasted, i)
			}
		}
		if !r.Optimal || len(r.Moves) != distances[boardtest.Key(b)] || !slices.Equal(r.Wasted, wasted) {
			t.Errorf("%v: %+v, want wasted %v", b, r, wasted)
		}
	}
}

func TestADetourIsFoundOnALargeBoard(t *testing.T) {
	b := board.First(boardtest.Size(t, "60x40"))
	// Twice round a square one way is once round the other.
	moves, _ := notation.Blank.Parse("R20D20 RDLURDLU R30 D10U10", b)
	goal, _ := b.Apply(moves...)
	r := improve(t, b, goal, moves, Options{Local: true, Time: time.Hour})
	if len(r.Stretches) != 2 || r.Stretches[0].From < 39 || r.Stretches[0].To > 49 || r.Stretches[1].Saved != 20 || len(r.Moves) > 74 {
		t.Errorf("%+v", r.Stretches)
	}
}

func TestWalksOfAnyShape(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for _, size := range []string{"9x1", "2x12", "5x4", "7x7"} {
		b := board.Snail(boardtest.Size(t, size))
		goal, moves := b, []board.Move{}
		for len(moves) < 300 {
			m := board.Move(rng.IntN(4))
			if next, err := goal.Apply(m); err == nil {
				goal, moves = next, append(moves, m)
			}
		}
		for _, options := range []Options{{}, {Local: true}, {Local: true, Metric: solve.MultiTile}} {
			options.Time = 150 * time.Millisecond
			if r := improve(t, b, goal, moves, options); len(r.Moves) > 200 {
				t.Errorf("%s: %d moves are left of a random walk of 300", size, len(r.Moves))
			}
		}
		improve(t, b, b, nil, Options{})
	}
}

func TestBestOfBeatsTheGreedyChoice(t *testing.T) {
	got := bestOf([]Stretch{{From: 2, To: 8, Saved: 6}, {From: 0, To: 4, Saved: 4}, {From: 4, To: 8, Saved: 4}, {From: 0, To: 9, Saved: 8}}, 9)
	if len(got) != 2 || got[0].To != 4 || got[1].From != 4 {
		t.Errorf("%+v", got)
	}
}

// The fewest slides are not always the fewest runs, so only a search in the metric shortens these solutions.
func TestStretchesAreShortenedInTheMetric(t *testing.T) {
	solver, rng := solve.New(solve.Config{NoCache: true}), rand.New(rand.NewPCG(3, 4))
	defer solver.Close()
	goal, saved := board.Last(boardtest.Size(t, "3x3")), 0
	for range 20 {
		b := boardtest.Shuffled(t, rng, goal)
		shortest, _ := solver.Solve(t.Context(), b, goal, solve.Options{})
		r := improve(t, b, goal, shortest.Moves, Options{Metric: solve.MultiTile, Local: true})
		saved += search.Length(solve.MultiTile, shortest.Moves) - r.Length()
	}
	if saved == 0 {
		t.Error("nothing was saved")
	}
	if _, err := Solution(t.Context(), solver, goal, goal, []board.Move{board.Down}, Options{}); !errors.Is(err, board.ErrNotSolved) {
		t.Error(err)
	}
}

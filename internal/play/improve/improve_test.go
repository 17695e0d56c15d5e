package improve

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// improve also checks that each stretch can be mended on its own.
func improve(t *testing.T, local bool, b, goal board.Board, moves []board.Move, limit time.Duration) Result {
	t.Helper()
	config := solve.Config{NoCache: true, Threads: 2}
	solver := solve.New(config)
	defer solver.Close()
	r, err := Improver{solver, config, local}.Improve(t.Context(), b, goal, moves, solve.Options{Time: limit})
	if end, _ := b.Apply(r.Moves...); err != nil || !end.Equal(goal) {
		t.Fatalf("%v: %+v, %v", b, r, err)
	}
	length := len(moves)
	for _, s := range r.Stretches {
		if end, _ := b.Apply(substitute(moves, []Stretch{s})...); !end.Equal(goal) || s.Saved() <= 0 {
			t.Fatalf("%v: %+v is no shorter way", b, s)
		}
		length -= s.Saved()
	}
	if len(r.Moves) > length || local && len(r.Moves) != length {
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
		r, wasted := improve(t, false, b, goal, moves, 0), []int{}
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
	moves, _ := notation.ParseMoves("R20D20 RDLURDLU R30 D10U10", b, notation.Blank)
	goal, _ := b.Apply(moves...)
	r := improve(t, true, b, goal, moves, 0)
	if len(r.Stretches) != 2 || r.Stretches[0].From < 39 || r.Stretches[0].To > 49 || r.Stretches[1].Saved() != 20 || len(r.Moves) > 74 {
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
		for _, local := range []bool{true, false} {
			if r := improve(t, local, b, goal, moves, 150*time.Millisecond); len(r.Moves) > 200 {
				t.Errorf("%s: %d moves are left of a random walk of 300", size, len(r.Moves))
			}
		}
		improve(t, false, b, b, nil, 0)
	}
}

func TestBestOfBeatsTheGreedyChoice(t *testing.T) {
	got := bestOf([]Stretch{{From: 2, To: 8}, {From: 0, To: 4}, {From: 4, To: 8}, {From: 0, To: 9, Better: make([]board.Move, 1)}}, 9)
	if len(got) != 2 || got[0].To != 4 || got[1].From != 4 {
		t.Errorf("%+v", got)
	}
}

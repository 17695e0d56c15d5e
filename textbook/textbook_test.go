package textbook

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Without reopening, A* would miss shortest solutions here.
func TestAnAdmissibleHeuristicNeedNotBeConsistent(t *testing.T) {
	rng, goal := rand.New(rand.NewPCG(1, 2)), board.Last(boardtest.Size(t, "4x2"))
	distances := boardtest.Distances(goal)
	jumpy := func(b board.Board) int { return distances[boardtest.Key(b)] * (b.Tile(1) % 2) }
	for range 40 {
		b := boardtest.Shuffled(t, rng, goal)
		if r, err := Search(t.Context(), b, goal, Options{Heuristic: jumpy}); err != nil || len(r.Moves) != distances[boardtest.Key(b)] {
			t.Fatalf("%v: %+v, %v", b, r, err)
		}
	}
}

func TestWildHeuristicsAndBadOptions(t *testing.T) {
	b := boardtest.Parse(t, "0 3/2 1")
	goal := board.Last(b.Size())
	for _, value := range []int{math.MinInt, math.MaxInt} {
		for _, a := range []Algorithm{Greedy, AStar, WeightedAStar, IDAStar} {
			if r, err := Search(t.Context(), b, goal, Options{Algorithm: a, Heuristic: func(board.Board) int { return value }}); err != nil || len(r.Moves) != 6 {
				t.Errorf("%s with %d: %+v, %v", a, value, r, err)
			}
		}
	}
	for _, options := range []Options{{Algorithm: "magic"}, {Algorithm: BreadthFirst, Heuristic: Manhattan(goal)}, {Order: [4]board.Move{1, 1, 2, 3}}, {Weight: 0.5}} {
		if _, err := Search(t.Context(), b, goal, options); err == nil {
			t.Errorf("%+v is taken", options)
		}
	}
	for _, a := range []Algorithm{BreadthFirst, DepthFirst, IterativeDeepening, Bidirectional} {
		if r, err := Search(t.Context(), b, goal, Options{Algorithm: a, Memory: 400}); err != nil || r.Stopped != search.StoppedMemory {
			t.Errorf("%s: %+v, %v", a, r, err)
		}
	}
}

// Russell and Norvig's example, with the values that they give.
func TestMisplacedAndManhattan(t *testing.T) {
	b := boardtest.Parse(t, "7 2 4/5 0 6/8 3 1")
	goal := board.First(b.Size())
	if misplaced, manhattan := Misplaced(goal)(b), Manhattan(goal)(b); misplaced != 8 || manhattan != 18 {
		t.Errorf("%d misplaced and a Manhattan distance of %d, want 8 and 18", misplaced, manhattan)
	}
}

func TestHeuristicsWithTables(t *testing.T) {
	b := boardtest.Parse(t, "0 8 7/6 5 4/3 2 1") // 28 moves
	goal, large := board.Last(b.Size()), board.Last(boardtest.Size(t, "5x5"))
	patterns, err := PatternDatabase(t.Context(), goal, search.Config{NoCache: true})
	walking, errWalking := Walking(t.Context(), goal)
	if runtime.GC(); err != nil || errWalking != nil {
		t.Fatal(err, errWalking)
	}
	for _, h := range []Heuristic{patterns, walking} {
		if h(b) <= Manhattan(goal)(b) || h(b) > 28 || h(goal) != 0 || h(large) != 0 {
			t.Errorf("%d for the board, %d for the goal", h(b), h(goal))
		}
	}
	if _, err := PatternDatabase(t.Context(), large, search.Config{NoCache: true, Memory: 1 << 20}); !errors.Is(err, solve.ErrMemory) {
		t.Error(err)
	}
	for _, goal := range []board.Board{large, {}} {
		if _, err := Walking(t.Context(), goal); !errors.Is(err, board.ErrSize) {
			t.Error(err)
		}
	}
}

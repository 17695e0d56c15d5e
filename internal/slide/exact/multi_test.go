package exact_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// From ten cells on, boards also move between chunks. The counts are a plain search's, which takes seconds.
func TestMultiDepthsOfTenCells(t *testing.T) {
	want := []int64{
		1, 5, 8, 20, 32, 80, 127, 300, 458, 960, 1458, 3055, 4540, 8780, 12694, 23520, 33370, 57200, 77373,
		119315, 151791, 204225, 235617, 256305, 246642, 178775, 120853, 49655, 20885, 4530, 1229, 440, 113,
		30, 8, 5, 1,
	}
	if got, _, err := (exact.Census{Goal: board.Last(boardtest.Size(t, "5x2")), Multi: true, Depth: 99, Threads: 2}).Run(t.Context()); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMultiDepthsStop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	census := exact.Census{Goal: board.Last(boardtest.Size(t, "3x3")), Multi: true, Depth: 99, Progress: func(float64) { cancel() }}
	if _, _, err := census.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAMultiTableAgreesWithAPlainSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []string{"2x2", "3x2", "2x3", "4x2", "2x4", "3x3"} {
		goal := boardtest.Shuffled(t, rng, board.Last(boardtest.Size(t, shape)))
		table, err := exact.BuildMulti(t.Context(), goal.Size(), goal.Blank())
		if err != nil {
			t.Fatal(err)
		}
		distances := map[string]int{goal.String(): 0}
		for queue := []board.Board{goal}; len(queue) > 0 && len(distances) < 30_000; queue = queue[1:] {
			b, distance := queue[0], distances[queue[0].String()]
			if moves := table.Solve(b, goal); board.Replay(b, goal, moves) != nil || len(slices.Compact(moves)) != distance {
				t.Fatalf("%v to %v takes %d moves, not %v", b, goal, distance, moves)
			}
			for m := range board.Down + 1 {
				for next, err := b.Apply(m); err == nil; next, err = next.Apply(m) {
					if _, seen := distances[next.String()]; !seen {
						distances[next.String()], queue = distance+1, append(queue, next)
					}
				}
			}
		}
	}
}

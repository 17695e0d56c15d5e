package census

import (
	"errors"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Whatever the time allows, the boards differ, their solutions replay, and their bounds hold against a solver's own proof.
func TestHardBoardsComeWithTrueBounds(t *testing.T) {
	solver := solve.New(solve.Config{CacheDir: t.TempDir()})
	defer solver.Close()
	for _, metric := range []search.Metric{solve.SingleTile, solve.MultiTile} {
		goal := boardtest.Parse(t, "1 2 3 4 5/6 7 0 8 9")
		found, err := Hard(t.Context(), solver, goal, Options{Hardest: 3, Metric: metric, Time: 200 * time.Millisecond})
		if err != nil || len(found) == 0 || len(found) > 3 {
			t.Fatalf("%d boards, and the error %v", len(found), err)
		}
		for i, hard := range found {
			end, err := hard.Board.Apply(hard.Moves...)
			if err != nil || !end.Equal(goal) {
				t.Errorf("%v is not solved by its moves", hard.Board)
			}
			proven, err := solver.Solve(t.Context(), hard.Board, goal, solve.Options{Metric: metric})
			if err != nil || hard.LowerBound > proven.Length() || hard.Length() < proven.Length() {
				t.Errorf("%v takes %d moves, not %d to %d", hard.Board, proven.Length(), hard.LowerBound, hard.Length())
			}
			if i > 0 && (hard.LowerBound > found[i-1].LowerBound || hard.Board.Equal(found[i-1].Board)) {
				t.Errorf("%v comes after %v", hard.Board, found[i-1].Board)
			}
		}
	}
}

func TestHardBoardsNeedAnOrdinaryGoalOfTwoRows(t *testing.T) {
	for _, text := range []string{"1 2/= 0", "1/2/3/0"} {
		goal := boardtest.Parse(t, text)
		if _, err := Hard(t.Context(), nil, goal, Options{Hardest: 1}); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s gives the error %v", text, err)
		}
	}
}

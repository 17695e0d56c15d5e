package construct

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func solve(t *testing.T, b, goal board.Board) int {
	t.Helper()
	moves, err := Solve(t.Context(), nil, b, goal)
	if err != nil {
		t.Fatal(err)
	}
	boardtest.CheckSolves(t, b, goal, moves)
	if estimate := Estimate(b, goal); int64(len(moves)) > estimate {
		t.Errorf("%v, %d from its goal: %d moves, estimated at most %d", b.Size(), board.Manhattan(b, goal), len(moves), estimate)
	}
	return len(moves)
}

func TestEveryStateOfTinyBoards(t *testing.T) {
	src := boardtest.NewSource(t, 1)
	for _, c := range [][2]int{{2, 2}, {2, 3}, {3, 2}} {
		for range 12 {
			goal := src.Goal(c[0], c[1])
			for depth, layer := range boardtest.Layers(goal, 100) {
				for _, b := range layer {
					if got := solve(t, b, goal); c == [2]int{2, 2} && got != depth {
						t.Errorf("%v: %d moves, want %d", b, got, depth)
					}
				}
			}
		}
	}
}

func TestAnyShapeAndGoal(t *testing.T) {
	src := boardtest.NewSource(t, 2)
	sides := []int{2, 3, 4, 5, 8, 9, 40}
	for _, width := range sides {
		for _, height := range sides {
			for range 1 + 2000/(width*height) {
				goal := src.Goal(width, height)
				solve(t, src.Shuffle(goal), goal)
				solve(t, src.Walk(goal, src.IntN(10*width*height)), goal)
			}
		}
	}
}

func TestBeatsParberrysMean(t *testing.T) {
	src := boardtest.NewSource(t, 3)
	goal := board.Last(src.Size(100, 100))
	if got := solve(t, src.Shuffle(goal), goal); got > 1_950_000 {
		t.Errorf("%d moves", got)
	}
}

func TestEstimateHoldsOnFarBoards(t *testing.T) {
	src := boardtest.NewSource(t, 6)
	for _, c := range [][2]int{{2, 300}, {300, 3}, {5, 200}, {20, 90}, {61, 61}} {
		goal := board.Snail(src.Size(c[0], c[1]))
		reversed, n := goal.Tiles(), c[0]*c[1]
		slices.Reverse(reversed)
		for _, tiles := range [][]int{reversed, slices.Concat(goal.Tiles()[n/2:], goal.Tiles()[:n/2])} {
			solve(t, src.Solvable(src.Board(goal.Size(), tiles), goal), goal)
		}
		for walk := 100; walk < 1e6; walk *= 5 {
			solve(t, src.Walk(goal, walk), goal)
		}
	}
}

func TestFewStraysOnALargeBoard(t *testing.T) {
	src := boardtest.NewSource(t, 7)
	for _, c := range [][2]int{{3, 900}, {700, 4}, {90, 70}, {200, 200}} {
		for _, swaps := range []int{1, 2, 4, 10, 50} {
			goal := src.Goal(c[0], c[1])
			tiles := goal.Tiles()
			for range swaps {
				i, j := src.IntN(len(tiles)), src.IntN(len(tiles))
				tiles[i], tiles[j] = tiles[j], tiles[i]
			}
			b := src.Solvable(src.Board(goal.Size(), tiles), goal)
			if got, most := solve(t, b, goal), 24*(swaps+1)*(c[0]+c[1]); got > most {
				t.Errorf("%v with %d swaps: %d moves, want at most %d", c, swaps, got, most)
			}
		}
	}
}

func TestGatheringAlone(t *testing.T) {
	src := boardtest.NewSource(t, 8)
	for range 2000 {
		goal := src.Goal(3+src.IntN(12), 3+src.IntN(12))
		b := src.Walk(goal, src.IntN(60))
		g := grid.New(b, goal)
		if plan, ok := planGathering(g); ok {
			if err := errors.Join(plan.gather(t.Context(), nil, g), Finish(t.Context(), nil, g)); err != nil {
				t.Fatal(err)
			}
			moves := g.Solution()
			if boardtest.CheckSolves(t, b, goal, moves); int64(len(moves)) > plan.length {
				t.Errorf("%v: %d moves, planned %d", b, len(moves), plan.length)
			}
		}
	}
}

func TestHugeBoardNearItsGoal(t *testing.T) {
	src := boardtest.NewSource(t, 9)
	goal := board.Last(src.Size(1000, 1000))
	tiles := goal.Tiles()
	tiles[0], tiles[1], tiles[2] = tiles[1], tiles[2], tiles[0]
	for _, b := range []board.Board{goal, src.Walk(goal, 200), src.Board(goal.Size(), tiles)} {
		if got, estimate := solve(t, b, goal), Estimate(b, goal); got > 10_000 || estimate > 100_000 {
			t.Errorf("%d moves, estimated %d", got, estimate)
		}
	}
}

func TestCancel(t *testing.T) {
	src := boardtest.NewSource(t, 4)
	goal := src.Goal(9, 9)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Solve(ctx, nil, src.Shuffle(goal), goal); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, side := range []int{4, 20, 100} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			src := boardtest.NewSource(b, 5)
			goal := board.Last(src.Size(side, side))
			start := src.Shuffle(goal)
			var moves []board.Move
			for b.Loop() {
				moves, _ = Solve(b.Context(), nil, start, goal)
			}
			b.ReportMetric(float64(len(moves)), "moves")
		})
	}
}

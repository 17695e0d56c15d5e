package staged

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

// fixedPass makes one pass that does not depend on the clock, and replays it.
func fixedPass(tb testing.TB, b, goal board.Board, width int) (length int, nodes int64) {
	tb.Helper()
	moves, found := Solve(tb.Context(), b, goal, width, func(n int64) { nodes += n })
	if !found {
		tb.Fatalf("%.200v is not solved", b)
	}
	boardtest.CheckSolves(tb, b, goal, moves)
	return len(moves), nodes
}

func TestAnyShapeAndGoal(t *testing.T) {
	src := boardtest.NewSource(t, 1)
	sides := []int{2, 3, 4, 7, 25}
	for _, width := range sides {
		for _, height := range sides {
			for range 1 + 100/(width*height) {
				goal := src.Goal(width, height)
				fixedPass(t, src.Shuffle(goal), goal, 1+src.IntN(20))
				fixedPass(t, src.Walk(goal, src.IntN(5*width*height)), goal, 1+src.IntN(20))
			}
		}
	}
}

func TestWideBeamIsShortestOnTinyBoards(t *testing.T) {
	src := boardtest.NewSource(t, 2)
	goal := src.Goal(4, 2)
	for depth, layer := range boardtest.Layers(goal, 24) {
		if got, _ := fixedPass(t, layer[0], goal, 20_000); got != depth {
			t.Errorf("%v: %d moves, want %d", layer[0], got, depth)
		}
	}
}

func TestLengthsAtFixedWidths(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, c := range []struct{ side, walk, width, boards, mean int }{
		{5, 0, 1000, 10, 106}, {10, 0, 300, 4, 970}, {20, 0, 200, 1, 8700}, {50, 0, 16, 3, 135_000}, {100, 0, 60, 2, 985_000},
		{60, 300, 200, 3, 360}, {60, 4000, 100, 1, 6500},
	} {
		src, sum := boardtest.NewSource(t, 3), 0
		goal := board.Snail(src.Size(c.side, c.side))
		for range c.boards {
			b := src.Shuffle(goal)
			if c.walk > 0 {
				b = src.Walk(goal, c.walk)
			}
			length, _ := fixedPass(t, b, goal, c.width)
			sum += length
		}
		if sum > c.mean*c.boards {
			t.Errorf("%+v: the mean is %d", c, sum/c.boards)
		}
	}
}

// Two swaps, far apart on a solved board, are two odd tangles. A 3-cycle is an even one.
func TestOddTanglesAreJoined(t *testing.T) {
	src := boardtest.NewSource(t, 4)
	const side = 60
	goal := board.Last(src.Size(side, side))
	tiles := goal.Tiles()
	for _, cell := range []int{5*side + 5, 25*side + 20, 40*side + 40, 40*side + 41} {
		tiles[cell], tiles[cell+1] = tiles[cell+1], tiles[cell]
	}
	b, err := board.New(goal.Size(), tiles)
	if err != nil {
		t.Fatal(err)
	}
	g := grid.New(b, goal)
	if odd := oddTangles(g); len(odd) != 2 || odd[0][0] != g.At(6, 6) || odd[1][0] != g.At(21, 26) {
		t.Errorf("the odd tangles are %v", odd)
	}
	// Line by line it takes several thousand.
	if length, _ := fixedPass(t, b, goal, 200); length > 1200 {
		t.Errorf("%d moves", length)
	}
}

func TestImproveReportsShorterSolutionsUntilTheLowerBound(t *testing.T) {
	src := boardtest.NewSource(t, 5)
	goal := src.Goal(8, 8)
	b, last := src.Shuffle(goal), 2000
	var nodes atomic.Int64
	options := Options{Cores: enginetest.Cores(t, 3), Best: last, LowerBound: 700, Report: func(n int64) { nodes.Add(n) }}
	Improve(t.Context(), b, goal, options, func(moves []board.Move) {
		if end, _ := b.Apply(moves...); !end.Equal(goal) || len(moves) >= last {
			t.Errorf("%d moves after %d end in %v", len(moves), last, end)
		}
		last = len(moves)
	})
	if last > 700 || nodes.Load() == 0 {
		t.Errorf("stopped at %d moves after %d nodes", last, nodes.Load())
	}
}

// No pass reaches the lower bound of a shuffled 6x6 board, so only the deadline can end the search.
func TestImproveEndsAtItsDeadline(t *testing.T) {
	src := boardtest.NewSource(t, 6)
	goal := src.Goal(6, 6)
	b := src.Shuffle(goal)
	found, nodes := false, int64(0)
	improve := func(left time.Duration) {
		options := Options{Deadline: time.Now().Add(left), Report: func(n int64) { nodes += n }}
		Improve(t.Context(), b, goal, options, func([]board.Move) { found = true })
	}
	improve(-time.Second)
	if found || nodes > 0 {
		t.Errorf("with no time left: found %v after %d nodes", found, nodes)
	}
	for left := 50 * time.Millisecond; !found; left *= 2 { // a slow machine only takes more tries
		improve(left)
	}
	if nodes == 0 {
		t.Error("a solution was found with no nodes")
	}
}

func TestImproveKeepsToItsMemory(t *testing.T) {
	src := boardtest.NewSource(t, 6)
	goal := src.Goal(6, 6)
	b, ignore := src.Shuffle(goal), func([]board.Move) {}
	const memory = 1 << 20
	for set := range score.Sets {
		set.Table() // these are the program's, and all searches share them
	}
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	// There is no deadline, so the later passes are as wide as the memory allows.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	before, most, levels := live(), int64(0), 0
	Improve(ctx, b, goal, Options{Cores: enginetest.Cores(t, 2), Memory: memory, Report: func(int64) {
		if levels++; levels%100 == 0 {
			most = max(most, live()-before)
		} else if levels > 3000 { // eight passes from each end
			cancel()
		}
	}}, ignore)
	if most > memory || most < memory/4 {
		t.Errorf("held %d bytes under a cap of %d", most, memory)
	}
}

func BenchmarkPass(b *testing.B) {
	for _, side := range []int{5, 10, 40} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			src := boardtest.NewSource(b, 7)
			goal := board.Last(src.Size(side, side))
			start := src.Shuffle(goal)
			for b.Loop() {
				length, nodes := fixedPass(b, start, goal, 500)
				b.ReportMetric(float64(length), "moves")
				b.ReportMetric(float64(nodes), "nodes")
			}
		})
	}
}

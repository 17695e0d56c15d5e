package exact

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
)

func build(t testing.TB, goal board.Board, threads int) *Table {
	t.Helper()
	table, err := Build(t.Context(), goal.Size(), goal.Blank(), threads, nil)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func layerAt(t *testing.T, goal board.Board, depth int) *Layer {
	t.Helper()
	layer, err := BuildLayer(t.Context(), goal.Size(), goal.Blank(), depth, 0)
	if err != nil {
		t.Fatal(err)
	}
	return layer
}

// solveAt returns a layer's board, having replayed a solution of the layer's depth.
func solveAt(t *testing.T, table *Table, layer *Layer, goal board.Board, depth int, i int64) board.Board {
	b, err := layer.At(goal, i)
	if err != nil {
		t.Fatal(err)
	}
	moves := table.Solve(b, goal)
	if end, err := b.Apply(moves...); err != nil || !end.Equal(goal) || len(moves) != depth {
		t.Fatalf("%v to %v at depth %d: %v ends at %v, %v", b, goal, depth, moves, end, err)
	}
	return b
}

func TestAgainstPlainSearch(t *testing.T) {
	names := []string{"2x1", "1x5", "6x1", "2x2", "2x3", "3x2", "2x4", "4x2", "3x3"}
	if testing.Short() {
		names = names[:6]
	}
	for _, name := range names {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, name)) {
			table, distances := build(t, goal, 1), boardtest.Distances(goal)
			want := make([]int64, len(table.Depths())+1)
			for _, depth := range distances {
				want[depth]++
			}
			if !slices.Equal(append(table.Depths(), 0), want) {
				t.Fatalf("%v: depths %v, want %v", goal, table.Depths(), want)
			}
			for depth, count := range want {
				layer := layerAt(t, goal, depth)
				if layer.Len() != count {
					t.Fatalf("%v: %d boards at depth %d, want %d", goal, layer.Len(), depth, count)
				}
				for i := int64(0); i < count; i += 1 + count/200 {
					key := boardtest.Key(solveAt(t, table, layer, goal, depth, i))
					if got, ok := distances[key]; !ok || got != depth {
						t.Fatalf("%v: board %x at depth %d is a repeat or is %d away", goal, key, depth, got)
					}
					delete(distances, key)
				}
			}
		}
	}
}

// Boards of 10 cells are the first with several chunks, and with runs.
func TestTenCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, goal := range boardtest.Goals(t, boardtest.Size(t, "5x2")) {
		table, states := build(t, goal, 3), int64(0)
		for _, count := range table.Depths() {
			states += count
		}
		if states != 1814400 {
			t.Errorf("%v: %d boards, want 10!/2", goal, states)
		}
		layer := layerAt(t, goal, 40)
		for range 100 {
			solveAt(t, table, layer, goal, 40, random.Int64N(layer.Len()))
		}
	}
}

// Boards of 12 cells are the first to use threads, and runs on a width of 3.
func TestPublishedDepths(t *testing.T) {
	want := map[string][]int64{}
	for _, row := range dataset.Rows(t, "depths.tsv") {
		count, _ := strconv.ParseInt(row["positions"], 10, 64)
		name := row["cols"] + "x" + row["rows"]
		want[name] = append(want[name], count)
	}
	for name, depths := range want {
		if size := boardtest.Size(t, name); size.Cells() <= 10 || size.Cells() == 12 && !testing.Short() {
			if got := build(t, board.Last(size), 0).Depths(); !slices.Equal(got, depths) {
				t.Errorf("%s: %v, want %v", name, got, depths)
			}
		}
	}
}

func TestTwelveCellsNearTheGoal(t *testing.T) {
	goal := board.Snail(boardtest.Size(t, "4x3"))
	ring, seen := []board.Board{goal}, map[uint64]bool{boardtest.Key(goal): true}
	const depth = 12
	for range depth {
		var next []board.Board
		for _, b := range ring {
			for m := range board.Down + 1 {
				if b, _ := b.Apply(m); !seen[boardtest.Key(b)] {
					seen[boardtest.Key(b)], next = true, append(next, b)
				}
			}
		}
		ring = next
	}
	layer := layerAt(t, goal, depth)
	if layer.Len() != int64(len(ring)) {
		t.Fatalf("%d boards, want %d", layer.Len(), len(ring))
	}
	for i := range layer.Len() {
		if b, err := layer.At(goal, i); err != nil || !slices.ContainsFunc(ring, b.Equal) {
			t.Fatalf("%v is not %d away (%v)", b, depth, err)
		}
	}
}

// Seeded scrambles depend on the order within a layer, so it must not change.
func TestLayerOrder(t *testing.T) {
	goal := board.Last(boardtest.Size(t, "3x3"))
	layer := layerAt(t, goal, 31)
	for i, want := range []string{"6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"} {
		if b, err := layer.At(goal, int64(i)); err != nil || b.String() != want {
			t.Errorf("board %d is %v, want %s (%v)", i, b, want, err)
		}
	}
	if _, err := layer.At(goal, 2); err == nil {
		t.Error("a third board is 31 away")
	}
}

func TestRefusals(t *testing.T) {
	size := boardtest.Size(t, "3x3")
	goal := board.Last(size)
	table := build(t, goal, 1)
	if got := []int{
		table.Distance(goal, goal),
		table.Distance(board.Snail(size), goal),
		table.Distance(board.First(size), board.First(size)),
	}; !slices.Equal(got, []int{0, -1, -1}) {
		t.Errorf("solved, unsolvable and another blank: %v", got)
	}
	if _, err := Build(t.Context(), size, 9, 1, nil); err == nil {
		t.Error("built for a cell off the board")
	}
	if _, err := Build(t.Context(), boardtest.Size(t, "4x4"), 0, 1, nil); err == nil {
		t.Error("built for 4x4")
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Build(ctx, size, 0, 1, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	for name, want := range map[string]int64{"3x3": 45360, "3x4": 59875200, "1000": math.MaxInt64} {
		if got := Bytes(boardtest.Size(t, name)); got != want {
			t.Errorf("%s needs %d bytes, want %d", name, got, want)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, name := range []string{"3x3", "2x5", "3x4", "2x6"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				build(b, board.Last(boardtest.Size(b, name)), 0)
			}
		})
	}
}

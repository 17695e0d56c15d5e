package tableless

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

func shortest(t *testing.T, b, goal board.Board, threads int) int {
	t.Helper()
	s := New(b, goal)
	for bound := s.Bound(); ; bound += 2 {
		if moves, _ := enginetest.Iterate(t, Tree{s, bound, threads > 1}, threads); moves != nil {
			boardtest.CheckSolves(t, b, goal, moves)
			return len(moves)
		}
	}
}

func TestLengthsMatchBreadthFirstSearch(t *testing.T) {
	src := boardtest.NewSource(t, 1)
	for _, c := range [][3]int{{2, 2, 6}, {3, 2, 21}, {2, 4, 36}, {3, 3, 20}, {5, 4, 11}, {70, 2, 11}} {
		goal := src.Goal(c[0], c[1])
		for depth, layer := range boardtest.Layers(goal, c[2]) {
			for threads := 1; threads <= 3; threads++ {
				if b := layer[src.IntN(len(layer))]; shortest(t, b, goal, threads) != depth {
					t.Errorf("%v to %v: want %d moves", b, goal, depth)
				}
			}
		}
	}
}

// plainEstimate is the twin of the walker's estimate, with a quadratic search
// for each line's longest increasing subsequence.
func plainEstimate(b, goal board.Board) int {
	width, home := b.Size().Width(), goal.Places()
	lines := map[int][]int{}
	for cell, tile := range b.Tiles() {
		if tile != 0 && cell/width == home[tile]/width {
			lines[cell/width] = append(lines[cell/width], home[tile])
		}
		if tile != 0 && cell%width == home[tile]%width {
			lines[^(cell % width)] = append(lines[^(cell%width)], home[tile])
		}
	}
	sum := board.Manhattan(b, goal)
	for _, homes := range lines {
		longest := slices.Repeat([]int{1}, len(homes))
		for i := range homes {
			for j := range i {
				if homes[j] < homes[i] {
					longest[i] = max(longest[i], longest[j]+1)
				}
			}
		}
		sum += 2 * (len(homes) - slices.Max(longest))
	}
	return sum
}

func TestEstimateMatchesItsTwin(t *testing.T) {
	src := boardtest.NewSource(t, 2)
	for _, c := range [][2]int{{2, 2}, {4, 4}, {7, 3}, {90, 2}, {3, 80}} {
		goal := src.Goal(c[0], c[1])
		for _, b := range []board.Board{goal, src.Shuffle(goal)} {
			w := newWalker(b, goal)
			for range 500 {
				m := board.Move(src.IntN(4))
				next, err := b.Apply(m)
				if err != nil {
					continue
				}
				if _, ok := w.try(m, w.estimate+int32(src.IntN(3))-1); ok {
					b = next
				}
				if want := plainEstimate(b, goal); int(w.estimate) != want {
					t.Fatalf("%v to %v: estimate %d, want %d", b, goal, w.estimate, want)
				}
			}
		}
	}
}

func TestPrefixesCoverAnIteration(t *testing.T) {
	src := boardtest.NewSource(t, 3)
	for length := range 30 {
		goal := src.Goal(4, 5)
		b := src.Walk(goal, length)
		s, want := New(b, goal), shortest(t, b, goal, 1)
		for _, bound := range []int{want - 2, want} {
			solved := false
			tree := Tree{Of: s, Bound: bound}
			units, _ := proof.CutLevels(tree, nil, 20)
			for _, u := range units {
				if moves, _ := tree.Search(u.Path, func(int64) error { return nil }); moves != nil {
					boardtest.CheckSolves(t, b, goal, proof.Convert[board.Move](moves))
					solved = slices.Equal(moves[:len(u.Path)], u.Path)
				}
			}
			if solved != (bound == want) {
				t.Errorf("%v needs %d moves, and solved within %d is %v", b, want, bound, solved)
			}
		}
	}
}

func TestLimitsLeaveAnIterationIncomplete(t *testing.T) {
	src := boardtest.NewSource(t, 4)
	goal := src.Goal(6, 6)
	s := New(src.Shuffle(goal), goal)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if moves, nodes, err := s.Iterate(t.Context(), s.Bound()+20, 50_000); moves != nil || !errors.Is(err, proof.ErrNodes) || nodes > 60_000 {
		t.Errorf("capped: %v, %v, %d nodes", moves, err, nodes)
	}
	if moves, _, err := s.Iterate(ended, s.Bound()+20, 0); moves != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v, %v", moves, err)
	}
}

func TestHugeBoardNearItsGoal(t *testing.T) {
	src := boardtest.NewSource(t, 5)
	goal := board.Snail(src.Size(1000, 1000))
	if got := shortest(t, src.Walk(goal, 30), goal, 2); got > 30 {
		t.Errorf("%d moves undo a walk of 30", got)
	}
}

func BenchmarkIterate(b *testing.B) {
	src := boardtest.NewSource(b, 6)
	goal := board.Last(src.Size(5, 5))
	s := New(src.Shuffle(goal), goal)
	for threads, name := range []string{"one thread", "two threads"} {
		b.Run(name, func(b *testing.B) {
			var nodes int64
			for b.Loop() {
				_, nodes = enginetest.Iterate(b, Tree{s, s.Bound() + 12, threads > 0}, threads+1)
			}
			b.ReportMetric(float64(nodes), "nodes")
		})
	}
}

package textbook

import (
	"errors"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// layout is a goal, with the boards that one start reaches and their distances from it.
type layout struct {
	goal      board.Board
	boards    []board.Board
	distances map[string]int
}

// seededLayout finds the distances by a plain breadth-first search from every board that meets the goal.
func seededLayout(t *testing.T, seed uint64) (l layout) {
	source := boardtest.NewSource(t, seed)
	shape := [][3]int{{3, 2, 0}, {3, 3, 2}, {4, 2, 1}, {2, 3, 1}, {3, 3, 1}}[seed%5]
	kinds := []int{0, 3, 4}[seed%3]
	if shape == [3]int{3, 3, 1} && kinds == 0 {
		kinds = 2
	}
	start := source.Layout(shape[0], shape[1], shape[2], kinds)
	l.goal = source.Opened(start, []int{0, 2, 0, 4}[seed%4])
	l.boards, l.distances = slices.Concat(boardtest.VariantLayers(start)...), map[string]int{}
	queue := slices.DeleteFunc(slices.Clone(l.boards), func(b board.Board) bool { return !b.Meets(l.goal) })
	for _, b := range queue {
		l.distances[b.String()] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range boardtest.Successors(queue[0]) {
			if _, seen := l.distances[next.String()]; !seen {
				l.distances[next.String()] = l.distances[queue[0].String()] + 1
				queue = append(queue, next)
			}
		}
	}
	return l
}

func TestHeuristicsOfVariantsAreAdmissibleAndConsistent(t *testing.T) {
	lab, checked := newLab(t, 1<<28), map[Heuristic]int{}
	for seed := range uint64(60) {
		l := seededLayout(t, seed)
		for _, h := range Heuristics {
			if h.Check(l.goal) != nil || l.goal.IsOrdinary() {
				continue
			}
			estimate := estimatorOf(t, lab, h, l.goal)
			for _, b := range l.boards {
				value, distance := estimate(b.Tiles()), l.distances[b.String()]
				if value > distance || value == 0 && distance > 1 && l.goal.Blank() < 0 {
					t.Fatalf("%s estimates %d for %v, which is %d from %v", h, value, b, distance, l.goal)
				}
				for _, next := range boardtest.Successors(b) {
					if after := estimate(next.Tiles()); value-after > 1 {
						t.Fatalf("%s falls from %d to %d between %v and %v, for %v", h, value, after, b, next, l.goal)
					}
				}
				checked[h] += value
			}
		}
	}
	for _, h := range Heuristics {
		if checked[h] == 0 {
			t.Errorf("%s was never above 0", h)
		}
	}
}

func TestEachSearchKeepsItsPromiseOnVariants(t *testing.T) {
	lab := newLab(t, 1<<28)
	for seed := range uint64(60) {
		l := seededLayout(t, seed)
		near := slices.DeleteFunc(l.boards, func(b board.Board) bool { return l.distances[b.String()] > 16 })
		for _, method := range allMethods() {
			if method.Check(l.goal) != nil {
				continue
			}
			for _, b := range []board.Board{near[0], near[len(near)/2], near[len(near)-1]} {
				r, distance := run(t, lab, Task{Method: method, Board: b, Goal: l.goal}), l.distances[b.String()]
				longest := map[Algorithm]int{DepthFirst: 1 << 20, Greedy: 1 << 20, WeightedAStar: 2 * distance}[method.Algorithm]
				if r.Moves == nil || r.LowerBound > distance || len(r.Moves) > max(longest, distance) || method.Algorithm.Proves() && !r.Optimal() {
					t.Fatalf("%v on %v, %d from %v: %+v", method, b, distance, l.goal, r)
				}
			}
		}
	}
}

func TestKnownEstimatesOfVariants(t *testing.T) {
	lab := newLab(t, 1<<28)
	for _, c := range []struct {
		board, goal string
		want        [3]int
	}{
		{"2 2 1/0 2 1", "1 ? ?/1 ? ?", [3]int{2, 4, 4}},
		{"2 1 2/2 2 0/2 2 1", "1 ? 1/? ? ?/? ? ?", [3]int{2, 3, 3}}, // one tile is nearest to both cells
		{"900 7 5/5 5 0", "7 900 ?/? ? ?", [3]int{2, 2, 4}},
		{"2 1 1/3 = 0", "1 2 ?/? = ?", [3]int{2, 2, 2}}, // either 1 would do
	} {
		b, goal := boardtest.Parse(t, c.board), boardtest.Parse(t, c.goal)
		for i, want := range c.want {
			if got := estimatorOf(t, lab, Heuristics[i], goal)(b.Tiles()); got != want {
				t.Errorf("%s of %v for %v: %d, want %d", Heuristics[i], b, goal, got, want)
			}
		}
		if _, err := lab.Run(t.Context(), Task{Method: Method{Heuristic: PDB}, Board: b, Goal: goal}); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("pdb for %v: %v", goal, err)
		}
	}
}

func TestBidirectionalBeginsAtEachBoardThatMeetsTheGoal(t *testing.T) {
	lab := newLab(t, 1<<28)
	for _, c := range []struct {
		board, goal   string
		roots, length int
	}{
		{"4 1 3/7 2 6/0 5 8", "1 2 3/? ? ?/? ? ?", 1 + 6, 4},                         // the blank is on any open cell
		{"2 0 1 1/1 1 2 2/2 3 3 3/3 3 1 2", "2 1 ? ?/? ? ? ?/? ? ? ?/? ? ? ?", 1, 1}, // too many
	} {
		task := Task{Method: Method{Algorithm: Bidirectional}, Board: boardtest.Parse(t, c.board), Goal: boardtest.Parse(t, c.goal), Trace: &Trace{MaxNodes: 5000}}
		r := run(t, lab, task)
		roots := slices.DeleteFunc(task.Trace.Nodes, func(n TraceNode) bool { return n.Parent >= 0 })
		if len(roots) != c.roots || len(r.Moves) != c.length || !r.Optimal() {
			t.Errorf("%s: %d roots, %+v", c.goal, len(roots), r)
		}
	}
}

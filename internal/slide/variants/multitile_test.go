package variants

import (
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
)

// pushLayers is a plain breadth-first search in the multi-tile metric.
func pushLayers(from board.Board) (layers [][]board.Board) {
	seen := map[string]bool{from.String(): true}
	for layer := []board.Board{from}; layer != nil; {
		layers, layer = append(layers, layer), nil
		for _, b := range layers[len(layers)-1] {
			for m := range board.Down + 1 {
				for next, err := b.Apply(m); err == nil; next, err = next.Apply(m) {
					if key := next.String(); !seen[key] {
						seen[key], layer = true, append(layer, next)
					}
				}
			}
		}
	}
	return layers
}

// eachSmallProblem visits problems on seeded layouts, with their distances. Many walls make corridors and cut cells off.
func eachSmallProblem(t *testing.T, layouts int, visit func(p engine.Problem, distance int)) {
	s := boardtest.NewSource(t, 4)
	shapes := [][4]int{{3, 3, 1, 0}, {4, 2, 0, 0}, {4, 3, 4, 0}, {3, 3, 0, 3}, {4, 3, 0, 2}, {4, 4, 4, 2}, {5, 3, 4, 2}, {6, 2, 1, 2}, {6, 1, 0, 3}, {5, 5, 11, 2}, {4, 2, 0, 12}}
	for i := range layouts {
		shape := shapes[i%len(shapes)]
		b := s.Layout(shape[0], shape[1], shape[2], shape[3])
		layers := pushLayers(b)
		for open := range 8 {
			layer := layers[len(layers)-1-s.IntN(len(layers))/2]
			goal := s.Opened(layer[s.IntN(len(layer))], open*(open%2))
			visit(engine.Problem{Board: b, Goal: goal, MultiTile: true}, boardtest.Nearest(layers, goal))
		}
	}
}

func solveWith(t *testing.T, e *Engine, p engine.Problem, options engine.Options) engine.Result {
	t.Helper()
	r, err := e.Solve(t.Context(), p, options)
	if err != nil || p.Replay(r.Moves) != nil || p.Length(r.Moves) != r.Length() {
		t.Fatalf("%v: %v, with the moves %v counted as %d", p, err, r.Moves, r.Length())
	}
	return r
}

func TestPushesAgreeWithBreadthFirstSearch(t *testing.T) {
	roomy, tight := newEngine(t, search.Config{Threads: 2}), newEngine(t, search.Config{Threads: 2, Memory: 200 << 10})
	eachSmallProblem(t, 80, func(p engine.Problem, want int) {
		r := solveWith(t, roomy, p, engine.Options{})
		if !r.Optimal || r.Length() != want {
			t.Fatalf("%v: %d moves, proven %v; want %d", p, r.Length(), r.Optimal, want)
		}
		var within engine.Options
		within.LowerBound, within.MaxLength = want, want
		if r := solveWith(t, roomy, p, within); !r.Optimal || r.Length() != want {
			t.Fatalf("%v: %d moves, proven %v, when told of %d", p, r.Length(), r.Optimal, want)
		}
		within.LowerBound, within.MaxLength = 0, want-1
		if r := solveWith(t, roomy, p, within); r.LowerBound != want {
			t.Fatalf("%v: the bound is %d, not %d", p, r.LowerBound, want)
		}
		if want > 20 { // too far for IDA* with so few tables
			return
		}
		if r := solveWith(t, tight, p, engine.Options{Known: r.Moves}); !r.Optimal || r.Length() != want {
			t.Fatalf("%v: %d moves, proven %v, in little memory; want %d", p, r.Length(), r.Optimal, want)
		}
	})
}

// checkTrees tests that the iteration at the distance has a solution, and that the one before has none.
func checkTrees(t *testing.T, p engine.Problem, distance int, treeOf func(length int) proof.Tree) {
	t.Helper()
	for length := distance - 1; length <= distance; length++ {
		tree := treeOf(length)
		units, _ := proof.CutLevels(tree, nil, 8)
		found := slices.ContainsFunc(units, func(u proof.Unit) bool {
			solution, _ := tree.Search(u.Path, func(int64) error { return nil })
			moves := proof.Convert[board.Move](solution)
			return moves != nil && p.Replay(moves) == nil && p.Length(moves) <= length
		})
		if found != (length == distance) {
			t.Fatalf("%v is at %d, but within %d found is %v", p, distance, length, found)
		}
	}
}

func TestTablesOfPushes(t *testing.T) {
	cores := newEngine(t, search.Config{Threads: 1}).ordinary.Cores
	cores.Enter(t.Context())
	defer cores.Leave()
	eachSmallProblem(t, 40, func(p engine.Problem, distance int) {
		if distance == 0 {
			return
		}
		space := spaceOf(p)
		guideOf := func(work float64) kernel.Guide {
			return kernel.Guide{Space: space, Ends: [2]kernel.Views{built(t, cores, space, kernel.Forward, work, true)}}
		}
		guide := guideOf(3e6)
		checkTrees(t, p, distance, func(length int) proof.Tree { return kernel.Tree{Guide: guide, Length: length} })
		// Two kinds of tile fit one pattern, whose table is then exact.
		if slices.Max(p.Board.Tiles()) > 2 || p.Board.FreeCells() > 11 {
			return
		}
		if bound := guideOf(1e8).Bound(); bound != distance {
			t.Fatalf("%v: the whole table says %d, not %d", p, bound, distance)
		}
	})
}

func TestTablelessPushes(t *testing.T) {
	eachSmallProblem(t, 40, func(p engine.Problem, distance int) {
		if distance > 0 && distance <= 9 {
			checkTrees(t, p, distance, func(length int) proof.Tree { return newTablelessTree(problem{p}, length, true) })
		}
	})
}

func TestLargeBoardsInPushes(t *testing.T) {
	s, e := boardtest.NewSource(t, 5), newEngine(t, search.Config{Threads: 2})
	for _, c := range [][4]int{{5, 2, 0, 0}, {7, 4, 0, 0}, {10, 0, 3, 0}, {10, 9, 0, 70}, {15, 5, 0, 0}, {20, 0, 2, 0}, {20, 10, 0, 0}} {
		end := s.Layout(c[0], c[0], c[1], c[2])
		p := engine.Problem{Board: s.WalkVariant(end, 5000), Goal: s.Opened(end, c[3]), MultiTile: true}
		var options engine.Options
		options.Time = 50 * time.Millisecond
		if r := solveWith(t, e, p, options); r.LowerBound < 2 {
			t.Errorf("%v: the bound is %d", c, r.LowerBound)
		}
		p.Board = s.WalkVariant(end, 4)
		if r := solveWith(t, e, p, engine.Options{Optimal: true}); !r.Optimal || r.Length() > 4 {
			t.Errorf("%v: %d moves near the goal, proven %v", c, r.Length(), r.Optimal)
		}
	}
}

func TestCheckpointsTellTheMetricsApart(t *testing.T) {
	b := boardtest.Parse(t, "1 1/2 0")
	single, _ := problem{engine.Problem{Board: b, Goal: b}}.Identity()
	multi, _ := problem{engine.Problem{Board: b, Goal: b, MultiTile: true}}.Identity()
	if single == multi {
		t.Errorf("both are %q", single)
	}
}

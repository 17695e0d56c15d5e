package bench

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// A workload proves some seeded problems on one thread with nothing stored, and
// adds up their lengths and nodes. The nodes may change only with a deliberate
// change to a search. The moves may never change.
type workload struct {
	name  string
	run   func(testing.TB) (moves int, nodes int64)
	moves int
	nodes int64
}

var workloads = []workload{
	{"multi-tile", boardsOf("4x4", 0, 6, solve.Options{Metric: solve.MultiTile}), 194, 1715685},
	// These are near enough to their goals to be proven before any step that the clock steers.
	{"tableless", boardsOf("8x8", 26, 300, solve.Options{Optimal: true}), 7476, 79058},
	{"tableless multi-tile", boardsOf("6x6", 9, 300, solve.Options{Optimal: true, Metric: solve.MultiTile}), 1858, 277623},
	{"walls", variantsOf(layout{width: 4, height: 4, walls: 2}, 12, 1), 576, 651296},
	{"walls, one goal", variantsOf(layout{width: 4, height: 4, walls: 1}, 1, 6), 388, 2049464},
	{"identical tiles", variantsOf(layout{width: 5, height: 4, kinds: 5}, 8, 1), 346, 3261318},
	{"open goal", variantsOf(layout{width: 4, height: 4, open: 8}, 8, 1), 298, 1192109},
	{"walls multi-tile", variantsOf(layout{width: 4, height: 4, walls: 1, metric: solve.MultiTile}, 4, 1), 138, 674875},
	{"open goal multi-tile", variantsOf(layout{width: 4, height: 4, open: 7, metric: solve.MultiTile}, 6, 1), 150, 375467},
	{"blocks", blocksOf(blocks.Blocks, "AAB.C/AABDC/EEFD./GH.II", "?????/?????/???AA/???AA"), 101, 33336},
	{"cars", blocksOf(blocks.Cars, "BB.C../E..C../EAAC.F/.GHH.F/.G.II./JJ....", ""), 21, 7006},
	{"pancake", statesOf("pancake:36"), 343, 92528},
	{"loopover", statesOf("loopover:5x3"), 66, 248755},
	{"topspin", statesOf("topspin:14,4"), 63, 163084},
}

var oneThread = solve.Config{Threads: 1, Memory: 256 << 20, NoCache: true}

// boardsOf solves boards that are a walk of so many steps from the goal, or random ones if that is 0.
func boardsOf(size string, steps, count int, options solve.Options) func(testing.TB) (int, int64) {
	return func(tb testing.TB) (moves int, nodes int64) {
		goal, solver, rng := board.Last(boardtest.Size(tb, size)), solve.New(oneThread), rand.New(rand.NewPCG(11, 11))
		defer solver.Close()
		for range count {
			b := boardtest.Walked(rng, goal, steps)
			if steps == 0 {
				b = boardtest.Shuffled(tb, rng, goal)
			}
			r, err := solver.Solve(tb.Context(), b, goal, options)
			if err != nil || !r.Optimal {
				tb.Fatalf("%v is not proven: %v", b, err)
			}
			moves, nodes = moves+r.Length(), nodes+r.Nodes
		}
		return moves, nodes
	}
}

// layout is the shape of a variant. It has so many kinds of tile, or all differ if that is 0.
type layout struct {
	width, height, walls, kinds, open int
	metric                            search.Metric
}

// variantsOf solves so many boards in a row for each of some random goals.
func variantsOf(l layout, goals, boardsEach int) func(testing.TB) (int, int64) {
	return func(tb testing.TB) (moves int, nodes int64) {
		const steps = 2000
		source, solver := boardtest.NewSource(tb, 11), solve.New(oneThread)
		defer solver.Close()
		for range goals {
			end := source.Layout(l.width, l.height, l.walls, l.kinds)
			goal := source.Opened(end, l.open)
			for range boardsEach {
				b := source.WalkVariant(end, steps)
				r, err := solver.Solve(tb.Context(), b, goal, solve.Options{Optimal: true, Metric: l.metric})
				if err != nil || !r.Optimal {
					tb.Fatalf("%v to %v is not proven: %v", b, goal, err)
				}
				moves, nodes = moves+r.Length(), nodes+r.Nodes
			}
		}
		return moves, nodes
	}
}

// blocksOf solves a board of sliding blocks in each metric.
func blocksOf(pieces blocks.Pieces, text, goalText string) func(testing.TB) (int, int64) {
	return func(tb testing.TB) (moves int, nodes int64) {
		b, err := blocks.Parse(text, pieces)
		if err != nil {
			tb.Fatal(err)
		}
		goal, err := blocks.ParseGoal(b, goalText)
		if err != nil {
			tb.Fatal(err)
		}
		solver := blocks.NewSolver(oneThread)
		defer solver.Close()
		for _, metric := range []search.Metric{search.SingleTile, search.Slide, search.Piece} {
			r, err := solver.Solve(tb.Context(), b, goal, blocks.Options{Optimal: true, Metric: metric})
			if err != nil || !r.Optimal {
				tb.Fatalf("%v is not proven in %s: %v", b, metric, err)
			}
			moves, nodes = moves+r.Length(), nodes+r.Nodes
		}
		return moves, nodes
	}
}

// statesOf solves the random states of a puzzle in testdata/states.tsv.
func statesOf(name string) func(testing.TB) (int, int64) {
	return func(tb testing.TB) (moves int, nodes int64) {
		p, err := puzzle.Builtin(name, puzzle.Powers)
		if err != nil {
			tb.Fatal(err)
		}
		solver, err := puzzle.NewSolver(p, oneThread)
		if err != nil {
			tb.Fatal(err)
		}
		defer solver.Close()
		table, err := os.ReadFile("testdata/states.tsv")
		if err != nil {
			tb.Fatal(err)
		}
		for line := range strings.Lines(string(table)) {
			text, ours := strings.CutPrefix(line, name+"\t")
			if !ours {
				continue
			}
			state, err := p.ParseState(text)
			if err != nil {
				tb.Fatal(err)
			}
			r, err := solver.Solve(tb.Context(), state, puzzle.Options{Optimal: true})
			if err != nil || !r.Optimal {
				tb.Fatalf("a state of %s is not proven: %v", name, err)
			}
			moves, nodes = moves+len(r.Moves), nodes+r.Nodes
		}
		return moves, nodes
	}
}

func TestNodeCountOfEachEngine(t *testing.T) {
	if testing.Short() {
		t.Skip("expands millions of nodes")
	}
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			if moves, nodes := w.run(t); moves != w.moves || nodes != w.nodes {
				t.Errorf("%d moves in %d nodes, want %d in %d", moves, nodes, w.moves, w.nodes)
			}
		})
	}
}

func BenchmarkEngine(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				w.run(b)
			}
		})
	}
}

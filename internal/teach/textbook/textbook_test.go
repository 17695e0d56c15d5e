package textbook

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func newLab(t *testing.T, memory int64) *Lab {
	lab := NewLab(nil, memory, 1)
	t.Cleanup(lab.Close)
	return lab
}

func run(t *testing.T, lab *Lab, task Task) Result {
	t.Helper()
	result, err := lab.Run(t.Context(), task)
	if err != nil {
		t.Fatalf("%v on %v: %v", task.Method, task.Board, err)
	}
	return result
}

func estimatorOf(t *testing.T, lab *Lab, h Heuristic, goal board.Board) Estimator {
	estimate, release, err := lab.Estimator(t.Context(), h, goal, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return estimate
}

// eachSolvable calls visit with every board that reaches goal, and its true distance.
func eachSolvable(goal board.Board, visit func(b board.Board, distance int)) {
	distances := boardtest.Distances(goal)
	for b := range boardtest.All(goal.Size()) {
		if distance, ok := distances[boardtest.Key(b)]; ok {
			visit(b, distance)
		}
	}
}

func TestHeuristicsAreAdmissibleAndConsistentOnEveryBoard(t *testing.T) {
	goals := append(boardtest.Goals(t, boardtest.Size(t, "3x2")), board.Snail(boardtest.Size(t, "2x4")))
	if !testing.Short() {
		size := boardtest.Size(t, "3x3")
		goals = append(goals, board.Last(size), board.Snail(size), boardtest.Parse(t, "3 0 1/8 2 7/4 6 5"))
	}
	lab := newLab(t, 1<<28)
	for _, goal := range goals {
		var estimators []Estimator
		for _, h := range Heuristics {
			estimators = append(estimators, estimatorOf(t, lab, h, goal))
		}
		values := map[uint64][5]int{}
		eachSolvable(goal, func(b board.Board, distance int) {
			var own [5]int
			for i, estimate := range estimators {
				if own[i] = estimate(b.Tiles()); own[i] > distance {
					t.Fatalf("%s estimates %d for %v, which is %d from %v", Heuristics[i], own[i], b, distance, goal)
				}
			}
			if own[1] != board.Manhattan(b, goal) || own[0] > own[1] || min(own[2], own[3], own[4]) < own[1] {
				t.Fatalf("%v: the estimates %v are not ordered around the Manhattan distance", b, own)
			}
			values[boardtest.Key(b)] = own
			for m := range board.Move(4) {
				next, _ := b.Apply(m)
				theirs, known := values[boardtest.Key(next)]
				for i := range own {
					if known && max(own[i]-theirs[i], theirs[i]-own[i]) > 1 {
						t.Fatalf("%s goes from %d to %d between %v and %v", Heuristics[i], own[i], theirs[i], b, next)
					}
				}
			}
		})
	}
}

// The check above can fail: it would catch linear conflict counted by pairs.
func TestCountingPairsOverestimatesSevenBoards(t *testing.T) {
	if testing.Short() {
		t.Skip("visits every 3x3 board")
	}
	goal, wrong := board.Last(boardtest.Size(t, "3x3")), 0
	rows, columns := axesOf(goal.Size(), goal.Tiles())
	eachSolvable(goal, func(b board.Board, distance int) {
		estimate := board.Manhattan(b, goal)
		for _, a := range []*axis{rows, columns} {
			for line, cells := range a.lines {
				for _, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
					x, y := b.Tile(cells[pair[0]]), b.Tile(cells[pair[1]])
					if x*y != 0 && a.homeLine[x] == line && a.homeLine[y] == line && a.homePlace[x] > a.homePlace[y] {
						estimate += 2
					}
				}
			}
		}
		if estimate > distance {
			wrong++
		}
	})
	if wrong != 7 {
		t.Errorf("%d boards are overestimated", wrong)
	}
}

func TestKnownEstimates(t *testing.T) {
	lab, b := newLab(t, 1<<28), boardtest.Parse(t, "0 8 7/6 5 4/3 2 1")
	for h, want := range map[Heuristic]int{Misplaced: 7, Manhattan: 20, LinearConflict: 28} {
		if got := estimatorOf(t, lab, h, board.Last(b.Size()))(b.Tiles()); got != want {
			t.Errorf("%s: %d, want %d", h, got, want)
		}
	}
	estimatorOf(t, lab, Walking, board.Last(boardtest.Size(t, "4x4")))
	if got := len(lab.walkingTables[walkingKey{4, 4, 3}]); got != 24964 {
		t.Errorf("%d tallies on 4x4", got)
	}
}

func allMethods() (methods []Method) {
	for _, a := range Algorithms {
		if !a.Informed() {
			methods = append(methods, Method{Algorithm: a})
			continue
		}
		for _, h := range Heuristics {
			methods = append(methods, Method{Algorithm: a, Heuristic: h})
		}
	}
	return methods
}

func TestEachSearchKeepsItsPromise(t *testing.T) {
	rng, lab := rand.New(rand.NewPCG(1, 2)), newLab(t, 1<<28)
	for _, shape := range []string{"3x2", "2x4", "1x5", "2x2"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, shape)) {
			distances := boardtest.Distances(goal)
			for _, method := range allMethods() {
				if method.Check(goal) != nil {
					continue
				}
				for steps := 0; steps < 24; steps += 5 {
					b := goal
					for range 2 * steps {
						b, _ = b.Apply(board.Move(rng.IntN(4)))
					}
					if shape[0] != '1' {
						b = boardtest.Walked(rng, goal, steps)
					}
					r, distance := run(t, lab, Task{Method: method, Board: b, Goal: goal}), distances[boardtest.Key(b)]
					longest := map[Algorithm]int{DepthFirst: 1 << 20, Greedy: 1 << 20, WeightedAStar: 2 * distance}[method.Algorithm]
					if r.Moves == nil || r.LowerBound > distance || len(r.Moves) > max(longest, distance) || longest == 0 && !r.Optimal() {
						t.Fatalf("%v on %v, %d from %v: %+v", method, b, distance, goal, r)
					}
				}
			}
		}
	}
}

func TestCounts(t *testing.T) {
	lab := newLab(t, 1<<28)
	// Worked on paper: the blank goes from the middle down, and then right.
	b := boardtest.Parse(t, "1 2 3/4 0 6/7 5 8")
	for a, want := range map[Algorithm]Stats{
		BreadthFirst:       {Expanded: 8, Generated: 15, PeakFrontier: 8, MaxDepth: 3},
		IterativeDeepening: {Expanded: 4, Generated: 10, PeakFrontier: 3, MaxDepth: 2},
		Bidirectional:      {Expanded: 2, Generated: 6, PeakFrontier: 6, MaxDepth: 1},
		AStar:              {Expanded: 2, Generated: 6, PeakFrontier: 5, MaxDepth: 2},
		IDAStar:            {Expanded: 2, Generated: 4, PeakFrontier: 3, MaxDepth: 2},
	} {
		if got := run(t, lab, Task{Method: Method{Algorithm: a}, Board: b, Goal: board.Last(b.Size())}).Stats; got != want {
			t.Errorf("%s: %+v, want %+v", a, got, want)
		}
	}
	// The first example of the edX course's assignment.
	b = boardtest.Parse(t, "1 2 5/3 4 0/6 7 8")
	for a, want := range map[Algorithm][2]int{BreadthFirst: {10, 4}, DepthFirst: {181437, 66125}} {
		r := run(t, lab, Task{Method: Method{Algorithm: a}, Board: b, Goal: board.First(b.Size())})
		if got := [2]int{int(r.Expanded), r.MaxDepth}; got != want || len(r.Moves) != 3 {
			t.Errorf("%s: %v and %d moves, want %v", a, got, len(r.Moves), want)
		}
	}
}

func TestLimitsStopEverySearch(t *testing.T) {
	b := boardtest.Parse(t, "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0") // 72 moves
	goal := board.Last(b.Size())
	for _, a := range []Algorithm{BreadthFirst, DepthFirst, IterativeDeepening, Bidirectional, AStar, IDAStar} {
		task := Task{Method: Method{Algorithm: a}, Board: b, Goal: goal, Time: 10 * time.Millisecond}
		if r := run(t, newLab(t, 1<<30), task); !errors.Is(r.Stopped, context.DeadlineExceeded) || r.Optimal() || r.LowerBound > 72 {
			t.Errorf("%s with a time limit: %+v", a, r)
		}
		if task.Time = 0; a != IterativeDeepening && a != IDAStar {
			if r := run(t, newLab(t, 1<<20), task); !errors.Is(r.Stopped, ErrMemory) || r.Moves != nil || r.Expanded == 0 {
				t.Errorf("%s with a memory limit: %+v", a, r)
			}
		}
	}
	if r := run(t, newLab(t, 1<<10), Task{Method: Method{Heuristic: PDB}, Board: b, Goal: goal}); !errors.Is(r.Stopped, ErrMemory) {
		t.Errorf("no room for tables: %+v", r)
	}
	if r := run(t, newLab(t, 1<<10), Task{Board: b, Goal: board.First(b.Size())}); r.Solvable || r.Expanded > 0 {
		t.Errorf("unsolvable: %+v", r)
	}
}

func TestIdleTablesMakeWayForASearchThatNeedsTheirMemory(t *testing.T) {
	const memory = 1 << 20
	lab, b := newLab(t, memory), boardtest.Parse(t, "8 6 7/2 5 4/3 0 1")
	task := Task{Method: Method{Algorithm: BreadthFirst}, Board: b, Goal: board.Last(b.Size())}
	alone := run(t, lab, task)
	run(t, lab, Task{Method: Method{Algorithm: IDAStar, Heuristic: PDB}, Board: b, Goal: task.Goal})
	free, release := lab.tables.Reserve(memory)
	release()
	if free == memory {
		t.Fatal("the lab holds no idle tables")
	}
	beside := run(t, lab, task)
	if !errors.Is(beside.Stopped, ErrMemory) || beside.Expanded != alone.Expanded {
		t.Errorf("%d nodes fit beside idle tables (%v), and %d without them", beside.Expanded, beside.Stopped, alone.Expanded)
	}
}

func TestTraceIsTheSearch(t *testing.T) {
	lab, b := newLab(t, 1<<28), boardtest.Parse(t, "1 0 3/7 2 5/8 4 6")
	for _, method := range allMethods() {
		task := Task{Method: method, Board: b, Goal: board.Last(b.Size())}
		plain := run(t, lab, task)
		task.Trace = &Trace{MaxNodes: 2000}
		traced, nodes := run(t, lab, task), task.Trace.Nodes
		if method.Algorithm == DepthFirst {
			if !errors.Is(traced.Stopped, ErrNodes) || len(nodes) > 2003 {
				t.Errorf("dfs: %d nodes, %v", len(nodes), traced.Stopped)
			}
			continue
		}
		length, expanded := 0, int64(0)
		for _, end := range task.Trace.Ends {
			length += nodes[end].G
		}
		for _, n := range nodes {
			if n.Expanded > 0 {
				expanded++
			}
			if n.Parent >= 0 && (nodes[n.Parent].G != n.G-1 || nodes[n.Parent].Expanded > n.Born) {
				t.Fatalf("%v: %+v cannot be a child of %+v", method, n, nodes[n.Parent])
			}
		}
		if traced.Stats != plain.Stats || length != len(plain.Moves) || expanded != plain.Expanded {
			t.Errorf("%v: traced %+v, plain %+v", method, traced, plain)
		}
	}
}

func TestSettings(t *testing.T) {
	for text, want := range map[string]Algorithm{"A*": AStar, "IDA*": IDAStar, "weighted_astar": WeightedAStar, "ids": IterativeDeepening, "x": ""} {
		if got, _ := ParseAlgorithm(text); got != want {
			t.Errorf("%s: %q", text, got)
		}
	}
	if order, err := ParseOrder("u,d,l,r", true); err != nil || order != DefaultOrder || order.Format(false) != "DURL" {
		t.Errorf("%v, %v", order, err)
	}
	if _, err := ParseOrder("UULR", false); err == nil {
		t.Error("a letter came twice")
	}
	for _, m := range []Method{{Algorithm: BreadthFirst, Heuristic: PDB}, {Algorithm: AStar, Weight: 2}, {Weight: 0.5}} {
		if _, err := m.Complete(); err == nil {
			t.Errorf("%v was accepted", m)
		}
	}
}

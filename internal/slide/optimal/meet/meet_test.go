package meet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

// problem is two boards with their tables.
type problem struct {
	start, goal End
	machine     fsm.Machine
}

// tables builds each case's smallest tables once in a test.
type tables map[frame.Case]*pdb.Set

func (known tables) problem(tb testing.TB, start, goal board.Board) problem {
	end := func(b board.Board) End {
		c := frame.Of(b).Case
		if known[c] == nil {
			known[c] = enginetest.Set(tb, b, 0)
		}
		return End{b, known[c]}
	}
	return problem{end(start), end(goal), fsm.For(frame.Upright(goal.Size()), 30_000)}
}

// pair hashes every tile if exact is set, so that a large store has next to no false hits to hide a miss.
func (p problem) pair(tb testing.TB, exact bool) Pair {
	hashed := travellers(p.start.Board, p.goal.Board)
	for tile := 1; exact && tile < p.goal.Board.Size().Cells(); tile++ {
		if !slices.Contains(hashed, tile) {
			hashed = append(hashed, tile)
		}
	}
	pair, err := newPair(p.start, p.goal, p.machine, hashed)
	if err != nil {
		tb.Fatal(err)
	}
	return pair
}

func (p problem) reversed(yes bool) problem {
	if yes {
		p.start, p.goal = p.goal, p.start
	}
	return p
}

// plain returns the tree of package ida.
func (p problem) plain(tb testing.TB, bound int) ida.Tree {
	f, e := frame.Of(p.goal.Board), expand.NewEngine(p.goal.Set, p.machine)
	root, err := e.Root(f.Homes(p.start.Board))
	if err != nil {
		tb.Fatal(err)
	}
	return ida.Tree{Engine: e, Frame: f, Root: root, Bound: bound}
}

func (p problem) estimate(tb testing.TB) int {
	root := p.plain(tb, 0).Root
	return root.Estimate()
}

func fill(tb testing.TB, pair Pair, route Route, words, threads int) (*Tree, int64) {
	var nodes atomic.Int64
	tree, err := pair.Fill(tb.Context(), enginetest.Cores(tb, threads), route, make([]byte, 8*words), func(n int64, _ float64) { nodes.Add(n) })
	if err != nil {
		tb.Fatal(err)
	}
	return tree, nodes.Load()
}

// distances is a plain breadth-first search of all the boards that reach a goal.
type distances map[uint64]uint8

func pack(b board.Board) (key uint64) {
	for cell := range b.Size().Cells() {
		key |= uint64(b.Tile(cell)) << (4 * cell)
	}
	return key
}

func distancesTo(goal board.Board) distances {
	type state struct {
		key   uint64
		blank int
	}
	d := distances{pack(goal): 0}
	for queue := []state{{pack(goal), goal.Blank()}}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		for m := range board.Down + 1 {
			if from, ok := goal.Size().Step(s.blank, m); ok {
				tile := s.key >> (4 * from) & 15
				next := s.key ^ tile<<(4*from) ^ tile<<(4*s.blank)
				if _, seen := d[next]; !seen {
					d[next], queue = d[s.key]+1, append(queue, state{next, from})
				}
			}
		}
	}
	return d
}

// eachSmallProblem deals boards whose distances a complete table gives. The goals are shuffled too.
func eachSmallProblem(t *testing.T, boards int, test func(p problem, distance int)) {
	rng, known := rand.New(rand.NewPCG(1, 1)), tables{}
	shapes := []string{"2x4", "4x2", "3x3", "3x3", "5x2"}
	if testing.Short() {
		shapes, boards = shapes[:3], boards/2
	}
	for _, shape := range shapes {
		goal := boardtest.Shuffled(t, rng, board.Last(boardtest.Size(t, shape)))
		d := distancesTo(goal)
		for i := range boards {
			start := boardtest.Shuffled(t, rng, goal)
			if i < 2 {
				start = boardtest.Walked(rng, goal, 1+5*i)
			}
			test(known.problem(t, start, goal), int(d[pack(start)]))
		}
	}
}

// thresholds returns every value from one at which a side keeps only its root to one at which the other does.
func thresholds(pair Pair, bound int) (all []int) {
	top := max(pair.Forward.start(bound).counts[0], pair.Back.start(bound).counts[0], 0)
	for t := -int(top) - 1; t <= int(top)+2; t++ {
		all = append(all, t)
	}
	return all
}

func TestEveryThresholdAgreesWithCompleteTables(t *testing.T) {
	turn := 0
	eachSmallProblem(t, 10, func(p problem, distance int) {
		for _, store := range []struct {
			exact bool
			words int
		}{{true, 1 << 13}, {false, 1 << 8}, {true, 4}, {false, 1}} {
			pair := p.pair(t, store.exact)
			for bound := max(distance%2, distance-2); bound <= distance+2; bound += 2 {
				for _, threshold := range thresholds(pair, bound) {
					for _, reversed := range []bool{false, true} {
						turn++ // varies the cuts and the threads
						units := []float64{0, 3, 40}[turn%3] * unitNodes
						route := Route{Bound: bound, Reversed: reversed, Threshold: threshold, Stored: units, Searched: units}
						tree, _ := fill(t, pair, route, store.words, 1+turn%5/4*2)
						moves, _ := enginetest.Iterate(t, tree, 1+turn%7/6*2)
						q := p.reversed(reversed)
						if (moves != nil) != (bound >= distance) || moves != nil && (len(moves) > bound || board.Replay(q.start.Board, q.goal.Board, moves) != nil) {
							t.Fatalf("%v to %v is %d moves, but %+v with %+v gives %v", p.start.Board, p.goal.Board, distance, route, store, moves)
						}
					}
				}
			}
		}
	})
}

// solutions returns the paths of all the solutions in a tree.
func solutions(tree proof.Tree, path proof.Path) (all []string) {
	children, ok := tree.Children(path)
	if !ok {
		return []string{fmt.Sprint(path)}
	}
	for _, child := range children {
		all = append(all, solutions(tree, child)...)
	}
	slices.Sort(all)
	return all
}

// Checkpoints rest on this: the two kinds of tree have the same solutions in the same units.
func TestTheStoreDropsNoShortestSolution(t *testing.T) {
	missed := 0
	eachSmallProblem(t, 4, func(p problem, distance int) {
		pair := p.pair(t, true)
		for _, reversed := range []bool{false, true} {
			want := solutions(p.reversed(reversed).plain(t, distance), nil)
			for _, threshold := range thresholds(pair, distance) {
				tree, _ := fill(t, pair, Route{Bound: distance, Reversed: reversed, Threshold: threshold}, 1<<13, 1)
				if got := solutions(tree, nil); len(want) == 0 || !slices.Equal(got, want) {
					t.Fatalf("%v to %v, threshold %d: solutions %v, want %v", p.start.Board, p.goal.Board, threshold, got, want)
				}
				if tree.threshold++; len(solutions(tree, nil)) == 0 {
					missed++
				}
			}
		}
	})
	if missed < 5 { // the short run, with its few small boards, loses 6
		t.Errorf("a threshold that is wrong by one lost only %d solutions, so this test sees too little", missed)
	}
}

// The shapes have patterns of every size, and some are turned.
func TestTheKernel(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct {
		shape string
		tier  int
	}{{"4x4", 0}, {"4x3", 1}, {"2x7", 2}, {"5x4", 0}, {"3x5", 3}} {
		if testing.Short() && c.tier > 1 {
			continue
		}
		goal := board.Last(boardtest.Size(t, c.shape))
		start := boardtest.Walked(rng, goal, 301)
		p := tables{}.problem(t, start, goal)
		p.goal.Set = enginetest.Set(t, goal, c.tier)
		compareWithFreshLookUps(t, p, rng)
		compareWithPortableTwins(t, p)
	}
}

func compareWithFreshLookUps(t *testing.T, p problem, rng *rand.Rand) {
	const bound = 1001
	pair, b, g := p.pair(t, true), p.start.Board, 0
	tree := Tree{rule: rule{Side: pair.Forward, threshold: math.MinInt16}}
	for n := tree.start(bound); g < 200; {
		n.state = fsm.Start
		children := tree.children(n)
		n, g = children[rng.IntN(len(children))], g+1
		b, _ = b.Apply(tree.frame.Back([]board.Move{board.Move(n.path)})...)
		ahead := problem{End{b, nil}, p.goal, p.machine}.estimate(t)
		behind := problem{End{b, nil}, p.start, p.machine}.estimate(t)
		slack, waste := (bound-g-ahead)/2, (g-behind)/2
		same, _ := newSide(End{b, nil}, p.goal, p.machine, nil)
		if n.counts.slack() != slack || n.counts.reserve() != slack-waste || [8]pdb.Packed(n.entries[:8]) != [8]pdb.Packed(same.root.entries[:8]) {
			t.Fatalf("%v after %d moves has %v, want slack %d and waste %d", b, g, n.counts, slack, waste)
		}
	}
}

func compareWithPortableTwins(t *testing.T, p problem) {
	fast, slow := new(batch), new(batch)
	r := &rule{Side: p.pair(t, false).Forward, threshold: -1}
	for level := []node{r.start(p.estimate(t) + 20)}; len(level) > 0; {
		n := copy(fast.parents[:], level)
		slow.parents = fast.parents
		slides := fast.list(r, n)
		if slow.listPortable(r.Side, n) != slides {
			t.Fatal("the lists differ")
		}
		r.panel.Probe(&fast.probes, views*slides)
		r.panel.Probe(&slow.probes, views*slides)
		kept, asked := fast.judge(r.threshold, slides)
		if k, a := slow.judgePortable(r.threshold, slides); !slices.Equal(fast.kept[:kept], slow.kept[:k]) || !slices.Equal(fast.asked[:asked], slow.asked[:a]) {
			t.Fatal("the verdicts differ")
		}
		level = make([]node, kept)
		if want := make([]node, kept); fast.build(r.Side, level) != slow.buildPortable(r.Side, want) || !slices.Equal(level, want) {
			t.Fatal("the children differ")
		}
	}
}

// hard returns the first of Korf's 15-puzzles.
func hard(tb testing.TB) problem {
	start := boardtest.Parse(tb, "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3") // 57 moves
	return tables{}.problem(tb, start, board.First(start.Size()))
}

func TestEstimatesAreNearTheCountsWhichArePinned(t *testing.T) {
	p := hard(t)
	pair := p.pair(t, false)
	survey := pair.Survey(55, 30_000)
	near := func(what string, estimate float64, count int64) {
		if ratio := estimate / float64(count); ratio < 0.7 || ratio > 1.4 {
			t.Errorf("%s: estimated %.0f nodes, counted %d", what, estimate, count)
		}
	}
	for _, reversed := range []bool{false, true} {
		_, nodes := enginetest.Iterate(t, p.reversed(reversed).plain(t, 55), 1)
		near("one way", survey.Best(Limits{Begun: true, Reversed: reversed}).Searched, nodes)
	}
	route := Route{Bound: 55, Threshold: 1}
	stored, searched := survey.sides[1].within(0), survey.sides[0].within(1)
	for threads, units := range map[int]float64{1: 0, 2: 10, 4: 1000} {
		route.Stored, route.Searched = units*unitNodes, units*unitNodes
		tree, filled := fill(t, pair, route, 1<<14, threads)
		moves, nodes := enginetest.Iterate(t, tree, threads)
		near("the filling side", stored, filled)
		near("the searching side", searched, nodes)
		if moves != nil || filled != 36017 || nodes != 4210 {
			t.Errorf("%d threads: %v after %d and %d nodes", threads, moves, filled, nodes)
		}
	}
}

func TestRoutesKeepToTheirLimits(t *testing.T) {
	forward, back := profile{3, []float64{1, 10, 100, 1e3, 1e4, 1e5, 1e6}}, profile{3, []float64{1, 4, 16, 64, 256, 1024, 2000}}
	both, one := Survey{sides: []profile{forward, back}}, Survey{sides: []profile{forward}}
	for _, c := range []struct {
		survey Survey
		limits Limits
		want   Route
	}{
		{both, Limits{Stored: 1e9}, Route{Stored: 64, Searched: 100, Threshold: 1}},
		{both, Limits{Stored: 10}, Route{Reversed: true, Stored: 10, Searched: 256, Threshold: -1}},
		{both, Limits{}, Route{Reversed: true, Searched: 2000}},
		{both, Limits{Begun: true, Done: 0.5}, Route{Searched: 5e5}},
		{both, Limits{Stored: 1e9, Begun: true, Reversed: true, Done: 0.75}, Route{Reversed: true, Stored: 10, Searched: 64, Threshold: -1}},
		{one, Limits{Stored: 1e9, Begun: true, Reversed: true, Done: 0.5}, Route{Searched: 1e6}},
	} {
		if got := c.survey.Best(c.limits); got != c.want {
			t.Errorf("within %+v: %+v, want %+v", c.limits, got, c.want)
		}
	}
}

func TestAFillingThatIsCutShortGivesNoTree(t *testing.T) {
	pair := hard(t).pair(t, false)
	for _, units := range []float64{0, 50} {
		route := Route{Bound: 55, Threshold: 1, Stored: units * unitNodes}
		_, whole := fill(t, pair, route, 1<<10, 1)
		for _, after := range []int64{0, 1, whole / 3} {
			ctx, cancel := context.WithCancel(t.Context())
			var nodes atomic.Int64
			tree, err := pair.Fill(ctx, enginetest.Cores(t, 2), route, make([]byte, 8<<10), func(n int64, _ float64) {
				if nodes.Add(n) >= after {
					cancel()
				}
			})
			if cancel(); tree != nil || !errors.Is(err, context.Canceled) {
				t.Errorf("stopped after %d of %d nodes, the filling gave a tree, or the error %v", after, whole, err)
			}
		}
	}
}

// BenchmarkIteration runs one iteration with no solution, of a random 24-puzzle, from one end and from both.
func BenchmarkIteration(b *testing.B) {
	goal := board.Last(boardtest.Size(b, "5x5"))
	p := tables{}.problem(b, boardtest.Shuffled(b, rand.New(rand.NewPCG(1, 1)), goal), goal)
	p.machine = fsm.For(goal.Size(), 1_500_000)
	pair, route := p.pair(b, false), Route{Bound: p.estimate(b)}
	for route.Cost() < 3e6 {
		route = pair.Survey(route.Bound+2, 60_000).Best(Limits{Stored: math.Inf(1)})
	}
	run := func(name string, search func() int64) {
		b.Run(name, func(b *testing.B) {
			var nodes int64
			for b.Loop() {
				nodes = search()
			}
			b.ReportMetric(float64(nodes), "nodes/op")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(nodes), "ns/node")
		})
	}
	run("forward", func() int64 {
		_, nodes := enginetest.Iterate(b, p.plain(b, route.Bound), 1)
		return nodes
	})
	run("both", func() int64 {
		tree, stored := fill(b, pair, route, int(route.StoreBytes()/8), 1)
		_, nodes := enginetest.Iterate(b, tree, 1)
		return stored + nodes
	})
}

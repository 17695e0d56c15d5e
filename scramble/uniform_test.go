package scramble

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
)

// checkUniform fails if chi-square is over four standard deviations above its mean.
func checkUniform(t *testing.T, counts []int) {
	t.Helper()
	total, chi := 0.0, 0.0
	for _, count := range counts {
		total += float64(count)
	}
	mean, freedom := total/float64(len(counts)), float64(len(counts)-1)
	for _, count := range counts {
		chi += (float64(count) - mean) * (float64(count) - mean) / mean
	}
	if chi > freedom+4*math.Sqrt(2*freedom) {
		t.Errorf("chi-square is %.0f with %.0f degrees of freedom", chi, freedom)
	}
}

// layerOf returns the boards at a distance, by plain search, each with a count of 0.
func layerOf(distances map[uint64]int, distance int) map[uint64]int {
	layer := map[uint64]int{}
	for key, d := range distances {
		if d == distance {
			layer[key] = 0
		}
	}
	return layer
}

// eachWalk visits every walk of a length from a cell, as a solution.
func eachWalk(size board.Size, blank, length int, tail []board.Move, visit func([]board.Move)) {
	if length == 0 {
		visit(tail)
		return
	}
	for m := range board.Down + 1 {
		if cell, ok := size.Step(blank, m); ok && (len(tail) == 0 || tail[0] != m) {
			eachWalk(size, cell, length-1, append([]board.Move{m.Reverse()}, tail...), visit)
		}
	}
}

func TestEachBoardHasOneAcceptedWalk(t *testing.T) {
	solver := newSolver(t, 0, 0)
	cases := map[string]int{"3x3": 15, "2x4": 20}
	if testing.Short() {
		cases = map[string]int{"2x3": 18}
	}
	for size, distance := range cases {
		goals := boardtest.Goals(t, boardtest.Size(t, size))
		goal := goals[len(goals)/2]
		j, layer, walked := checker{solver: solver, goal: goal}, layerOf(boardtest.Distances(goal), distance), 0.0
		eachWalk(goal.Size(), goal.Blank(), distance, nil, func(moves []board.Move) {
			walked++
			if b, ok, err := j.walk(t.Context(), moves); err != nil {
				t.Fatal(err)
			} else if _, there := layer[boardtest.Key(b)]; ok && !there {
				t.Fatalf("%v is not at distance %d", b, distance)
			} else if ok {
				layer[boardtest.Key(b)]++
			}
		})
		if counts := slices.Collect(maps.Values(layer)); slices.Min(counts) != 1 || slices.Max(counts) != 1 {
			t.Errorf("%s: boards are accepted from %d to %d times", size, slices.Min(counts), slices.Max(counts))
		}
		if w := countWalks(goal, distance); w.reach(distance) && w.levels[distance].total != walked {
			t.Errorf("%s: %v walks are counted, and there are %v", size, w.levels[distance].total, walked)
		}
	}
}

// Past maxTablelessLength the checker asks the solver, so it is compared there too.
func TestLongWalksAreJudgedByTrueDistances(t *testing.T) {
	const distance = 30
	goal := board.Last(boardtest.Size(t, "2x4"))
	distances, j := boardtest.Distances(goal), checker{solver: newSolver(t, 0, 0), goal: goal}
	for b := range boardtest.All(goal.Size()) {
		if distances[boardtest.Key(b)] != distance {
			continue
		}
		var first []board.Move
		for at := b; !at.Equal(goal); {
			for m := range board.Down + 1 {
				if next, err := at.Apply(m); err == nil && distances[boardtest.Key(next)] < distances[boardtest.Key(at)] {
					at, first = next, append(first, m)
					break
				}
			}
		}
		if end, ok, err := j.walk(t.Context(), first); !ok || err != nil || !end.Equal(b) {
			t.Fatalf("the first shortest solution of %v is refused: %v", b, err)
		}
		for length, want := range map[int]bool{distance - 2: false, distance: true} {
			if got, err := j.within(t.Context(), b, length); got != want || err != nil {
				t.Fatalf("%v within %d: %v, %v", b, length, got, err)
			}
		}
	}
}

func TestWalksAreDrawnUniformly(t *testing.T) {
	for _, size := range []string{"4x3", "20x20"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, size))[:3] {
			const length = 5
			counts := map[string]int{}
			eachWalk(goal.Size(), goal.Blank(), length, nil, func(moves []board.Move) { counts[string(moves)] = 0 })
			all, w, d := len(counts), countWalks(goal, length), deal.NewStream(1, deal.ForPlan, 0, 0)
			for range 100 * all {
				counts[string(w.draw(length, d, nil))]++
			}
			if len(counts) != all {
				t.Fatalf("%d walks were drawn, and there are %d", len(counts), all)
			}
			checkUniform(t, slices.Collect(maps.Values(counts)))
		}
	}
}

func TestShufflesAndListsAreUniform(t *testing.T) {
	const distance = 13
	goal, solver := board.Snail(boardtest.Size(t, "3x2")), newSolver(t, 1, 0)
	distances, j := boardtest.Distances(goal), checker{solver: solver, goal: goal}
	guessed, accepted, picked := map[uint64]int{}, layerOf(distances, distance), layerOf(distances, distance)
	for attempt := range 20_000 {
		b := shuffled(goal, deal.NewStream(1, deal.ForAttempt, 0, attempt))
		key := boardtest.Key(b)
		guessed[key]++
		if _, ok, err := j.shuffle(t.Context(), b, distance); err != nil || ok != (distances[key] == distance) {
			t.Fatalf("%v at %d is judged %v: %v", b, distances[key], ok, err)
		} else if ok {
			accepted[key]++
		}
	}
	for seed := range uint64(300) {
		for _, s := range dealAll(t, solver, goal, Exactly(distance), Options{Count: 3, Seed: seed}) {
			picked[boardtest.Key(s.Board)]++
		}
	}
	if len(guessed) != len(distances) || len(picked) != len(accepted) {
		t.Fatalf("%d of %d boards were guessed, and %d of %d picked", len(guessed), len(distances), len(picked), len(accepted))
	}
	for _, counts := range []map[uint64]int{guessed, accepted, picked} {
		checkUniform(t, slices.Collect(maps.Values(counts)))
	}
}

func TestStoredCounts(t *testing.T) {
	for _, name := range []string{"2x6", "3x4"} {
		size := boardtest.Size(t, name)
		for _, goal := range boardtest.Goals(t, size) {
			c := frame.Of(goal).Case
			counts, total := countsOf(c), int64(0)
			for _, count := range counts {
				total += count
			}
			if float64(total) != population(size) || !slices.Equal(counts[:13], countNear(goal, 12)) {
				t.Errorf("%v: the counts sum to %d, and begin %v", c, total, counts[:13])
			}
			for distance, l := range countWalks(goal, longestWalk).levels {
				if l.total <= countableWalks && l.total > 16*float64(counts[distance]) {
					t.Errorf("%v: %v walks for %d boards break what capacity assumes", c, l.total, counts[distance])
				}
			}
		}
	}
	if !testing.Short() {
		c := frame.Cases(boardtest.Size(t, "3x4"))[3]
		if table, err := exact.Build(t.Context(), c.Size, c.Blank, 0, nil); err != nil || !slices.Equal(table.Depths(), countsOf(c)) {
			t.Errorf("%v: the counts differ from a census: %v", c, err)
		}
	}
}

func TestExtentsMatchThePublishedCounts(t *testing.T) {
	last := map[string]string{}
	for _, row := range dataset.Rows(t, "depths.tsv") {
		last[frame.Upright(boardtest.Size(t, row["rows"]+"x"+row["cols"])).String()] = row["depth"] + " " + row["positions"]
	}
	for shape, e := range extents {
		if got := fmt.Sprint(e.farthest, e.boards); got != last[shape] {
			t.Errorf("%s: %s, want %s", shape, got, last[shape])
		}
	}
}

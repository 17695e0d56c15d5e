package improve

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// distancesOf finds all states that one reaches, and then each one's distance to a goal by breadth-first search.
func distancesOf[S any, M comparable](k kind.Kind[S, M], start S) map[string]int {
	distances, before := map[string]int{}, map[string][]string{k.Format(start): nil}
	var queue []string
	for states := []S{start}; len(states) > 0; states = states[1:] {
		key := k.Format(states[0])
		if k.Solved(states[0]) {
			distances[key], queue = 0, append(queue, key)
		}
		for _, next := range k.Moves(states[0]) {
			if _, seen := before[k.Format(next)]; !seen {
				states = append(states, next)
			}
			before[k.Format(next)] = append(before[k.Format(next)], key)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, key := range before[queue[0]] {
			if _, seen := distances[key]; !seen {
				distances[key], queue = distances[queue[0]]+1, append(queue, key)
			}
		}
	}
	return distances
}

// wander makes random moves, and then goes to a goal by a shortest way.
func wander[S any, M comparable](rng *rand.Rand, k kind.Kind[S, M], state S, distances map[string]int, moves int) (steps []M) {
	for ; moves > 0 || !k.Solved(state); moves-- {
		var choices [][]M
		for move, next := range k.Moves(state) {
			if moves > 0 || distances[k.Format(next)] < distances[k.Format(state)] {
				choices = append(choices, move)
			}
		}
		move := choices[rng.IntN(len(choices))]
		state, _ = k.Apply(state, move...)
		steps = append(steps, move...)
	}
	return steps
}

func checkKind[S any, M comparable](t *testing.T, k kind.Kind[S, M], state S) {
	t.Helper()
	rng, distances := rand.New(rand.NewPCG(1, 2)), distancesOf(k, state)
	length := func(steps []M) int { return search.Length(k.Metric(), steps) }
	after := func(steps []M) string {
		end, err := k.Apply(state, steps...)
		if err != nil {
			t.Fatalf("%s: %v: %v", k.Format(state), steps, err)
		}
		return k.Format(end)
	}
	for round := range 8 {
		steps, local := wander(rng, k, state, distances, 4*round), round%2 == 0
		r, err := Moves(t.Context(), k, state, steps, OptionsOf[M]{Local: local, Time: time.Hour, Threads: 1})
		if err != nil || distances[after(r.Moves)] != 0 || distances[after(r.Mended)] != 0 {
			t.Fatalf("%s: %v: %+v, %v", k.Format(state), steps, r, err)
		}
		left, done := length(steps), 0
		for _, s := range r.Stretches {
			alone := substitute(steps, []StretchOf[M]{s})
			rejoins := s.To == len(steps) || after(alone[:s.From+len(s.Better)]) == after(steps[:s.To])
			if s.From < done || !rejoins || distances[after(alone)] != 0 || s.Saved <= 0 || length(alone) > length(steps)-s.Saved {
				t.Errorf("%s: %v: %+v is no shorter way", k.Format(state), steps, s)
			}
			left, done = left-s.Saved, s.To
		}
		// With all the time that it wants, the neighbourhood of a small puzzle is all of it.
		distance, exact := distances[k.Format(state)], !local || !isOrdinary(k)
		if length(r.Mended) > left || r.Length() > left || r.LowerBound > distance || exact && r.Length() != distance || r.Optimal && r.Length() != distance {
			t.Errorf("%s is at %d: %v: %+v", k.Format(state), distance, steps, r)
		}
		wasted := []int{}
		for i := range steps {
			if distances[after(steps[:i+1])] >= distances[after(steps[:i])] {
				wasted = append(wasted, i)
			}
		}
		if (r.Wasted != nil || !local && k.Metric() != search.MultiTile) && !slices.Equal(r.Wasted, wasted) {
			t.Errorf("%s: %v wastes %v, not %v", k.Format(state), steps, wasted, r.Wasted)
		}
		state, _ = k.Apply(state, steps[:len(steps)/2]...)
	}
}

func TestSlidingKindsAgreeWithBreadthFirstSearch(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true, Threads: 2})
	defer solver.Close()
	for _, text := range [][2]string{
		{"1 2 3/4 5 0", "1 2 3/4 5 0"},
		{"1 2 =/3 4 5/= 6 0", "1 2 =/3 4 5/= 6 0"},
		{"1 2 3/4 = 5/6 7 0", "1 2 3/4 = 5/6 7 0"},
		{"1 1 1/2 2 2/1 1 0", "1 1 1/2 2 2/1 1 0"},
		{"1 2 3/4 5 0", "? ? 1/? 2 ?"},
		{"1 1 2 =/1 2 2 1/= 1 1 0", "? ? ? =/2 2 ? ?/= ? 0 ?"},
	} {
		for _, metric := range []search.Metric{search.SingleTile, search.MultiTile} {
			checkKind(t, solver.Kind(boardtest.Parse(t, text[1]), metric), boardtest.Parse(t, text[0]))
		}
	}
}

func kindOf(t *testing.T, p *puzzle.Puzzle, wrong int, memory int64) kind.Kind[puzzle.State, string] {
	t.Helper()
	solver, err := puzzle.NewSolver(p, search.Config{NoCache: true, Threads: 2, Memory: memory})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = solver.Close() })
	return solver.Kind(wrong)
}

func TestPuzzlesAgreeWithBreadthFirstSearch(t *testing.T) {
	turn, swap := [][]int{{0, 1, 2, 3, 4}}, [][]int{{0, 1}}
	for _, moves := range [][]puzzle.Move{
		{{Name: "L", Cycles: turn}, {Name: "X", Cycles: swap}},
		{{Name: "L", Cycles: turn, OneWay: true}, {Name: "X", Cycles: swap}},
		{{Name: "L", Cycles: turn, OneWay: true}, {Name: "T", Cycles: [][]int{{0, 1, 2, 3}}, OneWay: true}},
	} {
		for wrong, metric := range map[int]search.Metric{0: puzzle.Powers, 1: puzzle.Quarter, 2: puzzle.Powers} {
			p, err := puzzle.New(puzzle.Definition{Cells: 5, Moves: moves}, metric)
			if err != nil {
				t.Fatal(err)
			}
			state, _ := p.ParseState("3 5 4 1 2")
			checkKind(t, kindOf(t, p, wrong, 0), state)
		}
	}
}

// counting counts the states that a search looks at.
type counting struct {
	kind.Kind[puzzle.State, string]
	states *int
}

func (k counting) Format(state puzzle.State) string {
	*k.states++
	return k.Kind.Format(state)
}

func TestTheNeighbourhoodKeepsToItsLimits(t *testing.T) {
	const memory = 8 << 20
	p, _ := puzzle.Builtin("cube:3", puzzle.Powers)
	k := counting{kindOf(t, p, 0, memory), new(int)}
	steps := []string{"F", "R", "L", "R'", "U"}
	state, _ := p.Apply(p.Goals()[0], "U' L' F'")
	found := bestOf(searchNeighbourhood(t.Context(), k, state, steps, math.MaxInt64, func([]StretchOf[string]) bool { return false }), len(steps))
	if got := substitute(steps, found); !slices.Equal(got, []string{"F", "L", "U"}) || *k.states*nodeBytes > memory {
		t.Errorf("%v, after %d states", got, *k.states)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r, err := Moves(ended, k, state, steps, OptionsOf[string]{Local: true})
	if err != nil || !slices.Equal(r.Moves, steps) || r.Stopped == search.NotStopped {
		t.Errorf("%+v, %v", r, err)
	}
	if _, err := Moves(t.Context(), k, state, steps[1:], OptionsOf[string]{}); !errors.Is(err, board.ErrNotSolved) {
		t.Error(err)
	}
}

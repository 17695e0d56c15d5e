package puzzle_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

func TestWrongCellsAgainstPlainSearch(t *testing.T) {
	for seed := range uint64(25) {
		model := sparsePuzzle(rand.New(rand.NewPCG(seed, 4)))
		p := must(puzzle.New(model.Definition, model.metric))
		solver, layers := newSolver(t, p), model.layers(model.Start)
		for _, allowed := range []int{1, 2, 3} {
			near := func(state puzzle.State) bool {
				return slices.ContainsFunc(model.Goals, func(goal puzzle.State) bool {
					wrong := 0
					for cell := range state {
						if !matches(state[cell:cell+1], goal[cell:cell+1]) {
							wrong++
						}
					}
					return wrong <= allowed
				})
			}
			distance := slices.IndexFunc(layers, func(layer []puzzle.State) bool { return slices.ContainsFunc(layer, near) })
			if distance < 0 || distance > 9 { // there are no tables to prove those
				continue
			}
			r, err := solver.Solve(t.Context(), model.Start, puzzle.Options{Optimal: true, Wrong: allowed})
			if err != nil || !r.Optimal || len(r.Moves) != distance || !near(must(p.Apply(model.Start, r.Moves...))) {
				t.Fatalf("%swith %d wrong: %+v, %v; want %d moves", model.file(), allowed, r, err, distance)
			}
		}
	}
}

func TestWhatIsKnownBoundsTheResult(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for metric, want := range map[search.Metric]string{puzzle.Powers: "F' 2R2 U'", puzzle.Quarter: "F' 2R 2R U'"} {
		p := builtin("cube:5", metric)
		goal, _ := p.Start()
		scramble := []string{"U 2R", "2R", "F"}
		state, solver := must(p.Apply(goal, scramble...)), newSolver(t, p)
		for _, options := range []puzzle.Options{{Scramble: scramble}, {Known: []string{"F'", "2R2", "U'"}}} {
			options.LowerBound = 2
			if r := must(solver.Solve(ended, state, options)); strings.Join(r.Moves, " ") != want || r.LowerBound < 2 {
				t.Errorf("%s: %+v gives %+v", metric, options, r)
			}
		}
		if r := must(solver.Solve(ended, state, puzzle.Options{Scramble: []string{"U"}})); r.Found {
			t.Errorf("the scramble of another state gives %v", r.Moves)
		}
		for _, options := range []puzzle.Options{{Known: []string{"U"}}, {Known: []string{"nonsense"}}, {Scramble: scramble, LowerBound: 9}, {Wrong: -1}} {
			if _, err := solver.Solve(ended, state, options); err == nil {
				t.Errorf("%+v is accepted", options)
			}
		}
	}
}

func TestAWaitingCallWatchesItsContext(t *testing.T) {
	p := builtin("loopover:3x3", puzzle.Powers)
	solver, state := newSolver(t, p), p.Random(rand.New(rand.NewPCG(1, 1)))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	var waiting puzzle.Result
	must(solver.Solve(t.Context(), state, puzzle.Options{Progress: func(puzzle.Progress) { waiting = must(solver.Solve(ended, state, puzzle.Options{})) }}))
	if waiting.Stopped != search.StoppedInterrupt {
		t.Errorf("%+v", waiting)
	}
}

func TestEntriesBringTheirWrongCells(t *testing.T) {
	var got []int
	for s, err := range builtin("pancake:3", puzzle.Powers).ReadScrambles(strings.NewReader("state,num_wildcards\n3 1 2,2\n3 1 2,\n3 1 2,-1\n3 1 2,two"), "") {
		if got = append(got, s.Wrong); err != nil {
			got[len(got)-1] = -1
		}
	}
	if !slices.Equal(got, []int{2, 0, -1, -1}) {
		t.Error(got)
	}
}

// The second solver's very first solution is short, since it starts from the chain that the first one stored.
func TestPhasesAreStoredAndReused(t *testing.T) {
	if testing.Short() {
		t.Skip("finds the cube's phases")
	}
	const short = 25 // no other method comes near this
	p, config := builtin("cube:3", puzzle.Powers), solve.Config{CacheDir: t.TempDir()}
	state := p.Random(rand.New(rand.NewPCG(1, 2)))
	for _, stored := range []bool{false, true} {
		solver := must(puzzle.NewSolver(p, config))
		ctx, stop := context.WithCancel(t.Context())
		result := must(solver.Solve(ctx, state, puzzle.Options{Time: time.Minute, Progress: func(now puzzle.Progress) {
			if now.Best.Found && (stored || len(now.Best.Moves) <= short) {
				stop()
			}
		}}))
		stop()
		_ = solver.Close()
		if !result.Found || len(result.Moves) > short {
			t.Errorf("stored %v: %v", stored, result.Moves)
		}
	}
}

package puzzle_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// everySolution tries all sequences of so many moves, in their order.
func everySolution(p *puzzle.Puzzle, state puzzle.State, length int) (all [][]string) {
	if length == 0 && p.Solved(state) {
		return [][]string{{}}
	}
	for _, move := range p.Moves()[:min(length, 1)*len(p.Moves())] {
		for _, rest := range everySolution(p, must(p.Apply(state, move)), length-1) {
			all = append(all, append([]string{move}, rest...))
		}
	}
	return all
}

func TestAllShortestSolutions(t *testing.T) {
	several := 0
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 11))
		model := sparsePuzzle(rng)
		p := must(puzzle.Read(strings.NewReader(model.file()), model.metric))
		solver := newSolver(t, p)
		dealt, _ := deals(t, solver, seed, 1+rng.IntN(4), 1)
		if dealt == nil {
			continue
		}
		want := everySolution(p, dealt[0].State, len(dealt[0].Moves))
		several += min(1, len(want)-1)
		for _, solver := range []*puzzle.Solver{solver, newSolver(t, p, puzzle.Table)} {
			for _, most := range []int{1, 2, len(want)} {
				got := must(solver.Solve(t.Context(), dealt[0].State, puzzle.Options{Optimal: true, MaxSolutions: most}))
				if !slices.EqualFunc(got.Solutions, want[:min(most, len(want))], slices.Equal) || got.AllListed != (most >= len(want)) {
					t.Fatalf("%sfrom %v: %v, all %v; want %d of %v", model.file(), dealt[0].State, got.Solutions, got.AllListed, most, want)
				}
			}
		}
	}
	if several < 10 {
		t.Errorf("only %d states had several solutions", several)
	}
}

// Far states make the solver build its tables: one of all states, or else patterns.
func TestListsFromTablesAgree(t *testing.T) {
	p := builtin("loopover:3x3", puzzle.Powers)
	whole, patterns := newSolver(t, p, puzzle.Patterns), newSolver(t, p, puzzle.Table)
	for _, deal := range must(deals(t, whole, 1, 8, 20)) {
		options := puzzle.Options{Optimal: true, MaxSolutions: 1 << 20, Explain: true, Ahead: func() int { return 1 << 20 }}
		a, b := must(whole.Solve(t.Context(), deal.State, options)), must(patterns.Solve(t.Context(), deal.State, options))
		if !a.AllListed || !b.AllListed || !slices.EqualFunc(a.Solutions, b.Solutions, slices.Equal) {
			t.Fatalf("%v has %d solutions by one table, and %d by patterns", deal.State, len(a.Solutions), len(b.Solutions))
		} else if !slices.ContainsFunc(a.Savings, func(s search.Saving) bool { return strings.Contains(s.Effect, "the distance itself") }) {
			t.Fatalf("no table of all states was built: %v", a.Savings)
		}
	}
}

func TestUsingSomeMoves(t *testing.T) {
	for _, c := range []struct {
		metric      search.Metric
		using, want string
	}{{puzzle.Powers, "Ra2 Cb", "Ra2 Ra2' Cb Cb2 Cb3 Cb2' Cb'"}, {puzzle.Quarter, "Cb' Ra3 Ra3", "Cb' Cb Ra3"}} {
		p := must(builtin("loopover:6x6", c.metric).Using(strings.Fields(c.using)...))
		if got := strings.Join(p.Moves(), " "); got != c.want {
			t.Errorf("using %s gives %s, want %s", c.using, got, c.want)
		}
	}
}

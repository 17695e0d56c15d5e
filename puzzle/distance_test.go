package puzzle_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
)

// deals returns up to count states at a distance, and the error that came before the last.
func deals(t testing.TB, s *puzzle.Solver, seed uint64, distance, count int) (all []puzzle.Deal, err error) {
	for deal, err := range s.AtDistance(t.Context(), kind.Exactly(distance), kind.DealOptions{Seed: seed, Count: count}) {
		if err != nil {
			return all, err
		}
		all = append(all, deal)
	}
	return all, nil
}

func TestDealsAreAtTheirDistance(t *testing.T) {
	for seed := range uint64(30) {
		model := sparsePuzzle(rand.New(rand.NewPCG(seed, 5)))
		p := must(puzzle.Read(strings.NewReader(model.file()), model.metric))
		solver := newSolver(t, p)
		most, farthest, err := solver.MaxDistance(t.Context())
		if len(p.Moves()) == 0 && errors.Is(err, puzzle.ErrImpossible) {
			continue
		} else if err != nil || !farthest {
			t.Fatalf("%s: %d, %v, %v", model.file(), most, farthest, err)
		}
		reached := slices.Concat(model.layers(model.Start)...)
		for _, distance := range []int{most / 2, most} {
			dealt, err := deals(t, solver, seed, distance, 2)
			if len(dealt) == 0 {
				t.Fatalf("%s: nothing at %d: %v", model.file(), distance, err)
			}
			for _, deal := range dealt {
				if got := model.distance(deal.State); got != distance || len(deal.Moves) != distance || !p.Solved(must(p.Apply(deal.State, deal.Moves...))) {
					t.Errorf("%s: %v is at %d, not %d", model.file(), deal, got, distance)
				}
				if model.distance(model.Start) >= 0 && !slices.ContainsFunc(reached, func(s puzzle.State) bool { return slices.Equal(s, deal.State) }) {
					t.Errorf("%s: the start does not reach %v", model.file(), deal.State)
				}
			}
		}
		if dealt, err := deals(t, solver, seed, most+1, 1); !errors.Is(err, puzzle.ErrImpossible) {
			t.Errorf("%s: beyond %d: %v, %v", model.file(), most, dealt, err)
		}
	}
}

func TestEachStateIsDealtOnce(t *testing.T) {
	for _, c := range []struct {
		name            string
		distance, count int
	}{{"pancake:7", 8, 35}, {"pancake:14", 1, 13}} {
		dealt, err := deals(t, newSolver(t, builtin(c.name, puzzle.Powers)), 1, c.distance, 100)
		seen := map[string]bool{}
		for _, deal := range dealt {
			seen[strings.Join(deal.State, " ")] = true
		}
		if len(dealt) != c.count || len(seen) != c.count || !errors.Is(err, puzzle.ErrImpossible) {
			t.Errorf("%s: %d states, %d different, then %v", c.name, len(dealt), len(seen), err)
		}
	}
}

// These stacks are too many to visit, so they are dealt by walks.
func TestDealsOfALargePuzzle(t *testing.T) {
	p := builtin("pancake:16", puzzle.Powers)
	dealt := must(deals(t, newSolver(t, p), 7, 11, 3))
	again := must(deals(t, newSolver(t, p, puzzle.Patterns, puzzle.Symmetry), 7, 11, 3))
	for i, deal := range dealt {
		result := must(newSolver(t, p, puzzle.Greedy).Solve(t.Context(), deal.State, puzzle.Options{Optimal: true}))
		if len(result.Moves) != 11 || len(deal.Moves) != 11 || !slices.Equal(deal.State, again[i].State) {
			t.Errorf("%v: %d moves; the same seed then gave %v", deal, len(result.Moves), again[i].State)
		}
	}
}

func TestEffectsCanBeWrittenAsMoves(t *testing.T) {
	p := builtin("cube222", puzzle.Powers)
	start, _ := p.Start()
	for moves, order := range map[string]int64{"R": 4, "R U": 15, "[R, U]": 6, "R R'": 1, "(R U)5": 3} {
		e := must(p.Effect(moves))
		want := must(p.Apply(start, moves))
		model := plain{Definition: puzzle.Definition{Orientations: 3}}
		got := make(puzzle.State, len(start))
		for cell, from := range e.From {
			got[cell] = start[from]
		}
		got = model.once(got, puzzle.Move{Twists: e.Twists})
		if !slices.Equal(got, want) || !slices.Equal(must(p.ParseState(e.Cycles+"()")), want) || e.Order.Int64() != order {
			t.Errorf("%s: %+v makes %v, want %v and the order %d", moves, e, got, want, order)
		}
	}
	if inverse, _ := p.Inverse("R"); inverse != "R'" {
		t.Errorf("R is undone by %q", inverse)
	} else if inverse, ok := read("cells 3\noneway A (1 2 3)").Inverse("A"); ok {
		t.Errorf("a one-way move is undone by %q", inverse)
	}
}

func TestPartitions(t *testing.T) {
	for name, splits := range map[string]bool{"loopover:3x3": true, "loopover:5x5": true, "magic-square": true, "loopover:4x4": false, "pancake:5": false} {
		p := builtin(name, puzzle.Powers)
		start, _ := p.Start()
		state := must(p.Apply(start, p.Moves()[0]))
		other, moved, err := p.SwitchPartition(state)
		if (err == nil) != splits || (p.Partition(state) == board.Blue) != splits {
			t.Fatalf("%s: %v, %v", name, p.Partition(state), err)
		} else if !splits {
			continue
		}
		if p.Partition(moved) != board.Green || other.Partition(moved) != board.Green || other.Partition(state) != board.Blue {
			t.Errorf("%s: %v is not in the other half", name, moved)
		}
		sameGoals := slices.EqualFunc(p.Goals(), other.Goals(), slices.Equal)
		if deal := must(deals(t, newSolver(t, other), 1, 2, 1))[0]; other.Partition(deal.State) != board.Green || sameGoals != (name == "magic-square") {
			t.Errorf("%s: dealt %v for %v", name, deal.State, other.Goals())
		}
		if back, again, _ := other.SwitchPartition(moved); !slices.Equal(again, state) || !slices.EqualFunc(back.Goals(), p.Goals(), slices.Equal) {
			t.Errorf("%s: switching twice gives %v for %v", name, again, back.Goals())
		}
	}
}

// BenchmarkDeal times the first deal at the distance that MaxDistance calls quick.
func BenchmarkDeal(b *testing.B) {
	for _, name := range []string{"magic-square", "cube222", "loopover:4x4", "loopover:6x6", "twiddle:4x4", "pancake:20", "topspin:20,4", "lrx:14"} {
		b.Run(name, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				solver := newSolver(b, builtin(name, puzzle.Powers))
				distance, _, _ := solver.MaxDistance(b.Context())
				must(deals(b, solver, seed, distance, 1))
				b.ReportMetric(float64(distance), "moves")
			}
		})
	}
}

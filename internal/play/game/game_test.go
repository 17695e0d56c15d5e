package game

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

func newEngine(t *testing.T) *Engine {
	config := solve.Config{NoCache: true, Memory: 16 << 20}
	solver := solve.New(config)
	t.Cleanup(func() { solver.Close() })
	return New(solver, config)
}

type slides = Reading[board.Move]

func rulesFor(t testing.TB, e *Engine, goal board.Board) Sliding {
	t.Helper()
	rules, err := e.Sliding(goal)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// checkHolds fails unless a reading is true of a board at the given distance.
func checkHolds(t *testing.T, b, goal board.Board, r slides, distance int) {
	t.Helper()
	if r.Lower > distance || r.Found && board.Replay(b, goal, r.Solution) != nil {
		t.Fatalf("%v to %v is %d steps, and the reading is %+v", b, goal, distance, r)
	}
}

func TestSlider(t *testing.T) {
	for _, c := range []struct {
		goal func(board.Size) board.Board
		size string
		want Slider
	}{
		{board.Last, "2x2", Slider{6, false}},
		{board.Last, "3x3", Slider{31, false}},
		{board.Snail, "3x3", Slider{30, false}},
		{board.First, "4x3", Slider{53, false}},
		{board.Last, "4x4", Slider{60, true}},
		{board.Last, "10x10", Slider{50, true}},
	} {
		if got, err := rulesFor(t, newEngine(t), c.goal(boardtest.Size(t, c.size))).Slider(t.Context()); err != nil || got != c.want {
			t.Errorf("%s: %+v, want %+v", c.size, got, c.want)
		}
	}
}

func TestDealAtEveryStop(t *testing.T) {
	e := newEngine(t)
	for _, goal := range boardtest.Goals(t, boardtest.Size(t, "4x2")) {
		distances, rules := boardtest.Distances(goal), rulesFor(t, e, goal)
		slider, _ := rules.Slider(t.Context())
		for steps := 1; steps <= slider.Max+1; steps++ {
			b, r, err := Deal(t.Context(), rules, steps, 1)
			if err != nil || !r.Exact() || distances[boardtest.Key(b)] != min(steps, slider.Max) {
				t.Fatalf("%d steps: %v, %+v, %v", steps, b, r, err)
			}
			checkHolds(t, b, goal, r, min(steps, slider.Max))
		}
	}
	goal := board.Last(boardtest.Size(t, "2x2"))
	for seed := range uint64(100) {
		if b, _, err := Deal(t.Context(), rulesFor(t, e, goal), Shuffled, seed); err != nil || b.Equal(goal) || !board.Solvable(b, goal) {
			t.Fatalf("shuffled: %v, %v", b, err)
		}
	}
}

func TestPress(t *testing.T) {
	b := boardtest.Parse(t, "1 2 3/0 4 5/6 7 8")
	for cell, want := range map[int][]board.Move{5: {board.Left, board.Left}, 0: {board.Down}, 6: {board.Up}, 3: nil, 1: nil, -1: nil, 9: nil} {
		if got := Press(b, cell); !slices.Equal(got, want) {
			t.Errorf("cell %d: %v, want %v", cell, got, want)
		}
	}
	if got := Press(boardtest.Parse(t, "1 2 3/0 = 4"), 5); got != nil {
		t.Errorf("%v goes through a wall", got)
	}
	last := board.Last(b.Size())
	if p, _, err := rulesFor(t, newEngine(t), last).PressGoal(last, 0, 0, slides{}); err != nil || p.Goal.String() != "0 2 3/1 5 6/4 7 8" {
		t.Errorf("the blank should go along the row and then the column: %v, %v", p.Goal, err)
	}
}

// Whatever a player does, each reading must be true and the gauge must end exact.
func TestRandomPlayAgainstPlainSearch(t *testing.T) {
	e, rng := newEngine(t), rand.New(rand.NewPCG(1, 2))
	for _, goal := range []string{"1 2/3 0", "1 2 3/4 5 0", "1 2 3/4 = 5/6 7 0", "1 1 2/2 3 0", "1 ? 0/? 2 ?", "1 2 3/4 5 0/= = 6"} {
		rules := rulesFor(t, e, boardtest.Parse(t, goal))
		b, r, err := Deal(t.Context(), rules, 5, 1)
		for i := 0; i < 300 && err == nil; i++ {
			before := rules.Goal
			switch cell := rng.IntN(before.Size().Cells()); {
			case before.Tile(cell) == board.Wall:
			case i%4 == 0:
				rules, r, err = rules.PressGoal(b, cell, rng.Uint64(), r)
				random := cell == before.Blank()
				if random && before.IsOrdinary() && (rules.Solved(b) || rules.Goal.Equal(before)) || !random && rules.Goal.Blank() != cell {
					t.Fatalf("pressing cell %d of %v gave %v", cell, before, rules.Goal)
				}
			case i%4 == 1:
				if other, exchange, err := rules.SwitchPartition(b); err == nil {
					rules, b = other, exchange(b)
					if board.Solvable(b, before) {
						t.Fatalf("%v stayed in its partition", b)
					}
				}
			default:
				for _, m := range Press(b, cell) {
					b, err = b.Apply(m)
					r = After(rules, m, r)
				}
			}
			distance := boardtest.Nearest(boardtest.VariantLayers(b), rules.Goal)
			if distance < 0 || err != nil {
				t.Fatalf("%v cannot reach %v: %v", b, rules.Goal, err)
			}
			checkHolds(t, b, rules.Goal, r, distance)
			if rng.IntN(2) == 0 {
				r, err = Gauge(t.Context(), rules, b, r, 0, func(r slides) { checkHolds(t, b, rules.Goal, r, distance) })
				checkHolds(t, b, rules.Goal, r, distance)
				if !r.Exact() {
					t.Fatalf("%v: the gauge ended at %+v", b, r)
				}
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestGaugeNarrowsAndStops(t *testing.T) {
	goal := board.Last(boardtest.Size(t, "7x7"))
	b := boardtest.Shuffled(t, rand.New(rand.NewPCG(1, 2)), goal)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var last slides
	r, err := Gauge(ctx, rulesFor(t, newEngine(t), goal), b, slides{}, 0, func(r slides) {
		if r.Lower < last.Lower || last.Found && len(r.Solution) > len(last.Solution) {
			t.Errorf("the band widened from %d–%d to %d–%d", last.Lower, len(last.Solution), r.Lower, len(r.Solution))
		}
		last = r
		if r.Found {
			stop()
		}
	})
	if err != nil || !last.Found || r.Exact() || board.Replay(b, goal, r.Solution) != nil {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestRulesAreEnforced(t *testing.T) {
	e, near := newEngine(t), boardtest.Parse(t, "1 2/0 3")
	rules := rulesFor(t, e, boardtest.Parse(t, "1 2/3 0"))
	gauge := func(b board.Board, r slides) error {
		_, err := Gauge(t.Context(), rules, b, r, 0, nil)
		return err
	}
	review := func(moves ...board.Move) error {
		_, err := Review(t.Context(), rules, near, moves)
		return err
	}
	_, _, outside := rules.PressGoal(near, 4, 0, slides{})
	_, line := e.Sliding(boardtest.Parse(t, "1 0/"))
	_, large := e.Sliding(board.Last(boardtest.Size(t, "21x2")))
	for name, err := range map[string]error{
		"two sizes":      gauge(board.Last(boardtest.Size(t, "3x3")), slides{}),
		"one row":        line,
		"too large":      large,
		"no solution":    gauge(near, slides{Found: true, Solution: []board.Move{board.Down}}),
		"crossed bounds": gauge(near, slides{Lower: 3, Found: true, Solution: []board.Move{board.Left}}),
		"false bound":    gauge(near, slides{Lower: 5}),
		"no such cell":   outside,
		"illegal move":   review(board.Up),
		"not won":        review(board.Down),
	} {
		if !errors.Is(err, ErrRules) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := gauge(boardtest.Parse(t, "2 1/3 0"), slides{}); !errors.Is(err, ErrUnsolvable) {
		t.Errorf("unsolvable: %v", err)
	}
}

func TestReview(t *testing.T) {
	e, rng, goal := newEngine(t), rand.New(rand.NewPCG(3, 4)), board.Snail(boardtest.Size(t, "4x2"))
	distances, b, moves := boardtest.Distances(goal), goal, []board.Move(nil)
	for len(moves) < 300 {
		m := board.Move(rng.IntN(4))
		if next, err := b.Apply(m); err == nil {
			b, moves = next, slices.Insert(moves, 0, m.Reverse())
		}
	}
	ended, stop := context.WithCancel(t.Context())
	stop()
	for _, ctx := range []context.Context{t.Context(), ended} {
		review, err := Review(ctx, e.solver.Kind(goal, ""), b, moves)
		if err != nil {
			t.Fatal(err)
		}
		at, wasted, missed := b, review.Wasted, 0
		for i, m := range moves {
			next, _ := at.Apply(m)
			here, bounds := distances[boardtest.Key(at)], review.Distances[i]
			if bounds.Lower > here || bounds.Upper < here {
				t.Fatalf("move %d at distance %d: %+v", i, here, bounds)
			}
			away := distances[boardtest.Key(next)] > here
			if len(wasted) > 0 && wasted[0] == i {
				if better, _ := at.Apply(bounds.Next); !away || distances[boardtest.Key(better)] >= here {
					t.Fatalf("move %d at distance %d: %+v", i, here, wasted[0])
				}
				wasted = wasted[1:]
			} else if away {
				missed++
			}
			at = next
		}
		if (missed > 0) != (ctx == ended) || len(review.Wasted) == 0 || len(wasted) > 0 {
			t.Errorf("with the context's error %v, %d wasted moves were found and %d missed", ctx.Err(), len(review.Wasted), missed)
		}
	}
}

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

// checkHolds fails unless a reading is true of a position at the given distance.
func checkHolds(t *testing.T, p Position, r Reading, distance int) {
	t.Helper()
	if err := checkReading(p, r); err != nil || r.Lower > distance || r.Found && len(r.Solution) < distance {
		t.Fatalf("%v to %v is %d steps, and the reading is %+v: %v", p.Board, p.Goal, distance, r, err)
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
		if got := SliderFor(c.goal(boardtest.Size(t, c.size))); got != c.want {
			t.Errorf("%s: %+v, want %+v", c.size, got, c.want)
		}
	}
}

func TestDealAtEveryStop(t *testing.T) {
	e := newEngine(t)
	for _, goal := range boardtest.Goals(t, boardtest.Size(t, "4x2")) {
		distances, most := boardtest.Distances(goal), SliderFor(goal).Max
		for steps := 1; steps <= most; steps++ {
			p, r, err := e.Deal(t.Context(), goal, steps, 1)
			if err != nil || !r.Exact() || distances[boardtest.Key(p.Board)] != steps {
				t.Fatalf("%d steps: %v, %+v, %v", steps, p, r, err)
			}
			checkHolds(t, p, r, steps)
		}
		if _, _, err := e.Deal(t.Context(), goal, most+1, 1); !errors.Is(err, ErrRules) {
			t.Errorf("past the slider's end: %v", err)
		}
	}
	for seed := range uint64(100) {
		if p, _, err := e.Deal(t.Context(), board.Last(boardtest.Size(t, "2x2")), Shuffled, seed); err != nil || p.AtGoal() || p.Check() != nil {
			t.Fatalf("shuffled: %v, %v", p, err)
		}
	}
}

func TestPress(t *testing.T) {
	b := boardtest.Parse(t, "1 2 3/0 4 5/6 7 8")
	for cell, want := range map[int][]board.Move{5: {board.Left, board.Left}, 0: {board.Down}, 6: {board.Up}, 3: nil, 1: nil, -1: nil, 9: nil} {
		if got := (Position{b, b}).Press(cell); !slices.Equal(got, want) {
			t.Errorf("cell %d: %v, want %v", cell, got, want)
		}
	}
	last := board.Last(b.Size())
	if p, _, err := (Position{last, last}).PressGoal(0, 0, Reading{}); err != nil || p.Goal.String() != "0 2 3/1 5 6/4 7 8" {
		t.Errorf("the blank should go along the row and then the column: %v, %v", p.Goal, err)
	}
}

// Whatever a player does, each reading must be true and the gauge must end exact.
func TestRandomPlayAgainstPlainSearch(t *testing.T) {
	e, rng := newEngine(t), rand.New(rand.NewPCG(1, 2))
	for _, size := range []string{"2x2", "3x2"} {
		p, r, err := e.Deal(t.Context(), board.Last(boardtest.Size(t, size)), 5, 1)
		for i := 0; i < 500 && err == nil; i++ {
			before := p
			switch cell := rng.IntN(p.Goal.Size().Cells()); rng.IntN(4) {
			case 0:
				p, r, err = p.PressGoal(cell, rng.Uint64(), r)
				random := cell == before.Goal.Blank()
				if random && (p.AtGoal() || p.Goal.Equal(before.Goal)) || !random && p.Goal.Blank() != cell {
					t.Fatalf("pressing cell %d of %v gave %v", cell, before, p)
				}
			case 1:
				if p = p.SwitchPartition(); p.Goal.Partition() == before.Goal.Partition() {
					t.Fatalf("%v stayed in its partition", p.Goal)
				}
			default:
				moves := p.Press(cell)
				p.Board, err = p.Board.Apply(moves...)
				for _, m := range moves {
					r = After(Position{}, m, r)
				}
			}
			distance, reachable := boardtest.Distances(p.Goal)[boardtest.Key(p.Board)]
			if checkHolds(t, p, r, distance); !reachable || err != nil {
				t.Fatalf("%v cannot be won: %v", p, err)
			}
			if rng.IntN(2) == 0 {
				r, err = e.Gauge(t.Context(), p, r, func(r Reading) { checkHolds(t, p, r, distance) })
				if checkHolds(t, p, r, distance); !r.Exact() {
					t.Fatalf("%v: the gauge ended at %+v", p, r)
				}
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestGaugeNarrowsAndStops(t *testing.T) {
	e, goal := newEngine(t), board.Last(boardtest.Size(t, "7x7"))
	p := Position{boardtest.Shuffled(t, rand.New(rand.NewPCG(1, 2)), goal), goal}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var last Reading
	r, err := e.Gauge(ctx, p, Reading{}, func(r Reading) {
		if r.Lower < last.Lower || last.Found && len(r.Solution) > len(last.Solution) {
			t.Errorf("the band widened from %d–%d to %d–%d", last.Lower, len(last.Solution), r.Lower, len(r.Solution))
		}
		if last = r; r.Found {
			stop()
		}
	})
	if err != nil || !last.Found || r.Exact() || checkReading(p, r) != nil {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestRulesAreEnforced(t *testing.T) {
	e, goal := newEngine(t), boardtest.Parse(t, "1 2/3 0")
	near, line := Position{boardtest.Parse(t, "1 2/0 3"), goal}, boardtest.Parse(t, "1 0/")
	gauge := func(p Position, r Reading) error {
		_, err := e.Gauge(t.Context(), p, r, nil)
		return err
	}
	review := func(moves ...board.Move) error {
		_, err := Review(t.Context(), e.solver.Kind(goal, ""), near.Board, moves)
		return err
	}
	_, _, outside := near.PressGoal(4, 0, Reading{})
	for name, err := range map[string]error{
		"unsolvable":     gauge(Position{boardtest.Parse(t, "2 1/3 0"), goal}, Reading{}),
		"two sizes":      gauge(Position{goal, board.Last(boardtest.Size(t, "3x3"))}, Reading{}),
		"one row":        gauge(Position{line, line}, Reading{}),
		"too large":      CheckSize(boardtest.Size(t, "21x2")),
		"no solution":    gauge(near, Reading{Found: true, Solution: []board.Move{board.Down}}),
		"crossed bounds": gauge(near, Reading{Lower: 3, Found: true, Solution: []board.Move{board.Left}}),
		"false bound":    gauge(near, Reading{Lower: 5}),
		"no such cell":   outside,
		"illegal move":   review(board.Up),
		"not won":        review(board.Down),
	} {
		if !errors.Is(err, ErrRules) {
			t.Errorf("%s: %v", name, err)
		}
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

package game

import (
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

func TestVariantGamesAgreeWithBreadthFirstSearch(t *testing.T) {
	config := solve.Config{Threads: 1, NoCache: true}
	solver := solve.New(config)
	defer solver.Close()
	s, e := boardtest.NewSource(t, 1), New(solver, config)
	for _, text := range []string{"1 2 3/4 = 5/6 7 0", "1 1 1/2 2 2/= 3 0", "1 2 ?/? ? ?", "1 ? 0/? 2 ?", "1 2 3/4 5 0/= = 6"} {
		goal := boardtest.Parse(t, text)
		distance := func(b board.Board) int { return boardtest.Nearest(boardtest.VariantLayers(b), goal) }
		rules := rulesFor(t, e, goal)
		slider, err := rules.Slider(t.Context())
		if err != nil || slider.Shuffled {
			t.Fatalf("%v: %+v, %v", goal, slider, err)
		}
		v, reading, err := Deal(t.Context(), rules, slider.Max, s.Uint64())
		if err != nil || !reading.Exact() || distance(v) != slider.Max {
			t.Fatalf("%v: dealt %v with %+v, %v; want the distance %d", goal, v, reading, err, slider.Max)
		}

		// Wander, and then win.
		var moves []board.Move
		now := v
		for len(moves) < 6 {
			m := board.Move(s.IntN(4))
			if b, err := now.Apply(m); err == nil {
				now, moves = b, append(moves, m)
			}
		}
		if reading, err = Gauge(t.Context(), rules, now, slides{}, 0, nil); err != nil {
			t.Fatal(err)
		}
		moves = append(moves, reading.Solution...)
		review, err := Review(t.Context(), solver.Kind(goal, ""), v, moves)
		if err != nil {
			t.Fatal(err)
		}
		for i := range moves {
			before := distance(v)
			if got := review.Distances[i]; got.Lower != before || got.Upper != before || Estimate(rules, v, slides{}).Lower > before {
				t.Fatalf("%v is %d from %v, not %+v", v, before, goal, got)
			}
			v, _ = v.Apply(moves[i])
			if wasted := slices.Contains(review.Wasted, i); wasted != (distance(v) >= before) {
				t.Errorf("%v: move %d is wasted: %v", goal, i+1, wasted)
			}
		}
		if !v.Meets(goal) {
			t.Errorf("%v does not meet %v", v, goal)
		}
	}
}

package scramble_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

func TestRandomVariantDealsEveryBoardAndNoOther(t *testing.T) {
	for _, text := range []string{"1 2 3/4 = 5/6 7 0", "1 2 3/4 6 0", "1 1 2 3 4/2 0 = 5 6", "1 2 3/4 4 5/= = 0"} {
		goal := boardtest.Parse(t, text)
		all, dealt := slices.Concat(boardtest.VariantLayers(goal)...), 0
		for b, err := range scramble.Random(goal, scramble.Options{Count: len(all) + 1}) {
			if err == nil && slices.ContainsFunc(all, b.Equal) {
				dealt++
			} else if dealt != len(all) || !errors.Is(err, scramble.ErrImpossible) {
				t.Fatalf("%s: %v, %v after %d of %d boards", text, b, err, dealt, len(all))
			}
		}
	}
}

func TestVariantsAreAtTheirDistance(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true})
	defer solver.Close()
	for _, c := range []struct {
		goal     string
		distance int
		first    string // seeds keep their boards
	}{
		{"1 1 2/2 3 3/4 4 0", 14, "2 2 0/3 1 1/4 3 4"},
		{"1 2 3/? ? ?/? ? ?", 12, "1 6 5/2 3 8/4 7 0"},
		{"1 2 3 4/5 = 6 7/8 9 10 11/12 13 14 0", 6, "1 2 3 4/5 = 6 7/12 8 9 11/13 0 10 14"},
		{"1 2 3 4/5 = 6 7/8 9 10 11/12 13 14 0", 30, "5 1 2 3/13 = 7 14/8 4 0 6/12 9 11 10"},
		{"1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?", 20, "7 15 1 3/10 11 4 13/2 6 14 5/9 0 12 8"},
	} {
		goal := boardtest.Parse(t, c.goal)
		var boards []string
		for s, err := range scramble.AtDistance(t.Context(), solver, goal, scramble.Exactly(c.distance), scramble.Options{Count: 3, Seed: 7}) {
			if err != nil {
				t.Fatal(err)
			}
			r, err := solver.Solve(t.Context(), s.Board, goal, solve.Options{})
			if err != nil || r.Length() != c.distance || len(s.Moves) != c.distance || board.Replay(s.Board, goal, s.Moves) != nil || slices.Contains(boards, s.Board.String()) {
				t.Fatalf("%v is %d moves from %s, with %d given: %v", s.Board, r.Length(), c.goal, len(s.Moves), err)
			}
			boards = append(boards, s.Board.String())
		}
		if len(boards) != 3 || boards[0] != c.first {
			t.Errorf("%s at %d gives %q", c.goal, c.distance, boards)
		}
	}
}

func TestVariantDistancesEnd(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true})
	defer solver.Close()
	goal := boardtest.Parse(t, "1 2 3/4 = 5/6 7 0")
	if most, known := scramble.MaxDistance(goal); most != 28 || !known {
		t.Errorf("the ring of 56 boards has the greatest distance %d, %v", most, known)
	}
	for _, c := range [][3]int{{29, 1, 0}, {28, 2, 1}} {
		dealt, last := -1, error(nil)
		for _, last = range scramble.AtDistance(t.Context(), solver, goal, scramble.Exactly(c[0]), scramble.Options{Count: c[1]}) {
			dealt++
		}
		if dealt != c[2] || !errors.Is(last, scramble.ErrImpossible) {
			t.Errorf("at %d: %d boards and %v", c[0], dealt, last)
		}
	}
}

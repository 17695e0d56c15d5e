package scramble

import (
	"fmt"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

func TestTablesKeepTheBoardsAndMovesOfASeed(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true, Memory: 16 << 20})
	defer solver.Close()
	for size, span := range map[string]Range{"4x3": {Max: 44}, "3x4": {Min: 20, Max: 44}, "6x2": {Min: 20, Max: 60}, "4x4": {Min: 25, Max: 52}} {
		for _, goal := range []board.Board{board.Last(boardtest.Size(t, size)), board.Snail(boardtest.Size(t, size))} {
			tabled, release := newTabledChecker(t.Context(), solver, goal, 8)
			if tabled == nil {
				t.Fatal("no tables for", goal)
			}
			var dealt [2][]string
			for i, c := range []*tabledChecker{nil, tabled} {
				d := For(solver, goal).(dealer)
				run := d.begin(Options{Count: 20, Seed: 3})
				for s, err := range run.AtDistance(t.Context(), span, func() (decks, error) {
					p, err := newPlan(goal, span, 1)
					o := d.newOrdinary(run, p)
					o.checker.tabled = c
					return decks{Span: p.span, Deck: o.deck}, err
				}) {
					if err != nil || board.Replay(s.State, goal, s.Moves) != nil {
						t.Fatal(s, err)
					}
					dealt[i] = append(dealt[i], fmt.Sprint(s))
				}
			}
			release()
			if len(dealt[1]) != 20 || !slices.Equal(dealt[0], dealt[1]) {
				t.Errorf("%v: %q, want %q", goal, dealt[1], dealt[0])
			}
		}
	}
}

func TestEachDealsTheDistancesInTurn(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true})
	defer solver.Close()
	walled, _ := board.New(boardtest.Size(t, "3x3"), []int{board.Wall, 1, 2, 3, 4, 5, 6, 7, 0})
	for _, goal := range []board.Board{board.Last(boardtest.Size(t, "3x3")), board.Last(boardtest.Size(t, "5x5")), walled} {
		deal := func(span Range, options Options) (boards []string) {
			add := func(b board.Board, err error) bool {
				if err != nil {
					t.Fatal(err)
				}
				boards = append(boards, b.String())
				return true
			}
			AtDistance(t.Context(), solver, goal, span, options)(func(s Scramble, err error) bool { return add(s.Board, err) })
			return boards
		}
		var want []string
		for distance, count := range []int{1, 2, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5} {
			want = append(want, deal(Exactly(distance), Options{Count: count, Seed: 9})...)
		}
		if got := deal(Range{Max: 12}, Options{Count: 5, Each: true, Seed: 9}); !slices.Equal(got, want) {
			t.Errorf("%v: %q, want %q", goal, got, want)
		}
	}
}

package scramble

import (
	"fmt"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

func TestTablesKeepTheBoardsOfASeed(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true, Memory: 16 << 20})
	defer solver.Close()
	for size, span := range map[string]Range{"4x3": {0, 44}, "3x4": {20, 44}, "6x2": {20, 60}, "4x4": {25, 52}} {
		for _, goal := range []board.Board{board.Last(boardtest.Size(t, size)), board.Snail(boardtest.Size(t, size))} {
			plain := checker{solver: solver, goal: goal}
			fast, dealt := plain, [2][]string{}
			var release func()
			if fast.tabled, release = newTabledChecker(t.Context(), solver, goal); fast.tabled == nil {
				t.Fatal("no tables for", goal)
			}
			for i, c := range []checker{plain, fast} {
				p, _ := newPlan(goal, span, 1)
				if err := newDealer(p, c, Options{Count: 20, Seed: 3}).deal(t.Context(), func(s Scramble) bool {
					dealt[i] = append(dealt[i], fmt.Sprint(s.Board, len(s.Moves)))
					return board.Replay(s.Board, goal, s.Moves) == nil
				}); err != nil {
					t.Fatal(err)
				}
			}
			if release(); len(dealt[1]) != 20 || !slices.Equal(dealt[0], dealt[1]) {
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
		if got := deal(Range{0, 12}, Options{Count: 5, Each: true, Seed: 9}); !slices.Equal(got, want) {
			t.Errorf("%v: %q, want %q", goal, got, want)
		}
	}
}

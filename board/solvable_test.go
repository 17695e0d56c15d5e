package board_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func swapped(t *testing.T, b board.Board, swap [2]int) board.Board {
	t.Helper()
	tiles, places := b.Tiles(), b.Places()
	tiles[places[swap[0]]], tiles[places[swap[1]]] = swap[1], swap[0]
	return boardtest.New(t, b.Size(), tiles)
}

func TestCheckAgreesWithSearch(t *testing.T) {
	names := []string{"2x1", "1x4", "5x1", "2x2", "2x3", "3x2", "2x4", "4x2", "3x3"}
	if testing.Short() {
		names = names[:6]
	}
	for _, name := range names {
		size := boardtest.Size(t, name)
		for _, goal := range boardtest.Goals(t, size) {
			reached := boardtest.Distances(goal)
			for b := range boardtest.All(size) {
				_, want := reached[boardtest.Key(b)]
				v, err := board.Check(b, goal)
				if err != nil || v.Solvable != want || board.Solvable(b, goal) != want {
					t.Fatalf("%v to %v: %+v, %v; search says %v", b, goal, v, err, want)
				}
				if v.Swap == [2]int{} {
					if !want && v.BoardPartition != board.NoPartition {
						t.Fatalf("%v to %v: no swap", b, goal)
					}
				} else if _, ok := reached[boardtest.Key(swapped(t, b, v.Swap))]; want || !ok || v.Swap[0] == 0 {
					t.Fatalf("%v to %v: useless swap %v", b, goal, v.Swap)
				}
			}
		}
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		board, goal string
		from, to    board.Partition
		swap        [2]int
		reason      string
	}{
		{"1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 8 0", board.Blue, board.Blue, [2]int{}, "both in the blue"},
		{"1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", board.Blue, board.Green, [2]int{6, 8}, "swapping tiles 6 and 8"},
		{"2 3 1/4 5 6/8 7 0", "1 2 3/4 5 6/7 8 0", board.Green, board.Blue, [2]int{7, 8}, "board is in the green"},
		{"1 2/3 0", "0 1/2 3", board.Blue, board.Green, [2]int{2, 3}, "goal is in the green"},
		{"3 2 0 1/", "1 2 3 0/", 0, 0, [2]int{1, 3}, "row, and 3 comes before 1"},
		{"2/3/1/0", "1/2/3/0", 0, 0, [2]int{}, "column, and 2 comes before 1"},
	} {
		v, err := board.Check(boardtest.Parse(t, c.board), boardtest.Parse(t, c.goal))
		if err != nil || v.BoardPartition != c.from || v.GoalPartition != c.to || v.Swap != c.swap || !strings.Contains(v.Reason, c.reason) {
			t.Errorf("%s to %s: %+v, %v", c.board, c.goal, v, err)
		}
	}
}

func TestCheckRefuses(t *testing.T) {
	wide, tall := board.Last(boardtest.Size(t, "3x2")), board.Last(boardtest.Size(t, "2x3"))
	if _, err := board.Check(wide, tall); !errors.Is(err, board.ErrMismatch) || board.Solvable(wide, tall) {
		t.Errorf("different sizes: %v", err)
	}
	var zero board.Board
	if _, err := board.Check(zero, zero); !errors.Is(err, board.ErrSize) || board.Solvable(zero, zero) {
		t.Errorf("zero boards: %v", err)
	}
}

func TestLargestBoard(t *testing.T) {
	goal := board.Snail(boardtest.Size(t, "1000"))
	b, err := goal.Apply(slices.Repeat([]board.Move{board.Down, board.Right}, 301)...)
	if err != nil || !board.Solvable(b, goal) {
		t.Fatalf("a board reached by moves is unsolvable (%v)", err)
	}
	want := [2]int{5, 77}
	if v, _ := board.Check(swapped(t, b, want), goal); v.Solvable || v.Swap != want {
		t.Errorf("after a swap: %+v", v)
	}
}

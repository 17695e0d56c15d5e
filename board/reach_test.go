package board_test

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func ExampleCheck_walls() {
	b, _ := board.Parse("1 2 3/4 = 5/7 6 0")
	goal, _ := board.Parse("1 2 3/4 = 5/6 7 0")
	verdict, _ := board.Check(b, goal)
	fmt.Println(verdict.Reason)

	goal, _ = board.Parse("? 1 2/? = ?/? ? ?")
	verdict, _ = board.Check(b, goal)
	fmt.Println(verdict.Solvable)
	// Output:
	// The tiles on the loop through row 1, column 1 can only go round it, and their order on it does not fit the goal.
	// true
}

// Each layout is tried with different tiles where those make few enough boards, and with identical ones.
// Half the goals are a board that the search has reached with two cells exchanged, so that near misses are common.
func TestCheckAgreesWithBreadthFirstSearchOnEveryLayout(t *testing.T) {
	s := boardtest.NewSource(t, 1)
	sizes := [][2]int{{5, 1}, {2, 2}, {3, 2}, {4, 2}, {3, 3}, {5, 2}, {4, 3}}
	if testing.Short() {
		sizes = sizes[:5]
	}
	verdicts := map[bool]int{}
	for _, sides := range sizes {
		size := s.Size(sides[0], sides[1])
		for walls := range 1<<size.Cells() - 1 {
			free := size.Cells() - bits.OnesCount(uint(walls))
			for _, kinds := range []int{min(free, 7), 2} {
				if kinds > 2 && (free > 8 || free > 7 && size.Cells() > 9) {
					kinds = 3 // two tiles, and the rest alike
				}
				cells, order := make([]int, size.Cells()), s.Perm(free)
				for cell := range cells {
					if cells[cell] = board.Wall; walls>>cell&1 == 0 {
						if cells[cell], order = min(order[0], kinds), order[1:]; kinds == 2 && cells[cell] > 0 {
							cells[cell] = 1 + s.IntN(2)
						}
					}
				}
				checkAgainstSearch(t, s, s.Board(size, cells), verdicts)
			}
		}
	}
	if verdicts[true] < 1000 || verdicts[false] < 1000 {
		t.Errorf("too few cases of one verdict: %v", verdicts)
	}
}

func checkAgainstSearch(t *testing.T, s boardtest.Source, b board.Board, verdicts map[bool]int) {
	layers := boardtest.VariantLayers(b)
	reached := slices.Concat(layers...)
	for try := range 12 {
		cells := reached[s.IntN(len(reached))].Tiles()
		for range try % 4 * 2 {
			if i, j := s.IntN(len(cells)), s.IntN(len(cells)); cells[i] != board.Wall && cells[j] != board.Wall {
				cells[i], cells[j] = cells[j], cells[i]
			}
		}
		goal := s.Opened(s.Board(b.Size(), cells), try%3*s.IntN(3))
		v, err := board.Check(b, goal)
		if want := boardtest.Nearest(layers, goal) >= 0; err != nil || v.Solvable != want {
			t.Fatalf("%v to %v: %+v, %v; want %v", b, goal, v, err, want)
		} else if v.BoardPartition != board.NoPartition && (v.BoardPartition == v.GoalPartition) != want {
			t.Fatalf("%v to %v: %+v has the wrong partitions", b, goal, v)
		}
		verdicts[v.Solvable]++
	}
}

func TestCheckAgreesWithThatOfOrdinaryBoards(t *testing.T) {
	s := boardtest.NewSource(t, 2)
	for range 300 {
		width, height := 2+s.IntN(5), 1+s.IntN(5)
		b, goal := s.Goal(width, height), s.Goal(width, height)
		want, _ := board.Check(b, goal)
		got, err := board.Check(s.Board(b.Size(), b.Tiles()), s.Board(b.Size(), goal.Tiles()))
		if err != nil || got.Solvable != want.Solvable || got.BoardPartition != want.BoardPartition || got.GoalPartition != want.GoalPartition {
			t.Fatalf("%v to %v: %+v, %v; want %+v", b, goal, got, err, want)
		}
	}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		board, goal string
		solvable    bool
		reason      string
	}{
		{"0 = 1/2 = 3", "1 = 0/2 = 3", false, "Walls part the blank"},
		{"0 = 1/2 = 3", "0 = 3/2 = 1", false, "Walls keep the blank from row 1, column 3"},
		{"1 2 3/0 = =", "1 3 2/0 = =", false, "corridor or dead end"},
		{"1 2 3 4 5/6 0 = 7 8", "1 2 3 4 6/5 0 = 7 8", false, "needs a tile"},
		{"1 2 3/4 5 6/= 7 0", "2 1 3/4 5 6/= 7 0", false, "odd rearrangement of the tiles, and moves make only even ones; swapping tile 1 and tile 2"},
		{"1 2 3/4 5 6/= 7 0", "2 3 1/4 5 6/= 7 0", true, "both in the blue partition"},
		{"1 2 3/4 1 6/= 7 0", "2 1 3/4 1 6/= 7 0", true, "more than one tile 1"},
		{"1 2 3/4 5 0", "2 1 3/? ? 0", true, "at least two tiles free"},
		{"1 2 3 4 5/6 0 = 7 8", "1 2 3 4 5/6 0 = 7 8", true, "2 parts"},
		{"1 0 2/", "? ? 2/", true, "no loop"},
	} {
		v, err := board.Check(boardtest.Parse(t, c.board), boardtest.Parse(t, c.goal))
		if err != nil || v.Solvable != c.solvable || !strings.Contains(v.Reason, c.reason) {
			t.Errorf("%s to %s: %+v, %v; want %v, %q", c.board, c.goal, v, err, c.solvable, c.reason)
		}
	}
}

func TestFitNamesTheFault(t *testing.T) {
	for _, c := range [][3]string{
		{"1 2/3 0", "1 2 3 0/", "differ in size"},
		{"1 ?/3 0", "1 ?/3 0", "row 1, column 2 is ?"},
		{"1 =/3 0", "1 ?/3 0", "same walls"},
		{"1 2/3 0", "1 1/? 0", "tile 1 twice, and the board has it once"},
	} {
		if err := board.Fit(boardtest.Parse(t, c[0]), boardtest.Parse(t, c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s to %s: %v; want %q", c[0], c[1], err, c[2])
		}
	}
}

func FuzzParseVariant(f *testing.F) {
	for _, seed := range []string{"1 1/= 0", "? 1/", "1/2/?", "0 0/1 2", "-1 0/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		goal, err := board.Parse(text)
		if err != nil {
			return
		} else if again, err := board.Parse(goal.String()); err != nil || !again.Equal(goal) {
			t.Fatalf("%q is written as %q, which is read as %v, %v", text, goal, again, err)
		} else if v, err := board.Check(goal.Filled(), goal); err != nil || !v.Solvable {
			t.Fatalf("%v, filled, cannot reach itself: %+v, %v", goal, v, err)
		}
	})
}

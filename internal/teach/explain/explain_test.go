package explain

import (
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestBothMethodsAgreeWithSearch(t *testing.T) {
	names := []string{"2x2", "2x3", "3x2", "2x4", "4x2", "3x3"}
	if testing.Short() {
		names = names[:3]
	}
	for _, name := range names {
		size := boardtest.Size(t, name)
		for _, goal := range boardtest.Goals(t, size) {
			reached, corner, partition := boardtest.Distances(goal), cornered(goal), count(goal).partition
			for b := range boardtest.All(size) {
				_, want := reached[boardtest.Key(b)]
				renamed, err := rename(b, corner)
				if err != nil || (count(b).partition == partition) != want || (count(renamed).partition == board.Blue) != want {
					t.Fatalf("%v to %v, renamed %v (%v): search says %v", b, goal, renamed, err, want)
				}
			}
		}
	}
}

func holds(t *testing.T, text string, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err != nil || !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("no %q (%v) in:\n%s", part, err, text)
		}
	}
}

func TestSolvabilityText(t *testing.T) {
	text, err := Solvability(boardtest.Parse(t, "3 0/2 1"), boardtest.Parse(t, "0 1/2 3"))
	holds(t, text, err, "3 inversions + 1 row below the blank = 4: even, so blue", "blue and the goal is green: unsolvable",
		"(1 right, 1 down)", "tile 1 3 2 new name 1 2 3", "renamed board is green and 1 2 … 0 is blue: unsolvable")
	text, err = Solvability(boardtest.Parse(t, "1 2 3/4 0 6/7 5 8"), boardtest.Parse(t, "1 2 3/4 5 6/7 8 0"))
	holds(t, text, err, "row does not count", "2 inversions: even", "keeps its name", "is blue: solvable")
	text, err = Solvability(boardtest.Parse(t, "2 0 1/"), boardtest.Parse(t, "1 2 0/"))
	holds(t, text, err, "board 2 1 goal 1 2", "differ: unsolvable")

	size := boardtest.Size(t, "300")
	text, err = Solvability(board.First(size), board.Last(size))
	if holds(t, text, err, "0 inversions + 299 rows"); len(text) > 2000 {
		t.Errorf("a large board takes %d bytes", len(text))
	}
}

func TestRankingText(t *testing.T) {
	word := strings.Split("246351", "")
	text, err := Rank(word, word, true)
	holds(t, text, err, "1 3 4 5 6 4 2 4! = 24 48", "120 + 48 + 18 + 2 + 1 + 0 = 189", "add up to 8", "down: 94")
	text, err = Unrank(word, word, false)
	holds(t, text, err, "189 5! = 120 1 1 2 3 4 5 6 2", "69 4! = 24 2 1 3 4 5 6 4")
	text, err = Rank(word, word[:2], false)
	holds(t, text, err, "5!/4! = 5", "5 + 2 = 7")
	word = strings.Split("BABA", "")
	text, err = Rank(word, word, false)
	holds(t, text, err, "B 3 A: 3!/2! = 3", "3 + 0 + 1 + 0 = 4")
	word = strings.Split("CABAB", "")
	text, err = Rank(word, word, false)
	holds(t, text, err, "C 24 A: 4!/2! = 12; B: 4!/2! = 12")
	text, err = Combination(strings.Split("ABCDE", ""), []string{"B", "D"})
	holds(t, text, err, "A no C(4,1) = 4 B yes 0 C no C(2,0) = 1", "4 + 1 = 5")
	if _, err := Rank(make([]int, MaxSymbols+1), []int{0}, false); err == nil {
		t.Error("no limit on the symbols")
	}
}

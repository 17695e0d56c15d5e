package notation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
)

const sampleGrid = "1 2 3\n4 0 6\n7 5 8\n"

func TestWhatStandsAroundABoard(t *testing.T) {
	for _, above := range []string{
		"Puzzle 1", "My 8 puzzle, 3 x 3\n\nsaved 25/12/2026", "15-puzzle", "8 puzzle\n3", "Board", "Board,,", "A B C", "0 1 2",
		"// saved today", "Level 2\n0,1,2", "3,3", "3\t3", "3 x 3", "3×3",
	} {
		expect(t, above+"\n"+sampleGrid, Options{}, sample, "")
	}
	for _, text := range []string{
		",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8", ",0,1,2\n0,1,2.0,3\n1,4,,6\n2,7,5.0,8", "   0  1  2\n0  1  2  3\n1  4  NaN  6\n2  7  5  8",
		"row,a,b,c\n1,1,2,3\n2,4,0,6\n3,7,5,8", "     [,1] [,2] [,3]\n[1,] 1 2 3\n[2,] 4 NA 6\n[3,] 7 5 8",
		"|  | 0 | 1 | 2 |\n|-:|--:|--:|--:|\n| 0 | 1 | 2 | 3 |\n| 1 | 4 | 0 | 6 |\n| 2 | 7 | 5 | 8 |",
		"a,b,c,d,e,f,g,h,i\n1,2,3,4,0,6,7,5,8", ",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,0,6,7,5,8",
		"start = [[1,2,3],\n  [4,0,6],\n  [7,5,8]]", "Out[3]: array([[1, 2, 3, 4, 0, 6, 7, 5, 8]])", "[[1 2 3 4 0 6 7 5 8]]",
		"{'board': ((1, 2, 3), (4, None, 6), (7, 5, 8)), 'note': 'None'}",
	} {
		expect(t, text, Options{}, sample, "")
	}
}

func TestHeadingsAreNotGuessed(t *testing.T) {
	const first = "0 1 2\n3 4 5\n6 7 8\n"
	for _, c := range []struct{ text, want, cause string }{
		{first + first, "0 1 2/3 4 5/6 7 8 + 0 1 2/3 4 5/6 7 8", ""},
		{"0,1,2,3\n1,2,3,4\n5,6,7,8\n9,10,11,12\n13,14,0,15", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", ""},
		{"board\n1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12", "1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12", ""},
		{"2 3\n1 2 3\n4 5 0", "1 2 3/4 5 0", ""},
		{"0,1,2,3\n1,2,3,4\n5,6,7,8\n9,10,11,0", "1 2 3 4/5 6 7 8/9 10 11 0", ""},
		{"0 1 2\n3 4 5\n0 1 2\n3 4 5", "0 1 2/3 4 5 + 0 1 2/3 4 5", ""},
		{"3 2\n1 0", "3 2/1 0", ""},
		{"-3\n" + sampleGrid, "!1", "-3"},
		{"4x4\n" + sampleGrid, "!1", "not 4x4"},
		{"hello\n" + sample, "!1 + " + sample, ""},
		{"1 2 three/4 0 6/7 5 8\n" + sampleGrid, "!1 + " + sample, "three"},
		{"Goal\n" + sampleGrid, "!2", "no start"},
		{"goal = [[1,2],[3,0]]", "!1", "no start"},
		{sampleGrid + "Puzzle 12\n" + sampleGrid, sample + " + !4 + " + sample, "Puzzle"},
	} {
		expect(t, c.text, Options{}, c.want, c.cause)
	}
}

func TestASlipInAGridIsReportedAtItsLine(t *testing.T) {
	for _, c := range []struct{ text, want, cause string }{
		{"1 2\n4 0 6\n7 5 8", "!1", "row 1 has 2 cells and row 2 has 3"},
		{"inf,2,3\n4,0,6\n7,5,8", "!1", `"inf" is not a tile`},
		{"1 2 3\n4 5 66\n7 8 0", "!2", "tile 66"},
		{"1 2 3\n1 2 6\n7 8 0", "!2", "tile 1 appears twice"},
		{"1 2 3\nq w e\n7 8 0\n" + sampleGrid, "!2 + " + sample, `"q" is not a tile`},
		{"1 2 3 0\n1 2 7 4\n9 10 11 8\n13 14 15 12", "!2", "tile 1 appears twice"},
		{"1 2 3 0\n5 6\n9 10 11 8\n13 14 15 12", "!2", "row 2 has 2 cells"},
		{"1 2 3\n4 5 0\n1 2 3\n4 5 0", "1 2 3/4 5 0 + 1 2 3/4 5 0", ""},
	} {
		expect(t, c.text, Options{}, c.want, c.cause)
	}
}

// Whatever one tile of a square grid is changed to, the grid gives one error and no board.
func TestNoSlipGivesABoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		side := 3 + rng.IntN(3)
		size, _ := board.NewSize(side, side)
		b, _ := board.New(size, rng.Perm(size.Cells()))
		cells := strings.Fields(strings.ReplaceAll(b.String(), "/", " "))
		at := rng.IntN(len(cells))
		cells[at] = []string{"o", "77", "", "1 1", cells[(at+1+rng.IntN(len(cells)-1))%len(cells)]}[rng.IntN(5)]
		if at == b.Blank() {
			continue // any word may stand for the blank
		}
		var text strings.Builder
		for row := range side {
			text.WriteString(strings.Join(cells[row*side:][:side], " ") + "\n")
		}
		if got, messages := summary(strings.NewReader(text.String()), Options{}); got[0] != '!' || strings.Contains(got, "+") {
			t.Errorf("%sgave %s\n%s", &text, got, messages)
		}
	}
}

// A board whose first row counts up looks most like a header.
func TestBatchesThatStartLikeHeaders(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		size, _ := board.NewSize(2+rng.IntN(4), 2+rng.IntN(4))
		var want []string
		for range 3 {
			tiles, start := rng.Perm(size.Cells()), rng.IntN(2)
			for cell := range size.Width() {
				at := slices.Index(tiles, start+cell)
				tiles[cell], tiles[at] = tiles[at], tiles[cell]
			}
			b, _ := board.New(size, tiles)
			want = append(want, b.String())
		}
		text := strings.ReplaceAll(strings.Join(want, "/"), "/", "\n")
		if got, messages := summary(strings.NewReader(text), Options{}); got != strings.Join(want, " + ") {
			t.Fatalf("%s\ngave %s\n%s", text, got, messages)
		}
	}
}

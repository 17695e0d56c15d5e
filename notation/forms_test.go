package notation

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taquin/taquin/board"
)

func TestReportsAndCourseFiles(t *testing.T) {
	const usual, other = sample + " > 1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/7 0 8"
	const pair = sample + " > " + other
	for _, c := range []struct {
		text, goal string
		options    Options
		want       string // as in TestVariants
	}{
		{text: "0,1,2,3,4,5,6,7,8\n1,2,3,4,0,6,7,5,8\n", want: usual},
		{text: "0,1,2,3,4,5,6,7,8\n1,2,3,4,0,6,7,5,8\n", options: Options{Pairs: true}, want: "header or the first start"},
		{text: "Start\nq Q\nz .\nGoal\nQ q\nz .", want: "q Q/z . > Q q/z ."},
		{text: "2\n1234X6758\n1234567X8\n1234X6758\n1234567X8\n", options: Options{Pairs: true}, want: pair + "|" + pair},
		{text: "8\n0\n" + sampleGrid, want: sample + " > 0 1 2/3 4 5/6 7 8"},
		{text: "int[][] start = new int[][] {\n {1,2,3}, // top\n {4,0,6},\n {7,5,8}\n};\nconst goal = [[1,2,3],[4,5,6],[7,0,8]];", want: pair},
		{text: "Start    Goal\n1 2 3    1 2 3\n4   6    4 5 6\n7 5 8    7 _ 8", want: pair},
		{text: "1 2 3    1 2 3\n4 0 6 -> 4 5 6\n7 5 8    7 0 8", want: pair},
		{text: "Start,,,,Goal,,\n1,2,3,,1,2,3\n4,,6,,4,5,6\n7,5,8,,7,0,8", want: pair},
		{text: "[0, -1, 2, 1]", want: "0 -1/2 1 > 0 1/2 -1"},
		{text: "Here is the puzzle:\n\n" + sampleGrid + "\nLegal moves: [up], [down]\n", want: usual},
		{text: `{"a":{"b":[[1,2,3],[4,0,6],[7,5,8]]}}`, options: Options{Field: "a.b"}, want: usual},
		{text: "[[1,2,3,4],[4,3,2,1],[1,1,1,0]]", goal: "1 1 1 1/1 2 2 3/3 4 4 0", want: "1 2 3 4/4 3 2 1/1 1 1 0 > 1 1 1 1/1 2 2 3/3 4 4 0"},
		{text: sample, goal: "1 2 3\n4 ? 5\n6 7 0", want: sample + " > 1 2 3/4 ? 5/6 7 0"},
		{text: "[{'id': 1,\n 'board': '" + sample + "'}]", want: usual},
		{text: `{"board":"1 2/3 0","goal":"first","goal_state":"last"}`, want: "two goals"},
		{text: "3,3,1234=6708", options: Options{Size: sizeOf(4, 4)}, want: "not 4x4"},
		{text: "1234=56789A0", options: Options{Size: sizeOf(3, 4)}, want: "1 2 3/4 = 5/6 7 8/9 A . > 1 2 3/4 = 5/6 7 8/9 A ."},
	} {
		if got := strings.Join(readVariants(c.text, c.goal, c.options), "|"); got != c.want && (strings.Contains(c.want, ">") || !strings.Contains(got, c.want)) {
			t.Errorf("%q to %q:\n got %s\nwant %s", c.text, c.goal, got, c.want)
		}
	}
	if got := pairs("1 0/3 2\n77 88\n0 1/3 2\n1 0/3 2\n0 1/3 2", Options{Pairs: true}); strings.Contains(got, ">") {
		t.Errorf("after a stray line there are pairs: %s", got)
	}
}

func sizeOf(width, height int) board.Size {
	size, _ := board.NewSize(width, height)
	return size
}

// A start and its goal, ordinary or with identical tiles, come back from every form, in a file and in a pipe that gives a byte at a time.
func TestPairsInEveryForm(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	forms := [][4]string{ // before, between cells, between rows, after
		{"", " ", "/", ""}, {"", " ", "\n", ""}, {"", "\t", "\n", ""}, {"", ",", ",\n", ","}, {`"`, `";"`, "\"\n\"", `"`},
		{"[[", ", ", "],\n [", "]]"}, {"{{", ",", "},{", "}};"}, {"| ", " | ", " |\n+---+\n| ", " |"}, {"array([[", ", ", "],\n [", "]])"},
	}
	frames := []string{
		"Start\n%s\nGoal\n%s\n", "Initial state:\n\n%s\n\nGoal state:\n\n%s\n", "start = %s\ngoal = %s", "\ufeff## Start\n```\n%s\n```\n## Goal\n```\n%s\n```\n",
		"Please solve this puzzle.\nStart:\n%s\nTarget:\n%s\n\nAnswer with the moves.\n",
	}
	for range 600 {
		size, colours, form := sizeOf(2+rng.IntN(5), 2+rng.IntN(5)), 3+rng.IntN(2)*100, forms[rng.IntN(len(forms))]
		var written []any
		var want []string
		for range 2 {
			tiles := rng.Perm(size.Cells())
			for i, tile := range tiles {
				tiles[i] = (tile-1)%colours + 1
			}
			b, _ := board.New(size, tiles)
			written = append(written, form[0]+strings.NewReplacer(" ", form[1], "/", form[2]).Replace(b.String())+form[3])
			want = append(want, b.String())
		}
		text := strings.ReplaceAll(fmt.Sprintf(frames[rng.IntN(len(frames))], written...), "\n", []string{"\n", "\r\n"}[rng.IntN(2)])
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got []string
			for entry, err := range Read(source, Options{Variants: true}) {
				if got = append(got, entry.Board.String(), entry.Goal.String()); err != nil {
					got = append(got, err.Error())
				}
			}
			if strings.Join(got, " > ") != strings.Join(want, " > ") {
				t.Fatalf("%s\ngave %q", text, got)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, part := range map[string]string{
		"slashes": sample + "\n", "flat": "1,2,3,4,0,6,7,5,8\n", "rows": sampleGrid + "\n", "json": `{"id":1,"board":"` + sample + `"}` + "\n",
	} {
		text := strings.Repeat(part, 1000)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, err := range Read(strings.NewReader(text), Options{Variants: true}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

func TestOnlyAStatedGoalIsOverridden(t *testing.T) {
	goal, err := Options{}.ParseGoal("first")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"3x3:1,2,3,4,0,6,7,5,8":                     false,
		"3,3,123406758":                             false,
		`{"board":"` + sample + `","goal":"last"}`:  true,
		`{"board":"` + sample + `","goal":"first"}`: false,
	} {
		for entry, err := range Read(strings.NewReader(text), Options{Goal: goal}) {
			if err != nil || entry.GoalOverridden != want {
				t.Errorf("%s: overridden is %v, want %v (%v)", text, entry.GoalOverridden, want, err)
			}
		}
	}
}

func TestWideRowAboveARule(t *testing.T) {
	row := strings.Repeat("|  7 ", 20) + "|\n"
	rule := strings.Repeat("+----", 20) + "+\n"
	for _, err := range Read(strings.NewReader(rule+row+rule+row+rule), Options{}) {
		if err == nil {
			t.Error("a grid without a blank was read")
		}
	}
}

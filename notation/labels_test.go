package notation

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
)

func TestLabelsOfOneBoard(t *testing.T) {
	for _, text := range []string{
		"1 2 3/4 9 6/7 5 8", "1 2 3 4 -1 6 7 5 8", "[1,2,3,4,999,6,7,5,8]", "1 2 3\n4 B 6\n7 5 8", "1,2,3\n4,blank,6\n7,5,8", "3\n1 2 3\n4 9 6\n7 5 8",
		"[[1, 2, 3],\n [4, -1, 6],\n [7, 5, 8]]", "1,2,3,4,9,6,7,5,8,", "Puzzle 1\n1 2 3\n4 B 6\n7 5 8", "A B C\n1 2 3\n4 9 6\n7 5 8",
		"1 2 3/4 # 6/7 5 8", "1 2 3 4 # 6 7 5 8", "1 2 3\n4 # 6 # two\n7 5 8", "[[1,2,3],\n[4,'#',6],\n[7,5,8]]", "1 2 3\n4 ? 6\n7 5 8",
		"A B C/D . F/G E H", "a b c\nd x f\ng e h", "A B C\nD I F\nG E H", "ABCD_FGEH", "ABC\nD0F\nGEH", "ABC/D.F/GEH", "[['A','B','C'],['D',' ','F'],['G','E','H']]",
		"1234#6758", "123\n4#6\n758", "#12\n123\n406\n758", "123406758#9", "1–2–3\n4–0–6\n7–5–8", "123 4b6 758", "123 406 758", "123-406-758", "123\n4b6\n758", "1234-6758", "123496758", `{"board":"1234B6758"}`,
		"1-2-3\n4-_-6\n7-5-8", "1-2-3-4-0-6-7-5-8", "1 - 2 - 3\n4 - 0 - 6\n7 - 5 - 8", "1-2-3/4-x-6/7-5-8", "1 2 3/4 - 6/7 5 8",
		"1 2 3\n4   6\n7 5 8", "01 02 03\n04    06\n07 05 08", "| 1 2 3 |\n| 4   6 |\n| 7 5 8 |", "1 2 3/4   6/7 5 8", "A B C\nD   F\nG E H",
		"s(1,2,3,4,0,6,7,5,8)", "state([1,2,3],[4,b,6],[7,5,8]).", "Board([[1,2,3],\n[4,0,6],[7,5,8]])", "Start: " + sample, "Initial state:\n1 2 3\n4 0 6\n7 5 8",
		sample + " # 9", sample + " # 1 2 3/4 5 6/7 8 0", "# 1 2 3\n" + sampleGrid, "1 2 3 # 9\n# 4 0 6\n4 0 6\n7 5 8 #\n# 31 12",
	} {
		expect(t, text, Options{}, sample, "")
		if b, err := ParseBoard(text, board.Size{}); err != nil || b.String() != sample {
			t.Errorf("ParseBoard(%q) = %v, %v", text, b, err)
		}
	}
}

func TestShapesOfLabelledBoards(t *testing.T) {
	const hex = "1 2 3 4/5 0 7 8/9 6 10 12/13 14 11 15"
	for _, c := range []struct{ text, want, cause string }{
		{"1234507896acdebf", hex, ""}, {"1234\n5078\n96AC\nDEBF", hex, ""}, {"1 2 3 4\n5 x 7 8\n9 6 a c\nd e b f", hex, ""},
		{" 1  2  3  4\n 5     7  8\n 9  6 10 12\n13 14 11 15", hex, ""},
		{"c d e f\n0 1 2 3\n4 5 6 7\n8 9 a b", "12 13 14 15/0 1 2 3/4 5 6 7/8 9 10 11", ""},
		{"[[1 2 3 4 9 6 7 5 8]]", sample, ""}, {"123\n406\n758\nend", sample + " + !4", ""},
		{"0x1234507896acdebf", hex, ""}, {"board\n# 1 2/3 4 5\n# a remark", "0 1 2/3 4 5", ""}, {"1/2/2026", "!1", "2026"},
		{"123\n405\n#67", "!1", `"#"`}, {"1 2 3/4 0 5 # 6 7 8", "!1", `"#"`}, {"1 2 3\n4 0 5\n#6 7 8", "!3", `"#6"`},
		{"1234507896acdebb", "!1", "tile b appears twice, and tile f is missing"},
		{"A B C/D . F/G E Q", "!1", "tile H is missing"},
		{"  1 2\n3 4 5\n6 7 8", "0 1 2/3 4 5/6 7 8", ""}, {"1 2 3\n4 5  \n7 8 6", "1 2 3/4 5 0/7 8 6", ""}, {"3  \n1 2", "3 0/1 2", ""},
		{"1 2 3\n4 5\n7 8 6", "!2", "the blank is missing"}, // the spaces may have been lost
		{"1 2 3 4 0 6 7 8", "!1", "tile 5 is missing"}, {"1 2 3/4 0 6/7 8", "!1", "tile 5 is missing"},
		{"2x3\n1 2 3\n4 5 0", "1 2 3/4 5 0", ""}, {"3x2\n1 2\n3 4\n5 0", "1 2/3 4/5 0", ""}, {"2x3\n1 2 3/4 5 0", "1 2 3/4 5 0", ""},
		{"3 2\n1 2\n3 4\n5 0", "1 2/3 4/5 0", ""}, {"2 x 3\n1 2 3\n4 5 0", "1 2 3/4 5 0", ""}, {"2x3\n1 2 3 4 5 0", "1 2/3 4/5 0", ""},
		{"1 2 3/4 0 5/# 6 7", "!1", `"#" is not a tile`}, {"1 2 3\n4 0 5\n# 6 7", "!3", `"#"`}, {"# 6 7\n1 2 3\n4 0 5", "!1", `"#"`},
		{"1 2 3/4 0 5/#6 7 8", "!1", `"#6"`}, {"1 2 3 0 # 4 5 6 7", "!1", `"#"`}, {"1 2 3\n4 5 6\n# 7 8", "1 2 3/4 5 6/0 7 8", ""},
		{"0 1 2/3 4 5/6 7 999", "!1", "tile 999"}, {"1 2 3/4 B 6/7 5 C", "!1", `"B"`},
	} {
		expect(t, c.text, Options{}, c.want, c.cause)
	}
	// In a file an empty line does not end an oblong board, as it does in a pipe.
	if got, messages := summary(strings.NewReader("1 2 3\n4 0 5\n\n# 6 7"), Options{}); got != "!4" || !strings.Contains(messages, `"#"`) {
		t.Errorf("%s\n%s", got, messages)
	}
	size, _ := board.NewSize(3, 3)
	for _, text := range []string{"1/2/3/4/0/6/7/5/8", "[1/2/3/4/0/6/7/5/8]", "1\n2\n3\n4\n0\n6\n7\n5\n8", "3\n1\n2\n3\n4\n0\n6\n7\n5\n8"} {
		expect(t, text, Options{Size: size}, sample, "")
	}
}

// pairs gives each entry as "board>goal" in its own labels, or as "!line".
func pairs(text string, options Options) string {
	var all []string
	for e, err := range Read(strings.NewReader(text), options) {
		if located, ok := errors.AsType[*LineError](err); ok {
			all = append(all, fmt.Sprint("!", located.Line))
		} else {
			all = append(all, e.Labels.Format(e.Board)+">"+e.Labels.Format(e.Goal))
		}
	}
	return strings.Join(all, " + ")
}

func TestTheBlankAndTheGoalSettleLabels(t *testing.T) {
	for _, c := range []struct{ text, blank, goal, want string }{
		{"1 4/3 2", "", "", "1 4/3 2>1 2/3 4"}, {"b a/. c", "", "first", "b a/. c>. a/b c"}, {"B A/. C", "", "1 2/0 3", "B A/. C>A B/. C"},
		{"0 3/2 1", "3", "", "0 3/2 1>0 1/2 3"}, {"0 _/2 1", "_", "_ 0/1 2", "0 _/2 1>_ 0/1 2"}, {"0 x/2 1", "x", "", "0 x/2 1>0 1/2 x"},
		{"4 3/2 1", "1", "", "4 3/2 1>2 3/4 1"}, {"0 -1\n2 1", "-1", "", "0 -1/2 1>0 1/2 -1"}, {"1 0/3 2", "9", "", "1 0/3 2>1 2/3 0"},
		{"0 99/2 1", "", "0 1/99 2", "0 99/2 1>0 1/99 2"}, {"0 99/2 1", "", "", "!1"}, {"0 99/2 1", "", "0 1/3 2", "!1"},
		{"C A/T .", "", "A C/. T", "C A/T .>A C/. T"}, {"C A/T .", "", "A C/. B", "!1"}, {"C A/T .", "", "", "!1"},
		{"4 3/2 1", "2", "1 2/3 0", "!1"}, {"1 0/2 9", "0", "", "!1"},
	} {
		options := Options{Blank: c.blank}
		if c.goal != "" {
			var err error
			if options.Goal, err = options.ParseGoal(c.goal); err != nil {
				t.Fatal(err)
			}
		}
		if got := pairs(c.text, options); got != c.want {
			t.Errorf("%v gives %s", c, got)
		}
	}
}

func TestStartsAndTheirGoals(t *testing.T) {
	const a, b, last = "1 0/3 2", "0 1/3 2", "1 2/3 0"
	lines := strings.NewReplacer("/", "\n", "A", "1 0\n3 2", "B", "0 1\n3 2", "P", a, "Q", b)
	for text, want := range map[string]string{
		"Start/A/Goal/B": a + ">" + b, "Initial state://A//Goal state://B/": a + ">" + b, "A//goal/B": a + ">" + b, "P/Goal: Q": a + ">" + b,
		"Goal/B/Start/A": a + ">" + b, "start = [[1,0],[3,2]]/goal_state = [[0,1],/[3,2]]": a + ">" + b, "start(1,0,3,2)./goal(0,1,3,2).": a + ">" + b,
		"# start/A/# goal/B": a + ">" + b, "**Start**/P/**Final state**/Q": a + ">" + b, "int initial[2][2] = {{1,0},{3,2}};/int goal[2][2] = {{0,1},{3,2}};": a + ">" + b,
		"Start: 1 0/3 2/Target: 0 1/3 2": a + ">" + b, "start,goal/P,Q": a + ">" + b, `{"initial_state":"P","Goal state":"Q"}`: a + ">" + b,
		"Start 1/A/Goal 1/B/Level two/B/Goal 2/A": a + ">" + b + " + " + b + ">" + a, "Start/P/Start/Q/Goal/P": a + ">" + a + " + " + b + ">" + a,
		"Goal/Q/P/Q": a + ">" + b + " + " + b + ">" + b, "Start/A": a + ">" + last, "A//B": a + ">" + last + " + " + b + ">" + last,
		"P/# goal/Q": a + ">" + last + " + " + b + ">" + last, "Start/P/Goal/Q/Start/Q": a + ">" + b + " + !6", "Start/P/Goal": "!2",
		"Start/P/Goal/0 1 3 3": "!4", "Start/P/Goal/1 2 3 4 0 6 7 5 8": "!2", "P/P/Goal/Q": a + ">" + last + " + " + a + ">" + last + " + !4",
		"## Start/A/## Goal/B": a + ">" + b, "[Start]/A/[Goal]/B": a + ">" + b, "2/Start/A/End/B": a + ">" + b, "My homework/Start: P, goal: Q": a + ">" + b,
		"Start/0 9/1 2/Goal/9 0/1 2": "0 9/1 2>9 0/1 2",
	} {
		if got := pairs(lines.Replace(text), Options{}); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
	if got, want := pairs(lines.Replace("A//B/P/1 1 2 3//hello/Q/P/Q"), Options{Pairs: true}), a+">"+b+" + !7 + "+b+">"+a+" + !12"; got != want {
		t.Errorf("pairs give %s, want %s", got, want)
	}
}

func TestAnotherField(t *testing.T) {
	for _, text := range []string{`{"board":1,"My Answer":[1,2,3,4,0,6,7,5,8]}`, "id,my answer\n1," + sample} {
		expect(t, text, Options{Field: "My Answer"}, sample, "")
	}
	expect(t, `{"b":1,"a":2}`, Options{}, "!1", `the fields are ["a" "b"]`)
}

// Batches of random boards come back as they were, whatever stands for the tiles and the blank.
func TestRandomLabelledBatches(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 4000 {
		size, _ := board.NewSize(3+rng.IntN(3), 2+rng.IntN(4))
		labels, series := make(Labels, size.Cells()), rng.IntN(4)
		for tile := range labels {
			labels[tile] = []string{string(rune('A' - 1 + tile)), strconv.FormatInt(int64(tile), 36), strconv.Itoa(tile)}[min(series, 2)]
		}
		if labels[0] = "."; series > 1 {
			labels[0] = []string{strconv.Itoa(size.Cells()), "-1", "999", "B", "#", "nil", "~"}[rng.IntN(7)]
		}
		form, between := rng.IntN(3), []string{"", "\n"}[rng.IntN(2)]
		var text, want []string
		for range 3 {
			b, _ := board.New(size, rng.Perm(size.Cells()))
			written := labels.Grid(b)
			switch {
			case labels[0] == "~":
				written = strings.Replace(written, "~", " ", 1)
			case form == 0:
				written = labels.Format(b) + "\n"
			case form == 1 && series < 2:
				written = strings.ReplaceAll(written, " ", "")
			}
			text, want = append(text, written), append(want, b.String())
		}
		if got, messages := summary(strings.NewReader(strings.Join(text, between)), Options{}); got != strings.Join(want, " + ") {
			t.Fatalf("%s\ngave %s\n%s", strings.Join(text, between), got, messages)
		}
	}
}

package notation

import (
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
)

// readVariants returns each entry as "board > goal", with its labels, or as its error.
func readVariants(text, goal string, options Options) (entries []string) {
	options.Variants = true
	if goal != "" {
		var err error
		if options.Goal, err = options.ParseGoal(goal); err != nil {
			return []string{err.Error()}
		}
	}
	for entry, err := range Read(strings.NewReader(text), options) {
		if b, goal := entry.Board, entry.Goal; err == nil {
			entries = append(entries, entry.Labels.Format(b)+" > "+entry.Labels.Format(goal))
		} else {
			entries = append(entries, err.Error())
		}
	}
	return entries
}

func TestVariants(t *testing.T) {
	const colours, row, ring = "1 2 1/2 0 2/1 2 1 > 1 1 1/1 2 2/2 2 0", "4 1 3/7 2 6/0 5 8 > 1 2 3/? ? ?/? ? ?", "1 2 3/4 = 6/7 0 8 > 1 2 3/4 = 6/7 8 0"
	const words = "R A T E/Y O U R/M I N D/P L A . > R A T E/Y O U R/M I N D/P A L ."
	for _, c := range []struct {
		text, goal string
		options    Options
		want       string // entries are joined by |
	}{
		{text: "1 2 1/2 0 2/1 2 1", goal: "1 1 1/1 2 2/2 2 0", want: colours},
		{text: "1 2 1\n2 0 2\n1 2 1\n", goal: "111122220", want: colours},
		{text: "121\n202\n121\n121\n202\n121", goal: "1 1 1\n1 2 2\n2 2 0", want: colours + "|" + colours},
		{text: "3\n1,2,1\n2,,2\n1,2,1\n", goal: "[[1,1,1],[1,2,2],[2,2,0]]", want: colours},
		{text: "3x3\n1 2 1\n2 0 2\n1 2 1\n", goal: "1 1 1/1 2 2/2 2 0", want: colours},
		{text: "3x2\n1 =\n2 3\n0 4\n", want: "1 =/2 3/0 4 > 1 =/2 3/4 0"},
		{text: "121202121\n", goal: "1 1 1/1 2 2/2 2 0", want: colours},
		{text: "Start\n1 2 1\n2 0 2\n1 2 1\nGoal\n1 1 1\n1 2 2\n2 2 0\n", want: colours},
		{text: "1 2 1\n2 0 2\n1 2 1\n\nGoal:\n1 1 1\n1 2 2\n2 2 0\n", want: colours},
		{text: "1 2 1\n2 0 2\n1 2 1\n1 1 1\n1 2 2\n2 2 0\n", options: Options{Pairs: true}, want: colours},
		{text: "4 1 3\n7 2 6\n0 5 8\n1 2 3\n? ? ?\n? ? ?\n", options: Options{Pairs: true}, want: row},
		{text: "4 1 3\n7 2 6\n0 5 8", goal: "123/???/???", want: row},
		{text: "board\tgoal\n413726058\t1 2 3 ? ? ? ? ? ?\n", want: row},
		{text: `{"board": [[4,1,3],[7,2,6],[0,5,8]], "goal": [[1,2,3],["?","?","?"],["?","?","?"]]}`, want: row},
		{text: "1 2 3/4 = 6/7 0 8", want: ring},
		{text: "123/4=6/708", want: ring},
		{text: "1 2 3\n4 5 6\n7 0 8\n1 2 3\n4 = 6\n7 0 8\n1 2 3\n4 = 6\n7 0 8\n", want: "1 2 3/4 5 6/7 0 8 > 1 2 3/4 5 6/7 8 0|" + ring + "|" + ring},
		{text: "10 20 30 40\r\n2\r\n3,3,1234=6708\r\n3,4,1234567890AB\r\n", want: ring + "|1 2 3/4 5 6/7 8 9/0 10 11 > 1 2 3/4 5 6/7 8 9/10 11 0"},
		{text: "1 2 3/4 = 5/6 0 7", goal: "first", want: "1 2 3/4 = 5/6 0 7 > 0 1 2/3 = 4/5 6 7"},
		{text: "= = = =\n= 1 2 =\n= 0 3 =\n= = = =\n", want: "= = = =/= 1 2 =/= 0 3 =/= = = = > = = = =/= 1 2 =/= 3 0 =/= = = ="},
		{text: "RATE/YOUR/MIND/PLA", goal: "RATE/YOUR/MIND/PAL", want: words},
		{text: "RATE\nYOUR\nMIND\nPLA\n", goal: "R A T E/Y O U R/M I N D/P A L _", want: words},
		{text: "C B C A\nA 0 C B\nB A B A\n", goal: "AAAA/BBBB/CCC0", want: "C B C A/A . C B/B A B A > A A A A/B B B B/C C C ."},
		{text: "sky sun/. sky", goal: "sky sky/sun .", want: "sky sun/. sky > sky sky/sun ."},
		{text: "1 1/9 2", goal: "1 1/2 9", options: Options{Blank: "9"}, want: "1 1/0 2 > 1 1/2 0"},

		{text: "1 2 3/4 0 6/7 5 5", want: "tile 5 appears twice and 8 is missing"},
		{text: "1 2 3/4 0 6/7 5 5", goal: "1 2 3/4 5 6/7 8 0", want: "tile 5 appears twice and 8 is missing"},
		{text: "1 2 3/4 = 6/7 0 7", want: "tile 7 appears more than once"},
		{text: "1 2 3/4 = 6/7 0 88", want: "tile 5 is missing"},
		{text: "1 2 3/4 = 6/7 0 q", want: "not a series"},
		{text: "1 2 3/4 = 6/7 5 8", want: "the blank is missing"},
		{text: "1 2 3/4 0 6/7 5 8", goal: "1 2 3/4 5 5/7 8 0", want: "the goal has tile 5 twice, and the board has it once"},
		{text: "A B/C 0", goal: "A A/? ?", want: "the goal has tile A twice"},
		{text: "1 2 3/4 = 6/7 0 8", goal: "1 2 3/? ? ?/? ? ?", want: "same walls"},
		{text: "1 2 3/4 0 6/7 5 8", goal: "1 2/? ?", want: "differ in size"},
		{text: "1 2 ?/4 0 6/7 5 8", want: "only a goal can leave a cell open"},
		{text: "3,3,1234=670", want: "has 9 cells, not 8"},
	} {
		if got := strings.Join(readVariants(c.text, c.goal, c.options), "|"); got != c.want && (strings.Contains(c.want, ">") || !strings.Contains(got, c.want)) {
			t.Errorf("%q to %q:\n got %s\nwant %s", c.text, c.goal, got, c.want)
		}
	}
}

func TestVariantsAreErrorsUnlessAllowed(t *testing.T) {
	if _, err := (Options{}).ParseGoal("1 1/? 0"); err == nil {
		t.Error("a partial goal was taken")
	}
	for _, err := range Read(strings.NewReader("1 2/= 0"), Options{}) {
		if err == nil || !strings.Contains(err.Error(), "wall") {
			t.Errorf("a wall gives %v", err)
		}
	}
}

func TestMovesOfVariants(t *testing.T) {
	b, _ := board.Parse("1 0 1/2 = 3")
	for _, c := range [][3]string{{"tile", "U", "no tile can slide up"}, {"numbers", "1", "more than once"}} {
		if _, err := Style(c[0]).Parse(c[1], b); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: %v; want %q", c[1], err, c[2])
		}
	}
	if _, err := Numbers.Format(b, nil); err == nil {
		t.Error("identical tiles were written by their numbers")
	}
}

func FuzzVariants(f *testing.F) {
	f.Add("1 2 1\n2 0 2\n1 2 1", "1 1 1/1 2 2/? ? ?", false)
	f.Add("1 2 3 4\n1\n3,3,1234=6708", "", false)
	f.Add("= = =\nAB.\nAA=\n\nA A\n? ?", "", true)
	f.Fuzz(func(t *testing.T, text, goal string, pairs bool) {
		options := Options{Variants: true, Pairs: pairs}
		options.Goal, _ = options.ParseGoal(goal)
		for entry, err := range Read(strings.NewReader(text), options) {
			if err == nil && entry.Board.Size().Cells() == 0 {
				if err := board.Fit(entry.Board, entry.Goal); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

package puzzle_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(text string) *puzzle.Puzzle {
	return must(puzzle.Read(strings.NewReader(text), puzzle.Powers))
}

func example(name string) string {
	return string(must(os.ReadFile(filepath.Join("..", "examples", "puzzles", name))))
}

// scrambles returns each entry as text: a state, or an error.
func scrambles(p *puzzle.Puzzle, text string) (entries []string) {
	for s, err := range p.ReadScrambles(strings.NewReader(text), "") {
		if entries = append(entries, p.FormatState(s.State)); err != nil {
			entries[len(entries)-1] = err.Error()
		}
	}
	return entries
}

// The examples are version 1 of the format, which every release must read.
func TestExamples(t *testing.T) {
	for name, want := range map[string]struct {
		states   int64
		distance int
	}{
		"magic-square.puzzle":   {181440, 4},
		"burnt-pancakes.puzzle": {3840, 10}, // the hardest stack of five
		"rings.puzzle":          {6300, 6},
		"gears.tws":             {240, 0},
	} {
		for _, text := range []string{example(name), "\ufeff" + strings.ReplaceAll(example(name), "\n", " \r\n"), strings.ReplaceAll(example(name), "\n", "\r")} {
			p := read(text)
			if states := infoOf(p).States.Int64(); states != want.states {
				t.Errorf("%s has %d states, want %d", name, states, want.states)
			}
			start, _ := p.Start()
			checkSolution(t, p, newSolver(t, p), start, want.distance, name)
		}
	}
}

const twisted = "Set A 4 3\nSolved\nEnd\nMove M\nA\n2 3 1 4\n1 2 0 0\nEnd\n"

func TestSpellingsAgree(t *testing.T) {
	const entries = "ScrambleAlg a\nM\nEnd\nScramble b\nA\n2 3 1 4\n2 0 1 0\nEnd\nScrambleState c\nA\n1 2 0 3\n2 0 1 0\nEnd\n" +
		"CPOS 5619\n2:2 3 1:1 4\nM' M'\n{\"state\":\"2:2,3,1:1,4\"}"
	for _, text := range []string{
		twisted,
		"Name x\nSet A 4 3\nStartState\nA\n0 1 2 3\nEnd\nMoveTransformation M\nA\n1 2 0 3\n2 0 1 0\nEnd\n",
		"Set A 4 3\nSolved\nEnd\nMoveSequence M Z,N' N\nMoveAlias Z N\n" + strings.Replace(twisted[21:], "M\n", "N\n", 1),
		"orientations 3\ncells 4\nmove M (3+1 2 1+2)",
	} {
		if got := scrambles(read(text), entries); !slices.Equal(got, slices.Repeat([]string{"2:2 3 1:1 4"}, 7)) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestMoveNames(t *testing.T) {
	const turn = "\nP\n2 3 4 5 1\nEnd\n"
	const head = "Set P 5 1\nSolved\nEnd\n"
	for text, want := range map[string]string{
		head + "Move M" + turn: "M M2 M2' M'",
		head + "Move x" + turn + "Move Uv" + turn + "MoveAlias Z x2\nMove S\nP\n2 1 3 4 5\nEnd": "S",
		head + "Move A2\nP\n2 1 3 4 5\nEnd\nMove A" + turn:                                      "A2 A A^2 A^2' A'",
		"cells 3\nmove [a,b] (1 2 3)\nmove x.y (1 2)":                                           "[a,b] [a,b]' x.y",
		"cells 4\nmove M (1 2 3 4)\noneway O (1 2 3)":                                           "M M2 M' O",
	} {
		p := read(text)
		start, _ := p.Start()
		if _, err := p.Apply(start, p.Moves()...); strings.Join(p.Moves(), " ") != want || err != nil {
			t.Errorf("%q has moves %v, %v; want %s", text, p.Moves(), err, want)
		}
	}
	p := read("cells 4\nmove M (1 2 3 4)\noneway O (1 2 3)")
	for _, name := range []string{"M0", "M+2", "M''", "O'", "O2", "(O)'", "[O, M]", "m"} {
		if _, err := p.Apply(numbered(4), name); err == nil {
			t.Errorf("%s was taken for a move", name)
		}
	}
}

func TestWildcardsOfTWS(t *testing.T) {
	// "?" pieces are alike but keep their orientation; a "?" orientation travels with its piece.
	p := read(strings.Replace(twisted, "Solved\n", "Solved\nA\n1 ? ? 4\n? 0 0 0\n", 1))
	for text, want := range map[string]bool{"1:2 _ _ 4": true, "1:? _ _ 4": true, "1 _:1 _ 4": false, "_ 1 _ 4": false} {
		if got := p.Solved(must(p.ParseState(text))); got != want {
			t.Errorf("%s solved: %v", text, got)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "line 1: the puzzle has no moves",
		"puzzle 4\n":                        "line 1: the file is in version 4",
		"cells 2\nset b\n":                  "line 2: sets need version 2",
		"puzzle 2\ncells 2\nset b\n":        "line 3: the lines above need",
		"puzzle 2\nset a\ncells 2\nset a\n": `line 4: "a" cannot name a set`,
		"puzzle 2\nset a\nset b\n":          "line 3: the set a has no line",
		"puzzle 2\nset a\ncells x\nset b\ncells x\n":               `line 5: "x" cannot name a cell`,
		"puzzle 2\nset a\ncells x\nset b\ncells 2\nmove M (x b.1)": "line 6: move M: cells x and b.1 are in different sets",
		"puzzle 2\nset a\ncells 2\nmove M (1 2)\nset b":            "line 5: the sets come before",
		"cells 3\n\nmove A (1 2)(2 3)":                             "line 3: move A: not a permutation: cell 2 comes twice",
		"cells 3\r\nmove A (1 4)":                                  `line 2: move A: there is no cell "4"`,
		"cells 3\nmove A (1 2":                                     "line 2: move A: each cycle goes in brackets",
		"cells 3\nmove A (1 2+1)":                                  "line 2: move A: the twist of cell 2",
		"cells 3\nmove A (1 2)\nmove A (2 3)":                      "line 3: there is already a move A",
		"cells 3\nmvoe A (1 2)":                                    `line 2: unknown keyword "mvoe"`,
		"cells 2\ngoal a b\ngoal a a\nmove A(1)":                   "line 3: wrong pieces",
		"cells 2\nstart a b c\nmove A (1 2)":                       "line 2: there are 3 pieces for 2 cells",
		"cells 99999999999x99999999999":                            "line 1: too large",
		"Set A 200 6":                                              "line 1: too large: more than 1024 cells are not supported",
		twisted + "Illegal A 1 2":                                  "line 9: the keyword Illegal is not supported",
		twisted + "Ignore":                                         `line 9: the keyword "Ignore" is not supported`,
		twisted + "Move N\nA\n1 1 2 3\nEnd":                        "line 11: move N is not a permutation",
		twisted + "Move N\nB\n1 2 3 4\nEnd":                        `line 10: expected the name of a set, or End, not "B"`,
		twisted + "Move N\nA\n1 2 3 4\n0 0 0 3":                    `line 12: "3" is not a number from 0 to 2`,
		twisted + "MoveAlias Y Q\n\n":                              `line 9: there is no move "Q"`,
		twisted + "MoveAlias Y Z\nMoveAlias Z Y":                   "line 9: Y is defined by way of itself",
		twisted + "Set B 2 1":                                      "line 9: Set is out of place",
		"cells " + strings.Repeat("a ", 40000):                     "line 1: too large",
	} {
		_, err := puzzle.Read(strings.NewReader(text), puzzle.Powers)
		if !errors.As(err, new(*notation.LineError)) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %s", text, err, want)
		}
	}
}

func TestReadingGoesOnAfterAFault(t *testing.T) {
	got := scrambles(read(twisted), "Scramble a\nA\n1 1 2 3\nEnd\nScrambleAlg b\nM Q\nM\nEnd\nScramble c\nA\n1 2\n1 2\nEnd\n4 3 2 1\nScramble d")
	want := []string{"line 1: wrong pieces", `line 6: there is no move "Q"`, "line 11: the row has 2", "4 3 2 1", "line 15: the file ends"}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got %q", got)
	}
	got = scrambles(read(example("magic-square.puzzle")), "1 2 3\n4 5 6\n7 9 8\n987654321 # comment\n")
	if !slices.Equal(got, []string{"1 2 3/4 5 6/7 9 8", "9 8 7/6 5 4/3 2 1"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(example("gears.tws"), example("gears.scr"))
	f.Add(example("rings.puzzle"), "L R\nred red red red a b blue blue blue blue")
	f.Add(example("burnt-pancakes.puzzle"), "CPOS 02468\n{\"state\":\"1 2 3 4 5:1\",\"id\":3}")
	f.Add(twisted+"MoveSequence Z M M\nMoveAlias x Z'", "ScrambleAlg a\nx Z\nEnd")
	f.Add("puzzle 3\ncells 6\nmove S (3 5)(4 6)\nmove F (5 6)\nrotation x (1 3 5)(2 4 6)\nsequence T [x: S]\ngoal a b c d e f", "T x F\nuvwxyz")
	f.Add("puzzle 3\ncells 4\nmove F (3 4)\nrotation x (1 2)(3 4)\ngoal a b a b\npiece P 3 4", "x F\nuvvu")
	f.Fuzz(fuzzRead)
}

func fuzzRead(t *testing.T, text, entries string) {
	p, err := puzzle.Read(strings.NewReader(text), puzzle.Quarter)
	if err != nil {
		return
	}
	start, _ := p.Start()
	if len(start) < 12 {
		infoOf(p)
	}
	if _, err := p.Apply(start, p.Moves()...); err != nil {
		t.Fatal(err)
	}
	for s, err := range p.ReadScrambles(strings.NewReader(entries), "") {
		if again, _ := p.ParseState(p.FormatState(s.State)); err == nil && s.Goal == nil && !slices.Equal(again, s.State) {
			t.Fatalf("%q is read back as %q", s.State, again)
		}
	}
}

package puzzle_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/testkit/dataset"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
)

const kpuzzle = `{"name": "gear", "orbits": [{"orbitName": "A", "numPieces": 4, "numOrientations": 3}],
"defaultPattern": {"A": {"pieces": [0, 1, 2, 3], "orientation": [0, 0, 0, 0]}},
"moves": {"M": {"A": {"permutation": [1, 2, 0, 3], "orientationDelta": [2, 0, 1, 0]}},
          "y": {"A": {"permutation": [0, 1, 3, 2], "orientationDelta": [0, 0, 0, 0]}}},
"derivedMoves": {"N": "[y: M]"}}`

// Each definition gives its moves in the quarter metric, and the state after the first.
var definitions = map[string]string{
	"r := (1,2,3,4);; # a turn\ns := ( 1, 2);\nG := Group(r, s);\nSize(G);": "r r' s: 4 1 2 3",
	"gap> cube := Group(\n> (1,2,3),\n> (3,4)\n> (1,2) );":                  "a a' b: 3 1 2 4",
	"a:=(1,2);\nb:=(2,3);\nc:=a*b^-1;\nGen:=[c,b];\nGroup(Gen);":            "b c c': 1 3 2",
	"M_U:=(1,2,3);\nGen:=[\nM_U\n];\nip:=[[1,2],[3]];":                      "M_U M_U': 3 1 1",
	"(1 2 3)\n(1 2)(3 4)\n":                                    "a a' b: 3 1 2 4",
	"[(1,2,3), (1,2)]":                                         "a a' b: 3 1 2",
	"[(1,2,0), (1,0,2)]":                                       "a a' b: 1 2 0",
	"[[1,2,0],[2,0,1],[1,0,2]]":                                "a a' c: 1 2 0",
	"```json\n// mine\n{\"L\": [2.0, 3., 1],}\n```":            "L L': 2 3 1",
	"[[2,3,1]]":                                                "a a': 2 3 1",
	"np.array([[1, 2, 0]], dtype=i8)":                          "a a': 1 2 0",
	"moves = {\n 'z': [1, 2, 0], # left\n 'f0': [1, 0, 2],\n}": "z z' f0: 1 2 0",
	`{"generators": [[1,2,0]], "generator_names": ["L"], "central_state": [0, 0, 7]}`:              "L L': 0 7 0",
	"puzzle_type,allowed_moves\nring_3,\"{'l': [1, 2, 0]}\"\n":                                     "l l': 1 2 0",
	"Name Three cups\nSet P 3 1\nSolved\nEnd\nMove A\nP\n2 3 1\n1 1 1\nEnd\nParallelMoves\nA\nEnd": "A A': 2 3 1",
	kpuzzle: "M M' N N': 1:2 2 0:1 3",
}

func TestDefinitionsOfOtherPrograms(t *testing.T) {
	for text, want := range definitions {
		for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			p, err := puzzle.Read(strings.NewReader(text), puzzle.Quarter)
			if err != nil {
				t.Errorf("%q: %v", text, err)
				continue
			}
			start, _ := p.Start()
			if got := strings.Join(p.Moves(), " ") + ": " + p.FormatState(must(p.Apply(start, p.Moves()[0]))); got != want {
				t.Errorf("%q gives %s, want %s", text, got, want)
			}
		}
	}
}

func TestWhatIsNotSupportedIsNamed(t *testing.T) {
	edit := func(old, new string) string { return strings.Replace(kpuzzle, old, new, 1) }
	for text, want := range map[string]string{
		"a := (1,2);\n\nG := SymmetricGroup(5);":                  "line 3: the GAP function SymmetricGroup is not supported",
		"a := (1,2); b := (2,3); c := a^b;":                       `"a^b" is not cycles`,
		"Group((1,2)); Group((1,3));":                             "a second Group",
		"Group((1,2)(2,3));":                                      "cell 2 comes twice",
		"[[1,2,0],[0,1]]":                                         "move b: not a permutation",
		"[[[1,0],[0,1]]]":                                         "not cycles or a matrix",
		"[\n[1,2,0]\n[0,1,2]]":                                    "line 3: this is not a JSON or Python value",
		"a,\"{'l': [1, 0]}\"\nb,\"{'l': [1, 0]}\"":                "holds 2 puzzles",
		twisted + "Block\nA\n1 2\nEnd":                            `"Block" is not supported`,
		edit("defaultPattern", "startStateData"):                  "older form",
		edit(`"M": {"A"`, `"M": {"B"`):                            `no orbit "B"`,
		edit("[y: M]", "[y: Q]"):                                  `no move "Q"`,
		edit(`"pieces"`, `"orientationMod": [2,0,0,0], "pieces"`): "orientationMod of 2",
	} {
		_, err := puzzle.Read(strings.NewReader(text), puzzle.Powers)
		if !errors.As(err, new(*notation.LineError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %s", text, err, want)
		}
	}
}

func TestMovesAsCubersWriteThem(t *testing.T) {
	cube := must(puzzle.Builtin("cube222", puzzle.Quarter))
	for text, want := range map[string]string{
		"F R’ U′": "F R' U'", "U1 R3 F2 U2' R4 F5": "U R' F2 U2 F", "(R U)3": "R U R U R U", "(R U2)2'": "U2 R' U2 R'",
		"[R, U]": "R U R' U'", "[F: [R, U]]": "F R U R' U' F'", "[R U: F]'": "R U F' U' R'", "RUR'U2": "R U R' U2",
		"R^-1*U^2": "R' U2", "R.-U": "R U'", "R, U // a comment\nF": "R U F", "()": "",
		"(R U":         "a bracket is not closed",
		"R U)":         `there is no move ")"`,
		"[R, U, F]":    "a commutator [A, B] or a conjugate [A: B] has two parts",
		"R Rv":         `there is no move "Rv"`,
		"((R)9999)999": "too large: a sequence may have 1048576 moves",
	} {
		moves, err := cube.ParseMoves(text)
		if got := strings.Join(moves, " "); err == nil && got != want || err != nil && err.Error() != want {
			t.Errorf("%q gives %q, %v; want %s", text, got, err, want)
		}
	}
	if moves, err := must(puzzle.Builtin("pancake:9", puzzle.Powers)).ParseMoves("F23"); err == nil {
		t.Errorf("F23 is read as %v", moves)
	}
}

// Brackets are worked out on permutations by Apply, and written out by ParseMoves.
func TestBracketsAgreeWithTheirMoves(t *testing.T) {
	cube, rng := must(puzzle.Builtin("cube222", puzzle.Powers)), rand.New(rand.NewPCG(1, 2))
	var random func(depth int) string
	random = func(depth int) string {
		power := []string{"", "'", "2", "3'"}[rng.IntN(4)]
		if depth == 0 {
			return string("URF"[rng.IntN(3)]) + power
		}
		return fmt.Sprintf([]string{"(%s %s)", "[%s, %s]", "[%s: %s]"}[rng.IntN(3)], random(rng.IntN(depth)), random(depth-1)) + power
	}
	start, _ := cube.Start()
	for range 200 {
		text, state := random(3), start
		for _, move := range must(cube.ParseMoves(text)) {
			state = must(cube.Apply(state, move))
		}
		if whole := must(cube.Apply(start, text)); !slices.Equal(whole, state) {
			t.Fatalf("%s gives %v, and move by move %v", text, whole, state)
		}
	}
}

func TestFormsOfScrambles(t *testing.T) {
	const a, b = "3 1 2/4 5 6/7 8 9", "2 1 3/5 4 6/7 8 9"
	p := must(puzzle.Builtin("loopover:3x3", puzzle.Powers))
	for _, text := range []string{
		"CAB\nDEF\nGHI\n\nbac\nedf\nghi", "C A B/D E F/G H I\nBAC EDF GHI", "312\n456\n789\n213546789", "(1,2,3)\n(1 2)(4 5)",
		"(3,1,2,4,5,6,7,8,9)\n(2,1,3)\n(5,4,6)\n(7,8,9)", "(Ra)4\n(1,2) (4,5);",
		"My states\n\nID;Start State\n1;" + a + "\n2;" + b, "| id | state |\n|:--|--:|\n| 1 | " + a + " |\n| 2 | " + b + " |",
		"sep=,\nscramble,id\nRa,1\n\"2 1 3\n5 4 6\n7 8 9\",2", `["` + a + `", "` + b + `"]`, "[[3,1,2,4,5,6,7,8,9],\n [2,1,3,5,4,6,7,8,9]]",
		`[{"state":"` + a + `"},{"board":[[2,1,3],[5,4,6],[7,8,9]]}]`, "[\n {\n  \"state\": \"Ra\"\n },\n {\"state\": \"" + b + "\"}\n]",
		"{'state': (3, 1, 2, 4, 5, 6, 7, 8, 9)}\n[\n[2,1,3],\n[5,4,6],[7,8,9]\n]", "Slack 0\nHTM\nScrambleAlg two words\n[Rb: Ra]\nEnd\n" + b,
	} {
		if got := scrambles(p, text); !slices.Equal(got, []string{a, b}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for text, want := range map[string]string{
		"Slack 2": "option Slack is not", "QTM": "option QTM is not", "RandomScramble r\nEnd": "RandomScramble is not", "MoveLimits\nRa 1\nEnd": "MoveLimits is not",
		"Scramble s\nP\n?1 2 3 4 5 6 7 8 9\nEnd": "ignored pieces", "Ra Rx": `no move "Rx"`, "(1,2)(2,3)": "cell 2 comes twice", "1 2 3\n4 5 6\n7 8 8": "one too many",
		"[[1,2,3],\n[4,5,6],\n[7,8,8]]": "one too many", `{"id":1,"Answer":2}`: `the fields are ["answer" "id"]`, "state,goal\n" + a + ",1 2": "in the goal",
	} {
		if got := scrambles(p, text+"\nRa"); !strings.Contains(got[0], want) || len(got) != 2 {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
	pattern := `{"A": {"pieces": [1, 2, 0, 3],` + "\n" + `"orientation": [2, 0, 1, 0]}}`
	if got := scrambles(read(kpuzzle), pattern); !slices.Equal(got, []string{"1:2 2 0:1 3"}) {
		t.Errorf("a pattern gives %q", got)
	}
}

func TestScramblesBringTheirGoals(t *testing.T) {
	p := must(puzzle.Builtin("pancake:4", puzzle.Powers))
	var lengths []int
	for s, err := range p.ReadScrambles(strings.NewReader("state,goal\n2143,2143\n2143,\n1234,\"[4, 3, 2, 1]\"\nB;B;A;A,A;A;B;B\n4123,1 ? ? ?"), "") {
		if err != nil {
			t.Fatal(err)
		}
		own := p
		if s.Goal != nil {
			own = must(p.WithGoal(s.Goal))
		}
		lengths = append(lengths, len(must(newSolver(t, own).Solve(t.Context(), s.State, puzzle.Options{})).Moves))
	}
	if want := []int{0, 3, 1, 1, 1}; !slices.Equal(lengths, want) {
		t.Errorf("lengths %v, want %v", lengths, want)
	}
}

func TestSantaFiles(t *testing.T) {
	row := func(file, has string) string {
		lines := strings.Split(string(must(os.ReadFile(dataset.Path(t, "santa2023/"+file)))), "\n")
		return lines[0] + "\n" + lines[slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, has) })]
	}
	p := must(puzzle.Read(strings.NewReader(row("puzzle_info.csv", "cube_2/2/2,")), puzzle.Quarter))
	for s, err := range p.ReadScrambles(strings.NewReader(row("puzzles.csv", "0,cube_2/2/2,")), "") {
		if err != nil {
			t.Fatal(err)
		}
		// The contest's sample answer, which holds only if arrays are read its way.
		if own := must(p.WithGoal(s.Goal)); !own.Solved(must(own.Apply(s.State, "r1.-f1"))) {
			t.Errorf("%v is not solved", s.State)
		}
	}
}

func FuzzForeign(f *testing.F) {
	for text := range definitions {
		f.Add(text, "[a: (b a')2]\n(1,2)(3,4)\n[{'state': 'a', 'goal': 'x y z'}]\nstate,goal\nCAB,? ? 1")
	}
	f.Fuzz(fuzzRead)
}

func FuzzMoves(f *testing.F) {
	f.Add("[F: (R U2')3]' R’ RUR^-1 // c")
	cube := must(puzzle.Builtin("cube222", puzzle.Powers))
	start, _ := cube.Start()
	f.Fuzz(func(t *testing.T, text string) {
		if moves, err := cube.ParseMoves(text); err == nil && !slices.Equal(must(cube.Apply(start, text)), must(cube.Apply(start, moves...))) {
			t.Errorf("%q is not %.100q", text, moves)
		}
	})
}

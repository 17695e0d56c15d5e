package verify

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// named returns a puzzle of six cells whose moves each turn four of them, and its goal.
func named(tb testing.TB, names string) (kind.Kind[puzzle.State, string], puzzle.State) {
	tb.Helper()
	d := puzzle.Definition{Cells: 6}
	for i, name := range strings.Fields(names) {
		d.Moves = append(d.Moves, puzzle.Move{Name: name, Cycles: [][]int{{i, (i + 1) % 6, (i + 2) % 6, (i + 3) % 6}}})
	}
	p, err := puzzle.New(d, puzzle.Powers)
	if err != nil {
		tb.Fatal(err)
	}
	solver, err := puzzle.NewSolver(p, search.Config{NoCache: true})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = solver.Close() })
	return solver.Kind(0), p.Goals()[0]
}

const fails = "fails"

// extracted returns the moves of an answer under their usual names, or fails.
func extracted(k kind.Kind[puzzle.State, string], state puzzle.State, prose string) string {
	text, err := ExtractSteps(k, state, prose)
	steps, unreadable := k.ParseMoves(state, text)
	if err != nil || unreadable != nil {
		return fails
	}
	return k.FormatMoves(state, steps)
}

// namedAnswers has, for some names of moves, answers and what they come to.
var namedAnswers = map[string]map[string][]string{
	"R U F": {
		"R U2 F'": {
			"R U2 F'", "RU2F'", "R, U2', F’.", "**R U2 F'**", "`R` `U2` `F'`", "R → U2 → F'", "R -> U2 -> F'", "R; U2; F'", "R - U2 - F'",
			`["R", "U2", "F'"]`, `['R', 'U2', 'F'']`, "[R, U2, F']", "'R U2 F''", "[\n \"R\",\n \"U2\",\n \"F'\"\n]", `{"moves": ["R", "U2", "F'"], "length": 3}`,
			`[{"step": 1, "move": "R"}, {"step": 2, "move": "U2"}, {"step": 3, "move": "F'"}]`, "```text\nR U2 F'\n```", "```\nR // first\nU2 F'\n```",
			`$R \, U^2 \, F^{-1}$`, `\(\text{R}\ \mathrm{U}^{2} \to F^{\prime}\)`, "R U² F⁻¹", "1. R\n2. U2\n3. F'", "1) R 2) U2 3) F'", "- R\n- U2\n- F'\r\n",
			"Step 1: R\n\nStep 2: U2\n\nStep 3: F'", "| Step | Move |\n|---|---|\n| 1 | R |\n| 2 | U2 |\n| 3 | F' |", "R U2 F' (3 moves)", "A 3-move solution: R U2 F'",
			"1. **R** - turn the R face clockwise\n2. **U2** (turn the top twice)\n3. **F'**: front counterclockwise", "First apply R, then U2, and finally F'.",
			"Do R to fix the corner. Then U2 and F' solve it.", "R U2 F', which starts with R.", "R U2 F' solves it. Good luck!",
		},
		"R U R U F": {"(R U)2 F", "(R U) x2, then F", "(R U)^2 F.", `(R\,U) \times 2, F`, "1. (R U) twice\n2. F"},
		"R R U":     {"R twice, then U", "R (x2), U", "R two times and U"},
		"R U R' U'": {"Apply [R, U]."},
		"R U":       {`["R", "U"]`, "['R', 'U']", "R: 4 1 2 3 5 6\nU"},
		fails: {
			"R U X", "R Q U", "R U Rw", "R foo U", "R foo bar U", "R U f", "R U B2 to finish", "R U, then RUX to finish", "R 7 U", "R U F 2", "R U x2", `["R", "U", "B"]`,
			"1. R\n2. jump\n3. U", "1. R\n2. U\n3. B'", "R U (3 moves)", "R U or U R", "R U (that is, U R)", "R U, then turn F counterclockwise to finish", "R prime, U",
			"R U, then repeat", "(R X)2 U", "(R the U)2", "R: 1 2 3 4 5 6\nU", "1. R - do it twice\n2. U", `R \alpha U`, "R U\nQ", "R U jump!", "R a U", "R U jump (2 moves)", "R U 3",
		},
	},
	"f1 f12 flip3": {
		"f12 flip3 f1": {"f12, flip3, f1", "f12.flip3.f1", `f_{12} \; \text{flip3} \; f_1`, "f12, then Flip3, then f1."},
		fails:          {"f12 flip9 f1", "f12 flip3, then g1 to finish", "f12 F1"},
	},
	"A B I a": {
		"A B":   {"I think A B is a good way.", "A short way is A, then B.", "Apply A to fix a corner, then B."},
		"a I A": {"a I A", "a, then I, and then A solves it"},
	},
	"swap shift": {
		"swap shift swap": {"Swap, shift, swap.", "1. swap\n2. shift\n3. swap"},
		fails:             {"swap, flip, swap", "swap jump jump swap", "swap shift turn", "swap, then jump, then shift"},
	},
	"1 2 3":       {"3 1 2": {"3, 1, 2", "1. 3\n2. 1\n3. 2", "3 1 2 (3 moves)", "Apply move 3, then move 1, then move 2."}, fails: {"3 1 9"}},
	"(1,2) a:b +": {"(1,2) a:b +": {"Apply (1,2), then a:b and +."}},
}

func TestNamedAnswers(t *testing.T) {
	for names, byMoves := range namedAnswers {
		k, goal := named(t, names)
		first := strings.Fields(names)[0]
		frames := []string{"Not " + first + ".\n<answer>%s</answer> " + first, "<think>Answer: " + first + "</think>\n**Final answer:**\n%s\n\nHope that helps!"}
		for want, answers := range byMoves {
			for _, text := range answers {
				for _, frame := range frames {
					if prose := fmt.Sprintf(frame, text); extracted(k, goal, prose) != want {
						moves, err := ExtractSteps(k, goal, prose)
						t.Errorf("%q gives %q, %v; want %s", prose, moves, err, want)
					}
				}
			}
		}
	}
}

func TestTheLastNamedAnswerCounts(t *testing.T) {
	k, goal := named(t, "R U F A")
	for prose, want := range map[string]string{
		"I cannot solve this 3x3 puzzle.": "",
		"":                                "",
		"I tried R U. No, that fails. F U' works. A nice puzzle!":       "F U'",
		"R U looks good. Wait, just apply F.":                           "F",
		"Let me try R R.\n\nSo we get:\n```\nU F\n```\nHere U is up.":   "U F",
		"Try R U.\n\n1. F\n2. U\n3. Q":                                  fails,
		"R U foo F":                                                     fails,
		`\boxed{R} or rather $\boxed{\text{U } F'}$`:                    "U F'",
		"The answer is R U.\n\nThis works because U fixes the top.":     "R U",
		"Answer: R U\n\nR U":                                            "R U R U",
		"Answer: R U.\n\nAfter that, you still need F.":                 "R U F",
		"Answer: R U\n\nYou may repeat this on any 3x3 puzzle. Cheers.": "R U",
	} {
		if got := extracted(k, goal, prose); got != want {
			t.Errorf("%q gives %q, want %q", prose, got, want)
		}
	}
	for _, prose := range []string{strings.Repeat("R x999, ", 5000), strings.Repeat(" ", maxProse+1)} {
		if _, err := ExtractSteps(k, goal, prose); !errors.Is(err, notation.ErrLimit) {
			t.Errorf("%.20q: %v", prose, err)
		}
	}
}

// TestNoNamedMoveIsSkipped lists random moves in random ways, truly and then with an unknown one among them.
func TestNoNamedMoveIsSkipped(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, names := range []string{"R U F", "f1 f12 flip3", "A I a", "swap shift left"} {
		k, goal := named(t, names)
		for range 300 {
			var moves []string
			for range 1 + rng.IntN(6) {
				moves = append(moves, strings.Fields(names)[rng.IntN(3)]+[]string{"", "'"}[rng.IntN(2)])
			}
			unknown := slices.Insert(slices.Clone(moves), rng.IntN(len(moves)+1), []string{"Q", "g7", "jump", "Rw'", "9"}[rng.IntN(5)])
			frame := []string{"<answer>%s</answer>", `\boxed{%s}`, "So the answer is: %s."}[rng.IntN(3)]
			joint := []string{" ", ", ", ", then ", " → ", "\n", " and "}[rng.IntN(6)]
			if prose := fmt.Sprintf(frame, strings.Join(moves, joint)); extracted(k, goal, prose) != strings.Join(moves, " ") {
				t.Fatalf("%q gives %q", prose, extracted(k, goal, prose))
			}
			if prose := fmt.Sprintf(frame, strings.Join(unknown, joint)); extracted(k, goal, prose) != fails {
				t.Fatalf("%q gives %q", prose, extracted(k, goal, prose))
			}
		}
	}
}

// FuzzExtractSteps checks that the moves do not depend on the state, and that moves which can be read are found again as they are.
func FuzzExtractSteps(f *testing.F) {
	for _, byMoves := range namedAnswers {
		for _, answers := range byMoves {
			for _, text := range answers {
				f.Add("Answer: " + text)
			}
		}
	}
	k, goal := named(f, "R U F a f12 2")
	other, _ := k.Apply(goal, "R", "U")
	f.Fuzz(func(t *testing.T, prose string) {
		moves, err := ExtractSteps(k, goal, prose)
		if err != nil && !errors.Is(err, notation.ErrLimit) && !errors.As(err, new(*notation.MoveError)) {
			t.Fatalf("%q: %v", prose, err)
		}
		if again, _ := ExtractSteps(k, other, prose); again != moves {
			t.Fatalf("%q gives %q or %q, by the state", prose, moves, again)
		}
		if got := extracted(k, goal, prose); got != fails && extracted(k, goal, "<answer>"+got+"</answer>") != got {
			t.Fatalf("%q gives %q, which is not found again", prose, got)
		}
	})
}

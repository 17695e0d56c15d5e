package verify

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

var answers = map[string]string{
	"R2UL3":                "R2UL3",
	"Down → Right → Right": "DRR",
	"↑ → →":                "URR",
	"5 → 8":                "5 8",
	"Slide 5 up and 8 to the left, and you are done.":             "UL",
	"left twice, up 3, down x2":                                   "L2U3D2",
	"I'd try DR. No, that fails. LLU works, if I'm right.":        "LLU",
	"Tile 8 is in the bottom row, so go up.":                      "U",
	"Try UL.\n**Final answer:** D, R (2 moves)\nCheck: up, left.": "DR",
	"Try UL.\nAnswer: this cannot be solved.":                     "",
	"## Answer\nIt takes 2 moves: UL":                             "UL",
	"The answer is 5, 8. Nothing is left to do.":                  "5 8",
	"<answer>DD</answer> or rather <answer>\nU\nL\n</answer> RR":  "UL",
	`so $\boxed{\text{U}, \text{L}}$`:                             "UL",

	"<think>UL, UL</think>No idea.":                                 "",
	`{"why": "5 goes up", "answer": ["down", "right"]}`:             "DR",
	"Step 1: Up, so that 5 sits right of 4\n\nStep 2: Left (8 too)": "UL",
	"1. **Up**\n1 2 3\n4 5 6\n7 0 8\n2. **Left**\n\nDone.":          "UL",
	"1. Up\n2. Left\n\nUL":                                          "UL",
	"1. 5\n2. 8":                                                    "5 8",
	"Move tile 5, then tile 8.":                                     "5 8",
	"This 8 puzzle has 9 cells.":                                    "",
	"up 0, left 5000":                                               "",
}

func TestExtract(t *testing.T) {
	for prose, want := range answers {
		if got := Extract(prose, ""); got != want {
			t.Errorf("%q: %q, want %q", prose, got, want)
		}
	}
	for _, prose := range []string{"Move 5 up, then move 8 left.", "1. 5 up\n2. 8 left", "I slide 5, 8 in 2 moves", "Answer: 5U 8L"} {
		if got := Extract(prose, notation.Numbers); got != "5 8" {
			t.Errorf("%q as numbers: %q", prose, got)
		}
	}
}

func TestExtractReadsTheSampleAnswers(t *testing.T) {
	text, err := os.ReadFile(dataset.Path(t, "faults/prose-answers.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	b := boardtest.Parse(t, "1 2 3/4 0 6/7 5 8")
	for line := range strings.Lines(string(text)) {
		var row struct {
			ID    int
			Moves any
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		} else if prose, ok := row.Moves.(string); ok {
			r, err := Play(b, board.Last(b.Size()), Extract(prose, ""), "")
			if wrong := row.ID == 15 || row.ID == 16 || row.ID == 24; err != nil || r.Solves == wrong {
				t.Errorf("%q: %+v, %v", prose, r, err)
			}
		}
	}
}

func FuzzExtractGivesMoves(f *testing.F) {
	for prose := range answers {
		f.Add(prose)
	}
	b := boardtest.Parse(f, "1 2 3/4 0 6/7 5 8")
	f.Fuzz(func(t *testing.T, prose string) {
		for _, style := range []notation.Style{"", notation.Numbers} {
			if _, err := Play(b, b, Extract(prose, style), style); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestJudgeAgreesWithAPlainSearch(t *testing.T) {
	solver, rng := solve.New(solve.Config{NoCache: true}), rand.New(rand.NewPCG(1, 2))
	defer solver.Close()
	for _, goal := range boardtest.Goals(t, boardtest.Size(t, "4x2")) {
		distances := boardtest.Distances(goal)
		for length := range 12 {
			b, text := boardtest.Shuffled(t, rng, goal), ""
			for range length {
				text += string("LRLRUD"[rng.IntN(6)])
			}
			r, err := Play(b, goal, text, notation.Tile)
			j, errJudge := Judge(t.Context(), solver, r, solve.Options{})
			end, _ := b.Apply(r.Moves...)
			if err != nil || errJudge != nil || j.Best.Length() != distances[boardtest.Key(b)] || !j.Remaining.Optimal || j.Remaining.Length() != distances[boardtest.Key(end)] {
				t.Fatalf("%v, %s: %+v, %v, %v", b, text, j, err, errJudge)
			}
		}
	}
}

func TestBoardsThatDoNotFitAreErrors(t *testing.T) {
	b := boardtest.Parse(t, "1 2/3 0")
	for _, goal := range []board.Board{{}, boardtest.Parse(t, "1 2 3/4 5 0")} {
		if _, err := Play(b, goal, "D", ""); !errors.Is(err, board.ErrMismatch) {
			t.Errorf("%v: %v", goal, err)
		}
	}
	if _, err := Judge(t.Context(), nil, Replay{}, solve.Options{}); err == nil {
		t.Error("the zero Replay is judged")
	}
}

package game

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// letters names the moves as the scenarios do.
var letters = map[rune]board.Move{'U': board.Up, 'D': board.Down, 'L': board.Left, 'R': board.Right}

func movesOf(text string) (moves []board.Move) {
	for _, letter := range text {
		moves = append(moves, letters[letter])
	}
	return moves
}

// Each line of a script has an action under "do", and the fields that it expects afterwards.
// "line" is all the moves, the undone ones too. "search" marks the present step, and "answer"
// gives that step a lower bound and a solution. The browser tests run the same file on the page.
func TestScenarios(t *testing.T) {
	var scenarios []struct {
		Name, Board string
		Script      []map[string]any
	}
	text, err := os.ReadFile("testdata/scenarios.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &scenarios); err != nil || len(scenarios) == 0 {
		t.Fatalf("%d scenarios: %v", len(scenarios), err)
	}
	for _, scenario := range scenarios {
		b := boardtest.Parse(t, scenario.Board)
		rules := rulesFor(t, newEngine(t), board.Last(b.Size()))
		s := NewSession(rules, b, slides{})
		var searched *Step[board.Board, board.Move]
		for i, line := range scenario.Script {
			words := strings.Fields(line["do"].(string))
			map[string]func(){
				"move": func() { s.Move(movesOf(words[1])...) },
				"undo": s.Undo, "redo": s.Redo, "restart": s.Restart,
				"partition": func() {
					other, exchange, _ := rules.SwitchPartition(b)
					rules = other
					s.Relabel(rules, exchange)
				},
				"search": func() { searched = s.Now },
				"answer": func() {
					lower, _ := strconv.Atoi(words[1])
					s.Learn(searched, slides{Lower: lower, Found: true, Solution: movesOf(words[2])})
				},
			}[words[0]]()
			got := describe(s)
			for field, want := range line {
				if field != "do" && fmt.Sprint(got[field]) != fmt.Sprint(want) {
					t.Errorf("%s, line %d: %s is %v, want %v", scenario.Name, i+1, field, got[field], want)
				}
			}
		}
	}
}

func describe(s *Session[board.Board, board.Move]) map[string]any {
	bounds := func(r slides) string { return fmt.Sprintf("%d-%d", r.Lower, len(r.Solution)) }
	line := ""
	for _, move := range s.Moves() {
		line += strings.ToUpper(move.String()[:1])
	}
	return map[string]any{
		"board": s.Now.State, "made": s.Now.Made, "line": line, "won": s.Won(),
		"bounds": bounds(s.Now.Reading), "start": bounds(s.Start.Reading),
	}
}

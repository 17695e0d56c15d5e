package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// answersBoth checks that a command and its route give a field the same value, which is want.
func answersBoth(t *testing.T, route, request, args, field string, want any) {
	t.Helper()
	line := append(strings.Split(route, "/"), strings.Split(args+"|--json", "|")...)
	command := run(t, "", line...).exits(0).records()[0]
	answer, problem := askRoute(t.Context(), allRoutes(t)[route], "{"+request+"}")
	if problem != nil || fmt.Sprint(answer[field]) != fmt.Sprint(want) || fmt.Sprint(command[field]) != fmt.Sprint(want) {
		t.Errorf("%s %s: %v from the command, and %v, %v from the route; want %s %v", route, args, command, answer, problem, field, want)
	}
}

func TestABoardIsGivenAsAScramble(t *testing.T) {
	const made = "5 1 3/4 2 6/0 7 8"
	answersBoth(t, "solve", `"scramble":"R2 D L D R U2","size":"3x3"`, "--scramble|R2 D L D R U2|--size|3x3", "board", made)
	answersBoth(t, "check", `"scramble":"L2URULD2","size":"3x3","move_style":"blank"`, "--scramble|L2URULD2|--size|3x3|--moves|blank", "board", made)
	answersBoth(t, "convert", `"scramble":"8 5","size":"3x3"`, "--scramble|8 5|--size|3x3", "board", "1 2 3/4 0 6/7 5 8")
	answersBoth(t, "estimate", `"scramble":"","size":"2x2"`, "--scramble||--size|2x2", "manhattan", 0)
	answersBoth(t, "verify", `"scramble":"RD","size":"3x3","moves":"UL"`, "--scramble|RD|--size|3x3|UL", "solves", true)
	answersBoth(t, "improve", `"scramble":"RD","size":"3x3","moves":"LRUL"`, "--scramble|RD|--size|3x3|LRUL", "moves", "UL")
	answersBoth(t, "solve", `"scramble":"T C","goal":"C A/T _"`, "--scramble|T C|--goal|C A/T _", "length", 2)
	answersBoth(t, "solve", `"scramble":"R2D","goal":"1 1 2/? = 2/? ? 0"`, "--scramble|R2D|--goal|1 1 2/? = 2/? ? 0", "length", 3)
	run(t, "", "render", "--scramble", "R", "--size", "2x2", "L").exits(0).prints("<svg")
	run(t, "", "solve", "--scramble", "R").exits(2).says("--size")
	run(t, "", "solve", "--scramble", "L", "--size", "3x3").exits(2).says("move 1 is illegal", "style blank")
	run(t, "", "solve", "--scramble", "R", sampleBoard).exits(2).says("not both")
}

const sampleBoard = "1 2 3/4 0 6/7 5 8"

func TestDealtScramblesMakeTheirStates(t *testing.T) {
	for _, flags := range []string{
		"--size|3x3", "--size|3x3|--distance|0-9|--moves|blank", "--size|3x3|--goal|snail|--moves|numbers", "--size|6x5",
		"--goal|1 1 1/2 = 2/3 3 0", "--goal|1 2 3/? ? ?/? ? ?", "--goal|1 2 3/? ? ?/? ? ?|--distance|6",
	} {
		args := strings.Split(flags, "|")
		for _, row := range run(t, "", append([]string{"scramble", "--as-moves", "--json", "--seed=1", "--count=4"}, args...)...).exits(0).records() {
			made := run(t, "", "convert", "--json", "--scramble", row["scramble"].(string), "--goal", row["goal"].(string), "--moves", row["move_style"].(string))
			if got := made.exits(0).records()[0]["board"]; got != row["board"] {
				t.Errorf("%s: %v makes %v", flags, row, got)
			}
		}
	}
	table := run(t, "", "scramble", "--as-moves", "--size=3x3", "--distance=7").exits(0).prints("\tscramble\t")
	run(t, table.stdout, "verify", "--json").exits(0).prints(`"length":7`)
	for _, flags := range []string{"pancake:6", "loopover:3x3|--distance|4", "cube222|--walk|5", "magic-square", "magic-square|--distance|3"} {
		args := strings.Split(flags, "|")
		for _, row := range run(t, "", append([]string{"puzzle", "scramble", "--as-moves", "--json", "--seed=1", "--count=4"}, args...)...).exits(0).records() {
			if got := run(t, "", "puzzle", "apply", args[0], row["scramble"].(string), "--json").exits(0).records()[0]["state"]; got != row["state"] {
				t.Errorf("%s: %v makes %v", flags, row, got)
			}
		}
	}
	answer, problem := askRoute(t.Context(), allRoutes(t)["scramble"], `{"size":"3x3","distance":1,"as_moves":true}`)
	if problem != nil || !strings.Contains(fmt.Sprint(answer), "scramble:") {
		t.Error(answer, problem)
	}
}

func TestTilesRunTogether(t *testing.T) {
	answersBoth(t, "verify", `"board":"0 1 3/4 2 5/7 8 6","moves":"1256"`, "0 1 3/4 2 5/7 8 6|1256", "solves", true)
	run(t, "", "verify", "8 0 2/3 1 4/6 7 5", "0145", "--blank", "8").exits(0)
	const twoWays = "0 1 2 3/12 4 5 6/7 8 9 10/11 13 14 15"
	run(t, "", "verify", twoWays, "12").exits(2).says("the one tile 12 or the tiles 1 2", "numbers")
	run(t, "", "convert", twoWays, "12", "--moves", "numbers", "--to-moves", "tile", "--json").exits(0).prints(`"moves":"U"`)
}

func TestAReplayLinkIsABoardWithMoves(t *testing.T) {
	const link = "https://slidysim.github.io/replay?r=eJyLrlYqz0wpyVCyMtZRykjNTM8oATJrdZRSvaqqnAOLDItDIl0dHaM8HBPLbZViAW3ZDwE%3D" // 3x3, LRUL
	answersBoth(t, "solve", `"board":"`+link+`"`, link, "board", sampleBoard)
	answersBoth(t, "verify", `"board":"`+link+`"`, link, "length", 4)
	answersBoth(t, "improve", `"board":"`+link+`"`, link, "moves", "UL")
	if got := run(t, "\ufeff"+link+"\r\n\r\n"+link+"\r\n", "verify", "--json").exits(0).records(); len(got) != 2 {
		t.Error(got)
	}
	run(t, "", "solve", link[:len(link)-12]).exits(2).says("cut short")
}

func TestAKPatternIsAState(t *testing.T) {
	const (
		definition = `{"orbits":[{"orbitName":"A","numPieces":3,"numOrientations":2}],"defaultPattern":{"A":{"pieces":[0,1,2],"orientation":[0,0,0]}},` +
			`"moves":{"R":{"A":{"permutation":[1,2,0],"orientationDelta":[0,0,0]}}}}`
		pattern = `{"A":{"pieces":[1,2,0],"orientation":[0,0,0]}}`
	)
	dir := t.TempDir()
	file, state := filepath.Join(dir, "puzzle.json"), filepath.Join(dir, "state.json")
	for path, text := range map[string]string{file: definition, state: "\ufeff" + strings.ReplaceAll(pattern, "{", "{\r\n")} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	source := fmt.Sprintf(`"definition":%q,`, definition)
	answersBoth(t, "puzzle/solve", source+`"state":`+pattern, file+"|--state|"+pattern, "moves", "R'")
	answersBoth(t, "puzzle/solve", source+fmt.Sprintf(`"state":%q`, `{"patternData":`+pattern+`}`), file+"|--state|"+state, "moves", "R'")
	answersBoth(t, "puzzle/solve", source+`"state":"0 1 2","goal":`+pattern, file+"|--state|0 1 2|--goal|"+pattern, "moves", "R")
	run(t, pattern+"\n"+`{"id":7,"state":`+pattern+"}\n", "puzzle", "solve", file, "--json").exits(0).prints(`"id":"7"`)
	run(t, "", "puzzle", "solve", file, "--state", `{"B":{}}`).exits(2).says("orbit A needs 3 pieces")
	run(t, "", "puzzle", "solve", "pancake:3", "--state", pattern).exits(2).says("names orbits")
}

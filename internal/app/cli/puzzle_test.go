package cli

import (
	"strings"
	"testing"
)

const puzzleExamples = "../../../examples/puzzles/"

func TestPuzzleInfoAndCensus(t *testing.T) {
	run(t, "", "puzzle", "list").exits(0).prints("magic-square", "topspin:N,K")
	run(t, "", "puzzle", "info", "magic-square").exits(0).prints("181,440", "Every move is a 3-cycle", "4 of 8")
	run(t, "", "puzzle", "info", "magic-square", "--fix", "5", "--json").exits(0).prints(`"group_order":"20160"`, `"states":"20160"`, `"fixed":["5"]`)
	run(t, "", "puzzle", "census", "magic-square", "--fix", "5", "--json", "--explain", "--without", "symmetry").exits(0).
		prints(`"states":"20160","max_depth":9,"depths":[1,8,40,192,864,3200,7984,7119,740,12]`, `{"reduction":"symmetry","effect":"turned off"}`)
	run(t, "", "puzzle", "census", "magic-square", "--fix", "5", "--explain").exits(0).prints("20,160 entries of 2 bits become", "7,984")
	run(t, "", "puzzle", "census", "pancake:14", "--memory", "1GiB").exits(3).says("needs 22 GiB")
}

func TestPuzzleSolve(t *testing.T) {
	run(t, "", "puzzle", "solve", "magic-square", "--explain").exits(0).prints("4 moves, proven shortest", "pruning")
	run(t, "", "puzzle", "solve", "magic-square", "--fix", "5", "--json").exits(0).prints(`"length":4,"lower_bound":4,"optimal":true`, `"restricted_moves"`)
	run(t, "", "puzzle", "solve", "cube222", "--scramble", "R U2", "--quarter").exits(0).prints("3 moves", "U U R'")
	run(t, "", "puzzle", "solve", "loopover:3x3", "--state", "213456789", "--json").exits(1).prints(`"solvable":false,"length":null`, "parity")
	run(t, "", "puzzle", "solve", puzzleExamples+"gears.tws", puzzleExamples+"gears.scr").exits(0).prints("short: ", "placed: ")
	run(t, "2 1 3\n1 1 3\n3 2 1\n", "puzzle", "solve", "pancake:3", "--json").exits(2).prints(`"moves":"F2"`, `{"line":2,"error":"wrong pieces`, `"moves":"F3"`)
	hard := run(t, "", "puzzle", "scramble", "loopover:6x6").exits(0).stdout
	run(t, hard, "puzzle", "solve", "loopover:6x6", "--optimal", "--time", "50ms", "--json").exits(3).prints(`"stopped":"time"`)
}

func TestPuzzleScramblesCanBeSolved(t *testing.T) {
	for _, form := range []string{"--json", "--walk=5", "--quarter"} {
		args := []string{"puzzle", "scramble", "twiddle:3x2", "--count", "9", "--seed", "7", form}
		dealt := run(t, "", args...).exits(0).stdout
		run(t, "", args...).prints(dealt)
		if rows := run(t, dealt, "puzzle", "solve", "twiddle:3x2", "--json").exits(0).records(); len(rows) != 9 {
			t.Errorf("%s: %d results", form, len(rows))
		}
	}
}

func TestPuzzlesAndStatesFromElsewhere(t *testing.T) {
	const group = "Group((1,2,3,4,5), (1,2));"
	run(t, group, "puzzle", "census", "-").exits(0).prints("120 states", "--quarter counts generators")
	run(t, group, "puzzle", "solve", "-", "--state", "(1,3,5,2,4)()", "--json").exits(0).prints(`"length":1`).says("--quarter")
	if out := run(t, group, "puzzle", "solve", "-", "--state", "(1,2)").exits(0).stdout; strings.Contains(out, "--quarter") {
		t.Errorf("the metric changed nothing: %s", out)
	}
	run(t, group, "puzzle", "solve", "-").exits(2).says("cannot both")
	run(t, "state\tgoal\n213\t213\n213\t\nbab\tbba\n", "puzzle", "solve", "pancake:3").exits(0).prints("line 2: 0 moves", "line 3: 1 move", "line 4: 2 moves")
	run(t, `{"q":[2,1,3]}`, "puzzle", "solve", "pancake:3").exits(2).says(`["q"]`, "--field")
	run(t, `{"q":[2,1,3]}`, "puzzle", "solve", "pancake:3", "--field", "q").exits(0).prints("F2")
}

func TestPuzzleUsage(t *testing.T) {
	run(t, "", "puzzle", "info").exits(2).says("name a puzzle")
	run(t, "", "puzzle", "info", "waffle:3").exits(2).says("neither a file nor a built-in puzzle")
	run(t, "", "puzzle", "info", "topspin:12").exits(2).says("topspin:N,K")
	run(t, "", "puzzle", "info", puzzleExamples+"gears.scr").exits(2).says("gears.scr, line 1: unknown keyword")
	run(t, "", "puzzle", "census", "lrx:5", "--without", "luck").exits(2).says("unknown reduction")
	run(t, "", "puzzle", "solve", "lrx:5").exits(2).says("no state to solve")
	run(t, "", "puzzle", "solve", "magic-square", "--fix", "10").exits(2).says(`no piece "10"`)
	run(t, "", "puzzle", "solve", "lrx:3", "3 2 1").exits(2).says("--state")
}

package cli

import (
	"fmt"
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

func TestPuzzleCensusDepthAndHardest(t *testing.T) {
	run(t, "", "puzzle", "census", "pancake:6", "--hardest", "9").exits(0).prints("2 of 2 at depth 7:", "\n4 6 2 5 1 3\n", "\n5 3 6 1 4 2\n")
	run(t, "", "puzzle", "census", puzzleExamples+"cube.puzzle", "--depth", "3", "--json").exits(0).prints(`"states":"3502","max_depth":3,"depths":[1,18,243,3240]}`)
	run(t, "", "puzzle", "census", "cube222", "--using", "R2,U2,F2").exits(0).prints("24 states")
	run(t, "", "puzzle", "census", "pancake:30", "--depth", "9", "--memory", "1MiB").exits(3).prints("812").says("depth 3", "--memory")
}

func TestPuzzleInfoAndScrambleKeepToLimits(t *testing.T) {
	big := "cells 600\nmove A (1 2)(301 302)\nmove B ("
	for cell := 1; cell <= 600; cell++ {
		big += strings.Replace(fmt.Sprint(cell, " "), "301", ")(301", 1)
	}
	for _, command := range []string{"info", "scramble"} {
		run(t, big+")", "puzzle", command, "-", "--memory", "1MiB").exits(3).says("--memory")
	}
}

func TestPuzzleApply(t *testing.T) {
	run(t, "", "puzzle", "apply", "loopover:3x3", "[Ra, Ca]", "--json").exits(0).prints(`"state":"3 2 7/4 5 6/1 8 9","cycles":"(1 7 3)","order":"3"`)
	run(t, "R U", "puzzle", "apply", "cube222", "-").exits(0).prints("Order   15")
	run(t, "", "puzzle", "apply", "pancake:3", "F2", "F3", "--state", "3 2 1").exits(0).prints("State   1 3 2")
	run(t, "", "puzzle", "apply", "pancake:3", "F4").exits(2).says(`no move "F4"`)
}

func TestPuzzleScramblesAtADistance(t *testing.T) {
	dealt := run(t, "", "puzzle", "scramble", "magic-square", "--distance", "6", "--count", "5", "--seed", "1", "--json").exits(0).prints(`"length":6,"moves":"`)
	for _, row := range run(t, dealt.stdout, "puzzle", "solve", "magic-square", "-", "--json").exits(0).records() {
		if row["length"] != 6.0 {
			t.Errorf("%v", row)
		}
	}
	run(t, "", "puzzle", "scramble", "pancake:6", "--distance", "8").exits(2).says("greatest distance is 7")
	run(t, "", "puzzle", "scramble", "loopover:6x6", "--distance", "60", "--time", "50ms").exits(3).says("0 of 1", "--time")
}

func TestPuzzleSolve(t *testing.T) {
	run(t, "", "puzzle", "solve", "magic-square", "--explain").exits(0).prints("4 moves, proven shortest", "pruning")
	run(t, "", "puzzle", "solve", "magic-square", "--fix", "5", "--json").exits(0).prints(`"length":4,"lower_bound":4,"optimal":true`, `"restricted_moves"`)
	run(t, "", "puzzle", "solve", "cube222", "--scramble", "R U2", "--quarter").exits(0).prints("3 moves", "U U R'")
	run(t, "", "puzzle", "solve", "loopover:3x3", "--state", "213456789", "--json").exits(1).prints(`"solvable":false,"goal":null,"length":null`, "parity")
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

func TestPuzzleGoalUsingAndAll(t *testing.T) {
	run(t, "3 1 2/4 5 6/7 8 9", "puzzle", "solve", "loopover:3x3", "--goal", "2 3 1/4 5 6/7 8 9").exits(0).prints("1 move, proven shortest: Ra")
	run(t, "", "puzzle", "solve", "loopover:3x3", "--goal", "? ? 1/? ? ?/? ? 2", "--json").exits(0).prints(`"state":"1 2 3/4 5 6/7 8 9"`, `"length":3`)
	run(t, "F3", "puzzle", "solve", "pancake:3", "--goal", "2 3 1").exits(0).prints("1 move, proven shortest: F2") // the moves begin at 1 2 3
	run(t, "", "puzzle", "solve", "pancake:3", "--goal", "a a b", "--state", "a b a").exits(0).prints("2 moves")
	run(t, "", "puzzle", "solve", "pancake:3", "--goal", "1 2").exits(2).says("--goal", "2 pieces for 3 cells")
	run(t, "R2 U2 R2 U2 R2 U2 R2 U2", "puzzle", "solve", "cube222", "--using", "R2,U2", "--json", "--all").exits(0).prints(`"solutions":["U2 R2"],"all_listed":true`)
	run(t, "R", "puzzle", "solve", "cube222", "--using", "R2,U2").exits(1).prints("unsolvable")
	run(t, "R", "puzzle", "solve", "cube222", "--using", "X").exits(2).says(`--using: there is no move "X"`)
	run(t, "Ra Rb Rc", "puzzle", "solve", "loopover:4x4", "--limit", "2").exits(0).prints("cut by --limit", "\nRa' Rb' Rc'\nRa' Rc' Rb'\n")
}

func TestPuzzleVerify(t *testing.T) {
	run(t, "", "puzzle", "verify", "cube222", "U' R R R", "--scramble", "R U").exits(0).prints("Solved in 4 moves, 2 more than the shortest", "U' R'")
	run(t, "U2", "puzzle", "verify", "cube222", "-", "--scramble", "U2", "--quarter", "--json").exits(0).prints(`"length":2,"lower_bound":2,"optimal_length":2,"excess":0,"optimal":true,"remaining":0`)
	run(t, "", "puzzle", "verify", "cube222", "U' R'", "--scramble", "R U", "--using", "U,F", "--json").exits(1).prints(`"illegal_at":2`, `"solvable":false`)
	run(t, "", "puzzle", "verify", "magic-square", "Ra", "--json").exits(1).prints(`"solves":false,"length":1`, `"remaining":3`)
	run(t, "", "puzzle", "verify", "cube222", "U").exits(2).says("--state")
	run(t, "state,moves\n2 1 3,F2\n3 2 1,F2\n3 2 1,F9\n1 2 3,\n", "puzzle", "verify", "pancake:3").exits(2).says("line 4", "F9").prints("4 entries: 2 solved, 2 optimal")
}

func TestPuzzleRender(t *testing.T) {
	run(t, "", "puzzle", "render", "magic-square", "--strip").exits(0).prints(">start<", ">4: C")
	run(t, "", "puzzle", "render", "cube222", "R", "--width", "4").exits(0).prints(`width="336" height="176"`, ">1:1<")
	run(t, "", "puzzle", "render", "twiddle:3x3", "--scramble", "A", "--format", "gif").exits(0).prints("GIF89a")
	run(t, "", "puzzle", "render", "loopover:3x3", "--state", "(1 2)", "--solve").exits(1).says("unsolvable")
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

func TestAListThatIsCutShortIsALimit(t *testing.T) {
	// With no search the scramble is undone, but nothing is proven, and so nothing is listed.
	run(t, "", "puzzle", "solve", "loopover:6x6", "--scramble", "(Ra Cb Rc Cd Re2 Cf)9", "--all", "--time", "1ns", "--json").
		exits(3).prints(`"solutions":[],"all_listed":false`)
}

func TestUnsolvableIsProvenOrTellsItsChance(t *testing.T) {
	rings := func(n, cells int) string { // that always move alike
		var turn strings.Builder
		for cell := 1; cell <= 2*n; cell++ {
			fmt.Fprint(&turn, cell, " ")
			if cell == n {
				turn.WriteString(")(")
			}
		}
		return fmt.Sprintf("cells %d\nmove A (%s)\nmove B (1 2)(%d %d)", cells, &turn, n+1, n+2)
	}
	small := run(t, rings(10, 300), "puzzle", "solve", "-", "--state", "(1 2 3)", "--json", "--without", "pieces").exits(1)
	if row := small.records()[0]; row["error_chance"] != nil {
		t.Errorf("a small group on many cells is not verified: %v", row)
	}
	// The memory holds the sampled chain, but not a second one.
	solve := []string{"puzzle", "solve", "-", "--state", "(1 2 3)", "--json", "--optimal", "--memory", "6MiB"}
	run(t, rings(60, 300), append(solve, "--without", "pieces")...).exits(1).prints(`"error_chance":1e-9`, "random test")
	if row := run(t, rings(60, 300), solve...).exits(1).records()[0]; row["error_chance"] != nil {
		t.Errorf("a state that tears a piece apart is not proven unsolvable: %v", row["reason"])
	}
	run(t, rings(60, 300), "puzzle", "info", "-", "--json", "--memory", "6MiB").exits(0).prints(`"error_chance":1e-9`, "random test")
}

func TestPuzzleProseIsJudgedUpToItsFault(t *testing.T) {
	judge := func(prose string) outcome {
		return run(t, "", "puzzle", "verify", "pancake:5", prose, "--state", "3 2 1 4 5", "--extract", "--json")
	}
	judge("So: <answer>F3</answer>").exits(0).prints(`"extracted":"F3"`)
	judge("<answer>F3, F9</answer>").exits(1).prints(`"end":"1 2 3 4 5"`, `"remaining":0,"illegal_at":2`)
	judge("<answer>F3 (2 moves)</answer>").exits(1).prints(`"solves":false`, `"illegal_at":null`)
}

func TestAPowerOfAOneWayMoveIsRefusedWithTheCause(t *testing.T) {
	for _, move := range []string{"b'", "b2", "b^-1"} {
		run(t, "puzzle 1\ncells 3\noneway b (1 2 3)\n", "puzzle", "apply", "-", move).exits(2).says("b is one-way")
	}
}

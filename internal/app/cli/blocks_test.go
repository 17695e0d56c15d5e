package cli

import (
	"strings"
	"testing"
)

const (
	klotski, klotskiGoal = "BAAC/BAAC/DEEF/DGHF/I..J", "????/????/????/?AA?/?AA?"
	twoCars              = "ooBoooooBoooAABooooooooooooooooooooo"
)

func TestBlocksHaveTheirPublishedAnswers(t *testing.T) {
	run(t, "", "solve", klotski, "--pieces", "blocks", "--goal", klotskiGoal).exits(0).prints("81 moves, proven")
	run(t, "", "solve", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM").exits(0).prints("60 moves, proven")
	answersBoth(t, "census", `"board":"`+klotski+`","pieces":"blocks"`, klotski+"|--pieces|blocks", "states", "25955")
}

func TestBlocksAreReadAsPeopleSaveThem(t *testing.T) {
	for input, want := range map[string]string{
		"\ufeff02 " + twoCars + " 14\r\n\r\n" + twoCars + "\r\n":                                                   "2 entries: 2 solved, 2 optimal",
		"id\tboard\tgoal\tpieces\tmetric\nx\tAA./B..\t???/?AA\tblocks\tsingle\ny\t1 2/0 3\t\t\t\n":                 "2 entries: 2 solved, 2 optimal",
		`{"board":[[1,0],[0,2]],"goal":"2 0/0 1"}` + "\n" + `{"board":"AA./...","pieces":"cars"}` + "\n" + twoCars: "3 entries: 3 solved, 3 optimal",
	} {
		solved := run(t, input, "solve", "--json").exits(0)
		run(t, solved.stdout, "verify").exits(0).prints(want)
	}
	run(t, "# two boards\nAA.\nB..\n\nA A .\n. . B\n", "check", "--pieces", "blocks", "--goal", "???/?AA").exits(0).prints("line 2", "line 5")
	table := run(t, "", "convert", twoCars, "B+3 A+4", "--to", "tsv").exits(0).prints("B:DDD A:RRRR")
	run(t, table.stdout, "convert", "--to", "fogleman").exits(0).prints(twoCars)
}

func TestBlocksAreNeverSilentlyLooseTiles(t *testing.T) {
	run(t, "", "solve", klotski).exits(2).says("--pieces blocks")
	run(t, "", "solve", klotski, "--goal", klotskiGoal).exits(2).says("--pieces blocks")
	run(t, strings.ReplaceAll(klotski, "/", "\n"), "solve", "--goal", klotskiGoal).exits(2).says("--pieces blocks")
	run(t, "", "solve", "AAB/CD.", "--goal", "?AA/???").exits(0).says("--pieces blocks")
	run(t, "", "solve", "AA./...", "--goal", "?AA/???", "--pieces", "tiles").exits(0).prints("2 moves")
}

func TestGameOfBlocks(t *testing.T) {
	routes := allRoutes(t)
	ask := func(route, more string) map[string]any {
		t.Helper()
		answer, problem := askRoute(t.Context(), routes[route], `{"board":"`+twoCars+`"`+more+"}")
		if problem != nil {
			t.Fatal(route, problem)
		}
		return answer
	}
	if opened := ask("game/open", ""); opened["pieces"] != "cars" || opened["max_distance"] != 2.0 {
		t.Error(opened)
	}
	if dealt := ask("game/deal", `,"distance":1`); dealt["length"] != 1.0 {
		t.Error(dealt)
	}
	if gauged := ask("game/gauge", `,"metric":"single"`); gauged["length"] != 7.0 {
		t.Error(gauged)
	}
	if reviewed := ask("game/review", `,"moves":"B:DDD A:R A:L B:U B:D A:RRRR"`); len(reviewed["wasted"].([]any)) != 3 {
		t.Error(reviewed)
	}
}

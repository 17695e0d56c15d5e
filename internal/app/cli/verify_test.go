package cli

import "testing"

func TestVerify(t *testing.T) {
	type fields = map[string]any
	for _, c := range []struct {
		args []string
		code int
		want fields
	}{
		{[]string{"UL"}, 0, fields{"solves": true, "excess": 0.0, "move_style": "tile", "illegal_at": nil}},
		{[]string{"DR"}, 0, fields{"solves": true, "optimal": true, "move_style": "blank"}},
		{[]string{"5", "8"}, 0, fields{"solves": true, "move_style": "numbers"}},
		{[]string{"RL U L"}, 0, fields{"length": 4.0, "optimal_length": 2.0, "lower_bound": 2.0, "excess": 2.0}},
		{[]string{"U"}, 1, fields{"solves": false, "excess": nil, "optimal_length": 2.0, "illegal_at": nil}},
		{[]string{"ULL3"}, 1, fields{"solves": false, "length": 5.0, "illegal_at": 3.0}},
		{[]string{"5 1"}, 1, fields{"illegal_at": 2.0}},
		{[]string{"DR", "--moves", "tile"}, 1, fields{"solves": false, "move_style": "tile"}},
	} {
		hasFields(t, run(t, "", append([]string{"verify", "--json", twoAway}, c.args...)...).exits(c.code).records()[0], c.want)
	}
	run(t, "", "verify", "1 2/0 3", "RUU").exits(1).prints("move 3 is illegal", "U moves the blank up")
	run(t, "", "verify", twoAway, "DR", "--moves", "tile").exits(1).says("--moves blank")
	run(t, "", "verify", "1 0/2 3", "R").exits(1).says("--goal first")
	run(t, "UL\n", "verify", twoAway, "-").exits(0).prints("Solved in 2 moves, proven shortest")
	run(t, "", "verify", twoAway, "R999999999999").exits(2).says("999 times")
	run(t, "", "verify", twoAway).exits(2).says("no moves")
}

func TestVerifyBatch(t *testing.T) {
	table := "board,moves,move_style\n"
	for _, row := range []string{"UL,", "RLUL,tile", "UU,", "UL,blank"} {
		table += twoAway + "," + row + "\n"
	}
	const summary = "4 entries: 2 solved, 1 optimal, 1 illegal; mean excess 1.00"
	run(t, table, "verify").exits(1).prints(summary)
	if records := run(t, table, "verify", "--json").exits(1).says(summary).records(); len(records) != 4 {
		t.Errorf("%d records", len(records))
	}
	run(t, table+"12,UL,", "verify", "--moves", "tile").exits(2).prints("3 solved", "1 unreadable")
}

func TestVerifyReadsWhatSolveWrites(t *testing.T) {
	for _, style := range []string{"tile", "blank", "numbers"} {
		solved := run(t, "", "solve", "../../../examples/boards.tsv", "--json", "--moves", style).exits(0)
		run(t, solved.stdout, "verify").exits(0).prints("5 entries: 5 solved, 5 optimal")
	}
}

func TestVerifyProseAndPartialCredit(t *testing.T) {
	for prose, want := range map[string]map[string]any{
		"Slide 5 up, then 8 left.": {"solves": true, "remaining": 0.0, "extracted": "UL"},
		"The answer is: up":        {"solves": false, "remaining": 1.0},
		"Answer: U, L, L":          {"illegal_at": 3.0, "remaining": 0.0},
		"Move 8 up, then 3 left":   {"solves": false, "illegal_at": 1.0, "remaining": 2.0, "reason": "move 1 is illegal: tile 8 cannot slide up"},
		"UL, in 3 moves":           {"solves": false, "illegal_at": nil, "excess": nil, "reason": "the answer counts its moves as 3, not 2"},
		"I cannot solve this":      {"solves": false, "length": 0.0, "remaining": 2.0, "extracted": ""},
	} {
		hasFields(t, run(t, "", "verify", twoAway, prose, "--extract", "--moves", "tile", "--json").records()[0], want)
	}
	run(t, "", "verify", "A B C/D _ F/G E H", "Slide E up, then H left.", "--extract").exits(0)
	run(t, "", "verify", "A B C/D _ F/G E H", "Slide D up, then H left.", "--extract").exits(1).prints("tile D cannot slide up")
	run(t, "", "verify", twoAway, "no idea", "--extract").exits(1).prints("found in the text: none")
}

func TestSolveNext(t *testing.T) {
	run(t, "", "solve", "0 3/2 1", "--next", "--moves", "numbers", "--json").exits(0).prints(`"next_moves":["2","3"]`)
	run(t, "", "solve", "1 2/3 0", "--next", "--json").exits(0).prints(`"next_moves":[]`)
	run(t, "", "solve", "2 1/3 0", "--next", "--json").exits(1).prints(`"next_moves":null`)
	run(t, "", "solve", "1 2 3/4 5 6/0 7 8", "--next", "--metric", "multi").exits(0).prints("Best first moves: L2")
}

func TestProseMayGiveTheValueOfAHexadecimalTile(t *testing.T) {
	run(t, "", "verify", "1234/5608/9A7B/DEFC", "Answer: 7, 11, 12", "--extract").exits(0)
	run(t, "", "verify", "A B C/D . F/G E H", "Answer: 5, 8", "--extract").exits(1).prints(`no tile is called "5"`)
}

func TestMovesNameTilesOfEveryLabel(t *testing.T) {
	for _, moves := range []string{"7 11 12", "7 B C", "7 b c"} {
		run(t, "", "verify", "1234/5608/9A7B/DEFC", moves).exits(0)
	}
	run(t, "", "verify", "a T t/b . c", "--goal", "a . t/b T c", "--moves", "numbers", "T").exits(0)
	run(t, "", "verify", "a T t/b . c", "--goal", "a . t/b T c", "--moves", "numbers", "t").exits(1)
}

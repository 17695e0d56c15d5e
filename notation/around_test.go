package notation

import (
	"strings"
	"testing"
)

// Boards as they stand in programs, prompts and data sets. $S and $G are a start and its goal in brackets, and $s and $g their rows.
func TestBoardsWithinOtherText(t *testing.T) {
	const other = "1 2 3/4 5 6/7 0 8"
	const alone, pair, wide = sample + ">1 2 3/4 5 6/7 8 0", sample + ">" + other, "1 2 3/4 0 5>1 2 3/4 5 0"
	const both = alone + " + " + other + ">1 2 3/4 5 6/7 8 0"
	fill := strings.NewReplacer("$S", "[[1,2,3],[4,0,6],[7,5,8]]", "$G", "[[1,2,3],[4,5,6],[7,0,8]]", "$s", sampleGrid, "$g", "1 2 3\n4 5 6\n7 0 8\n")
	for text, want := range map[string]string{
		"std::array<int, 9> s{1,2,3,4,0,6,7,5,8};":                         alone,
		"static final int[] START = {1,2,3,4,0,6,7,5,8}; // the start":     alone,
		"start := [3][3]int{\n{1,2,3},\n{4,0,6},\n{7,5,8},\n}":             alone,
		"const s = new Uint8Array([1,2,3,4,0,6,7,5,8]);":                   alone,
		"int b[9] = {1,2,3,4,0,6,7,5,8}, g[9] = {1,2,3,4,5,6,7,0,8};":      both,
		"int initial[N][N] = $S;\nint final[N][N] = $G;":                   pair,
		"class Main {\n  int[][] start = $S;\n  int[][] endState = $G;\n}": pair,
		"const puzzle = {board: $S, goal: $G};":                            pair,
		"easy = $S\nhard = $S\ngoal = $G":                                  pair + " + " + pair,
		"int a[2][3] = {1,2,3,4,0,5};":                                     wide,
		"board = $S.T":                                                     "!1",

		"Solve this puzzle: $S. The goal is $G. Give only moves.":   pair,
		"Given the puzzle $S, transform it into $G.":                pair,
		"Your goal is to solve this sliding puzzle: $S":             alone,
		"Goal: order the tiles.\n$sLegal moves: [\"up\", \"down\"]": alone,
		"- The goal is to order the tiles 1 to 8.\n\n$s":            alone,
		"$s\nReach the following state:\n$g":                        pair,
		"Final state:\n$gInitial state:\n$s":                        pair,
		"From:\n$sTo:\n$g":                                          pair,
		"$s->\n$g":                                                  pair,
		"123406758 -> 123456708":                                    pair,
		"Goal  Start\n123   123\n456   406\n708   758":              pair,
		"Row 1: 1 2 3\nRow 2: 4 0 6\nRow 3: 7 5 8":                  alone,
		"board:\n  - [1, 2, 3]\n  - [4, 0, 6]\n  - [7, 5, 8]":       alone,
		"n = 3\n$s":                 alone,
		"Case 1:\n$sCase 2:\n$g":    both,
		"2\n3\n$s2 3\n1 2 3\n4 0 5": alone + " + " + wide,

		`{"start":$S,"target":$G}`:                                                pair,
		`{"board":$S,"target":2,"final":"ULDRULDRU"}`:                             alone,
		`{"board":$S,"goal":"last","end":$G}`:                                     alone,
		`{"board":[1,2,3,4,0,5],"rows":2,"cols":3}`:                               wide,
		"start,end\n123406758,123456708":                                          pair,
		"0,1,2,3,4,5,6,7,8\n1,2,3,4,,6,7,5,8":                                     alone,
		"1,2,3,4,5,6,7,8,9\n1,2,3,4,0,6,7,5,8":                                    alone,
		"0,1,2,3\n0,1,2,3\n1,2,3,0":                                               "0 1/2 3>1 2/3 0 + 1 2/3 0>1 2/3 0",
		"id,a,b,c,d,e,f,g,h,i,cost\n1,1,2,3,4,0,6,7,5,8,2\n2,1,2,3,4,5,6,7,0,8,1": both,
	} {
		if got := pairs(fill.Replace(text), Options{}); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestIdenticalTilesBelowAHeader(t *testing.T) {
	const goal = "1 1 1/2 2 2/3 3 0"
	for _, text := range []string{"0,1,2,3,4,5,6,7,8\n1,1,1,2,0,2,3,2,3", ",0,1,2\n0,1,1,1\n1,2,0,2\n2,3,2,3", "0,1,2\n1,1,1\n2,0,2\n3,2,3"} {
		if got := strings.Join(readVariants(text, goal, Options{}), "|"); got != "1 1 1/2 0 2/3 2 3 > "+goal {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestConvert(t *testing.T) {
	const b = "1 2 3/4 0 6/7 5 8"
	run(t, "", "convert", b, "--to", "tatham").exits(0).prints("3x3:1,2,3,4,0,6,7,5,8\n")
	run(t, "", "convert", "3x3:1,2,3,4,0,6,7,5,8", "--to", "poj").exits(0).prints("1 2 3 4 x 6 7 5 8\n")
	run(t, run(t, "", "convert", "1 2 3 0/", "--to", "grid").stdout, "convert").exits(0).prints("1 2 3 0/")
	run(t, "", "convert", b, "--to", "korf").exits(2).says("--to-goal first")
	run(t, "", "convert", b, "--to", "uva").exits(2).says("only 4x4")
	run(t, "", "convert", b, "UL", "--to-goal", "first", "--to-moves", "numbers", "--json").exits(0).
		prints(`{"board":"1 4 2/3 0 5/6 7 8","goal":"0 1 2/3 4 5/6 7 8","moves":"4 1","move_style":"numbers"}`)
	problem := run(t, "", "convert", b, "--to", "pddl-korf").exits(0).stdout
	run(t, problem, "convert", "--to", "plan").exits(0).prints("(move-down t5 p2 p3 p2)\n(move-right t8 p3 p3 p2)\n")
	run(t, "", "convert", b, "U", "--to", "plan").exits(2).says("do not reach")
	run(t, "", "convert", "2 1/3 0", "--to", "plan").exits(1).says("cannot reach")
	run(t, "", "convert", "--domain", "pddl").exits(0).prints("(:action move")
	dir := t.TempDir()
	run(t, b+"\n"+b, "convert", "--to", "pddl", "--dir", dir).exits(0)
	text, _ := os.ReadFile(filepath.Join(dir, "0002.pddl"))
	run(t, string(text), "solve", "--json").exits(0).prints(`"id":"board-2"`, `"moves":"UL"`)
}

// The solver, which knows nothing of formats, must see the same puzzle in what is written.
func TestConvertedVariantsAndLabelsAreReadBack(t *testing.T) {
	for _, pair := range [][2]string{
		{"1 2 3 4/5 = 0 6/8 9 10 7", "1 2 3 4/5 = 6 7/8 9 10 0"},
		{"= 2 3/4 0 6/7 5 8", "= 2 3/4 5 6/7 8 0"},
		{"1 2 1/2 0 1/2 1 2", "1 1 1/1 2 2/2 2 0"},
		{"4 1 3/7 2 6/0 5 8", "1 2 3/? ? ?/? ? ?"},
		{"4 1 3/7 2 6/0 5 8", "1 2 ?/? ? ?/? ? 0"},
		{"A B A/B . A/= C B", "A A A/B B B/= ? ?"},
		{"C A T/D _ O/S E G", "C A T/D O G/S E _"},
		{"A B C/D . F/G E H", "A B C/D E F/G H ."},
		{"0 1 2/3 999 5/6 4 7", "0 1 2/3 4 5/6 7 999"},
	} {
		t.Run(pair[0], func(t *testing.T) {
			given := []string{"convert", pair[0], "--goal", pair[1]}
			want := run(t, "", append(given, "--json")...).exits(0).stdout
			if strings.Contains(want, "labels") != strings.ContainsAny(pair[0], "AC") && !strings.Contains(want, "999") {
				t.Errorf("the labels are wrong in %s", want)
			}
			run(t, want, "convert", "--json").exits(0).prints(want)
			for _, format := range []string{"board", "grid", "flat", "list", "tsv", "pddl", "pddl-korf"} {
				written := run(t, "", append(given, "--to", format)...).exits(0).stdout
				back := []string{"convert", "--json"}
				if format == "flat" && strings.Count(written, ",") == 11 {
					back = append(back, "--size", "4x3")
				}
				if format != "tsv" && !strings.HasPrefix(format, "pddl") {
					back = append(back, "--goal", pair[1])
				}
				read := run(t, written, back...).exits(0).stdout
				if !strings.HasSuffix(strings.Replace(read, `,"moves":"","move_style":"tile"`, "", 1), want[1:]) {
					t.Errorf("%s was read as %s", written, read)
				}
			}
			length := run(t, want, "solve", "--json").exits(0).records()[0]["length"]
			run(t, want, "convert", "--to", "plan").exits(0).prints(fmt.Sprintf("cost = %v ", length))
		})
	}
}

func TestConvertWithLabels(t *testing.T) {
	const letters = "A B C/D . F/G E H"
	run(t, "", "convert", letters, "--to", "list").exits(0).prints(`[["A","B","C"],["D",".","F"],["G","E","H"]]`)
	run(t, "", "convert", letters, "--numbers").exits(0).prints("1 2 3/4 0 6/7 5 8")
	run(t, "", "convert", letters, "--to", "poj").exits(0).prints("1 2 3 4 x 6 7 5 8").says("A is 1")
	table := run(t, "", "convert", letters, "UL", "--to", "tsv", "--to-moves", "numbers").exits(0).prints("\tE H\t").stdout
	run(t, table, "verify").exits(0)
	// Without --blank, these labels would be another board.
	const fromZero = "0 1 2/3 8 5/6 4 7"
	run(t, "", "convert", fromZero, "--blank", "8", "--to", "tsv").exits(0).prints("1 2 3/4 0 6/7 5 8").says("0 is 1")
	record := run(t, "", "convert", fromZero, "UL", "--blank", "8", "--to-moves", "numbers", "--json").exits(0).stdout
	run(t, record, "verify").exits(0)
	for _, other := range []string{`["hard"]`, `[0,1,1,0]`, `"easy"`, `["a","a","b","c"]`, `[]`, `["2"]`} {
		run(t, `{"board":"1 2/3 0","labels":`+other+`}`, "convert", "--json").exits(0).prints(`"goal":"1 2/3 0"}`)
	}
}

func TestConvertPosesAVariantForAnotherGoal(t *testing.T) {
	length := func(record string) any { return run(t, record, "solve", "--json").exits(0).records()[0]["length"] }
	for _, c := range [][3]string{
		{"1 2 3 4/5 = 0 6/8 9 10 7", "last", "first"},
		{"1 2 1/2 0 1/2 1 2", "1 1 1/1 2 2/2 2 0", "0 A A/A A B/B B B"},
		{"4 1 3/7 2 6/0 5 8", "1 2 3/? ? ?/? ? ?", "? ? 8/? ? 7/? ? 2"},
	} {
		given := []string{"convert", c[0], "--goal", c[1], "--json"}
		posed := run(t, "", append(given, "--to-goal", c[2])...).exits(0).stdout
		if before := run(t, "", given...).stdout; posed == before || length(posed) != length(before) {
			t.Errorf("%s became %s", before, posed)
		}
	}
	run(t, "", "convert", "1 1/2 0", "--goal", "1 1/2 0", "--to-goal", "first").exits(2).says("no identical tiles")
	run(t, "", "convert", "1 1/2 0", "--goal", "1 1/2 0", "--to-goal", "2 1/1 0").exits(2).says("no turn or mirror")
	run(t, "", "convert", "= =/1 2/3 0", "--to", "pddl-korf").exits(2).says("whole row")
}

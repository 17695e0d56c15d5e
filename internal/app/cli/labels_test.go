package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestPlainOutputKeepsTheLabels(t *testing.T) {
	run(t, "", "solve", "1 2 3/4 9 6/7 5 8").exits(0).prints("4 9 6", "7 8 9", "2 moves").says(`"9" is read as the blank`)
	run(t, "", "solve", "ABC/D.F/GEH", "--moves", "numbers", "--steps").exits(0).prints("D . F", "\nE H\n", "tile H slides")
	run(t, "", "solve", "ABC/D.F/GEH", "--json").exits(0).prints(`"board":"1 2 3/4 0 6/7 5 8"`)
	run(t, "", "check", "B A C/D E F/G H .", "--explain").exits(1).prints("tiles A and B", "H is 8")
	run(t, "", "verify", "ABC/D.F/GEH", "E H").exits(0)
	run(t, "", "verify", "ABC/D.F/GEH", "UL").exits(0)
	run(t, "", "verify", "0 1 2/3 8 5/6 4 7", "4 0", "--blank", "8").exits(1).prints("tile 0 is not next")
	run(t, "", "solve", "1234507896acdebf").exits(0).prints("4 moves", "9 6 a c")
	run(t, "", "solve", "0 1/9 2").exits(2).says("--blank")
	run(t, "", "solve", "0 1/_ 2", "--goal", "_ 1/0 2", "--blank", "_").exits(0).prints("1 move")
	run(t, "", "solve", "123456789A0B", "--size", "3x4").exits(0)
	run(t, "", "solve", "boards.txt").exits(2).says("neither a file nor a board")
}

func TestPairsAndHints(t *testing.T) {
	const start, goal = "1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 0 8"
	run(t, start+"\n"+goal, "solve").exits(0).says("--pairs")
	run(t, start+"\n"+goal, "solve", "--pairs").exits(0).prints("in 1 move")
	run(t, "", "solve", start, goal, "--pairs").exits(0).prints("in 1 move")
	run(t, start, "solve", "--pairs").exits(2).says("no goal follows")
	path := filepath.Join(t.TempDir(), "goal")
	if err := os.WriteFile(path, []byte("Goal state\n1 2 3\n4 5 6\n7 B 8\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, "", "solve", start, "--goal", path).exits(0).prints("in 1 move")
	run(t, "", "solve", "1/2/3/4/0/6/7/5/8").exits(1).says("--size 3x3")
	run(t, "", "solve", "1/2/3/4/0/6/7/5/8", "--size", "3x3", "--goal", "1/2/3/4/5/6/7/0/8").exits(0).prints("in 1 move")
	run(t, "id,level\n1,"+start, "check").exits(2).says(`["id" "level"]`, "--field")
	run(t, "id,level\n1,"+start, "check", "--field", "level").exits(0)
	run(t, "", "convert", "1 2 0/", "--to", "tatham").exits(2).says("at least 2")
	if hints := run(t, "", "check", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0").exits(1).stderr; strings.Contains(hints, "--goal") {
		t.Errorf("a far goal is advised: %s", hints)
	}
}

func TestNotesOnHeadersAndGoals(t *testing.T) {
	run(t, "0,1,2,3\n1,2,0,3\n", "check").exits(0).says("names of the columns")
	run(t, "Start\n1 2/0 3\nGoal\n0 2/1 3\n", "check", "--goal", "last").exits(0).says("a goal of its own")
}

func TestStateWithSizeLineAndPiecesFromZero(t *testing.T) {
	for _, state := range []string{"3\n0 1 2\n3 4 5\n6 7 8\n", "3x3\n1 2 3\n4 5 6\n7 8 9\n", "0 1 2 3 4 5 6 7 8\n"} {
		run(t, state, "puzzle", "solve", "twiddle:3x3", "-", "--json").exits(0).prints(`"length":0`)
	}
}

// An untitled start takes the goal below it, however far the reader must look ahead.
func TestUntitledStartTakesItsGoal(t *testing.T) {
	const goal = `"goal":"1 2 3/4 5 6/7 0 8"`
	const rows = "1 2 3\n4 0 6\n7 5 8\n\nGoal\n1 2 3\n4 5 6\n7 0 8\n"
	check := func(arg string, stdin io.Reader, want string) {
		t.Helper()
		var out strings.Builder
		Run(t.Context(), []string{"check", "--json", arg}, stdin, &out, &out)
		if strings.Count(out.String(), "\n") != 1 || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got %s, want one result with %s", arg, out.String(), want)
		}
	}
	check("-", iotest.OneByteReader(strings.NewReader(rows)), goal)
	for text, want := range map[string]string{
		rows: goal,
		"1 2 3/4 0 6/7 5 8\nGoal: 1 2 3/4 5 6/7 0 8\n":   goal,
		"1 2 3 4 5 6 7 8 0\n9 10 11 12 13 14 15 16 17\n": "8 0/9 10",
	} {
		file := filepath.Join(t.TempDir(), "board.txt")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		check(file, strings.NewReader(""), want)
	}
}

package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestConvert(t *testing.T) {
	const b = "1 2 3/4 0 6/7 5 8"
	run(t, "", "convert", b, "--to", "tatham").exits(0).prints("3x3:1,2,3,4,0,6,7,5,8\n")
	run(t, "", "convert", "3x3:1,2,3,4,0,6,7,5,8", "--to", "poj").exits(0).prints("1 2 3 4 x 6 7 5 8\n")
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

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAStrippedProgramCollectsGarbageAndRecovers(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil || testing.Short() {
		t.Skip("this test needs Node, and -short leaves it out")
	}
	wasm, err := compileProgram("./testdata/unwind", "")
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "unwind.wasm")
	if err := os.WriteFile(file, wasm, 0o666); err != nil {
		t.Fatal(err)
	}
	goroot, err := goCommand("env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", filepath.Join(goroot, "lib/wasm/wasm_exec_node.js"), file)
	node.Env = []string{"SystemRoot=" + os.Getenv("SystemRoot")} // the runner has little room for an environment
	const want = `500500
runtime error: index out of range [7] with length 1 true
runtime error: invalid memory address or nil pointer dereference false
{"Moves":[1,2]} <nil>
`
	if got, err := node.CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("the program printed (error: %v)\n%.2000s\nwant\n%s", err, got, want)
	}
}

//go:build unix

package cluster_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/puzzle"
)

// proven returns what a command's results prove, without the fields that may differ from run to run.
func (p *process) proven() (records []map[string]any) {
	p.t.Helper()
	eventually(p.t, "it exits", func() bool { return !p.running() })
	for line := range strings.Lines(p.stdout.String()) {
		var r map[string]any
		must(p.t, json.Unmarshal([]byte(line), &r))
		for _, field := range []string{"nodes", "seconds", "restricted_moves"} {
			delete(r, field)
		}
		records = append(records, r)
	}
	return records
}

// walks returns a line for each of so many states of a built-in puzzle. Every third has a goal of its own, if one is given.
func walks(t *testing.T, name string, count int, goal string) string {
	p, err := puzzle.Builtin(name, puzzle.Quarter)
	must(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for i := range count {
		state, _ := p.Start()
		for range 1 + i%6 {
			state, err = p.Apply(state, p.Moves()[random.IntN(len(p.Moves()))])
			must(t, err)
		}
		entry := map[string]string{"state": p.FormatState(state)}
		if goal != "" && i%3 == 0 {
			entry["goal"] = goal
		}
		must(t, json.NewEncoder(&text).Encode(entry))
	}
	return text.String()
}

func TestEveryKindGetsTheAnswersThatItGetsAlone(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	h.worker("", "--threads", "2")
	var walled strings.Builder
	source := boardtest.NewSource(t, 1)
	for i := range 20 {
		fmt.Fprintln(&walled, source.WalkVariant(boardtest.Parse(t, "1 1 2 3/2 = 4 4/5 6 7 0"), 9+i))
	}
	ordinary, _ := batchOf(t, 3)
	file := func(text string) string { return writeFile(t, "input.txt", []byte(text)) }
	turning := file("puzzle 1\ncells 6\nmove L (1 2 3 4)\nmove R (3 4 5 6)\ngoal red red ? ? blue blue\n")
	for _, args := range [][]string{
		{"solve", file(walled.String()), "--goal", "1 1 2 ?/2 = ? ?/5 6 ? ?", "--next"},
		{"solve", ordinary, "--goal", "first", "--metric", "multi", "--all"},
		{"solve", ordinary, "--goal", "first", "--next"},
		{"solve", file(strings.Repeat(".AAB/C..B/CDD.\nAAB./C.B./C.DD\nAA.B/CCDB/..DE\n", 6)), "--pieces", "cars", "--next"},
		{"solve", file("ABB/CDE/F..\nBBA/CDD/FE.\n"), "--pieces", "blocks", "--goal", "???/???/A??", "--metric", "slide", "--all"},
		{"solve", file("1 2 1/. 3 .\n"), "--goal", ". 3 1/1 2 ."},
		{"puzzle", "solve", "pancake:6", file(walks(t, "pancake:6", 20, "6 5 ? ? 2 1")), "--next"},
		{"puzzle", "solve", "loopover:3x3", file(walks(t, "loopover:3x3", 5, "")), "--quarter", "--wrong", "3", "--all"},
		{"puzzle", "solve", "cube222", file("R2 U2 F2\nU2 R2\nR\n"), "--using", "R2,U2,F2"}, // the last is unsolvable
		{"puzzle", "solve", "loopover:3x3", "--state", "2 1 3/5 4 6/7 8 9", "--fix", "9"},
		{"puzzle", "solve", turning, "--scramble", "L R L R2"},
	} {
		args = append(args, "--optimal", "--repeatable", "--json", "--threads", "1")
		tasks := h.tasksSoFar()
		alone, spread := start(t, "", nil, args...), start(t, "", nil, append(slices.Clone(args), "--cluster", h.url)...)
		want, got := alone.proven(), spread.proven()
		if len(want) == 0 || want[0]["optimal"] != true || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v gives\n%v\nand alone\n%v", args, got, want)
		}
		spread.exits(alone.cmd.ProcessState.ExitCode())
		// Only an ordinary board of a small batch is searched by the submitter, and no list makes tasks.
		local := args[1] == ordinary && !slices.Contains(args, "multi")
		if sent := h.tasksSoFar() - tasks; (sent == 0) != local || sent > 2*len(want) {
			t.Errorf("%v: %d tasks for %d entries", args, sent, len(want))
		}
	}
	h.empties()
}

func (h *hub) tasksSoFar() int {
	stream, err := h.client().Stream(h.t.Context(), "TAQUIN_TASKS")
	if err != nil {
		return 0 // no client has made it yet
	}
	return int(stream.CachedInfo().State.LastSeq)
}

func TestPuzzleWithoutWorkersEndsInItsTime(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	job := start(t, "", nil, "puzzle", "solve", "cube222", "--scramble", "R U F R U", "--optimal", "--time", "100ms", "--json", "--cluster", h.url)
	if r := job.exits(3).rows()[0]; r.Stopped != "time" || r.Optimal || r.Length != 5 {
		t.Errorf("%+v, want the scramble undone", r)
	}
	h.empties()
}

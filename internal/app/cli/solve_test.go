package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
)

const twoAway = "1 2 3/4 0 6/7 5 8"

// hasFields checks some fields of a record, in which nil must be there as null.
func hasFields(t *testing.T, record, want map[string]any) {
	t.Helper()
	for name, value := range want {
		if got, ok := record[name]; !ok || got != value {
			t.Errorf("%s is %v, want %v, in %v", name, got, value, record)
		}
	}
}

// shuffledBoard returns a random solvable board.
func shuffledBoard(t *testing.T, size string) string {
	t.Helper()
	s := boardtest.Size(t, size)
	for rng := rand.New(rand.NewPCG(1, 1)); ; {
		if b := boardtest.New(t, s, rng.Perm(s.Cells())); board.Solvable(b, board.Last(s)) {
			return b.String()
		}
	}
}

func TestSolveRecord(t *testing.T) {
	want := map[string]any{
		"board": twoAway, "goal": "1 2 3/4 5 6/7 8 0", "solvable": true, "length": 2.0, "lower_bound": 2.0,
		"optimal": true, "metric": "single", "stopped": nil,
	}
	for style, moves := range map[string]string{"tile": "UL", "blank": "DR", "numbers": "5 8"} {
		maps.Copy(want, map[string]any{"moves": moves, "move_style": style})
		hasFields(t, run(t, "", "solve", twoAway, "--json", "--moves", style).exits(0).records()[0], want)
	}
	hasFields(t, run(t, "2 1/3 0", "solve", "--json").exits(1).prints(`"reason":"`).records()[0],
		map[string]any{"solvable": false, "length": nil, "lower_bound": nil, "optimal": false, "moves": ""})
}

func TestSolvePlain(t *testing.T) {
	run(t, "", "solve", twoAway, "--steps").exits(0).
		prints("Goal (last)", "2 moves, proven shortest", "U slides a tile up", "2. L (tile 8 slides left)\n1 2 3\n4 5 6\n7 8 .")
	run(t, "", append([]string{"solve"}, strings.Fields(twoAway)...)...).exits(0).prints("\nUL\n")
	run(t, "", "solve", "../../../examples/boards.tsv").exits(0).
		prints("easy: goal last, 2 moves, proven shortest, tile moves: UL\n", "hardest-3x3: goal last, 31 moves")
	run(t, "", "solve", "missing.txt").exits(2).says("neither a file nor a board")
	run(t, "", "solve", twoAway, "--goal", "1 2/3 0").exits(2).says("differ in size")
}

func TestGoalHints(t *testing.T) {
	run(t, "", "solve", "0 1 2/8 4 3/7 6 5").exits(1).says("--goal snail")
	run(t, "", "solve", "1 0 2/3 4 5/6 7 8").exits(0).says("nearer", "--goal first")
	if o := run(t, "", "solve", "1 0 2/3 4 5/6 7 8", "--goal", "last").exits(0); o.stderr != "" {
		t.Errorf("a hint for a goal that was given: %s", o.stderr)
	}
}

func TestBatchGoesOnAfterErrors(t *testing.T) {
	input := `{"id":7,"board":"2 1/3 0"}` + "\n" + `{"id":"b","board":"1 1/3 0"}` + "\n" + `{"id":{"moves":""},"board":"1 2/0 3"}`
	records := run(t, input, "solve", "--json").exits(2).says("line 2").records()
	hasFields(t, records[0], map[string]any{"id": 7.0, "solvable": false})
	hasFields(t, records[1], map[string]any{"id": "b", "line": 2.0, "error": "bad tiles: tile 1 appears twice and 2 is missing"})
	hasFields(t, records[2], map[string]any{"moves": "L"})
}

func TestReportedTraps(t *testing.T) {
	rows := dataset.Rows(t, "reports.tsv")
	for _, row := range rows[:len(rows)-1] { // the last one takes seconds
		record := run(t, "", "solve", row["board"], "--goal", row["goal"], "--json").records()[0]
		want := map[string]any{"solvable": false}
		if length, err := strconv.Atoi(row["length"]); err == nil {
			want = map[string]any{"length": float64(length), "optimal": true}
		}
		hasFields(t, record, want)
	}
}

func TestLimitBeforeTheProof(t *testing.T) {
	b := shuffledBoard(t, "7x7")
	hasFields(t, run(t, b, "solve", "--json", "--time", "20ms").exits(0).records()[0], map[string]any{"optimal": false, "stopped": "time"})
	run(t, b+"\n2 1/3 0", "solve", "--optimal", "--time", "20ms").exits(3).prints("at least", "unsolvable")
}

func TestInterruptPrintsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(time.Second, cancel)
	stdin, w := io.Pipe() // stays open, as a terminal does
	defer w.Close()
	b := shuffledBoard(t, "7x7")
	go func() { _, _ = io.WriteString(w, b+"\n") }()
	var stdout strings.Builder
	code := Run(ctx, []string{"solve", "--optimal", "--json"}, stdin, &stdout, io.Discard)
	outcome{t: t, stdout: stdout.String(), code: code}.exits(130).prints(`"stopped":"interrupt"`)
	run(t, stdout.String(), "verify", "--time", "10ms").exits(0)
}

func TestAnswersWhileInputIsOpen(t *testing.T) {
	stdin, ask := io.Pipe()
	answers, stdout := io.Pipe()
	done := make(chan int)
	go func() { done <- Run(t.Context(), []string{"solve", "--json"}, stdin, stdout, io.Discard) }()
	lines := bufio.NewScanner(answers)
	for _, text := range []string{twoAway, "1 2 3 4 0 6 7 5 8", "1 2 3 4 0 6 7 5 8", "1 2 3\n4 0 6\n7 5 8\n"} {
		if _, err := io.WriteString(ask, text+"\n"); err != nil || !lines.Scan() || !strings.Contains(lines.Text(), `"UL"`) {
			t.Fatalf("%q gave %q, %v", text, lines.Text(), err)
		}
	}
	ask.Close()
	if code := <-done; code != 0 {
		t.Errorf("exit status %d", code)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedWrites(t *testing.T) {
	for cause, want := range map[error]int{syscall.EPIPE: 0, errors.New("disk full"): 2} {
		var stderr strings.Builder
		input := strings.NewReader(strings.Repeat(twoAway+"\n", 5000))
		if code := Run(t.Context(), []string{"solve"}, input, failingWriter{cause}, &stderr); code != want || (stderr.Len() > 0) != (want != 0) {
			t.Errorf("%v: exit status %d, stderr %q", cause, code, stderr.String())
		}
	}
}

func TestGoalFromAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "goal.txt")
	if err := os.WriteFile(path, []byte("3\n1 2 3\n4 6 0\n7 5 8\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, "", "solve", twoAway, "--goal", path, "--json").exits(0).prints(`"moves":"L"`)
}

func TestCompletesFlagValues(t *testing.T) {
	run(t, "", "__complete", "solve", "--goal", "").exits(0).prints("snail")
	run(t, "", "completion", "bash").exits(0).prints("complete")
}

// BenchmarkBatch measures what a batch costs for each board beside its search.
func BenchmarkBatch(b *testing.B) {
	input := strings.NewReader(strings.Repeat("6 4 7 8 5 0 3 2 1\n4 1 3 7 2 6 0 5 8\n", b.N/2+1))
	if code := Run(b.Context(), []string{"solve", "--json"}, input, io.Discard, io.Discard); code != 0 {
		b.Fatalf("exit status %d", code)
	}
}

package cli

import (
	"image"
	"image/png"
	"io"
	"os"
	"strings"
	"testing"
)

func putFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAPictureNeverReplacesAnInput(t *testing.T) {
	var photo strings.Builder
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 9, 9))); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		content string
		args    []string
	}{
		{twoAway, []string{"render", "in.txt"}},
		{twoAway, []string{"render", "-"}},
		{"UL", []string{"render", twoAway, "in.txt"}},
		{twoAway, []string{"render", twoAway, "--goal", "in.txt"}},
		{photo.String(), []string{"render", twoAway, "--picture=in.txt"}},
		{"cells 3\nmove A (1 2 3)\n", []string{"puzzle", "render", "in.txt"}},
		{"A", []string{"puzzle", "render", "twiddle:3x3", "in.txt"}},
	} {
		t.Chdir(t.TempDir())
		putFile(t, "in.txt", c.content)
		putFile(t, "old.svg", "an older picture")
		codes := map[string]int{"in.txt": 2, "./in.txt": 2, "old.svg": 0}
		if os.Link("in.txt", "hard.svg") == nil {
			codes["hard.svg"] = 2
		}
		if os.Symlink("in.txt", "soft.svg") == nil {
			codes["soft.svg"] = 2
		}
		for output, want := range codes {
			stdin := io.NopCloser(strings.NewReader(""))
			if c.args[1] == "-" {
				stdin, _ = os.Open("in.txt")
			}
			var stderr strings.Builder
			code := Run(t.Context(), append(c.args, "--format", "svg", "-o", output), stdin, io.Discard, &stderr)
			stdin.Close()
			if code != want || !holds("in.txt", []byte(c.content)) {
				t.Errorf("%q to %s: exit status %d, want %d and the input intact: %s", c.args, output, code, want, &stderr)
			}
		}
	}
}

func TestConvertReplacesAFileOnlyByForce(t *testing.T) {
	t.Chdir(t.TempDir())
	const other = "1 2/0 3"
	run(t, "", "convert", twoAway, "--dir", "out").exits(0)
	run(t, "", "convert", twoAway, "--dir", "out").exits(0)
	run(t, "", "convert", other, "--dir", "out").exits(2).says("0001.txt", "--force")
	run(t, "", "convert", "out/0001.txt", "--to", "flat", "--dir", "out", "--force").exits(2).says("is an input")
	run(t, "", "convert", "out/0001.txt").exits(0).prints(twoAway)
	run(t, "", "convert", other, "--dir", "out", "--force").exits(0)
	run(t, "", "convert", "out/0001.txt").exits(0).prints(other)
}

func TestAWallInTheCornerIsNoFormula(t *testing.T) {
	const goal = "= 1 2/3 4 5/6 0 7"
	table := run(t, "", "scramble", "--goal", goal, "--distance", "3", "--seed", "4").exits(0).prints("\n'= ", "\t'"+goal).stdout
	hasFields(t, run(t, table, "verify", "--json").exits(0).records()[0], map[string]any{"goal": goal, "optimal": true})
}

func TestControlCharactersAreNeverWritten(t *testing.T) {
	const id, row = "\x1b[2J\u009b\x7f\r=", `{"id":"\u001b[2J\u009b\u007f\r=","board":"1 2/0 3","moves":"L"}`
	for _, command := range []string{
		"convert --to tsv", "convert --to pddl", "convert --json", "compare --format csv", "solve", "solve --json", "verify", "check", "solve no\x1b[2Jfile --\x1b",
	} {
		got := run(t, row, strings.Fields(command)...)
		if all := got.stdout + got.stderr; all == "" || strings.ContainsAny(all, "\x1b\u009b\x7f\r") {
			t.Errorf("%q wrote %q", command, all)
		}
	}
	for _, command := range []string{"convert --to tsv", "compare --format csv --algorithm bfs", "convert --json"} {
		written := run(t, row, strings.Fields(command)...).exits(0).stdout
		hasFields(t, run(t, written, "solve", "--json").exits(0).records()[0], map[string]any{"id": id})
	}
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("broken") }

func TestAReaderThatPanicsFailsOnlyItsCommand(t *testing.T) {
	for _, args := range [][]string{{"solve"}, {"verify", twoAway, "-"}, {"perm", "rank", "-"}} {
		var stderr strings.Builder
		if code := Run(t.Context(), args, panickingReader{}, io.Discard, &stderr); code != 2 || !strings.Contains(stderr.String(), "broken") {
			t.Errorf("%q: exit status %d: %s", args, code, &stderr)
		}
	}
}

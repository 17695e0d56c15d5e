package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// TestMain keeps the tests out of the user's cache.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "taquin-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if err := os.Setenv("TAQUIN_CACHE", dir); err != nil {
		panic(err)
	}
	m.Run()
}

// outcome is what a command line gave.
type outcome struct {
	t              *testing.T
	stdout, stderr string
	code           int
}

// run runs a command line in this process.
func run(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{t, stdout.String(), stderr.String(), code}
}

// exits checks the exit status.
func (o outcome) exits(code int) outcome {
	o.t.Helper()
	if o.code != code {
		o.t.Fatalf("exit status %d, want %d\nstdout: %s\nstderr: %s", o.code, code, o.stdout, o.stderr)
	}
	return o
}

// prints checks that standard output holds each text.
func (o outcome) prints(texts ...string) outcome {
	o.t.Helper()
	return o.holds("stdout", o.stdout, texts)
}

// says checks that standard error holds each text.
func (o outcome) says(texts ...string) outcome {
	o.t.Helper()
	return o.holds("stderr", o.stderr, texts)
}

func (o outcome) holds(name, stream string, texts []string) outcome {
	o.t.Helper()
	for _, text := range texts {
		if !strings.Contains(stream, text) {
			o.t.Errorf("%s lacks %q:\n%s", name, text, stream)
		}
	}
	return o
}

// records returns the lines of standard output as JSON objects.
func (o outcome) records() []map[string]any {
	o.t.Helper()
	var records []map[string]any
	for line := range strings.Lines(o.stdout) {
		var record map[string]any
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			o.t.Fatalf("%v in %q", err, line)
		}
		records = append(records, record)
	}
	return records
}

func TestVersionAndUsage(t *testing.T) {
	run(t, "", "--version").exits(0).prints("taquin ", "go1.")
	run(t, "", "--help").exits(0).prints("Examples:", "Exit status")
	run(t, "", "--nonsense").exits(2).says("unknown flag", "taquin --help")
	run(t, "", "--memory", "lots").exits(2).says("4GiB")
}

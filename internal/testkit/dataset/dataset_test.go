package dataset

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// recorder notes how a test would have ended.
type recorder struct {
	testing.TB
	end chan string
}

func (r recorder) Skip(...any)           { r.end <- "skip"; runtime.Goexit() }
func (r recorder) Fatal(...any)          { r.end <- "fail"; runtime.Goexit() }
func (r recorder) Fatalf(string, ...any) { r.Fatal() }

func TestOnlyAnUnsetVariableSkips(t *testing.T) {
	full := t.TempDir()
	if err := os.WriteFile(filepath.Join(full, "a.tsv"), []byte("id\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]string{"": "skip", full: "pass", t.TempDir(): "fail", filepath.Join(full, "absent"): "fail"} {
		t.Setenv("TAQUIN_TESTDATA", dir)
		for name, read := range map[string]func(testing.TB){
			"Path": func(tb testing.TB) { Path(tb, "a.tsv") },
			"Rows": func(tb testing.TB) { Rows(tb, "a.tsv") },
			"Glob": func(tb testing.TB) { Glob(tb, ".", "*.tsv") },
		} {
			r := recorder{t, make(chan string)}
			go func() { read(r); r.end <- "pass" }()
			if got := <-r.end; got != want {
				t.Errorf("%s in %q: %s, want %s", name, dir, got, want)
			}
		}
	}
}

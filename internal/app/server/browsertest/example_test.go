package browsertest

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync/atomic"
	"testing"
)

// gameBytes is the most that a game of sliding boards may download, from a host that compresses nothing.
const gameBytes = 2_100_000

// eachExample runs a test on the copies of examples/level in $TAQUIN_EXAMPLES, each installed and built with its own Vite.
func eachExample(test *testing.T, run func(t *tab, dir string)) {
	dirs := filepath.SplitList(os.Getenv("TAQUIN_EXAMPLES"))
	if len(dirs) == 0 {
		test.Skip("this test needs the built example in TAQUIN_EXAMPLES")
	}
	for _, dir := range dirs {
		test.Run(filepath.Base(dir), func(test *testing.T) { run(newSiteTab(test), dir) })
	}
}

func (t *tab) winExampleByHints(address string) {
	t.page.MustNavigate(address)
	t.reads("#status", "Moves: 0. Par: 14.")
	for range 14 {
		t.click("#hint")
		t.click("#board .hint")
	}
	t.reads("#status", "Solved! Moves: 14. Par: 14.")
}

func TestLevelExampleAsViteBundlesIt(test *testing.T) {
	eachExample(test, func(t *tab, dir string) {
		var sent atomic.Int64
		t.host(func(w http.ResponseWriter, r *http.Request) {
			fileHost(filepath.Join(dir, "dist")).ServeHTTP(countingWriter{w, &sent}, r)
		})
		t.winExampleByHints(t.site)
		t.Logf("the game downloads %d bytes", sent.Load())
		if sent.Load() > gameBytes {
			t.Errorf("that is over the limit of %d", gameBytes)
		}
	})
}

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(body []byte) (int, error) {
	w.sent.Add(int64(len(body)))
	return w.ResponseWriter.Write(body)
}

func TestLevelExampleUnderVitesDevelopmentServer(test *testing.T) {
	eachExample(test, func(t *tab, dir string) {
		vite := exec.CommandContext(t.Context(), "node", "node_modules/vite/bin/vite.js", "--host", "127.0.0.1")
		vite.Dir, vite.Env, vite.Stderr = dir, append(os.Environ(), "NO_COLOR=1", "CI=true"), os.Stderr // with CI it outlives its input
		output, err := vite.StdoutPipe()
		t.must(err)
		t.must(vite.Start())
		t.Cleanup(func() { _ = vite.Wait() }) // the context has killed it

		local, address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`), ""
		for lines := bufio.NewScanner(output); address == "" && lines.Scan(); {
			address = local.FindString(lines.Text())
		}
		if address == "" {
			t.Fatal("Vite ended without an address")
		}
		t.winExampleByHints(address)
	})
}

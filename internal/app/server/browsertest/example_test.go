package browsertest

import (
	"os"
	"testing"
)

// TestLevelExample plays examples/level, as Vite has bundled it with the npm package into $TAQUIN_EXAMPLE.
func TestLevelExample(test *testing.T) {
	dir := os.Getenv("TAQUIN_EXAMPLE")
	if dir == "" {
		test.Skip("this test needs the bundled example in TAQUIN_EXAMPLE")
	}
	t := newSiteTab(test)
	t.host(fileHost(dir).ServeHTTP)
	t.page.MustNavigate(t.site)
	t.reads("#status", "Moves: 0. Par: 14.")
	for range 14 {
		t.click("#hint")
		t.click("#board .hint")
	}
	t.reads("#status", "Solved! Moves: 14. Par: 14.")
}

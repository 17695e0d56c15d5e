// Package dataset gives tests the public benchmark data, which is not part of
// the repository. $TAQUIN_TESTDATA names its folder.
package dataset

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Path returns the path of a file or folder in the data, or skips the test.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("TAQUIN_TESTDATA")
	if dir == "" {
		tb.Skip("TAQUIN_TESTDATA does not name the folder of public data")
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// Rows returns the rows of a TSV file in the data, keyed by its header.
func Rows(tb testing.TB, name string) []map[string]string {
	tb.Helper()
	text, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, field := range strings.SplitN(line, "\t", len(header)) {
			row[header[i]] = field
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		tb.Fatalf("%s has no rows", name)
	}
	return rows
}

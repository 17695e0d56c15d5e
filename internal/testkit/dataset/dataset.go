// Package dataset gives tests the public benchmark data, which is not part of
// the repository. $TAQUIN_TESTDATA names its folder.
package dataset

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Path returns the path of a file or folder in the data. It skips the test if
// $TAQUIN_TESTDATA is unset, and fails it if the data lacks that name.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("TAQUIN_TESTDATA")
	if dir == "" {
		tb.Skip("TAQUIN_TESTDATA does not name the folder of public data")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Fatalf("TAQUIN_TESTDATA is set, but the data is incomplete: %v", err)
	}
	return path
}

// Glob returns the paths in a folder of the data that match a pattern, and fails the test if none does.
func Glob(tb testing.TB, folder, pattern string) []string {
	tb.Helper()
	dir := Path(tb, folder)
	paths, err := fs.Glob(os.DirFS(dir), pattern)
	if len(paths) == 0 {
		tb.Fatalf("%s has no file %s (error: %v)", dir, pattern, err)
	}
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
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

package text

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func FuzzRowsReadBack(f *testing.F) {
	for _, cell := range []string{"a", "=1+1", " @x", "+a", "-1", "-1+1", "-inf", "'a", "'=1", "''=1", "\t=", "a\rb", "\x1b[2J", "\u009b", "\x00", "a,\"b\"\nc", `\u001b`} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		for _, delimiter := range "\t," {
			var table strings.Builder
			if err := WriteRows(&table, delimiter, []string{"x", "y"}, []string{"1", cell}); err != nil {
				t.Fatal(err)
			}
			written := strings.TrimLeft(table.String()[len("x,y\n1,"):], `" `)
			if strings.ContainsAny(written, "\x1b\r\u009b") || strings.IndexAny(written, "=+-@\t") == 0 && !signedNumber().MatchString(cell) {
				t.Fatalf("%q is written %q", cell, written)
			}
			if strings.Contains(cell, `\u00`) && cell != `\u001b` {
				continue // it may look like a cell with an escape
			}
			lines := NewLines(strings.NewReader(table.String()), 1<<20)
			lines.Has(0)
			header, _ := ParseHeader(lines.Take().Text, "y")
			var read []string
			for row := range lines.Rows(header, func(string) bool { return false }) {
				value, _ := row.Field("y")
				read = append(read, value)
			}
			if len(read) != 1 || read[0] != cell {
				t.Fatalf("%q is written %q, and read as %q", cell, written, read)
			}
		}
	})
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const count = 100_000
	lines := NewLines(Until(ctx, strings.NewReader(strings.Repeat("line\n", count))), 100)
	for lines.Has(0) {
		lines.Take()
		cancel()
	}
	if !errors.Is(lines.Err, context.Canceled) || lines.Count > count/10 {
		t.Errorf("%d lines, then %v", lines.Count, lines.Err)
	}
}

func TestAPanicInAReadAheadIsAnError(t *testing.T) {
	var broken io.Reader = readFunc(func([]byte) (int, error) { panic("broken") })
	lines := NewLines(broken, 100)
	if lines.Has(0) || lines.Err == nil || !strings.Contains(lines.Err.Error(), "broken") {
		t.Errorf("the error is %v", lines.Err)
	}
}

type readFunc func([]byte) (int, error)

func (f readFunc) Read(p []byte) (int, error) { return f(p) }

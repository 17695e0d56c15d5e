package text

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/lazy"
)

// Escape writes each control character but tab and newline as JSON does, such as \u001b,
// so that a user's text cannot steer a terminal. JSON keeps its meaning.
func Escape(text []byte) []byte {
	var escaped []byte
	done := 0
	for i, c := range text {
		if c >= ' ' && c < 0x7f {
			continue
		}
		start := i
		switch {
		case c < ' ' && c != '\t' && c != '\n', c == 0x7f:
		case c >= 0x80 && c < 0xa0 && i > 0 && text[i-1] == 0xc2: // U+0080 to U+009F in UTF-8
			start--
		default:
			continue
		}
		escaped = fmt.Appendf(append(escaped, text[done:start]...), `\u%04x`, c)
		done = i + 1
	}
	if done == 0 {
		return text
	}
	return append(escaped, text[done:]...)
}

// WriteRows writes rows of TSV or CSV, which [Lines.Rows] reads back. A cell that a spreadsheet
// would take for a formula, or that needs [Escape], gets an apostrophe before it.
func WriteRows(w io.Writer, delimiter rune, rows ...[]string) error {
	var text bytes.Buffer
	table := csv.NewWriter(&text)
	table.Comma = delimiter
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = guard(cell)
		}
		if err := table.Write(cells); err != nil {
			return err
		}
	}
	table.Flush()
	_, err := text.WriteTo(w)
	return err
}

var (
	signedNumber   = lazy.Regexp(`^[+-]\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$`)
	escapedControl = lazy.Regexp(`\\u00[01789][0-9a-f]`)
)

// guard returns what stands in a table for a cell.
func guard(cell string) string {
	escaped := string(Escape([]byte(cell)))
	start := strings.TrimLeft(cell, " '") // a cell that only looks guarded must read back too
	isFormula := start != "" && strings.IndexByte("=+-@\t\n", start[0]) >= 0 && !signedNumber().MatchString(cell)
	if isFormula || escaped != cell {
		return "'" + escaped
	}
	return cell
}

// unguard undoes guard, and leaves any cell that guard would not have written.
func unguard(written string) string {
	cell, marked := strings.CutPrefix(written, "'")
	if !marked {
		return written
	}
	cell = escapedControl().ReplaceAllStringFunc(cell, func(escape string) string {
		control, _ := strconv.Unquote(`"` + escape + `"`) // the pattern matches only valid escapes
		return control
	})
	if guard(cell) != written {
		return written
	}
	return cell
}

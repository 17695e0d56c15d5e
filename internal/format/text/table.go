package text

import (
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Limits on a table.
const (
	maxHeader    = 1 << 20 // bytes
	maxCells     = 1 << 16 // in a row
	maxCellLines = 2000    // in one quoted cell
)

// Header is the first line of a TSV or CSV table.
type Header struct {
	Delimiter string
	// Names are the columns' names in lower case, with "_" between words.
	Names []string
	text  string
}

// ParseHeader reports whether a line is a header that has one of the given columns.
func ParseHeader(text string, columns ...string) (Header, bool) {
	if len(text) > maxHeader || strings.HasPrefix(strings.TrimSpace(text), "{") {
		return Header{}, false
	}
	whole := fieldName(text)
	if !slices.ContainsFunc(columns, func(column string) bool { return strings.Contains(whole, fieldName(column)) }) {
		return Header{}, false
	}
	for _, delimiter := range []string{"\t", ",", ";", "|"} {
		names, err := splitCells(text, delimiter)
		for i, name := range names {
			names[i] = fieldName(name)
		}
		if _, has := (Record{names: names}).Field(columns...); err == nil && has && (text[0] != '#' || names[0] == "#") {
			return Header{delimiter, names, text}, true
		}
	}
	return Header{}, false
}

// Unique fails if two columns have one of the names.
func (h Header) Unique(names ...string) error {
	for i, name := range h.Names {
		if slices.ContainsFunc(names, func(n string) bool { return fieldName(n) == name }) && slices.Contains(h.Names[:i], name) {
			return fmt.Errorf("two columns are named %q", name)
		}
	}
	return nil
}

// Rows takes the rest of the input as the rows below a header, apart from repeats
// of the header and lines for which skip is true. A row in error has its Line and ID.
func (l *Lines) Rows(h Header, skip func(text string) bool) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for l.Has(0) {
			first := l.Take()
			if first.Text == h.text || skip(first.Text) {
				continue
			}
			cells, err := l.cells(first.Text, h)
			for i, cell := range cells {
				cells[i] = unguard(cell)
			}
			row := Record{Line: first.Number, names: h.Names, values: cells}
			if id, ok := row.Field("id"); ok && len(cells) > 0 {
				row.ID = strings.Clone(strings.TrimSpace(id))
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// splitCells cuts a record into cells. A quote inside a cell is only text.
func splitCells(text, delimiter string) ([]string, error) {
	if len(text) > maxCells && countUnquoted(text, delimiter) > maxCells {
		return nil, fmt.Errorf("%w: a row may have %d cells", ErrLimit, maxCells)
	}
	if !strings.Contains(text, `"`) {
		return strings.Split(text, delimiter), nil
	}
	parse := func(lazy bool) ([]string, error) {
		cells := csv.NewReader(strings.NewReader(text))
		cells.Comma, cells.LazyQuotes, cells.TrimLeadingSpace = rune(delimiter[0]), lazy, delimiter != "\t"
		return cells.Read()
	}
	cells, err := parse(false)
	if errors.Is(err, csv.ErrBareQuote) && !strings.Contains(text, "\n") && strings.Count(text, delimiter) <= maxCells {
		return parse(true)
	}
	return cells, err
}

func countUnquoted(text, delimiter string) (count int) {
	quoted := false
	for part := range strings.SplitSeq(text, `"`) {
		if !quoted {
			count += strings.Count(part, delimiter)
		}
		quoted = !quoted
	}
	return count
}

// cells returns the cells of the row that starts with text.
func (l *Lines) cells(text string, h Header) ([]string, error) {
	if len(h.Names) == 1 && !strings.HasPrefix(text, `"`) {
		return []string{text}, nil
	}
	cells, err := splitCells(text, h.Delimiter)
	if errors.Is(err, csv.ErrQuote) {
		if cells = l.multilineRow(text, h.Delimiter); cells == nil {
			if h.Delimiter != "\t" {
				return nil, errors.New("a quoted cell is not closed, or text follows its closing quote")
			}
			cells = strings.SplitN(text, "\t", len(h.Names)+1) // in plain TSV a quote means nothing
		}
		err = nil
	}
	if len(cells) > len(h.Names) && strings.TrimSpace(strings.Join(cells[len(h.Names):], "")) != "" {
		return cells, fmt.Errorf("the row has more cells than the header (%d, not %d): put a cell that holds %q in quotes",
			len(cells), len(h.Names), h.Delimiter)
	}
	return cells, err
}

// multilineRow takes the lines up to the end of a quoted cell, and returns the
// row's cells. If the quote is a stray one, it takes nothing and returns nil.
func (l *Lines) multilineRow(text, delimiter string) []string {
	parts, length, quotes := []string{text}, len(text), strings.Count(text, `"`)
	for i := 0; quotes%2 == 1 && i < maxCellLines && length < l.MaxLine && l.Has(i); i++ {
		next := l.Ahead[i].Text
		parts, length, quotes = append(parts, next), length+len(next), quotes+strings.Count(next, `"`)
	}
	if quotes%2 == 1 {
		return nil
	}
	cells, err := splitCells(strings.Join(parts, "\n"), delimiter)
	if err != nil {
		return nil
	}
	for range len(parts) - 1 {
		l.Take()
	}
	return cells
}

package format

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/general/spec"
)

// columns is the header of a TSV or CSV file of states.
type columns struct {
	delimiter rune
	names     []string
}

// parseColumns returns nil unless the line is a header with a column "state".
func parseColumns(text string) *columns {
	text = strings.ToLower(text)
	if !strings.Contains(text, "state") {
		return nil
	}
	for _, delimiter := range "\t,;" {
		c := &columns{delimiter: delimiter}
		if c.names, _ = c.cells(text); slices.Contains(c.names, "state") {
			return c
		}
	}
	return nil
}

func (c *columns) cells(text string) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes = c.delimiter, true
	cells, err := reader.Read()
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells, err
}

// read reads a row into an entry.
func (c *columns) read(e *Scramble, text string, s *spec.Spec) error {
	if len(c.names) == 1 {
		e.Pieces = s.Cut(text)
		return nil
	}
	cells, err := c.cells(text)
	for i, cell := range cells {
		switch {
		case i >= len(c.names) && cell != "":
			return fmt.Errorf("the row has more cells than the header: put a cell that holds %q in quotes", c.delimiter)
		case i >= len(c.names):
		case c.names[i] == "id":
			e.Name = cell
		case c.names[i] == "state":
			e.Pieces = s.Cut(cell)
		}
	}
	return err
}

package grid

import (
	"errors"
	"math"
	"slices"
	"strings"
)

// layout says where the grid is on the lines of a list such as Korf's, which
// may have an id before the tiles, and a length or node counts after them.
type layout struct {
	cells  int
	offset int // 1 if there is an id
}

// isList reports whether cells are the numbers of a square grid, from 0.
func isList(cells []Cell) bool { return SquareSide(len(cells)) > 2 && isPermutation(cells) }

func isPermutation(cells []Cell) bool {
	t := tallyOf(cells)
	return t.numbers == len(cells) && t.repeats == 0 && int(t.highest) == len(cells)-1
}

// isListLine reports whether a line has only numbers, of which the first may be written "7:", "7." or "7)".
func (l *line) isListLine() bool {
	const longest = 1 << 16
	if l == nil || len(l.Cells) <= 6 || len(l.text) > longest || l.slashed || strings.IndexByte(l.text, '[') >= 0 {
		return false
	}
	return !slices.ContainsFunc(l.Cells, func(c Cell) bool { return !isDigit(c.Text[0]) })
}

func (l *line) hasMarkedID() bool {
	id := l.Cells[0].Text
	dotted := strings.HasSuffix(id, ".") && !strings.HasSuffix(l.Cells[len(l.Cells)-1].Text, ".")
	return strings.HasSuffix(id, ":") || dotted || len(l.rows) == 2 && len(l.rows[0].Cells) == 1
}

func (y layout) fits(l *line) bool {
	return l.isListLine() && len(l.Cells) > y.cells && isPermutation(l.Cells[y.offset:][:y.cells])
}

// layouts returns the ways in which a line can be a grid with a few more numbers.
func (s *Scanner) layouts(l *line) (found []layout) {
	const mostExtra = 8
	cells := s.Width * s.Height
	if cells == 0 {
		side := int(math.Sqrt(float64(len(l.Cells))))
		cells = side * side
	}
	if cells < 6 || len(l.Cells) == cells || len(l.Cells) > cells+min(mostExtra, cells/2) {
		return nil
	}
	for _, y := range []layout{{cells, 1}, {cells, 0}} {
		if y.fits(l) && (y.offset == 1 || !l.hasMarkedID()) {
			found = append(found, y)
		}
	}
	return found
}

// listLine reads a line of such a list. The first fixes the layout for the rest.
func (s *Scanner) listLine(l *line) bool {
	if s.lastFlat > 0 && s.list.cells == 0 || !l.isListLine() {
		s.list = layout{}
		return false
	}
	if s.list.cells == 0 || len(l.Cells) <= s.list.cells || !s.list.fits(l) && len(s.layouts(l)) > 0 {
		layouts := s.confirm(l, s.layouts(l))
		s.list = layout{}
		if len(layouts) == 0 {
			return false
		}
		if len(layouts) > 1 {
			s.take(1)
			s.emit(Grid{Line: l.Line, Err: errors.New(`the first number may be an id or a tile: write an id as "7:"`)})
			return true
		}
		s.list = layouts[0]
	}
	g := Grid{Line: l.Line, Flat: true, Final: s.Live, Rows: s.rows.take(1)}
	g.Rows[0] = Row{Line: l.Line, Cells: l.Cells[s.list.offset:][:s.list.cells]}
	if s.list.offset == 1 {
		g.Record.ID = strings.Clone(strings.TrimRight(l.Cells[0].Text, ":."))
	}
	s.take(1)
	s.emit(g)
	return true
}

// confirm returns the layouts that the following lines bear out. A line on its
// own may rather be a row of a large grid, or a grid with a slip in it.
func (s *Scanner) confirm(first *line, layouts []layout) []layout {
	const mostLines = 8
	if len(layouts) == 0 || first.hasMarkedID() {
		return layouts
	}
	agreed := false
	for place := 1; place <= mostLines && (!agreed || len(layouts) > 1); place++ {
		next := s.at(place, view{})
		if next == nil || s.Live && next.kind == emptyLine {
			break
		}
		fitting := slices.DeleteFunc(slices.Clone(layouts), func(y layout) bool { return !y.fits(next) })
		if len(fitting) > 0 {
			layouts, agreed = fitting, true
		} else if !agreed && len(next.Cells) == len(first.Cells) && !slices.ContainsFunc(next.Cells, Cell.IsBlank) {
			return nil
		}
	}
	count, cells, all := len(first.Cells), layouts[0].cells, tallyOf(first.Cells)
	justID := count == cells+1 && layouts[0].offset == 1
	switch {
	case isPermutation(first.Cells) && (!agreed || !justID):
		return nil // a flat list that lacks its size
	case agreed:
		return layouts
	case justID && int(first.Cells[0].Value) == SquareSide(cells):
		return nil // a size and its tiles
	case int(all.highest) > count || all.numbers < count, justID && cells >= 16:
		return layouts
	}
	return nil
}

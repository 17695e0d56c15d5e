package grid

import "slices"

// pattern makes a batch fast. A text that differs from the one before only in the order
// of its numbers is a grid of the same shape, so it needs neither tokens nor new memory.
type pattern struct {
	text string // empty if there is no pattern
	grid Grid
}

// mostPatternCells is the bits of the set in which fill finds a repeated number.
const mostPatternCells = 64

// learn makes a text the pattern, if its numbers are the cells of its grid, and those are 0 to n-1.
func (p *pattern) learn(text string, g *Grid) {
	p.text = ""
	if g.Err != nil || g.Sized || g.Goal != "" || countCells(g.Rows) > mostPatternCells {
		return
	}
	cells := g.Cells()
	p.text, p.grid = text, Grid{Flat: g.Flat, Rows: p.grid.Rows[:0], cells: append(p.grid.cells[:0], cells...)}
	rest := p.grid.cells
	for _, row := range g.Rows {
		p.grid.Rows = append(p.grid.Rows, Row{Cells: rest[:len(row.Cells)]})
		rest = rest[len(row.Cells):]
	}
	if !p.fill(text, g.Line) || !slices.EqualFunc(cells, p.grid.cells, func(a, b Cell) bool { return a.Value == b.Value }) {
		p.text = ""
	}
}

// fill puts the numbers of a text into the pattern's grid, and reports whether the text fits the pattern.
// Runs of spaces may differ in length, as in aligned columns. Numbers in order never fit, since they may be a header.
func (p *pattern) fill(text string, line int) bool {
	model, cells := p.text, p.grid.cells
	wide := len(cells) > 10 // else each digit is a cell, with or without a mark between them
	var seen uint64
	i, j, count := 0, 0, 0
	for i < len(text) && j < len(model) {
		if !isDigit(text[i]) || !isDigit(model[j]) {
			if text[i] != model[j] {
				return false
			}
			i, j = afterMark(text, i), afterMark(model, j)
			continue
		}
		start, value := i, int(text[i]-'0')
		i, j = i+1, j+1
		if wide && i < len(text) && isDigit(text[i]) {
			value = 10*value + int(text[i]-'0')
			i++
		}
		if wide && j < len(model) && isDigit(model[j]) {
			j++
		}
		if value >= len(cells) || seen>>value&1 != 0 {
			return false
		}
		seen |= 1 << value
		cells[count].Text, cells[count].Value = text[start:i], int32(value)
		count++
	}
	p.grid.Line = line
	for row := range p.grid.Rows {
		p.grid.Rows[row].Line = line
	}
	return i == len(text) && j == len(model) && count == len(cells) && count > 0 && !counts(cells)
}

// afterMark returns the place after a character, or after a run of spaces.
func afterMark(text string, i int) int {
	for text[i] == ' ' && i+1 < len(text) && text[i+1] == ' ' {
		i++
	}
	return i + 1
}

// steady reports whether the next grid is passed on at once, and nothing above bears on it.
func (s *Scanner) steady() bool {
	return s.placed > 1 && !s.Pairs && !s.paired && len(s.starts) == 0 && s.standing == nil &&
		s.role == Untitled && len(s.remarks) == 0 && s.goal == "" && s.note == "" && !s.sizeOfNext.Sized && !s.Free
}

// more reports whether there is another line. It first gives the lines that fit the pattern of the last grid.
func (s *Scanner) more() bool {
	for !s.stopped && s.lines.Has(0) {
		next := s.lines.Ahead[0]
		if s.linePattern.text == "" || !s.steady() || !s.linePattern.fill(next.Text, next.Number) {
			return true
		}
		s.lines.Take()
		s.grids, s.placed, s.lastLine = s.grids+1, s.placed+1, next.Number
		s.pass(&s.linePattern.grid, nil)
	}
	return false
}

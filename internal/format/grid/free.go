package grid

// This file finds grids whose labels do not show where they end: sliding blocks, and the states of general puzzles.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/taquin/taquin/internal/format/text"
)

// free reads what starts with a line of cells, if Free is set.
func (s *Scanner) free(top *line) {
	if s.freeSize(top) || s.freeHeader(top) {
		return
	}
	p := s.rectangle(0, s.height())
	g := Grid{Line: top.Line}
	switch {
	case s.list.cells > 0 && len(top.Cells) == 1+s.list.cells:
		p.rows[0].Cells = top.Cells[1:]
	case slices.ContainsFunc(cellsOf(p.rows), isArrow) && s.sideBySide(0, [2]Role{}, false):
		return
	case s.isFreeText(top, &p):
		s.remark(top)
		return
	case s.Known != nil:
		g.Source = s.source(&p)
	case top.rows == nil:
		g.Err = s.doubtAtEdges(&p)
	}
	s.giveAs(g, p)
}

// doubtAtEdges returns an error if the outermost cells of some lines of blocks may be only the text around them.
func (s *Scanner) doubtAtEdges(p *span) error {
	top := s.ahead[0]
	switch {
	case len(p.rows) > 1 && isOnlyTitle(top, s.ahead[1:p.end]):
		return errors.New("this line may be a title or the top row: end a title with a colon, and join such rows with /")
	case len(p.rows) > 1 && isOnlyTitle(s.ahead[p.end-1], s.ahead[:p.end-1]):
		return errors.New("the last line may be a remark or the bottom row: start a remark with #, and join such rows with /")
	case hasMargin(p.rows, func(r Row) int { return 0 }) || hasMargin(p.rows, func(r Row) int { return len(r.Cells) - 1 }):
		return errors.New("a column of words or of rising numbers may be remarks or pieces: delete it, or join the rows with /")
	case top.fields > 0 && p.blanks == 0 && !p.hasOpen && int(top.fields) >= len(top.Cells):
		return errors.New(`the board has no empty cell: write each as "."`)
	}
	return nil
}

// isOnlyTitle reports whether a line is like a title, and no other line is prose.
func isOnlyTitle(l *line, others []*line) bool {
	return l.isProse() && (len(l.Cells) > 1 || l.isCapitalised()) && !slices.ContainsFunc(others, (*line).isProse)
}

// hasMargin reports whether a column has only words, or numbers that count the rows, and no other cell is a word or a number.
func hasMargin(rows []Row, column func(Row) int) bool {
	var margin []Cell
	for _, row := range rows {
		for x, c := range row.Cells {
			if x == column(row) {
				margin = append(margin, c)
			} else if c.Value > 0 || c.Value == Word {
				return false
			}
		}
	}
	words := !slices.ContainsFunc(margin, func(c Cell) bool { return !isWord(c.Text) })
	return len(margin) > 2 && (counts(margin) || countsFrom(margin, 1)) || len(margin) > 1 && words
}

// source returns the lines of a span as they were written, without their comments.
func (s *Scanner) source(p *span) string {
	var rows []string
	for _, l := range s.ahead[:p.end] {
		if l.kind == cellsLine {
			row, _, _ := strings.Cut(l.text, " #")
			rows = append(rows, row)
		}
	}
	return strings.Join(rows, "\n")
}

// freeWidth returns the count of a row's cells. A row that is one word has one character a cell.
func freeWidth(cells []Cell) int {
	if len(cells) == 1 {
		return utf8.RuneCountInString(cells[0].Text)
	}
	return len(cells)
}

// rectangle returns the rows from a place on, up to an empty line, a title, a sentence, or the height if that is above 0.
func (s *Scanner) rectangle(place, height int) (p span) {
	top := s.ahead[place]
	p.add(top, place)
	p.width, p.flat = freeWidth(top.Cells), top.rows == nil
	if top.rows != nil {
		p.rows = top.rows
	}
	p.final = top.rows != nil || s.Width > 0 && (p.width == s.Width*s.Height || p.width != s.Width && s.Known != nil)
	most := maxRepeated
	if top.isProse() && s.Known == nil {
		most = maxBlockCells // each line of a long text starts a rectangle, so those are kept short
	}
	for len(p.rows) != height && len(p.rows)*p.width <= most {
		l, next := s.nextRow(&p, view{}, true)
		if l == nil && s.blocksMarks {
			l, next = s.pastGap(&p, height)
		}
		if !l.mayBeFreeRow() || freeWidth(l.Cells) != p.width && (l.isWordy() || top.isWordy() || s.Known != nil) {
			break
		}
		p.add(l, next)
		p.flat = false
	}
	p.final = p.final || len(p.rows) == height
	p.rows = spreadRows(p.rows)
	p.tally = tallyOf(cellsOf(p.rows))
	return p
}

func (l *line) mayBeFreeRow() bool {
	return l != nil && l.kind == cellsLine && len(l.Cells) > 0 && !l.isPunctuated() && l.fogleman() == ""
}

// pastGap returns the row that follows one empty line within blocks, or nil. The rows go on if they lack their
// height, or else if each label on both sides of the gap is joined across it, which it is not in two boards.
func (s *Scanner) pastGap(p *span, height int) (*line, int) {
	if s.role == Goal && s.lastRole == Start && len(p.rows) < s.lastRows {
		height = s.lastRows
	}
	doubleSpaced := p.rows[len(p.rows)-1].Line == p.rows[0].Line+2*(len(p.rows)-1)
	if p.final || s.at(p.end, view{}) == nil || height == 0 && s.Live && !doubleSpaced && strings.TrimSpace(s.ahead[p.end].text) == "" {
		return nil, 0
	}
	l, next := s.nextRow(p, view{}, false)
	if l == nil || next != p.end+1 || freeWidth(l.Cells) != p.width || l.isProse() {
		return nil, 0
	} else if height > 0 {
		return l, next
	}
	var below []Row
	for place := next; len(below)*p.width <= maxBlockCells && s.at(place, view{}).mayBeFreeRow(); place++ {
		below = append(below, s.ahead[place].Row)
	}
	upper, lower := cellsOf(spreadRows(p.rows)), cellsOf(spreadRows(below))
	seen, joined := tallyOf(upper), tally{}
	for x, c := range lower[:min(p.width, len(lower), len(upper))] {
		if c.Text == upper[max(0, len(upper)-p.width)+x].Text {
			joined.add([]Cell{c})
		}
	}
	apart := func(c Cell) bool { return c.Value == Open || !c.IsBlank() && seen.has(c) && !joined.has(c) }
	if s.Pairs || seen.hasOpen || slices.ContainsFunc(lower, apart) {
		return nil, 0
	}
	return l, next
}

// spreadRows gives each character a cell, if each row is one word. A single column of longer labels is written "ab,/cd,".
func spreadRows(rows []Row) []Row {
	parted := func(r Row) bool { return len(r.Cells) != 1 || len(r.Cells[0].Text) > maxRepeated }
	if len(rows) == 0 || slices.ContainsFunc(rows, parted) || len(rows) > 1 && rows[0].fields > 0 && rows[0].Line == rows[1].Line {
		return rows
	}
	spread := make([]Row, len(rows))
	for i, row := range rows {
		spread[i] = Row{Line: row.Line, Cells: appendCharacters(nil, row.Cells[0].Text)}
	}
	return spread
}

// freeSize takes a line that gives the size of the next grid, or the count of all.
func (s *Scanner) freeSize(top *line) bool {
	width, height, _, ok := top.sides()
	if !ok || top.isRun() && top.numbers > 0 && (len(top.Cells[0].Text) > 2 || s.Width == 2) {
		return false
	}
	next, place := s.below(1, view{})
	if next == nil {
		return false
	}
	across, down := s.Width, s.Height
	if across == 0 && next.kind == cellsLine {
		p := s.rectangle(place, 0)
		across, down = len(p.rows[0].Cells), len(p.rows)
		if p.flat && p.cells == width*height {
			across, down = width, height
		}
	}
	fits := width == across && height == down || width == down && height == across
	switch {
	case s.Known != nil && len(top.Cells) == 1 && top.numbers == 1 && width == across*down && width > 1: // the count of a state's cells
	case next.kind == cellsLine && freeWidth(top.Cells) == across && top.numbers > 0 && (s.Height > 0 || !fits):
		return false // it is as wide as the rows, so it is one
	case fits || len(top.Cells) == 1 && top.numbers == 0 && s.Known == nil:
		s.sizeOfNext = Grid{Sized: true, Width: width, Height: height}
	case len(top.Cells) == 1 && top.numbers == 1 && s.grids == 0 && s.count.line == 0:
		s.count = count{line: top.Line, cases: width}
	default:
		return false
	}
	s.take(1)
	return true
}

// freeHeader reads a grid below the names or the numbers of its columns.
func (s *Scanner) freeHeader(top *line) bool {
	if len(top.Cells) < 2 || top.rows != nil || len(top.Cells) == s.Width*s.Height || tallyOf(top.Cells).hasDot || top.isProse() {
		return false
	}
	next, place := s.rowBelow()
	if next == nil {
		return false
	}
	if p := s.indexed(place); len(p.rows) > 1 && p.width == len(top.Cells) {
		s.give(p)
		return true
	}
	if !counts(top.Cells) && !top.isNumberedNames() {
		return false
	}
	p := s.rectangle(place, s.Height)
	if p.width != len(top.Cells) || p.numbers > 0 && (top.spaced || p.cells != s.Width*s.Height) {
		return false
	}
	s.take(1)
	return true
}

// isNumberedNames reports whether a line is like "V1,V2,V3".
func (l *line) isNumberedNames() bool {
	prefix := strings.TrimRight(l.Cells[0].Text, "01")
	numbers := make([]Cell, len(l.Cells))
	for i, c := range l.Cells {
		numbers[i], _ = cellAt(strings.TrimPrefix(c.Text, prefix))
	}
	return l.numbers == 0 && (counts(numbers) || countsFrom(numbers, 1))
}

// stateHeader takes the first line of a table that has a state on each row, and a column for each cell.
func (s *Scanner) stateHeader() bool {
	if s.Known == nil || s.grids > 0 || s.role != Untitled || s.note != "" || s.list.cells > 0 {
		return false
	}
	top, cells := s.topLine(), s.Width*s.Height
	if len(top.Cells) != cells || top.rows != nil || top.named || top.spaced && !top.padded {
		return false
	}
	named := top.numbers == 0 && !s.Known(top.Cells[0].Text)
	if !named && (!counts(top.Cells) || strings.ContainsAny(top.text, "[({")) {
		return false
	}
	next, _ := s.rowBelow()
	switch {
	case next == nil:
		return false
	case len(next.Cells) == cells+1 && next.Cells[0].Value >= 0:
		s.list = layout{cells: cells, offset: 1}
	case len(next.Cells) != cells || top.spaced || named && next.numbers == 0 && !top.isNumberedNames():
		return false
	case !named:
		s.note = fmt.Sprintf(headerNote, top.Line, "state")
	}
	s.take(1)
	return true
}

// isFreeBatch is isBatch if Free is set.
func (s *Scanner) isFreeBatch(value string) bool {
	var first string
	items := 0
	for _, item := range text.Items(value) {
		if items == 0 {
			first = item
		}
		items++
	}
	if first == "" || !strings.ContainsAny(first[:1], `[({"`) {
		return false
	}
	_, deepest := text.Depth(text.Unwrap(first))
	var l line
	s.cut(&l, first)
	width, cells := freeWidth(l.Cells), s.Width*s.Height
	switch {
	case isObject(first) || deepest > 1 || l.slashed || strings.Contains(first, `\n`) || l.fogleman() != "":
		return true
	case first[0] == '"' && s.Known != nil: // such a string may also be moves
		return width == cells || (items != cells || len(l.Cells) > 1) && (items != s.Height || width != s.Width)
	}
	return width == cells
}

// repeating reads a rectangle whose labels repeat, in place of what the labels alone make of its lines. It does so if titles
// show where the rectangle ends, or if it looks like blocks. The caller then gets one error for it, or may read it as blocks.
func (s *Scanner) repeating(top *line, plain *span) bool {
	mayBeTitled := s.role != Untitled || s.grids == 0
	if plain.final && (plain.flat || plain.whole) || plain.isSquare() || plain.whole && !mayBeTitled {
		return false
	}
	if top.isProse() && len(top.Cells) > 1 {
		return false
	}
	p := s.rectangle(0, s.height())
	if len(p.rows) < 2 || p.blanks == 0 && !p.hasOpen || ragged(p.rows) >= 0 {
		return false
	}
	if p.repeats == 0 && p.blanks < 2 || plain.whole && p.blanks > 1 || p.end < plain.end && p.blanks < 2 {
		return false
	}
	shown := s.role != Untitled || top.slashed && p.blanks > 1
	if !shown && s.grids == 0 && !p.final {
		next, _ := s.below(p.end, view{})
		shown = next != nil && next.role == Goal
	}
	if !shown && (plain.whole || !repeatsTouch(p.rows)) {
		return false
	}
	s.give(p)
	return true
}

// repeatsTouch reports whether some label repeats in a rectangle, and each cell whose label repeats has a neighbour with it.
func repeatsTouch(rows []Row) bool {
	cells, width := cellsOf(rows), len(rows[0].Cells)
	count := map[string]int{}
	for _, c := range cells {
		count[c.Text]++
	}
	repeats := false
	for at, c := range cells {
		if count[c.Text] == 1 || c.IsBlank() || c.Value == Wall || c.Value == Open {
			continue
		}
		same := func(other int) bool { return other >= 0 && other < len(cells) && cells[other].Text == c.Text }
		if !same(at-width) && !same(at+width) && (at%width == 0 || !same(at-1)) && ((at+1)%width == 0 || !same(at+1)) {
			return false
		}
		repeats = true
	}
	return repeats
}

// fogleman returns the board of a line of Michael Fogleman's database of Rush Hour, or "". A number may stand before it and after it.
func (l *line) fogleman() string {
	const cells = 36
	words := l.Cells
	if len(words) > 1 && words[0].Value >= 0 {
		words = words[1:]
	}
	if len(words) == 0 || len(words) > 2 || len(words) == 2 && words[1].Value < 0 {
		return ""
	}
	word := words[0].Text
	if len(word) != cells || !strings.Contains(word, "AA") || strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZox.") != "" {
		return ""
	}
	return word
}

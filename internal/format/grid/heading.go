package grid

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const headerNote = "line %d is read as the names of the columns; if it is a %s, write it with spaces"

// counts reports whether cells are the numbers from 0 in order.
func counts(cells []Cell) bool { return countsFrom(cells, 0) }

func countsFrom(cells []Cell, first int32) bool {
	for i, c := range cells {
		if c.Value != first+int32(i) {
			return false
		}
	}
	return len(cells) > 1
}

// header reads what pandas, R and spreadsheets put around a grid: the names of its columns, and the numbers of its rows.
func (s *Scanner) header(top *line) bool {
	named := top.numbers == 0 && len(top.Cells) > 1 && top.Cells[0].Value <= Word
	if top.rows != nil || !named && !counts(top.Cells) && !countsFrom(top.Cells, 1) && (top.words == 0 || !isList(top.Cells[:top.numbers])) {
		return false
	}
	own := s.distinct(0, view{})
	if own.final || own.whole && !own.flat && (!named || own.hasBlank() || own.numbers == 0 || s.ahead[own.end-1].numbers < int32(own.width)) {
		return false
	}
	next, place := s.rowBelow()
	if next == nil {
		return false
	}
	width := len(top.Cells)
	if p := s.indexed(place); p.whole && (p.width == width || top.numbers == 0 && p.width == width-1) {
		s.give(p)
		return true
	}
	if top.words > 0 && !top.spaced && (named || counts(top.Cells[:top.numbers])) && len(next.Cells) == width && len(s.layouts(next)) > 0 {
		s.take(1) // the rows have an id or a length beside their tiles
		return true
	}
	fromOne := countsFrom(top.Cells, 1) && !top.spaced && isList(next.Cells)
	if width < 3 || !named && !counts(top.Cells) && !fromOne || s.note != "" {
		return false
	}
	if ids := len(next.Cells) == width+1 && (top.Cells[0].field == 1 || top.padded) || named && len(next.Cells) == width; ids && isList(next.Cells[1:]) {
		s.list = layout{cells: len(next.Cells) - 1, offset: 1}
		s.take(1)
		return true
	}
	p := s.distinct(place, view{})
	if s.Repeats && !p.whole && !top.spaced && s.grids == 0 {
		p = s.rectangle(place, s.height())
		p.whole = p.blanks > 0 && !named // the 0 of the header would be a second blank
	}
	if !p.whole || p.width != width && countCells(p.rows) != width || p.flat && !named && (top.spaced || s.grids > 0) {
		return false
	}
	if p.flat && p.cells < 2*s.RepeatsHeight {
		return false // "A 0 C B" under "C B C A" has too few cells for the goal, so it is only a row
	}
	if p.flat && !named {
		if s.Pairs {
			s.fail(top.Line, errors.New("this line may be a table's header or the first start: delete the header, or write the board with spaces"))
			s.stopped = true
			return true
		}
		s.note = fmt.Sprintf(headerNote, top.Line, "board")
	}
	s.take(1)
	return true
}

// rowBelow returns the next line below the top one, with its place, if that is one row without a title.
func (s *Scanner) rowBelow() (*line, int) {
	next, place := s.below(1, view{})
	if next == nil || next.kind != cellsLine || next.named || next.rows != nil {
		return nil, 0
	}
	return next, place
}

// indexed returns the grid that is left when each row from a place on loses its number.
func (s *Scanner) indexed(place int) (p span) {
	l := s.ahead[place]
	if len(l.Cells) < 2 || l.Cells[0].Value != 0 && l.Cells[0].Value != 1 {
		return p
	}
	for index := l.Cells[0].Value; l != nil && len(l.Cells) > 1 && l.Cells[0].Value == index && (p.repeats == 0 || s.Free || s.Repeats); index++ {
		row := line{Row: l.Row}
		row.Cells = l.Cells[1:]
		p.add(&row, place)
		l, place = s.nextRow(&p, view{}, true)
	}
	cells := p.width * len(p.rows)
	p.whole = len(p.rows) > 1 && (p.cells == cells || fillGap(p.rows)) && (p.fills(cells) || s.Repeats && p.blanks == 1)
	return p
}

// sides returns the numbers of a line that may be a size: "3", "4x3", "4 3" or "4 x 3". It is sure if the line can be no row.
func (l *line) sides() (width, height int, sure, ok bool) {
	if len(l.Cells) == 0 || len(l.Cells) > 3 || l.rows != nil || l.words > 0 {
		return 0, 0, false, false
	}
	first, last := l.Cells[0], l.Cells[len(l.Cells)-1]
	if len(l.Cells) > 1 {
		ok = first.Value > 1 && last.Value > 1 && (len(l.Cells) == 2 || slices.Contains([]string{"x", "X", "×"}, l.Cells[1].Text))
		return int(first.Value), int(last.Value), first.Value == last.Value, ok
	}
	across, down, two := strings.Cut(strings.Replace(strings.ToLower(strings.TrimSuffix(first.Text, ".0")), "×", "x", 1), "x")
	if !two {
		down = across
	}
	width, errWidth := strconv.Atoi(across)
	height, errHeight := strconv.Atoi(down)
	return width, height, true, errWidth == nil && errHeight == nil
}

// sizeLine reads a size and the grid below it, or a count of the grids that follow.
func (s *Scanner) sizeLine(top *line) bool {
	width, height, sure, ok := top.sides()
	if !ok || s.Width == 1 {
		return false
	}
	if top.isRun() {
		if next := s.nextAfterWord(top); next == nil || len(next.Cells) != width && len(next.Cells) != height || len(next.Cells) == 1 {
			if p, isRun := s.runs(0, s.height()); isRun && (p.whole || p.flat || len(top.Cells[0].Text) != len("3x3") || top.numbers > 0) {
				return false
			}
		}
	}
	own := s.distinct(0, view{})
	next, place := s.below(1, view{})
	if !sure || own.whole {
		if next == nil || next.kind != cellsLine {
			return false
		}
		p := s.distinct(place, view{})
		fits := p.whole && !p.flat && (p.width == width || p.width == height) && p.width*len(p.rows) == width*height
		if !fits || own.whole && (own.cells >= p.cells || p.blanks == 0) {
			return false
		}
	} else if len(top.Cells) > 1 && s.mayRepeat() && next != nil && len(next.Cells) == len(top.Cells) {
		return false // a row of identical tiles
	}
	s.sized(top, width, height, next, place)
	return true
}

// nextAfterWord returns the line below a word such as "3x12", which may be a size or a grid. A number is not waited on.
func (s *Scanner) nextAfterWord(top *line) *line {
	if top.numbers > 0 && len(top.Cells[0].Text) > 3 || len(top.Cells[0].Text) > len("100x1000") {
		return nil
	}
	next, _ := s.below(1, view{})
	return next
}

// sized reads what follows a line that is a size or a count. The next line is at the given place.
func (s *Scanner) sized(top *line, width, height int, next *line, place int) {
	g := Grid{Line: top.Line, Sized: true, Width: width, Height: height}
	number := len(top.Cells) == 1 && top.numbers == 1
	mayCount := number && s.grids == 0 && s.count.line == 0 && width > 0
	if next == nil || next.kind != cellsLine || next.named || next.words > next.numbers && !next.isRun() {
		s.take(1)
		switch {
		case next != nil && mayCount:
			s.count = count{line: top.Line, cases: width}
		case next != nil && next.kind == valueLine && next.role == Untitled:
			s.sizeOfNext = g
		case next != nil && next.role != Untitled && s.grids == 0:
			s.sizeOfAll = g
		default:
			s.fail(g.Line, errors.New("no rows follow the size line"))
		}
		return
	}
	if mayCount && s.tileCount(width, next, place) {
		return
	}
	p, ok := s.wrapped(place, width*height)
	eachSized := !ok && mayCount && s.isSizeOfRows(next, place)
	if !ok || width != height {
		rows := height
		if len(next.Cells) == height {
			rows = width
		}
		s.sizeAbove = len(next.Cells) == width || len(next.Cells) == height || len(next.Cells) == 1
		p = s.best(place, rows)
		s.sizeAbove = false
	}
	other := p.whole && countCells(p.rows) != width*height
	if eachSized || other && mayCount && (width == 1 || s.followed(&p)) {
		s.count = count{line: top.Line, cases: width}
		s.take(1)
		return
	} else if other && p.end == place+1 {
		p = span{end: 1}
		g.Err, g.Stray = fmt.Errorf("%.20q is neither a board nor the size of the next", strings.TrimSpace(top.text)), true
	} else if hashed, fault, found := s.withHash(1, &p, view{}); found && fault == nil {
		p = hashed
	}
	s.giveAs(g, p)
}

// isSizeOfRows reports whether a line is the size of the whole grid below it.
func (s *Scanner) isSizeOfRows(l *line, place int) bool {
	width, height, _, ok := l.sides()
	if !ok {
		return false
	}
	_, place = s.below(place+1, view{})
	p := s.distinct(place, view{})
	return p.whole && countCells(p.rows) == width*height
}

func (s *Scanner) followed(p *span) bool {
	next, _ := s.below(p.end, view{})
	return next != nil
}

// tileCount reads the heading of some courses' files: the count of tiles, and then the goal's cell for the blank, with -1 for the last.
func (s *Scanner) tileCount(tiles int, next *line, place int) bool {
	if len(next.Cells) != 1 || SquareSide(tiles+1) < 3 {
		return false
	}
	blank, err := strconv.Atoi(next.Cells[0].Text)
	below, place := s.below(place+1, view{})
	if err != nil || blank < -1 || blank > tiles || below == nil || len(below.Cells) != SquareSide(tiles+1) {
		return false
	}
	goal := make([]string, tiles)
	for i := range goal {
		goal[i] = strconv.Itoa(i + 1)
	}
	s.goal = strings.Join(slices.Insert(goal, (blank+tiles+1)%(tiles+1), "0"), " ")
	s.take(place)
	return true
}

// wrapped returns a whole grid of so many cells whose lines are not its rows. Princeton's files may break anywhere.
func (s *Scanner) wrapped(place, cells int) (p span, ok bool) {
	top := s.ahead[place]
	if top.rows != nil || len(top.Cells) >= cells || len(top.Cells) > 1 && len(top.Cells)*len(top.Cells) == cells || cells > maxCells {
		return p, false
	}
	all := Row{Line: top.Line}
	for l := top; l != nil && p.repeats == 0; l, place = s.nextRow(&p, view{}, false) {
		p.add(l, place)
		p.rows, all.Cells = p.rows[:0], append(all.Cells, l.Cells...)
		if p.cells >= cells {
			break
		}
	}
	p.rows, p.flat, p.final = []Row{all}, true, s.Live
	p.whole = p.cells == cells && p.fills(cells) && (len(top.Cells) == 1 || p.width != len(top.Cells) || cells%p.width != 0)
	return p, p.whole
}

// count is a line that says how many cases follow.
type count struct{ line, cases int }

// checkCount fails if the grids that came are not those that were announced. A case may be a start and its goal.
func (s *Scanner) checkCount() {
	cases := s.grids - s.goals
	if s.Pairs && s.goals == 0 {
		cases /= 2
	}
	if c := s.count; c.line > 0 && cases != c.cases && s.firstCells != c.cases*c.cases {
		err := fmt.Errorf("this line announces %d boards, and %d follow", c.cases, cases)
		if cases == 2*c.cases {
			err = fmt.Errorf("%w; if every second one is a goal, they need --pairs", err)
		}
		s.send(&Grid{Line: c.line, Err: err, Stray: true})
	}
}

// sideBySide reads two grids that share their lines, from a place on. Without titles both must be whole.
func (s *Scanner) sideBySide(place int, roles [2]Role, mustBeWhole bool) bool {
	var rows []Row
	var all span
	widest, arrows := 0, false
	for l := s.ahead[place]; l != nil && l.kind != titleLine && l.kind != valueLine && !l.slashed; l = s.at(place, view{}) {
		row := l.Row
		row.Cells = slices.DeleteFunc(slices.Clone(l.Cells), isArrow)
		if l.kind == emptyLine || len(rows) > MaxSide || l.kind == cellsLine && (len(row.Cells) < max(2, widest-2) || l.words > l.numbers && (!s.Free || l.isPunctuated())) {
			break
		}
		place++
		if l.kind == cellsLine {
			rows, all.end = append(rows, row), place
			widest, arrows = max(widest, len(row.Cells)), arrows || len(row.Cells) < len(l.Cells)
		}
		if len(rows) == 1 && widest >= 16 && !s.Free && isWhole(rows[0].Cells[:widest/2]) {
			return false // two flat lists
		}
	}
	if len(rows) < 2 && !s.Free || widest < 2 || widest < 4 && !s.Free && roles[0] == Untitled || widest%2 != 0 {
		return false
	}
	halves := halve(rows, widest)
	for i := range halves {
		fillGap(halves[i].rows)
		halves[i].rows = spreadRows(halves[i].rows)
		cells := cellsOf(halves[i].rows)
		if mustBeWhole && (ragged(halves[i].rows) >= 0 || !isWhole(cells)) {
			return false
		}
	}
	if arrows && roles[0] == Untitled {
		roles = [2]Role{Start, Goal}
	}
	s.take(all.end)
	for i, half := range halves {
		s.role = roles[i]
		s.emit(Grid{Line: rows[0].Line, Rows: half.rows})
	}
	return true
}

func isArrow(c Cell) bool { return c.Value == Word && (c.Text == "to" || isArrowText(c.Text)) }

func isArrowText(s string) bool {
	return s == "→" || s == "⇒" || s == "↓" || strings.TrimLeft(s, "-=") == ">"
}

// halve cuts rows in the middle. A row that lacks a blank is cut where a full one is.
func halve(rows []Row, width int) (halves [2]span) {
	full := rows[slices.IndexFunc(rows, func(r Row) bool { return len(r.Cells) == width })]
	left, right := full.Cells[width/2-1], full.Cells[width/2]
	for _, row := range rows {
		middle := width / 2
		if len(row.Cells) < width {
			middle = 0
			for _, c := range row.Cells {
				if full.spaced && 2*int(c.column) <= int(left.column)+int(right.column) || !full.spaced && c.field <= left.field {
					middle++
				}
			}
		}
		a, b := row, row
		a.Cells, b.Cells = row.Cells[:middle:middle], row.Cells[middle:]
		halves[0].rows, halves[1].rows = append(halves[0].rows, a), append(halves[1].rows, b)
	}
	return halves
}

package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/text"
)

// Scanner is the second stage: it gathers lines into grids. What it gives never depends on when the lines arrive.
type Scanner struct {
	Options
	tokenizer
	lines   *text.Lines
	ahead   []*line // the tokens of the first lines of lines.Ahead
	found   []Grid  // takes the grids if there is no yield
	current Grid
	stopped bool
	pairing
	linePattern, fieldPattern pattern
	// top is the line at which step began, and rest what a title left of its line.
	top, rest text.Line

	// What the lines so far say of the next grid.
	role       Role
	goal, note string
	remarks    []*line // lines of text since the last grid
	sizeAbove  bool
	sizeOfNext Grid
	declared   [2]int // the width and the height of a flat list, if they fit it
	// What they say of all grids.
	sizeOfAll Grid
	count     count
	list      layout
	heading   string // the line above the first grid, without its digits: "Case 1:" makes "Case 2:" a title
	openList  int    // the line of a "[" whose objects are being read
	// What the grids so far were.
	grids, goals         int
	firstCells, lastFlat int
	lastRows, lastLine   int
	lastRole             Role
	// single tells that the text is one grid, and inField that it can hold no record.
	single, inField bool
	inner           *Scanner
}

// NewScanner returns a scanner that gives each start to yield, until that reports false. The goal is nil unless a title or
// Pairs gives one. A start is valid during the call.
func NewScanner(lines *text.Lines, options Options, yield func(start, goal *Grid) bool) *Scanner {
	s := &Scanner{Options: options, lines: lines}
	s.yield, s.blocksMarks, s.anyRest = yield, options.Free && options.Known == nil, options.Known != nil
	return s
}

// Parse returns the grid of a text that holds one.
func Parse(content string, options Options) Grid {
	s := NewScanner(new(text.Lines), options, nil)
	s.lines.Reset(content)
	return s.only()
}

func (s *Scanner) only() Grid {
	s.single = true
	s.Run(nil)
	for _, g := range s.found {
		if g.Err != nil {
			return g
		}
	}
	switch {
	case len(s.found) == 0:
		return Grid{Err: cmp.Or(s.lines.Err, ErrEmpty)}
	case len(s.found) > 1:
		return Grid{Err: ErrSeveral}
	}
	return s.found[0]
}

// Add takes a grid from the caller, which has read its lines itself.
func (s *Scanner) Add(g Grid) {
	s.ahead, s.top = s.ahead[:0], text.Line{}
	s.settleRemarks(s.grids == 0 && g.Err == nil || s.isTitled())
	g.Final = s.Live
	s.emit(g)
}

// Run reads to the end. If own is not nil it has the first look at each line, and reports whether it has taken that.
func (s *Scanner) Run(own func() bool) {
	for s.more() {
		if !s.stateHeader() && (own == nil || !own()) {
			s.step()
		}
	}
	s.end()
}

// topLine returns the first line ahead, of which there must be one.
func (s *Scanner) topLine() *line {
	// The caller may have taken lines, or put one back.
	if len(s.ahead) > 0 && (s.ahead[0].Line != s.lines.Ahead[0].Number || len(s.ahead) > len(s.lines.Ahead)) {
		s.ahead = s.ahead[:0]
	}
	s.top = s.lines.Ahead[0]
	return s.at(0, view{})
}

// step takes at least one line, and gives the grids that start there.
func (s *Scanner) step() {
	top := s.topLine()
	if s.grids == 0 && !s.inField && top.kind != valueLine && top.kind > fillerLine && (top.words > 0 || top.named || s.Field != "") && s.table(top) {
		return
	}
	if top.named && s.top != s.rest && s.title(top) {
		return
	}
	switch {
	case s.openList > 0 && strings.Trim(top.text, " \t;") == "]":
		s.openList = 0
		s.take(1)
	case top.kind == valueLine:
		s.value(top)
	case top.kind == cellsLine:
		s.cells(top)
	case s.Free || top.hashed == nil || len(top.hashed.Cells) == 0 || !s.startsWithHash():
		s.noteComment(top.text)
		s.take(1)
	}
}

// end gives the errors that only the end of the input shows.
func (s *Scanner) end() {
	s.release()
	if s.stopped || s.lines.Err != nil {
		return
	}
	s.settleRemarks(s.grids > 0 && (s.lastRole != Untitled || slices.ContainsFunc(s.remarks, (*line).isSentence)))
	if s.openList > 0 {
		s.fail(s.openList, text.ErrUnclosed)
	}
	s.checkCount()
}

// title notes the role that a line gives, and reports whether that was all of the line.
func (s *Scanner) title(top *line) bool {
	role := top.role
	if top.comment && role == Goal && s.lastRole != Start {
		role = Untitled
	} else if top.weak && top.kind != titleLine && s.grids == 0 && countDigits(top.more) == 0 && !s.startFollows() {
		role = Untitled
	} else if top.weak && top.kind == titleLine {
		if next, _ := s.below(1, view{}); s.grids == 0 && !s.startFollows() || next == nil || next.kind == titleLine || next.words > next.numbers {
			s.remark(&line{Row: top.Row, text: s.lines.Ahead[0].Text, words: int32(len(strings.Fields(s.lines.Ahead[0].Text)))})
			return true
		}
	}
	s.role = cmp.Or(role, s.role)
	s.declared = [2]int{top.width, top.height}
	const mostVariables = 100 // more are a batch
	if s.role == Untitled && !s.Live && !s.Pairs && s.goals == 0 && s.grids < mostVariables && strings.IndexAny(top.text, "[{") == 0 && !isObject(top.text) {
		s.role = Start // of several variables, the goal may be the last
	}
	if top.kind != titleLine && s.Known != nil { // the caller has the first look at the rest
		s.take(1)
		s.rest, s.ahead = text.Line{Number: top.Line, Text: top.text}, s.ahead[:0]
		s.lines.Ahead = slices.Insert(s.lines.Ahead, 0, s.rest)
		return true
	}
	if top.kind != titleLine {
		return false
	}
	if top.beside != Untitled {
		next, place := s.below(1, view{})
		if next != nil && next.kind == cellsLine && s.sideBySide(place, [2]Role{role, top.beside}, false) {
			return true
		}
		s.role = Untitled
		s.remark(&line{Row: top.Row, text: s.lines.Ahead[0].Text, title: top.title})
		return true
	}
	s.take(1)
	return true
}

// startFollows reports whether the top line has a grid, and the next title or text after that is a start's.
func (s *Scanner) startFollows() bool {
	hasGrid := s.ahead[0].kind != titleLine
	for place := 1; place < maxFiller; place++ {
		if l := s.at(place, view{}); l == nil || l.named || l.isWordy() && l.spaced && !s.Free {
			return l != nil && l.role == Start && hasGrid
		} else if l.kind > titleLine {
			hasGrid = true
		}
	}
	return false
}

// noteComment looks for the one that the 42 school's generator writes.
func (s *Scanner) noteComment(line string) {
	if _, comment, found := strings.Cut(line, "#"); found && strings.Contains(comment, "olvable") {
		comment = strings.ToLower(strings.Join(strings.Fields(strings.Trim(comment, "#.,;\" \t")), " "))
		if comment == "this puzzle is solvable" || comment == "this puzzle is unsolvable" {
			s.goal = "snail"
		}
	}
}

// cells reads what starts with a line of cells.
func (s *Scanner) cells(top *line) {
	switch cars := top.fogleman(); {
	case top.large:
		s.take(1)
		s.emit(Grid{Line: top.Line, Err: errLarge})
		return
	case cars != "" && s.Known == nil:
		s.take(1)
		s.Add(Grid{Line: top.Line, Source: cars, Err: errCars})
		return
	case s.Free:
		s.free(top)
		return
	case s.listLine(top) || s.header(top):
		return
	}
	if s.Width > 1 && len(top.Cells) == 1 && len(top.Cells[0].Text) < s.Width*s.Height {
		if p, ok := s.wrapped(0, s.Width*s.Height); ok {
			s.give(p)
			return
		}
	}
	if top.hashed != nil {
		if p := s.first(0, view{}); !p.whole && s.hashed(&p) {
			return
		}
	} else if len(top.Cells) == 1 && top.isRun() && len(top.Cells[0].Text) <= widestRun {
		if p := s.distinct(0, view{spread: true}); !p.whole && s.hashed(&p) {
			return
		}
	}
	if s.sizeLine(top) {
		return
	}
	p := s.best(0, s.height())
	switch {
	case s.hashed(&p), s.repeating(top, &p):
	case p.width == s.lastFlat && top.Line == s.lastLine+1 && p.repeats == 0 && int(p.highest) == p.cells+p.width-1:
		s.giveAs(Grid{Line: top.Line, Err: fmt.Errorf("the answer above for line %d is void, since that line is only the top row of this board: "+
			"give the size of a board that is %d wide", s.lastLine, p.width)}, p)
	case top.words > 0 && s.isText(top, &p):
		s.remark(top)
	case !p.whole && !p.final && p.width >= 4 && p.blanks != 1 && p.special == 0 && top.isParted() && s.sideBySide(0, [2]Role{}, true):
	case !p.final && s.lines.Err != nil && len(s.lines.Ahead) == p.end:
		s.take(p.end) // the rest of the grid was lost, which the caller reports
	default:
		s.give(p)
	}
}

// isParted reports whether a line may be the top of two grids.
func (l *line) isParted() bool {
	return l.padded || len(l.rows) == 2 || int(l.fields) >= len(l.Cells) || slices.ContainsFunc(l.Cells, isArrow)
}

// best returns the grid at a place, with one character a cell if it is meant so.
func (s *Scanner) best(place, height int) span {
	if p, sure := s.runs(place, height); sure {
		p.spread = true
		return p
	}
	return s.extent(place, view{}, height)
}

// mayRepeat reports whether the next grid may repeat a label: whether it is a goal, or a goal may allow it.
func (s *Scanner) mayRepeat() bool {
	return s.Repeats || s.single || s.Pairs || s.sizeAbove || s.role != Untitled || s.goals > 0
}

// height returns that of the next grid, or 0.
func (s *Scanner) height() int {
	if s.Pairs && s.grids%2 == 1 && s.lastRows > 1 {
		return cmp.Or(s.Height, s.lastRows)
	}
	return cmp.Or(s.Height, s.RepeatsHeight, s.sizeOfAll.Height)
}

// take drops so many lines, but for a goal that stands on the last.
func (s *Scanner) take(count int) {
	for _, l := range s.ahead[:count] {
		s.lines.Take()
		if l.more != "" {
			s.lines.Ahead = slices.Insert(s.lines.Ahead, 0, text.Line{Number: l.Line, Text: l.more})
			s.ahead = s.ahead[:0]
			return
		}
	}
	const fewest = 8 // below which a copy is cheaper than the new memory that a moving slice needs
	if rest := s.ahead[count:]; len(rest) < fewest {
		s.ahead = append(s.ahead[:0], rest...)
	} else {
		s.ahead = rest
	}
}

// give takes the lines of a span, and emits its grid.
func (s *Scanner) give(p span) { s.giveAs(Grid{Line: p.rows[0].Line}, p) }

func (s *Scanner) giveAs(g Grid, p span) {
	g.Rows, g.Flat, g.Final = p.rows, p.flat, p.final && s.Live
	if p.flat && !s.Free {
		// A size before a flat list. No board has the tile n twice.
		cells := p.rows[0].Cells
		if side := SquareSide(len(cells) - 1); side > 1 && int(cells[0].Value) == side && s.Width == 0 && isWhole(cells[1:]) {
			g.Rows[0].Cells = cells[1:]
		}
	}
	for _, l := range s.ahead[:p.end] {
		if l.kind == fillerLine {
			s.noteComment(l.text)
		}
	}
	s.take(p.end)
	s.emit(g)
}

// fail emits an error that is no grid's.
func (s *Scanner) fail(number int, err error) {
	s.settleRemarks(false)
	s.send(&Grid{Line: number, Err: err, Stray: true})
}

// emit gives a grid with what the lines above said of it.
func (s *Scanner) emit(g Grid) {
	severalLines := len(g.Rows) > 1 && g.Rows[0].Line != g.Rows[1].Line
	if len(s.remarks) > 0 {
		prompt := s.grids == 0 && g.Err == nil && (severalLines || slices.ContainsFunc(s.remarks, (*line).isSentence))
		heading := strings.Map(withoutDigits, s.remarks[len(s.remarks)-1].text)
		s.settleRemarks(prompt || s.isTitled() || heading == s.heading)
		if prompt {
			s.heading = heading
		}
	}
	for _, size := range []*Grid{&s.sizeOfNext, &s.sizeOfAll} {
		if size.Sized && !g.Sized {
			g.Sized, g.Width, g.Height = true, size.Width, size.Height
		}
	}
	if width, height := s.declared[0], s.declared[1]; g.Flat && !g.Sized && width > 0 && width*height == len(g.Rows[0].Cells) {
		g.Sized, g.Width, g.Height = true, width, height
	}
	s.sizeOfNext.Sized, s.declared = false, [2]int{}
	if s.Free {
		g.Rows = spreadRows(g.Rows)
	}
	g.Role, g.Goal, g.Note = s.role, cmp.Or(g.Goal, s.goal), cmp.Or(g.Note, s.note)
	s.lastRole, s.role, s.goal, s.note = s.role, Untitled, "", ""
	s.lastFlat, s.lastRows, s.lastLine = 0, 1, g.Line
	if g.Flat && !g.Sized && s.list.cells == 0 && SquareSide(len(g.Rows[0].Cells)) > 0 {
		s.lastFlat = len(g.Rows[0].Cells)
	} else if severalLines {
		s.lastRows = len(g.Rows)
	}
	if s.grids == 0 {
		s.firstCells = countCells(g.Rows)
	}
	if g.Role == Goal {
		s.goals++
	}
	if !g.Stray {
		s.grids++
	}
	s.current = g
	s.linePattern.text = ""
	oneLine := g.Line == s.top.Number && g.Line == s.lines.Count-len(s.lines.Ahead)
	if oneLine && g.Source == "" && s.steady() && (!g.Flat || s.lastFlat > 4 || len(g.Rows[0].Cells) == s.Width*s.Height) {
		s.linePattern.learn(s.top.Text, &s.current)
	}
	s.send(&s.current)
}

func withoutDigits(c rune) rune {
	if unicode.IsDigit(c) {
		return -1
	}
	return c
}

// isTitled reports whether titles or a count show which lines are grids, so that other text may stand between them.
func (s *Scanner) isTitled() bool {
	return s.role != Untitled || s.goals > 0 || s.Pairs || s.lastRole == Start || s.count.line > 0
}

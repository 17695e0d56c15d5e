package grid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
)

var boardFields = append([]string{"board"}, text.StartFields...)

// fields returns the names of the fields that may hold the grid.
func (s *Scanner) fields() []string {
	if s.Field != "" {
		return []string{s.Field}
	}
	if s.Fields != nil {
		return s.Fields
	}
	return boardFields
}

// value reads an object, a grid in brackets, or a list of either.
func (s *Scanner) value(top *line) {
	if strings.TrimSpace(top.text) == "[" && s.openList == 0 {
		if next := s.at(1, view{}); next != nil && strings.HasPrefix(strings.TrimSpace(next.text), "{") {
			s.openList = top.Line // its objects are read one by one, so it may have any length
			s.take(1)
			return
		}
	}
	s.lines.Ahead[0].Text = top.text
	value, err := s.lines.TakeValue()
	s.ahead = s.ahead[:0]
	if err != nil {
		s.emit(Grid{Line: top.Line, Err: err})
		if errors.Is(err, text.ErrLimit) {
			s.release()
			s.stopped = true
		}
		return
	}
	if top.more != "" {
		s.lines.Ahead = slices.Insert(s.lines.Ahead, 0, text.Line{Number: top.Line, Text: top.more})
	}
	value = strings.TrimRight(strings.TrimLeft(value, " \t\ufeff"), " \t,;")
	if value[0] != '{' {
		value = text.Unwrap(value)
	}
	if s.inField && isObject(value) {
		s.emit(Grid{Line: top.Line, Err: errors.New("the field holds an object, not a board")})
		return
	} else if s.inField {
		s.emit(s.bracketed(top.Line, value))
		return
	} else if !s.isBatch(value) {
		s.item(top.Line, value)
		return
	}
	number, counted := top.Line, 0
	for offset, item := range text.Items(value) {
		number, counted = number+strings.Count(value[counted:offset], "\n"), offset
		s.item(number, item)
		if s.stopped {
			break
		}
	}
}

func isObject(value string) bool { return value[0] == '{' && strings.Contains(value, ":") }

// item emits an object or a grid.
func (s *Scanner) item(number int, value string) {
	switch {
	case isObject(value):
		object, err := text.ParseObject(value)
		object.Line = number
		s.record(object, value, err)
	case value[0] == '"':
		s.emit(s.field(number, text.Unquote(value)))
	default:
		s.emit(s.bracketed(number, value))
	}
}

// bracketed returns the grid of a value in brackets, in which the ends of lines mean nothing.
func (s *Scanner) bracketed(number int, value string) Grid {
	l := &s.tokenizer.lines.take(1)[0]
	l.Line = number
	s.cut(l, value)
	_, deepest := text.Depth(value)
	g := Grid{Line: number, Final: s.Live}
	if s.Known != nil {
		g.Source = value
	}
	switch {
	case l.large:
		g.Err = errLarge
	case l.slashed && deepest > 1:
		g.Err = errors.New("rows are marked both by brackets and by slashes")
	case l.isRun() && len(l.Cells) > 1 && isWhole(l.spreadOut().Cells) && strings.ContainsAny(value, `"'`):
		g.Rows = l.spread.rows
	case l.rows != nil:
		g.Rows = l.rows
		fillGap(g.Rows)
	case s.blocksMarks && len(l.Cells) > 1 && len(l.Cells) != s.Width*s.Height && !slices.ContainsFunc(l.Cells, Cell.IsBlank) && freeWidth(l.Cells[:1]) > 1:
		for word := range slices.Chunk(l.Cells, 1) { // as in ["AAB", "C.."]
			g.Rows = append(g.Rows, Row{Line: number, Cells: word})
		}
	case len(l.Cells) > 0:
		g.Rows = []Row{l.Row}
		g.Flat = deepest < 2 || SquareSide(len(l.Cells)) > 2
		fillField(&g.Rows[0], s.Width*s.Height)
	}
	return g
}

// isBatch reports whether a value in brackets holds grids, and not the rows or cells of one.
// A grid has one blank, so two items that each have one are not its rows.
func (s *Scanner) isBatch(value string) bool {
	if isObject(value) || !strings.ContainsAny(value[1:], `[({"`) {
		return false
	}
	if s.Free {
		return s.isFreeBatch(value)
	}
	first := true
	for _, item := range text.Items(value) {
		if _, deepest := text.Depth(text.Unwrap(item)); first && (isObject(item) || deepest > 1) {
			return true
		} else if item[0] != '"' && strings.Count(item, ",") < 3 && strings.Count(item, " ") < 3 {
			return false
		}
		var g Grid
		if item[0] == '"' {
			g = s.field(0, text.Unquote(item))
		} else {
			g = s.bracketed(0, item)
		}
		t := tallyOf(g.Cells())
		shaped := t.fills(t.cells) || SquareSide(t.cells) > 2 || t.cells == s.Width*s.Height || len(g.Rows) > 1 || s.RepeatsHeight*s.RepeatsHeight == t.cells
		isGrid := t.cells >= 4 && t.hasBlank() && shaped || SquareSide(t.cells) > 2 && t.fills(t.cells) && int(t.highest) <= t.cells
		if first && item[0] == '"' && (len(g.Rows) > 1 || errors.Is(g.Err, errCars) || isGrid && t.fills(t.cells)) {
			return true
		} else if !first || !isGrid {
			return isGrid
		}
		first = false
	}
	return false
}

// field returns the one grid of a field's text, with all its rows on the given line.
func (s *Scanner) field(number int, content string) Grid {
	if s.Free {
		return Grid{Line: number, Source: content, Final: s.Live}
	}
	if s.steady() && s.fieldPattern.fill(content, number) {
		g := s.fieldPattern.grid
		g.Source = content
		return g
	}
	if s.inner == nil {
		s.inner = &Scanner{lines: new(text.Lines)}
	}
	in := s.inner
	in.lines.Reset(content)
	*in = Scanner{Options: Options{Width: s.Width, Height: s.Height}, tokenizer: in.tokenizer, lines: in.lines, ahead: in.ahead[:0], found: in.found[:0], inField: true}
	g := in.only()
	g.Line, g.Source, g.Final, g.Role, g.Stray = number, content, s.Live, Untitled, false
	for i := range g.Rows {
		g.Rows[i].Line = number
	}
	s.fieldPattern.learn(content, &g)
	return g
}

// table reads the rest of the input as a table, if a line is its header.
func (s *Scanner) table(top *line) bool {
	source := s.lines.Ahead[0].Text
	header, ok := text.ParseHeader(source, s.fields()...)
	if ok && s.Free && s.Field == "" && len(header.Names) == 1 && !top.named {
		s.take(1) // each line below is read as it would be without a header
		return true
	}
	if ok && s.Field == "" && (!s.Free || len(header.Names) == 1) && !slices.Contains(header.Names, "board") {
		ok = slices.ContainsFunc(header.Names, isGoalField) // "Start" alone is a title
	}
	if !ok {
		return false
	}
	if next, place := s.below(1, view{}); next != nil && next.kind == cellsLine && !next.slashed {
		if top.beside != Untitled && s.sideBySide(place, [2]Role{top.role, top.beside}, !s.Free || len(next.Cells) <= len(header.Names) || !next.spaced && len(header.Names) == 2) {
			return true
		} else if len(top.Cells) == 1 && len(next.Cells) > 1 && next.rows == nil && SquareSide(len(next.Cells)) < 3 {
			if p := s.distinct(place, view{}); p.whole && !p.flat {
				return false // "Board" is a title
			}
		}
	}
	s.take(1)
	s.ahead, s.remarks = s.ahead[:0], nil
	if err := header.Unique(slices.Concat(s.fields(), text.GoalFields, []string{"id", "moves", "move_style"})...); err != nil {
		s.fail(top.Line, err)
		s.stopped = true
		return true
	}
	if slices.Contains(header.Names, "moves") {
		s.lines.MaxLine = s.lines.MaxObject
	}
	skip := func(line string) bool {
		if !strings.HasPrefix(line, "#") {
			return IsFiller(strings.ReplaceAll(line, "#", "0"))
		} else if len(header.Names) > 1 && strings.Contains(line, header.Delimiter) {
			return false
		}
		return countCells(s.field(0, line).Rows) < 6 // else it is a board that starts with its blank
	}
	for row, err := range s.lines.Rows(header, skip) {
		s.record(row, "", err)
		if s.stopped {
			break
		}
	}
	return true
}

// record emits a table's row or an object, or else the error of reading it. An object without the field is its own Source.
func (s *Scanner) record(fields text.Record, object string, err error) {
	g := Grid{Line: fields.Line, Err: err, Final: s.Live}
	content, missing := fields.Need(s.fields()...)
	if err == nil && missing == nil {
		g = s.field(fields.Line, content)
	} else if err == nil {
		g.Source, g.Err = object, missing
	}
	g.Record = fields
	var likely string // a field such as "target", which data sets also use for other things
	for name, value := range fields.All {
		value = strings.TrimSpace(value)
		switch {
		case name == "width" || name == "cols" || name == "columns":
			s.declared[0], _ = strconv.Atoi(value)
		case name == "height" || name == "rows":
			s.declared[1], _ = strconv.Atoi(value)
		case name == "size" && g.Flat:
			_, _ = fmt.Sscanf(value, "%dx%d", &s.declared[0], &s.declared[1]) // any other size is ignored
		case value == "" || !isGoalField(name):
		case !slices.Contains(text.GoalFields, name):
			if value != strings.TrimSpace(content) && len(value) > len("100") {
				likely = cmp.Or(likely, name)
			}
		case g.Goal == "":
			g.Goal = value
		case value != g.Goal && !sameLabels(Parse(value, Options{Free: s.Free}), Parse(g.Goal, Options{Free: s.Free})):
			g.Source, g.Err = "", fmt.Errorf("there are two goals, %.40q and %.40q: remove one", g.Goal, value)
		}
	}
	if g.Goal == "" && likely != "" {
		if goal, _ := fields.Field(likely); mayBeGoal(goal, content) {
			g.Goal, g.Note = goal, fmt.Sprintf("the field %.40q is read as the goal", likely)
		}
	}
	s.emit(g)
}

func isGoalField(name string) bool { return namesGoal(name) || name == "solution_state" }

// mayBeGoal reports whether a text has as many cells as a start, and no label that the start lacks.
func mayBeGoal(goal, start string) bool {
	from, to := Parse(start, Options{Free: true}), Parse(goal, Options{Free: true})
	labels, cells := tallyOf(from.Cells()), to.Cells()
	return len(cells) > 2 && len(cells) == labels.cells && labels.known(cells)+tallyOf(cells).special == len(cells)
}

func sameLabels(a, b Grid) bool {
	same := func(c, d Cell) bool { return c.Text == d.Text || c.IsBlank() && d.IsBlank() }
	return a.Err == nil && b.Err == nil && slices.EqualFunc(a.Cells(), b.Cells(), same)
}

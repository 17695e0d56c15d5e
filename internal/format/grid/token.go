package grid

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/lazy"
)

// kind is what a line holds after its title.
type kind uint8

const (
	emptyLine  kind = iota
	fillerLine      // a comment, a rule or a Markdown fence
	titleLine       // only a title
	valueLine       // the start of an object, or of a list that is more than one row
	cellsLine
)

// line is the tokens of a line of text.
type line struct {
	Row
	title
	kind kind
	text string // without the title
	rows []Row  // if marks such as / cut the line into rows
	// numbers counts the cells that are numbers or blanks, and words those that are prose.
	numbers, words int32
	slashed, large bool
	// hashed is the line with its first # as a cell, if that is possible. spread is made by [line.spreadOut].
	hashed, spread *line
}

// The classes of characters. Those between two cells are ordered by how strongly they part them.
const (
	inCell = iota
	space
	comma     // or a tab
	semicolon // or a bar
	slash
	closing
	opening
)

var asciiClass = [utf8.RuneSelf]uint8{
	' ': space, '"': space, '\'': space, '`': space, '\n': space, '\r': space, '\v': space, '\f': space, 0x1a: space,
	',': comma, '\t': comma, ';': semicolon, '|': semicolon, '/': slash,
	']': closing, ')': closing, '}': closing, '[': opening, '(': opening, '{': opening,
}

func classOf(c rune) uint8 {
	switch {
	case c < utf8.RuneSelf:
		return asciiClass[c]
	case strings.ContainsRune("│┃║", c):
		return semicolon
	case unicode.IsSpace(c) || strings.ContainsRune("“”‘’\ufeff\u200b", c):
		return space
	}
	return inCell
}

// slab hands out slices from larger ones, since a grid has many small parts.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(count int) []T {
	const largest = 512
	if count > len(s.free) {
		s.size = min(largest, 2*s.size+count)
		s.free = make([]T, max(s.size, count))
	}
	taken := s.free[:count:count]
	s.free = s.free[count:]
	return taken
}

// tokenizer is the first stage.
type tokenizer struct {
	// blocksMarks makes cells of a # with no word after it, and of a row of walls. anyRest keeps whatever follows a title's mark.
	blocksMarks, anyRest bool

	lines slab[line]
	cells slab[Cell]
	rows  slab[Row]
	// The cells of the line in hand, the class of the strongest mark before each, and its rows.
	pending []Cell
	marks   []uint8
	parts   []Row
}

// line returns the tokens of a line.
func (t *tokenizer) line(source text.Line) *line {
	l := &t.lines.take(1)[0]
	l.Line, l.text = source.Number, source.Text
	if startsWithDigit(l.text) && strings.IndexByte(l.text, '#') < 0 && !strings.Contains(l.text, ">") && !strings.Contains(l.text, "→") {
		t.cut(l, l.text)
		return l
	}
	l.title, l.text = cutTitle(withoutFrill(l.text), t.anyRest)
	if t.blocksMarks && l.weak && strings.Trim(source.Text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ._=?") == "" { // the row "END." is no title
		l.title, l.text = title{}, source.Text
	}
	code, comment, hasHash := strings.Cut(l.text, "#")
	if t.blocksMarks && hasHash && !isWord(comment) {
		code, hasHash = l.text, false
	}
	switch {
	case l.named && l.text == "":
		l.kind = titleLine
	case opensValue(l.text):
		l.kind = valueLine
		return l
	case strings.TrimFunc(l.text, isPadding) == "":
		l.kind = emptyLine
	case isFiller(code) && (!t.blocksMarks || strings.Trim(code, "=_") != "" || code == ""):
		l.kind = fillerLine
	default:
		t.cut(l, code)
	}
	comment, _, _ = strings.Cut(comment, "#")
	if hasHash && !hasProse(comment) {
		l.hashed = &line{Row: Row{Line: l.Line}, title: l.title, text: code + "#" + comment}
		t.cut(l.hashed, l.hashed.text)
	}
	return l
}

var frill = lazy.Regexp(`^\s*(?:[Rr]ow \d+:|- (\[)|[Ss]ize: *(\d+x\d+\s*$)|[Nn] = \d+;?\s*$)`)

// withoutFrill drops "Row 1:" and YAML's dash before a row, "Size:" before a size, and a line such as "n = 3".
func withoutFrill(s string) string {
	if start := strings.TrimLeft(s, " "); start != "" && strings.IndexByte("RrSsNn-", start[0]) >= 0 {
		return frill().ReplaceAllString(s, "$1$2")
	}
	return s
}

func startsWithDigit(s string) bool {
	for i := range len(s) {
		if s[i] != ' ' {
			return isDigit(s[i])
		}
	}
	return false
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isPadding(c rune) bool { return classOf(c) == space || classOf(c) == comma || c == ';' }

// cut fills a line with the cells of a text.
func (t *tokenizer) cut(l *line, s string) {
	l.kind = cellsLine
	s = plainMarks(s)
	t.pending, t.marks, t.parts = t.pending[:0], t.marks[:0], t.parts[:0]
	row := Row{Line: l.Line}
	var mark, weakest, strongest uint8 = 0, slash, 0
	first, column, field, closed := 0, 0, 0, false
	endRow := func() {
		if len(t.pending) > first {
			row.Cells, row.columns, row.fields = t.pending[first:], narrow(column), narrow(field)
			t.parts = append(t.parts, row)
		}
		row, first, column, field = Row{Line: l.Line}, len(t.pending), 0, 0
	}
	for i := 0; i < len(s); {
		class, width := classAt(s, i)
		if class == inCell {
			cell, length := cellAt(s[i:])
			cell.column, cell.field = narrow(column), narrow(field)
			if len(t.pending) > first {
				row.spaced = row.spaced || mark <= space
				weakest, strongest = min(weakest, mark), max(strongest, mark)
			}
			l.count(cell)
			t.pending, t.marks = append(t.pending, cell), append(t.marks, mark)
			i, column, mark, closed = i+len(cell.Text), column+length, 0, false
			l.large = len(t.pending) > maxCells || len(t.parts) > MaxSide
			if l.large {
				break
			}
			continue
		}
		row.padded = row.padded || s[i] == ' ' && (i == 0 || s[i-1] == ' ')
		i += width
		column++
		switch class {
		case slash, closing:
			endRow()
			closed, l.slashed = class == closing, l.slashed || class == slash
		case opening:
			closed = false
		case comma, semicolon:
			if !closed {
				field++
			}
			fallthrough
		default:
			mark = max(mark, class)
		}
	}
	endRow()
	t.keep(l)
	if l.rows == nil && weakest < strongest {
		l.rows = groups(l.Row, t.marks, strongest)
	}
}

// keep moves the pending cells and rows into a line.
func (t *tokenizer) keep(l *line) {
	cells := t.cells.take(len(t.pending))
	copy(cells, t.pending)
	if len(t.parts) == 1 {
		l.Row = t.parts[0]
	}
	l.Cells = cells
	if len(t.parts) > 1 || l.slashed && len(t.parts) == 1 {
		l.rows = t.rows.take(len(t.parts))
		for i, part := range t.parts {
			count := len(part.Cells)
			part.Cells, cells = cells[:count:count], cells[count:]
			l.rows[i] = part
		}
	}
}

func narrow(count int) uint16 { return uint16(min(count, math.MaxUint16)) }

func classAt(s string, i int) (class uint8, width int) {
	if s[i] < utf8.RuneSelf {
		return asciiClass[s[i]], 1
	}
	c, width := utf8.DecodeRuneInString(s[i:])
	return classOf(c), width
}

// cellAt returns the cell that starts a text, and its length in characters.
func cellAt(s string) (_ Cell, length int) {
	const mostDigits = 9
	end, value := 0, int32(0)
	for ; end < len(s) && end < mostDigits && isDigit(s[end]); end++ {
		value = 10*value + int32(s[end]-'0')
	}
	digits := end
	for length = end; end < len(s); length++ {
		class, width := classAt(s, end)
		if class != inCell {
			break
		}
		end += width
	}
	if end > digits {
		value = ValueOf(s[:end])
	}
	return Cell{Text: s[:end], Value: value}, length
}

// ValueOf returns the Value of a cell with the given text, which is not empty. A number may be written as a float.
func ValueOf(word string) int32 {
	if small := word[0] | ' '; len(word) == 1 && small >= 'a' && small <= 'z' {
		return -int32(word[0])
	}
	if isDigit(word[0]) {
		value, err := strconv.ParseFloat(word, 64)
		plain := strings.ContainsAny(word, ".+") || IsNumber(word)
		if err != nil || !plain || value != math.Trunc(value) || value > math.MaxInt32 {
			return Word
		}
		return int32(value)
	}
	switch strings.ToLower(word) {
	case "_", "__", "___", ".", "..", "-", "--", "*", "none", "null", "nan", "na", "<na>", "–", "—", "□", "·":
		return Blank
	case "=":
		return Wall
	case "?":
		return Open
	}
	return Word
}

// IsNumber reports whether a word has digits and nothing else.
func IsNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func (l *line) count(c Cell) {
	const mostDigits = 2 // as in "15-puzzle"
	if c.Value >= Blank {
		l.numbers++
	} else if c.Value == Word && hasProse(c.Text) && countDigits(c.Text) <= mostDigits {
		l.words++
	}
}

func countDigits(s string) (count int) {
	for i := range len(s) {
		if isDigit(s[i]) {
			count++
		}
	}
	return count
}

// hasProse reports whether two letters follow each other. One letter is rather a label, a slip, or the x of a size.
func hasProse(s string) bool {
	after := false
	for _, c := range s {
		letter := c > '9' && unicode.IsLetter(c)
		if letter && after {
			return true
		}
		after = letter
	}
	return false
}

// groups cuts "1 2 3; 4 0 6" into rows at a mark. It returns nil if that leaves a cell on its own.
func groups(all Row, marks []uint8, mark uint8) (rows []Row) {
	first := 0
	for end := 1; end <= len(all.Cells); end++ {
		if end < len(all.Cells) && marks[end] < mark {
			continue
		} else if end-first < 2 || len(rows) > MaxSide {
			return nil
		}
		row := Row{Line: all.Line, Cells: slices.Clone(all.Cells[first:end]), spaced: marks[first+1] <= space}
		for i := range row.Cells {
			row.Cells[i].column -= all.Cells[first].column
			row.Cells[i].field -= all.Cells[first].field
		}
		rows, first = append(rows, row), end
	}
	return rows
}

// plainMarks removes what programs print around cells: NumPy's calls, R's "[1,]", and the dashes of "4-1-3".
func plainMarks(s string) string {
	s = text.Unwrap(s)
	if strings.IndexByte(s, '[') >= 0 {
		index, rest, found := strings.Cut(strings.TrimLeft(s, " ["), ",] ")
		if found && IsNumber(index) {
			return index + " " + rest
		} else if strings.HasPrefix(strings.TrimLeft(s, " "), "[,1] ") {
			return strings.NewReplacer("[,", "", "]", "").Replace(s)
		}
	}
	if strings.Contains(s, "−") || strings.Count(s, "–") > 1 {
		s = strings.NewReplacer("−", "-", "–", "-").Replace(s)
	}
	if strings.IndexByte(s, '-') >= 0 && dashesPartCells(s) {
		return strings.ReplaceAll(s, "-", " ")
	}
	return s
}

// dashesPartCells reports whether each dash stands between two cells. In "4 - 6" and "1234-6758" it is the blank, and "-1" is a cell.
func dashesPartCells(s string) bool {
	parts := strings.Split(s, "-")
	if hasProse(s) || len(parts) == 2 && len(parts[0]) != len(parts[1]) || len(parts) == 2 && len(parts[0]) > 2 {
		return false
	}
	for i := 1; i < len(parts); i++ {
		before, after := strings.TrimRight(parts[i-1], " "), strings.TrimLeft(parts[i], " ")
		last, _ := utf8.DecodeLastRuneInString(before)
		first, _ := utf8.DecodeRuneInString(after)
		spaced, exponent := before != parts[i-1], last == 'e' && strings.Contains(before, ".0")
		if before == "" || after == "" || classOf(last) != inCell || classOf(first) != inCell || exponent {
			return false
		} else if spaced != (after != parts[i]) || spaced && len(parts) < 3 {
			return false
		}
	}
	return true
}

// IsFiller reports whether a line holds only delimiters, a comment, a rule, a Markdown fence or Excel's note of the delimiter.
func IsFiller(line string) bool {
	code, _, _ := strings.Cut(line, "#")
	return isFiller(code)
}

func isFiller(s string) bool {
	s = strings.TrimSpace(s)
	switch {
	case s == "-" || s == "_":
		return false // the blank of a single column
	case strings.HasPrefix(s, "```"):
		return countDigits(s) == 0
	case strings.HasPrefix(s, "//"):
		return hasProse(s)
	case s == "}" || s == "};":
		return true // the end of the code around a declaration
	case strings.HasPrefix(s, "sep="):
		return len(s) <= len("sep=,")
	}
	for _, c := range s {
		class, boxDrawing := classOf(c), c >= '─' && c <= '╿'
		if !boxDrawing && !strings.ContainsRune("+-=_:", c) && (class == inCell || class >= slash) {
			return false
		}
	}
	cells := func(mark string) bool { return strings.Count(s, mark) > 1 && !strings.Contains(s, mark+mark) }
	return strings.ContainsAny(s, "+-") || !cells("=") && !cells("_")
}

// opensValue reports whether a text starts an object or a list, other than a flat list on one line: that may be only a row.
func opensValue(s string) bool {
	s = strings.TrimLeft(s, " \t\ufeff")
	if s == "" {
		return false
	}
	if class, _ := classAt(s, 0); class != opening {
		name, rest, found := strings.Cut(s, "(")
		if !found || rest == "" || rest[0] != '[' && rest[0] != '(' || strings.ContainsAny(name, " \t,#/") || !isNameLetter(rune(s[0])) {
			return false
		}
	}
	if s[0] == '{' && strings.Contains(s, ":") {
		return true
	}
	open, deepest := text.Depth(text.Unwrap(s))
	return open != 0 || deepest > 1 || strings.HasPrefix(s[1:], `"`) || strings.HasPrefix(s[1:], ` "`)
}

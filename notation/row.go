package notation

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

// A cell is a tile's number, 0 for a usual blank, a [letterCell], or one of these.
const (
	emptyCell = -1 // nothing between two delimiters: the blank, or only padding
	wordCell  = -2 // any other text, which is the blank or a slip
)

func letterCell(small byte) int { return -int(small) }
func isLetter(cell int) bool    { return cell < wordCell }

// maxCells leaves room for the padding around the largest board.
const maxCells = (board.MaxSide + 2) * (board.MaxSide + 2)

// The marks that may stand between two cells, strongest first.
const (
	slash     = iota // or a closing bracket: always ends a row
	semicolon        // or a bar
	comma            // or a tab
	space
	marks
)

// row is the cells of one line of text, which may be a whole board.
type row struct {
	line  int
	text  string
	cells []int
	// ends holds the count of cells before each slash, semicolon and comma.
	ends    [space][]int
	spaced  bool // some cells have only space between them
	numbers int  // cells that were read as a tile's number or the blank
	spelling
}

// markOf classifies a character, or reports false for part of a cell.
func markOf(c rune) (mark int, ok bool) {
	switch c {
	case '/', ']', ')', '}':
		return slash, true
	case ';', '|', '│', '┃', '║':
		return semicolon, true
	case ',', '\t':
		return comma, true
	case ' ', '[', '(', '{', '"', '\'', '`', '“', '”', '‘', '’', '\ufeff', '\u200b', '\x1a':
		return space, true
	}
	return space, (c < ' ' || c >= utf8.RuneSelf) && unicode.IsSpace(c)
}

// scanRow cuts a text into cells.
func scanRow(text string) row { return Options{}.scan(text) }

// scan is like scanRow, but sets apart the blank that the options name.
func (o Options) scan(text string) row {
	text = undash(spreadDigits(text))
	r := row{text: text, cells: make([]int, 0, min(len(text)/2+1, maxCells))}
	start := -1
	// Since the last cell: whether a delimiter came, and whether a row ended.
	delimited, rowEnded, bracketed := false, true, false
	for i, c := range text + "\n" {
		mark, ok := markOf(c)
		if !ok {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			r.spaced = r.spaced || !delimited && !rowEnded
			r.add(text[start:i], o.Blank)
			start, delimited, rowEnded = -1, false, false
		}
		if len(r.cells) > maxCells || len(r.ends[slash]) > 2*board.MaxSide {
			r.err = fmt.Errorf("%w: a board may have %[2]dx%[2]d cells", ErrLimit, board.MaxSide)
			return r
		}
		switch {
		case c == '[' || c == '(' || c == '{':
			bracketed = false
		case mark == slash || i == len(text):
			if delimited {
				r.cells = append(r.cells, emptyCell)
			}
			if mark == slash && !rowEnded {
				r.ends[slash] = append(r.ends[slash], len(r.cells))
			}
			delimited, rowEnded, bracketed = false, true, c != '/'
		case mark == space || bracketed && rowEnded:
		default:
			if delimited || rowEnded {
				r.cells = append(r.cells, emptyCell)
			}
			r.ends[mark] = append(r.ends[mark], len(r.cells))
			delimited, rowEnded = true, false
		}
	}
	if len(r.ends[slash]) == 1 && r.ends[slash][0] == len(r.cells) && !strings.Contains(text, "/") && depthOf(text) < 2 {
		r.ends[slash] = nil // the brackets of a flat list do not make it a row
	}
	if r.letters > 0 && !strings.EqualFold(o.Blank, "x") {
		r.settleX()
	}
	return r
}

func (r *row) add(word, blank string) {
	cell := parseCell(word)
	if cell == wordCell {
		word = strings.ReplaceAll(word, keptHash, "#")
	}
	switch {
	case cell == 0 && !isNumber(blank) && strings.EqualFold(word, blank): // 0 may then be a tile
		cell, r.word = wordCell, word
		r.numbers++
	case cell >= 0:
		r.numbers++
	case cell == wordCell:
		r.word = cmp.Or(r.word, word)
	default:
		r.letters, r.upper = r.letters+1, r.upper || word[0] < 'a'
	}
	if cell == wordCell && len(r.words) <= board.MaxVariantCells {
		r.words = append(r.words, word)
	}
	if r.err == nil && cell < 0 && cell != letterCell('x') && !strings.EqualFold(word, blank) {
		r.err = fmt.Errorf("%.20q is not a tile", word)
	}
	r.cells = append(r.cells, cell)
}

// settleX reads x as the blank, unless it stands among other letters.
func (r *row) settleX() {
	x := letterCell('x')
	if slices.ContainsFunc(r.cells, func(cell int) bool { return isLetter(cell) && cell != x }) {
		return
	}
	for i, cell := range r.cells {
		if cell == x {
			r.cells[i] = 0
		}
	}
	r.numbers, r.letters, r.upper = r.numbers+r.letters, 0, false
}

// parseCell reads a word as a cell.
func parseCell(word string) int {
	if small := word[0] | ' '; len(word) == 1 && small >= 'a' && small <= 'z' {
		return letterCell(small)
	} else if tile, ok := parseTile(word); ok {
		return tile
	}
	return wordCell
}

// parseTile reads a tile's number, which may be written as a float, or the blank.
func parseTile(word string) (int, bool) {
	if word[0] < '0' || word[0] > '9' {
		switch strings.ToLower(word) {
		case "x", "_", "__", ".", "..", "-", "--", "*", "none", "null", "nan", "na", "<na>", "–", "—", "□", "·":
			return 0, true
		}
		return 0, false
	}
	if tile, err := strconv.Atoi(word); err == nil {
		return tile, tile <= math.MaxInt32
	}
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || !strings.ContainsAny(word, ".+") || value != math.Trunc(value) || value > math.MaxInt32 {
		return 0, false
	}
	return int(value), true
}

const digitCells = "0123456789xX_."

// isDigits reports whether a word can be several cells of one character each.
func isDigits(word string) bool {
	return len(word) > 1 && len(word) <= 10 && strings.Trim(word, digitCells) == ""
}

// spreadDigits puts spaces into "123456780" or "123/456/780".
func spreadDigits(text string) string {
	const longest = 40
	if len(text) > longest {
		return text
	}
	words := strings.Trim(text, " \t\"',;")
	if len(words) < 4 || strings.Contains(words, " ") && !strings.Contains(words, "/") {
		return text
	}
	for word := range strings.SplitSeq(strings.TrimSuffix(words, "/"), "/") {
		if !isDigits(strings.TrimSpace(word)) {
			return text
		}
	}
	if len(words)-strings.Count(words, "/")-strings.Count(words, " ") > 10 {
		return text // a column of numbers
	}
	return strings.Join(strings.Split(words, ""), " ")
}

// undash puts spaces for the dashes of "4-1-3" and "4 - 1 - 3". One dash between spaces is the blank, and "-1" is a cell.
func undash(text string) string {
	if strings.Count(text, "–") > 1 {
		text = strings.ReplaceAll(text, "–", "-")
	}
	if !strings.Contains(text, "-") || prose().MatchString(text) {
		return text
	}
	parts := strings.Split(text, "-")
	for i := 1; i < len(parts); i++ {
		before, after := strings.TrimRight(parts[i-1], " "), strings.TrimLeft(parts[i], " ")
		last, _ := utf8.DecodeLastRuneInString(before)
		first, _ := utf8.DecodeRuneInString(after)
		_, markBefore := markOf(last)
		_, markAfter := markOf(first)
		spaced := before != parts[i-1]
		if before == "" || after == "" || markBefore || markAfter || spaced != (after != parts[i]) || spaced && len(parts) < 3 || last == 'e' && strings.Contains(before, ".0") {
			return text
		}
	}
	return strings.Join(parts, " ")
}

// tiles returns the cells that are not empty.
func (r row) tiles() []int {
	if !slices.Contains(r.cells, emptyCell) {
		return r.cells
	}
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell int) bool { return cell == emptyCell })
}

// split returns the rows of a board that is written on one line, or nil for a
// flat list. Rows end at slashes, or at a mark that parts groups of cells.
func (r row) split() []row {
	for mark, ends := range r.ends {
		if len(ends) == 0 || mark != slash && !r.grouped(ends) {
			continue
		}
		var rows []row
		start := 0
		rest := r.text
		for _, end := range append(slices.Clip(ends), len(r.cells)) {
			part := row{line: r.line, cells: r.cells[start:end], spaced: r.spaced}
			if part.text, rest, _ = strings.Cut(rest, "/"); rows == nil {
				part.spelling = r.spelling
			}
			if start = end; len(part.tiles()) > 0 && len(rows) <= board.MaxSide {
				rows = append(rows, part)
			}
		}
		if mark == slash || len(rows) > 1 {
			return rows
		}
	}
	return nil
}

// grouped reports whether the ends leave no tile on its own.
func (r row) grouped(ends []int) bool {
	start := 0
	for i := 0; i <= len(ends); i++ {
		end := len(r.cells)
		if i < len(ends) {
			end = ends[i]
		}
		if end-start == 1 && r.cells[start] != emptyCell {
			return false
		}
		start = end
	}
	return true
}

// uncomment returns a line without its comment.
func uncomment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return text
}

// isFiller reports whether a line holds only delimiters, a comment, a rule,
// a Markdown fence or Excel's note of the delimiter.
func isFiller(text string) bool {
	text = strings.TrimSpace(uncomment(text))
	switch {
	case text == "-" || text == "_":
		return false // the blank of a single column
	case strings.HasPrefix(text, "```"):
		return !strings.ContainsAny(text, "0123456789")
	case strings.HasPrefix(text, "//"):
		return prose().MatchString(text)
	case strings.HasPrefix(text, "sep="):
		return len(text) <= len("sep=,")
	}
	for _, c := range text {
		mark, ok := markOf(c)
		boxDrawing := c >= '─' && c <= '╿'
		if !boxDrawing && !strings.ContainsRune("+-=_:", c) && (!ok || mark == slash || strings.ContainsRune("[({", c)) {
			return false
		}
	}
	return true
}

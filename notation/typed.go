package notation

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	plain "github.com/taquin/taquin/internal/format/text"

	"github.com/taquin/taquin/board"
)

// This file reads boards whose cells are not simply words between delimiters.

// keptHash stands in a line for a # that is a cell, so that it starts no comment.
const keptHash = "＃"

// hashCell looks at a # at the start of an entry. It takes nothing.
func (r *reader) hashCell() bool {
	r.keepHash(0, &grid{size: r.options.Size})
	return false
}

// keepHash marks the first # of Ahead[i] as a cell if, with the tiles after it, it fits
// the board: as part of a whole line, or of a row like those of the grid and those below.
func (r *reader) keepHash(i int, g *grid) {
	before, after, found := strings.Cut(r.Ahead[i].Text, "#")
	if !found || prose().MatchString(uncomment(after)) || g.size.Cells() > 0 && len(g.tiles) >= g.size.Cells() {
		return
	}
	kept := before + keptHash + after
	line := scanRow(plain.Unwrap(uncomment(kept)))
	tiles, rows := line.tiles(), line.split()
	fits := len(rows) > 2 && strings.HasSuffix(strings.TrimSpace(before), "/") && strings.ContainsAny(after, "0123456789")
	switch {
	case continuesBoard(g, scanRow(before), scanRow(uncomment(after))):
		fits = true
	case line.word != "#" || len(slices.Compact(slices.Sorted(slices.Values(tiles)))) < len(tiles):
	case rows != nil:
		fits = fits || len(rows) > 1 && !slices.ContainsFunc(rows, func(r row) bool { return len(r.tiles()) != len(rows[0].tiles()) })
	case len(g.rows) > 0:
		fits = len(tiles) == len(g.rows[0].tiles()) && g.known(tiles) == 0 && (tiles[0] != wordCell || r.joinsRows(i, g, line))
	case len(tiles) == g.size.Cells() && len(tiles) > 4 || squareSide(len(tiles)) > 2:
		fits = slices.Max(tiles) <= len(tiles) || r.joinsRows(i, g, line)
	default:
		fits = !r.squareAhead(i+1) && r.joinsRows(i, g, line) || len(tiles) == 4 && slices.Max(tiles) == 3 && tiles[0] != wordCell
	}
	if fits {
		r.Ahead[i].Text = kept
	}
}

// continuesBoard reports whether the tiles after a # are just those of further rows, with or without
// a cell for the #, below an oblong or tiny board that is whole without them, and so would be answered.
func continuesBoard(g *grid, head, tail row) bool {
	count, width := len(tail.tiles()), len(head.tiles())
	if count < 2 || tail.err != nil || tail.tiles()[0] < len(g.tiles)+width || len(g.tiles)+width < 4 || squareSide(len(g.tiles)+width) > 2 || g.size.Cells() > 0 {
		return false
	} else if rows := head.split(); len(g.rows) > 0 {
		width = len(g.rows[0].tiles())
	} else if rows != nil {
		width = len(rows[0].tiles())
	}
	all := slices.Concat(g.tiles, head.tiles(), tail.tiles())
	return slices.Min(all) == 0 && isPermutation(all) && (count%width == 0 || (count+1)%width == 0 || squareSide(len(all)) > 0)
}

// joinsRows reports whether a line, which is Ahead[i], makes one board's tiles with the grid and the rows below.
func (r *reader) joinsRows(i int, above *grid, line row) bool {
	var others, own grid
	others.add(row{cells: above.tiles})
	own.add(line)
	for _, next := range r.rowsAhead(i + 1) {
		if len(next.tiles()) != len(own.tiles) || next.word != "" || others.known(next.tiles()) > 0 {
			break
		} else if own.known(next.tiles()) > 0 {
			return false // the board goes on, and holds the tiles of the comment
		}
		others.add(next)
	}
	return len(own.tiles) > 1 && len(others.tiles) > 0 && max(own.highest, others.highest) < len(own.tiles)+len(others.tiles)
}

// maxRunCells is the most cells that digits and letters can name with one character each.
const maxRunCells = 36

// runsOf cuts a text into words of one length, which may be rows of one character a cell. Else it returns nil.
func runsOf(text, delimiters string) []string {
	if len(text) > 2*maxRunCells || len(text) > 1 && text[1] == ' ' {
		return nil
	}
	if hex, ok := strings.CutPrefix(text, "0x"); ok && len(strings.TrimSpace(hex)) == 16 {
		text = hex
	}
	words := strings.FieldsFunc(text, func(c rune) bool { _, isMark := markOf(c); return isMark || strings.ContainsRune(delimiters, c) })
	for _, word := range words {
		if length := utf8.RuneCountInString(word); length < 2 || length != utf8.RuneCountInString(words[0]) {
			return nil
		}
	}
	return words
}

// fromRuns reads rows with one character a cell, or one word of all the cells.
// It reports whether they are surely meant so: if they make a board, or are hexadecimal with a slip.
func (o Options) fromRuns(words []string) (read labelled, sure bool, err error) {
	if len(words) == 0 {
		return read, false, errNoBoard
	}
	line := o.scan(strings.Join(strings.Split(strings.Join(words, "/"), ""), " "))
	read, err = o.fromLine(line)
	return read, err == nil || line.letters > 3 && line.numbers > 7 && line.word == "", err
}

// lineOfRuns reads "1234507896acdebf", "413 726 b58" or "413-726-058".
func (o Options) lineOfRuns(text string) (read labelled, sure bool, err error) {
	for _, delimiters := range []string{"", "-"} {
		if words := runsOf(text, delimiters); len(words) == 1 || len(words) > 1 && (len(words[0]) > 2 || !isNumber(strings.Join(words, ""))) {
			if read, sure, err = o.fromRuns(words); sure {
				break
			}
		}
	}
	return read, sure, err
}

// runs reads a board with one character a cell, on one line or a row to a line.
func (r *reader) runs() bool {
	if line := r.Ahead[0].Text; r.options.Size.Width() == 1 || strings.ContainsAny(line, "[({:") || isFiller(strings.Replace(line, "#", "0", 1)) {
		return false
	} else if rows := r.rowsOfRuns(); len(rows) > 1 {
		read, sure, err := r.options.fromRuns(rows)
		if last := len(rows) - 1; !sure && last > 1 && !strings.ContainsAny(rows[last], "0123456789") && isDigits(strings.Join(rows[:last], "")) {
			rows = rows[:last] // a word below the board
			read, sure, err = r.options.fromRuns(rows)
		}
		// Short rows of digits can be nothing else, even with a slip.
		if all := strings.Join(rows, ""); sure || len(rows[0]) <= 3 && strings.Trim(all, digitCells+"#") == "" && (rows[0][0] != '#' || distinct(all) == len(all)) {
			r.takeBoard(len(rows), read, err)
			return true
		}
	}
	text := r.Ahead[0].Text
	read, sure, err := r.options.lineOfRuns(text)
	if text = uncomment(text); !sure && text != r.Ahead[0].Text {
		read, sure, err = r.options.lineOfRuns(text)
	}
	if !sure || isDigits(strings.Trim(r.Ahead[0].Text, " \t")) {
		return false // digits may be only a row, which grid finds out
	}
	// "102 345 678" may be the top of a very tall board.
	if words := runsOf(text, ""); len(words) > 1 && isNumber(strings.Join(words, "")) && !strings.Contains(text, "/") && r.HasSoon(1) && !isFiller(r.Ahead[1].Text) {
		_, nextToo, _ := r.options.lineOfRuns(uncomment(r.Ahead[1].Text))
		if below := r.rowAhead(1); !nextToo && below.numbers == len(words) && below.err == nil {
			return false
		}
	}
	r.takeBoard(1, read, err)
	return true
}

// rowsOfRuns returns the lines ahead that are each one word of the same length, up to where the next board starts.
func (r *reader) rowsOfRuns() (rows []string) {
	const widest = 6
	for i, width := 0, 0; (i+1)*width <= maxRunCells; i++ {
		// Short rows of digits are no board by themselves, so their rest is waited for.
		if wait := i > 0 && i < width && width <= 3 && isDigits(rows[0]); wait && !r.Has(i) || !wait && !r.HasSoon(i) {
			break
		}
		words := runsOf(r.Ahead[i].Text, "")
		if len(words) != 1 || len(words[0]) > widest || i > 0 && len(words[0]) != width {
			words = runsOf(uncomment(r.Ahead[i].Text), "")
		}
		if len(words) != 1 {
			break
		}
		row, known := words[0], strings.Join(rows, "")
		if i == 0 {
			width = utf8.RuneCountInString(row)
		}
		repeats := strings.Trim(row, known) == "" && (width > 3 || i > 1) || (i >= width || row[0] == '#') && strings.ContainsAny(row, known)
		if width > widest || utf8.RuneCountInString(row) != width || repeats {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

// takeBoard emits a board that fills the next lines.
func (r *reader) takeBoard(lines int, read labelled, err error) {
	entry := Entry{Line: r.Ahead[0].Number}
	for range lines {
		r.Take()
	}
	err = entry.set(read, err)
	r.emit(entry, Goal{}, err)
}

// column reads a board of the given size that has a line for each cell.
func (r *reader) column() bool {
	const mostLines = 1 << 12
	size := r.options.Size
	if size.Width() < 2 || size.Cells() > mostLines || len(r.Ahead[0].Text) > 8 {
		return false
	}
	var words []string
	for i := 0; i <= size.Cells() && (i == 0 || r.HasSoon(i)); i++ {
		word := uncomment(r.Ahead[i].Text)
		if cells := scanRow(word); len(cells.tiles()) != 1 {
			break
		}
		words = append(words, word)
	}
	boardAt := func(i int) (labelled, error) {
		if len(words) < i+size.Cells() {
			return labelled{}, errNoBoard
		}
		return r.options.oneLine(strings.Join(words[i:i+size.Cells()], " "))
	}
	read, err := boardAt(0)
	if err != nil && !errors.Is(err, ErrLabels) {
		return false
	} else if _, errBelow := boardAt(1); errBelow == nil {
		if line, _ := board.ParseSize(words[0]); line == size {
			return false // a size line
		}
	}
	r.takeBoard(size.Cells(), read, err)
	return true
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

// span is the columns of text that a cell takes, from 0, without the end.
type span struct{ start, end int }

func spansOf(text string) (spans []span) {
	inside := false
	for column, c := range []rune(text) {
		_, isMark := markOf(c)
		if !isMark && !inside {
			spans = append(spans, span{start: column})
		}
		if inside = !isMark; inside {
			spans[len(spans)-1].end = column + 1
		}
	}
	return spans
}

// fillGap finds the blank of a grid in aligned columns: if no cell names it, it is the gap in the one short row.
func fillGap(rows []row) {
	byLength := func(a, b row) int { return len(a.tiles()) - len(b.tiles()) }
	width, short := len(slices.MaxFunc(rows, byLength).tiles()), -1
	if width == len(slices.MinFunc(rows, byLength).tiles()) {
		return
	}
	var columns []span
	padded := false
	for i, r := range rows {
		spans := spansOf(r.text)
		switch padded = padded || strings.HasPrefix(r.text, " ") || strings.Contains(strings.TrimSpace(r.text), "  "); {
		case slices.Contains(r.cells, 0) || strings.Contains(r.text, "\t") || len(spans) != len(r.tiles()):
			return
		case len(spans) == width-1 && short < 0:
			short = i
		case len(spans) != width:
			return
		case columns == nil:
			columns = spans
		default:
			for j, s := range spans {
				columns[j] = span{min(s.start, columns[j].start), max(s.end, columns[j].end)}
			}
		}
	}
	spans, gaps := spansOf(rows[short].text), []int{}
	for j, c := range columns {
		if j > 0 && c.start <= columns[j-1].end {
			return
		} else if len(spans) > 0 && spans[0].start < c.end && spans[0].end > c.start {
			spans = spans[1:]
		} else {
			gaps = append(gaps, j)
		}
	}
	// Where runs of spaces were lost, as on a web page, every gap seems to be at the end of its row.
	if len(gaps) == 1 && (gaps[0] < width-1 || padded || utf8.RuneCountInString(rows[short].text) > columns[width-1].start) {
		rows[short].cells = slices.Insert(slices.Clone(rows[short].tiles()), gaps[0], 0)
	}
}

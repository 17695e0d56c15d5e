package notation

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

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
	if n := wordsIn(err); n != nil && (n.has(blankWord) || len(words) > 1 && n.has(openWord)) {
		// So are rows of capitals or of walls and open cells, and any letters that a goal has too.
		all := strings.Join(words, "")
		if strings.ContainsAny(all, wallWord+openWord) || len(words) > 1 && isCapitals(strings.Trim(strings.NewReplacer(".", "", "_", "", "0", "").Replace(all), "-*")) || o.Goal.IsVariant() {
			return read, true, err
		}
	}
	return read, err == nil || errors.Is(err, ErrLabels) && line.upper && len(words) > 1 || line.letters > 3 && line.numbers > 7 && line.word == "", err
}

// lineOfRuns reads "1234507896acdebf", "413 726 b58" or "413-726-058".
func (o Options) lineOfRuns(text string) (read labelled, sure bool, err error) {
	for _, delimiters := range []string{"", "-"} {
		if words := runsOf(withLastBlank(text), delimiters); len(words) == 1 || len(words) > 1 && (len(words[0]) > 2 || !isNumber(strings.Join(words, ""))) {
			if read, sure, err = o.fromRuns(words); sure {
				break
			}
		}
	}
	return read, sure, err
}

// runs reads a board with one character a cell, on one line or a row to a line.
func (r *reader) runs() bool {
	if line := r.Ahead[0].Text; r.options.Size.Width() == 1 || isPlainRow(line) || strings.ContainsAny(line, "[({:") || isFiller(strings.Replace(line, "#", "0", 1)) {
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

// isPlainRow reports whether a line is several numbers, of which the first is short. Most lines are, so this is quick.
func isPlainRow(line string) bool {
	line = strings.Trim(line, " \t,")
	first := strings.IndexAny(line, " \t,")
	return first > 0 && first <= 2 && strings.Trim(line, "0123456789 \t,/") == ""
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

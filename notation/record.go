package notation

import (
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"
)

// objectList reads a JSON list whose objects start lines of their own. Unlike
// other lists it is streamed, so it may have any length.
func (r *reader) objectList() bool {
	opensObject := func(l plain.Line) bool { return strings.HasPrefix(strings.TrimSpace(l.Text), "{") }
	if strings.TrimSpace(r.Ahead[0].Text) != "[" || !r.Has(1) || !opensObject(r.Ahead[1]) {
		return false
	}
	start := r.Take()
	for !r.stopped && r.Has(0) {
		if strings.TrimSpace(r.Ahead[0].Text) == "]" {
			r.Take()
			return true
		}
		r.try([]format{(*reader).filler, (*reader).brackets, (*reader).grid})
	}
	if r.Err == nil {
		r.fail(Entry{Line: start.Number}, plain.ErrUnclosed)
	}
	return true
}

// table reads a file whose header has a column "board", below any title.
func (r *reader) table() bool {
	for i := 0; i < plain.MaxTitleLines && (i == 0 && r.Has(0) || r.HasSoon(i)); i++ {
		line := r.Ahead[i].Text
		if header, ok := r.tableHeader(line); ok {
			for range i {
				r.Take()
			}
			r.rows(header, r.Take().Number)
			return true
		}
		if isFiller(line) {
			continue
		}
		// A title has words; whatever else comes first is a board, or meant as one.
		if _, _, isID := cutGameID(line); isID || len(line) > 4096 || opensValue(line) {
			break
		}
		if row := scanRow(plain.Unwrap(uncomment(line))); row.err == nil && row.numbers > 1 {
			if _, err := r.options.fromLine(row); err == nil || !strings.Contains(line, "/") {
				break
			}
		}
	}
	return false
}

// boardFields returns the names of the fields that may hold the board.
func (r *reader) boardFields() []string {
	if r.options.Field != "" {
		return []string{r.options.Field}
	}
	return append([]string{"board"}, plain.StartFields...)
}

// tableHeader reports whether a line is a table's header. "Start" is rather a title, unless a goal stands beside it.
func (r *reader) tableHeader(line string) (plain.Header, bool) {
	header, ok := plain.ParseHeader(line, r.boardFields()...)
	if ok && r.options.Field == "" && !slices.Contains(header.Names, "board") {
		_, ok = plain.ParseHeader(line, plain.GoalFields...)
	}
	return header, ok && !opensValue(line)
}

// rows emits the rest of the input as a table's rows.
func (r *reader) rows(header plain.Header, headerLine int) {
	if err := header.Unique(r.boardFields()[0], "goal", "id", "moves", "move_style"); err != nil {
		r.fail(Entry{Line: headerLine}, err)
		r.stopped = true
		return
	}
	if slices.Contains(header.Names, "moves") {
		r.MaxLine = maxMovesText
	}
	skip := func(line string) bool {
		comment := strings.HasPrefix(line, "#") && (len(header.Names) == 1 || !strings.Contains(line, header.Delimiter))
		if comment { // unless it is a board that starts with its blank
			read, err := r.options.oneLine(line)
			comment = err != nil || read.board.Size().Cells() < 6
		}
		return comment || isFiller(strings.ReplaceAll(line, "#", "0"))
	}
	for row, err := range r.Rows(header, skip) {
		if r.record(row, err); r.stopped {
			return
		}
	}
}

// record emits a table's row or an object, or else the error of reading it.
func (r *reader) record(fields plain.Record, err error) {
	entry := Entry{Line: fields.Line, ID: fields.ID}
	entry.Moves, entry.HasMoves = fields.Field("moves")
	entry.MoveStyle, _ = fields.Field("move_style")
	entry.listedLabels, _ = fields.Field("labels")
	if tiles, missing := fields.Need(r.boardFields()...); err == nil {
		if err = missing; err == nil {
			err = entry.set(r.options.parseField(tiles))
		}
	}
	r.untitled = true
	var goal Goal
	if tiles, _ := fields.Field(plain.GoalFields...); strings.TrimSpace(tiles) != "" {
		goal = r.options.uncheckedGoal(tiles)
	}
	r.emit(entry, goal, err)
}

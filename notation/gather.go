package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"
)

// grid reads a board that is typed on one line or several. It takes any line.
func (r *reader) grid() bool {
	text := uncomment(r.Ahead[0].Text)
	top := r.options.scan(plain.Unwrap(text))
	// A first row with a slip in it may rather be a title, or a faulty list.
	apart := top.err != nil && top.split() == nil && !isText(text, top) && !r.gridAhead(0, len(top.tiles()), 0) && r.squareAhead(1)
	entry, g := Entry{Line: r.Take().Number}, grid{size: r.options.Size, blank: r.options.Blank}
	size, isSize, err := r.parseSizeLine(text)
	switch top.line = entry.Line; {
	case isSize && err == nil && r.boards == 0 && r.titleAhead() != noRole:
		r.options.Size = size // of the start and of the goal
		return true
	case isSize:
		g.size, g.sizeLine = size, true
	case r.options.Goal.IsVariant() && top.split() != nil: // its tiles may be words
		err = entry.set(r.options.fromLine(top))
		r.emit(entry, Goal{}, err)
		return true
	case isText(text, top) && (r.options.Pairs || r.role != noRole): // it is neither a start nor a goal
		r.fail(entry, explainText(text, top))
		return true
	case isText(text, top):
		r.emit(entry, Goal{}, explainText(text, top))
		return true
	case apart || top.split() != nil || r.continuesList(top):
		err = entry.set(r.options.fromLine(top))
		r.emit(entry, Goal{}, err)
		return true
	default:
		g.add(top)
	}
	if r.gather(&g); r.Err != nil && len(r.Ahead) == 0 && !g.mayEnd(false) {
		return true // the rest of the board was lost, which is reported next
	}
	if err == nil {
		err = entry.set(g.board())
	}
	if err == nil {
		if r.flatCells = 0; len(g.rows) == 1 && !isSize {
			r.flatCells = len(g.tiles)
		}
	}
	r.emit(entry, Goal{}, err)
	return true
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

// explainText returns the error for a line that holds text.
func explainText(text string, top row) error {
	err := cmp.Or(top.err, errNoBoard)
	if namesGoal(text) {
		return fmt.Errorf("%w (a start and its goal each need a title of their own)", err)
	} else if names := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(",;|\t\"", c) }); len(names) > 1 && top.numbers == 0 {
		return fmt.Errorf(`%w (as a table's header, the line has %w "board", only %.30q)`, err, plain.ErrNoField, names[:min(len(names), 20)])
	}
	return fmt.Errorf(`%w (a comment starts with #, and a table needs a column named "board")`, err)
}

// continuesList reports whether a row is one more flat list after another of
// its size. It saves the wait for the next line, and the work of gathering.
func (r *reader) continuesList(top row) bool {
	n := len(top.cells)
	if n != r.flatCells || slices.Max(top.cells) >= n || n == 4 && top.err != nil {
		return false
	}
	if n > 4 || r.options.Pause > 0 && !r.AtHand(0) || !r.Has(0) {
		return true
	}
	// Four tiles are often a row. The first cell of the next line tells.
	word, _, _ := strings.Cut(strings.TrimLeft(r.Ahead[0].Text, " ["), " ")
	if word, _, _ = strings.Cut(word, ","); word == "" {
		return false
	}
	tile, ok := parseTile(word)
	return ok && tile < n
}

// gather takes the lines that belong to the grid.
func (r *reader) gather(g *grid) {
	const mostFiller = 1000 // held while it is open whether they are this board's
	for skipped := 0; len(g.tiles) <= maxCells && len(g.rows) <= maxCells; {
		if g.mayEnd(skipped > 0) && !r.HasSoon(skipped) || !r.Has(skipped) {
			return
		}
		r.keepHash(skipped, g)
		next := r.Ahead[skipped]
		if isFiller(next.Text) {
			if skipped++; skipped > mostFiller {
				r.noteComment(r.Take().Text)
				skipped--
			}
			continue
		}
		text := uncomment(next.Text)
		role, _ := cutTitle(text, true)
		if _, _, isID := cutGameID(text); isID || role != noRole || opensValue(unnamed(text)) {
			return
		}
		candidate := r.options.scan(plain.Unwrap(text))
		candidate.line = next.Number
		if g.complete() && g.mayEnd(false) && (isText(text, candidate) || candidate.numbers == 0 && g.highest != 9) {
			return
		}
		if !g.accepts(candidate, r.Ahead[:skipped]) {
			if len(g.rows) > 0 && !g.seen[0] && 2*g.known(candidate.tiles()) > len(candidate.tiles()) && g.isBoard() {
				return
			}
			for range r.spoiltRows(g) {
				spoilt := r.Take()
				candidate = scanRow(uncomment(spoilt.Text))
				candidate.line = spoilt.Number
				g.add(candidate)
			}
			return
		}
		for ; skipped > 0; skipped-- {
			r.noteComment(r.Take().Text)
		}
		r.Take()
		g.add(candidate)
	}
}

package notation

import (
	"fmt"
	"slices"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"
)

// grid reads a board that is typed on one line or several. It takes any line.
func (r *reader) grid() bool {
	first := r.Take()
	entry, g := Entry{Line: first.Number}, grid{size: r.options.Size}
	text := r.digitRows(uncomment(first.Text))
	size, isSize, err := r.parseSizeLine(text)
	if isSize {
		g.size, g.sizeLine = size, true
	} else {
		top := scanRow(plain.Unwrap(text))
		top.line = first.Number
		if isText(text, top) || top.split() != nil || r.continuesList(top) {
			entry.Board, err = top.board(g.size)
			r.emit(entry, Goal{}, explainText(text, top, err))
			return true
		}
		if g.add(top); top.err != nil && r.squareAhead(0) {
			r.emit(entry, Goal{}, top.err)
			return true
		}
	}
	if r.gather(&g); r.Err != nil && len(r.Ahead) == 0 && !g.mayEnd(false) {
		return true // the rest of the board was lost, which is reported next
	}
	if err == nil {
		if entry.Board, err = g.board(); !isSize && g.rows[0].err != nil {
			err = explainText(text, g.rows[0], g.rows[0].err)
		}
	}
	if err == nil {
		if r.flatCells = 0; len(g.rows) == 1 && !isSize {
			r.flatCells = len(g.tiles)
		}
	}
	r.emit(entry, Goal{}, err)
	return true
}

// explainText adds advice to the error of a line that holds text.
func explainText(text string, top row, err error) error {
	if top.err != nil && namesGoal(text) {
		return fmt.Errorf(`%w (a goal is given apart from the boards, or in a table's column "goal")`, err)
	}
	if top.err == nil || !isText(text, top) {
		return err
	}
	return fmt.Errorf(`%w (a comment starts with #, and a table needs a column named "board")`, err)
}

// continuesList reports whether a row is one more flat list after another of
// its size. It saves the wait for the next line, and the work of gathering.
func (r *reader) continuesList(top row) bool {
	n := len(top.cells)
	if n != r.flatCells || slices.Max(top.cells) >= n {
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
		next := r.Ahead[skipped]
		if isFiller(next.Text) {
			if skipped++; skipped > mostFiller {
				r.noteComment(r.Take().Text)
				skipped--
			}
			continue
		}
		text := uncomment(next.Text)
		if _, _, isID := cutGameID(text); isID || opensValue(unnamed(text)) {
			return
		}
		candidate := scanRow(plain.Unwrap(text))
		candidate.line = next.Number
		if g.complete() && g.mayEnd(false) && isText(text, candidate) {
			return
		}
		if !g.accepts(candidate, r.Ahead[:skipped]) {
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

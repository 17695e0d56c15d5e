package grid

import (
	"strings"
	"unicode/utf8"
)

// widestRun is the most cells in a row that has one character a cell. A longer word is a flat list.
const widestRun = 6

// isRun reports whether a line may have one character a cell: it is one word, or several of one length.
func (l *line) isRun() bool {
	if len(l.Cells) == 0 || len(l.Cells[0].Text) < 2 || len(l.Cells) > maxRunCells/2 || l.rows != nil && len(l.rows) != len(l.Cells) {
		return false
	}
	width := utf8.RuneCountInString(l.Cells[0].Text)
	if len(l.Cells) > 1 && width == 2 && !l.slashed && l.numbers > 0 {
		return false
	}
	for i, c := range l.Cells {
		length := utf8.RuneCountInString(c.Text)
		lacksBlank := i == len(l.Cells)-1 && length == width-1 && l.slashed && isCapitals(l.text) // as in RATE/YOUR/MIND/PAL
		if length != width && !lacksBlank {
			return false
		}
	}
	return width > 1 && width*len(l.Cells) <= maxRunCells
}

// spreadOut returns the line with one character a cell, or else the line as it is. A line that is spread out is its own spread.
func (l *line) spreadOut() *line {
	if l.spread != nil {
		return l.spread
	}
	walls := l.kind == fillerLine && len(l.text) <= widestRun && strings.Trim(l.text, "=") == ""
	words := l.Cells
	if walls {
		words = []Cell{{Text: l.text}}
	} else if !l.isRun() {
		return l
	}
	out := &line{title: l.title, kind: cellsLine, text: l.text, slashed: l.slashed}
	out.Line, out.spread, l.spread = l.Line, out, out
	out.Cells = make([]Cell, 0, len(words)*len(words[0].Text))
	for _, word := range words {
		first, rest := len(out.Cells), word.Text
		if len(rest) == len("0x")+16 {
			rest = strings.TrimPrefix(rest, "0x")
		}
		out.Cells = appendCharacters(out.Cells, rest)
		for _, c := range out.Cells[first:] {
			out.count(c)
		}
		if len(out.rows) > 0 && len(out.Cells)-first < len(out.rows[0].Cells) {
			out.Cells = withBlank(out.Cells, len(out.Cells))
		}
		if len(words) > 1 || l.slashed {
			out.rows = append(out.rows, Row{Line: l.Line, Cells: out.Cells[first:]})
		}
	}
	return out
}

func appendCharacters(cells []Cell, word string) []Cell {
	for word != "" {
		_, width := utf8.DecodeRuneInString(word)
		cell, _ := cellAt(word[:width])
		cells, word = append(cells, cell), word[width:]
	}
	return cells
}

func isCapitals(s string) bool { return strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/ ") == "" }

// runs returns the grid at a place with one character a cell, and reports whether it is surely meant so.
func (s *Scanner) runs(place, height int) (p span, sure bool) {
	top := s.at(place, view{})
	if !top.isRun() || s.Width == 1 {
		return p, false
	}
	p = s.extent(place, view{spread: true}, height)
	small := p.letters[1]&^(1<<('x'&31)) != 0 // as in prose
	digits := p.numbers > 0 && len(p.words) == 0 && p.anyLetters()&^(1<<('x'&31)) == 0
	switch {
	case p.cells < 4:
		return p, false
	case len(top.Cells) > 1 && !top.slashed && int(top.numbers) == len(top.Cells):
		return p, p.whole && !s.numbersFollow(top, place)
	case p.whole && (p.hasBlank() || p.numbers > 0 || p.cells >= 6):
		return p, true
	case digits && !p.flat:
		return p, p.width <= 3 && p.cells <= 12 || p.blanks == 1 || p.hasOpen
	case digits:
		return p, p.cells != 5 && 2*p.repeats < p.cells || p.special > 0 || p.blanks == 1 && s.mayRepeat()
	case p.blanks == 1 || p.hasOpen:
		return p, !small && (p.special > 0 || !p.flat || s.mayRepeat()) || s.Repeats && (!p.flat || p.numbers > 0) && len(p.words) == 0 || p.numbers > 7
	}
	return p, p.numbers > 7 && len(p.words) == 0
}

// numbersFollow reports whether "102 345 678" is the top row of a very tall grid.
func (s *Scanner) numbersFollow(top *line, place int) bool {
	if s.Live && s.Height == 0 {
		return false
	}
	next := s.at(place+1, view{})
	return next != nil && int(next.numbers) == len(top.Cells) && !isWhole(next.spreadOut().Cells)
}

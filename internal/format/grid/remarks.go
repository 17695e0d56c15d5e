package grid

// This file tells the text around grids from a grid with a slip in it.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/text"
)

// isText reports whether a line with words is a title or a remark, and not the top of the given span.
func (s *Scanner) isText(top *line, p *span) bool {
	const mostNumbers = 4
	even := len(p.rows) > 1 && p.width > 1 && countCells(p.rows) == p.width*len(p.rows)
	switch {
	case p.spread, p.whole && top.words == 1:
		return false
	case top.rows != nil && even:
		return !top.slashed && (top.numbers == 0 || top.words > 1)
	case top.words > top.numbers && (!even || p.blanks != 1 && !p.hasOpen || !s.mayRepeat()):
		return true
	case top.numbers > mostNumbers:
		return false
	case top.rows != nil || p.flat:
		return true
	}
	next, place := s.below(1, view{})
	if next == nil || len(next.Cells) != len(top.Cells) {
		return true
	}
	below := s.distinct(place, view{})
	return below.whole && (below.isSquare() || top.words > 1)
}

// remark takes a line of text. It is an error unless it turns out to stand before the first grid or after the last.
func (s *Scanner) remark(l *line) {
	s.take(1)
	if l.named && l.role == s.role {
		s.role = Untitled // the line only began like a title
	}
	s.remarks = append(s.remarks, l)
	const mostRemarks = 200
	if len(s.remarks) > mostRemarks || s.grids > 0 && s.lastRows == 1 && !l.isSentence() && !s.Pairs && s.goals == 0 && s.lastRole == Untitled {
		s.settleRemarks(false)
	}
}

func (l *line) isSentence() bool {
	if len(l.Cells) > 1 && !l.spaced && l.rows == nil {
		return false // the header of a table that lacks the column
	}
	return l.words > 1 || strings.ContainsAny(l.text, ":.!?") || l.words > 0 && len(l.Cells) > 1
}

// settleRemarks gives an error for each line of text, unless they are excused. One that may hold a grid never is.
func (s *Scanner) settleRemarks(excused bool) {
	for _, l := range s.remarks {
		if !excused || l.beside != Untitled || l.holdsGrid() {
			s.send(&Grid{Line: l.Line, Source: l.text, Err: l.explain(), Stray: true})
		}
	}
	s.remarks = nil
}

// holdsGrid reports whether a line of text has as many numbers in a row as a small board, with the blank among them.
func (l *line) holdsGrid() bool {
	const fewest = 6
	count, blank := 0, false
	for _, c := range l.Cells {
		count, blank = count+1, blank || c.IsBlank()
		if c.Value < Blank {
			count, blank = 0, false
		} else if count >= fewest && blank {
			return true
		}
	}
	return false
}

// explain returns the error for a line of text.
func (l *line) explain() error {
	at := slices.IndexFunc(l.Cells, func(c Cell) bool { return c.Value == Word })
	if at < 0 {
		return fmt.Errorf("%.40q is not a board (a start and its goal each need a title of their own)", l.text)
	}
	err := fmt.Errorf("%.20q is not a tile", l.Cells[at].Text)
	if names := strings.FieldsFunc(l.text, func(c rune) bool { return strings.ContainsRune(",;|\t\"", c) }); len(names) > 1 && l.numbers == 0 {
		return fmt.Errorf(`%w (as a table's header, the line has %w "board", only %.30q)`, err, text.ErrNoField, names[:min(len(names), 20)])
	}
	return fmt.Errorf(`%w (a comment starts with #, and a table needs a column named "board")`, err)
}

// isWord reports whether a text has a word of a language, and not only labels such as "AAB" or "aab".
func isWord(s string) bool {
	var a, b rune
	for _, c := range s {
		if unicode.IsLetter(a) && unicode.IsLower(b) && unicode.IsLower(c) && a != b && b != c {
			return true
		}
		a, b = b, c
	}
	return false
}

func (l *line) isProse() bool { return l.words > 0 && isWord(l.text) }

// isWordy reports whether a line is prose, and not a row with a remark in its margin.
func (l *line) isWordy() bool { return l.isProse() && (l.spaced || 2*int(l.words) >= len(l.Cells)) }

// isCapitalised reports whether a line is like "Easy".
func (l *line) isCapitalised() bool {
	word := l.Cells[0].Text
	return unicode.IsUpper(rune(word[0])) && strings.TrimFunc(word[1:], unicode.IsLower) == ""
}

// isPunctuated reports whether a line ends as a sentence or a title does.
func (l *line) isPunctuated() bool {
	if !l.isProse() {
		return false
	}
	last := l.Cells[len(l.Cells)-1]
	ends := strings.ContainsAny(last.Text[len(last.Text)-1:], ":!.?") && last.Value != Blank && last.Value != Open
	return ends && (len(l.Cells) > 1 || strings.HasSuffix(last.Text, ":"))
}

// isFreeText reports whether a line is a title or a remark, and not the top of the given span.
func (s *Scanner) isFreeText(top *line, p *span) bool {
	if !top.isProse() || s.single && !s.lines.Has(1) {
		return false
	}
	if s.Known != nil {
		const mostAsked = 64
		asked := top.Cells[:min(len(top.Cells), mostAsked)]
		unknown := slices.DeleteFunc(slices.Clone(asked), func(c Cell) bool { return s.Known(c.Text) })
		return top.isPunctuated() || 2*len(unknown) > len(asked) && p.cells != s.Width*s.Height
	}
	if top.slashed {
		return ragged(p.rows) >= 0 && p.blanks == 0
	}
	return top.isPunctuated() || len(p.rows) == 1 && p.cells != s.Width*s.Height || len(top.Cells) > 1 && p.blanks == 0 && !p.hasOpen
}

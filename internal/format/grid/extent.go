package grid

import "strings"

// span is a reading of the lines ahead as one grid. To make one takes no line.
type span struct {
	tally
	rows   []Row
	width  int
	end    int  // the place of the line after the last row
	flat   bool // it is one line that does not show its rows
	whole  bool // the rows are of one length, and have each label of a series once
	spread bool // it has one character a cell
	final  bool // the next line must not be waited for
}

func (p *span) add(l *line, place int) {
	p.tally.add(l.Cells)
	p.rows, p.width, p.end = append(p.rows, l.Row), max(p.width, len(l.Cells)), place+1
}

// isSquare reports whether the span is whole, and 3x3 or a larger square. No such grid is part of another by chance.
func (p *span) isSquare() bool {
	return p.whole && (p.flat && SquareSide(p.cells) > 2 || !p.flat && p.width > 2 && len(p.rows) == p.width)
}

// view says how the lines ahead are taken. The zero view takes them as they were cut.
type view struct {
	spread bool // a word is a row, with one character a cell
	hash   int  // the number of the line whose # is a cell
}

// at returns a line ahead, or nil at the end of the input. It waits for the line if need be.
func (s *Scanner) at(place int, v view) *line {
	for len(s.ahead) <= place {
		if !s.lines.Has(len(s.ahead)) {
			return nil
		}
		s.ahead = append(s.ahead, s.line(s.lines.Ahead[len(s.ahead)]))
	}
	l := s.ahead[place]
	if l.Line == v.hash && l.hashed != nil {
		l = l.hashed
	}
	if v.spread {
		return l.spreadOut()
	}
	return l
}

// below returns the first line from a place on that is neither empty nor filler, with its place. The line is nil if there is none.
func (s *Scanner) below(from int, v view) (*line, int) {
	for place := from; place < from+maxFiller; place++ {
		if l := s.at(place, v); l == nil || l.kind > fillerLine {
			return l, place
		}
	}
	return nil, from
}

// nextRow returns the line that may be the next row of a span, with its place, or nil. An empty line ends the span if apart is set.
func (s *Scanner) nextRow(p *span, v view, apart bool) (*line, int) {
	if p.final || len(p.rows) > MaxSide || p.cells > maxCells || s.ahead[p.end-1].more != "" {
		return nil, 0
	}
	for place := p.end; place < p.end+maxFiller; place++ {
		switch l := s.at(place, v); {
		case l == nil:
			return nil, 0
		case l.kind == emptyLine && apart:
			p.final = s.Typed
			return nil, 0
		case l.kind == cellsLine && !l.named && l.rows == nil && !l.large && (!v.spread || l.spread == l):
			return l, place
		case l.kind > fillerLine:
			return nil, 0
		}
	}
	return nil, 0
}

// first returns the span of only the line at a place.
func (s *Scanner) first(place int, v view) (p span) {
	l := s.at(place, v)
	if l == nil || l.kind != cellsLine {
		return p
	}
	const usualRows = 4
	p.rows = s.rows.take(usualRows)[:0]
	p.add(l, place)
	p.flat, p.whole = l.rows == nil, p.fills(p.cells)
	if l.rows != nil {
		p.rows, p.width, p.final = l.rows, len(l.rows[0].Cells), true
		fillGap(p.rows)
		p.whole = p.fills(countCells(p.rows))
		return p
	}
	// A line of nine cells may be the top of a board that is nine wide. That is taken for granted only where the next line costs a wait.
	size := s.Width * s.Height
	listed := SquareSide(p.cells) > 2 && size == 0 && p.hasBlank() && int(p.highest) < p.cells && (!counts(l.Cells) || strings.Contains(l.text, "["))
	p.final = size > 0 && p.cells == size || listed && (s.Live || s.lastFlat == p.cells) || v.spread && p.cells > widestRun
	if p.cells == size && counts(l.Cells) && s.grids == 0 && !l.spaced {
		p.final = false // a header, if a line follows
	}
	return p
}

// distinct returns the most rows from a place on that are of one length and repeat no label. One row may lack its blank.
func (s *Scanner) distinct(place int, v view) span {
	p := s.first(place, v)
	var above span // a whole grid above a row of letters, which may be only a word
	gaps, spaced := 0, false
	for p.repeats == 0 && len(p.rows) > 0 {
		cells := p.width * len(p.rows)
		filled := p.fills(cells)
		ended := len(p.rows) >= max(2, p.width) && (filled || p.blanks > 0) || p.blanks > 0 && (filled && s.Live || p.special > 0)
		l, next := s.nextRow(&p, v, ended && !spaced)
		if l == nil || p.known(l.Cells) > 0 || l.words > l.numbers || p.cells == s.lastFlat && isList(l.Cells) {
			break
		}
		width := len(l.Cells)
		gap := width == p.width-1 || width == p.width+1 && len(p.rows) == 1
		if filled && gaps == 0 && l.numbers == 0 && p.anyLetters() == 0 && width > 0 && l.Cells[0].IsLetter() {
			above = p
			above.whole = true
		}
		if width != p.width && (!gap || gaps > 0 || p.blanks > 0) {
			break
		} else if gap {
			gaps++
		}
		spaced = next > p.end && s.ahead[p.end].kind == emptyLine
		p.add(l, next)
		p.flat = false
		p.final = s.Live && len(p.rows) == s.Height
	}
	if p.flat {
		fillField(&p.rows[0], s.Width*s.Height)
		p.whole = p.fills(len(p.rows[0].Cells))
	} else if len(p.rows) > 0 && p.rows[0].Line != p.rows[len(p.rows)-1].Line {
		p.whole = (gaps == 0 || fillGap(p.rows)) && p.fills(p.width*len(p.rows))
	}
	if above.whole && !p.whole && len(p.rows) == len(above.rows)+1 {
		return above
	}
	return p
}

// goesOn reports whether the next row shows that a whole span is only the top of a grid with a slip in it.
func (s *Scanner) goesOn(p *span, v view) bool {
	l, next := s.nextRow(p, v, true)
	if l == nil || len(l.Cells) < 2 || l.words > 0 || l.numbers == 0 && p.anyLetters() == 0 {
		return false
	}
	width, known := len(l.Cells), p.known(l.Cells)
	if known == width || width > p.width+1 {
		return false
	} else if (len(p.rows) >= p.width || p.isSquare()) && (2*known >= width || width < p.width-1 || width > p.width) {
		return false
	}
	return !s.distinct(next, v).whole
}

// block returns the rows of one length from a place on, whose labels may repeat. They hold at most one blank.
func (s *Scanner) block(place int, v view, height int) (_ span, ok bool) {
	p := s.first(place, v)
	for len(p.rows) != height && p.cells <= maxRepeated && p.blanks < 2 && len(p.rows) > 0 {
		l, next := s.nextRow(&p, v, true)
		if l == nil {
			break
		}
		width := len(l.Cells)
		if v.spread && width == p.width-1 && len(p.rows) > 1 && p.blanks == 0 && isCapitals(l.text) {
			l = &line{Row: Row{Line: l.Line, Cells: withBlank(l.Cells, width)}}
		} else if width != p.width && (l.spaced && !l.padded || max(width-p.width, p.width-width) > 1 || l.words > 0) {
			break
		}
		p.add(l, next)
		p.flat = false
	}
	p.final = p.final || s.Live && len(p.rows) == height
	if fillGap(p.rows) {
		p.blanks++
	}
	even := countCells(p.rows) == p.width*len(p.rows)
	return p, len(p.rows) > 1 && even && p.cells <= maxRepeated && (p.blanks == 1 || p.blanks == 0 && (p.hasOpen || height > 0 || p.hasBlank() && p.repeats > 0))
}

// spoilt adds to a span the rows that seem meant as its own, so that a grid with a slip gives one error and no board.
func (s *Scanner) spoilt(p span, v view, height int) span {
	p.whole = false
	for len(p.rows) != height {
		l, next := s.nextRow(&p, v, true)
		if l == nil || l.words > l.numbers {
			break
		}
		width, known := len(l.Cells), p.known(l.Cells)
		tall := len(p.rows) >= max(p.width, width)
		list := p.flat && p.cells >= 6 && (int(p.highest) <= p.cells+1 || SquareSide(p.cells) > 2 || p.cells == s.lastFlat)
		if (tall || list) && 2*known > width || width == 1 && (tall || list) && p.width > 2 {
			break
		} else if p.blanks > 0 || !tall {
			if other := s.distinct(next, v); other.isSquare() || other.whole && tall {
				break
			}
		}
		p.add(l, next)
		p.flat = false
	}
	fillGap(p.rows)
	return p
}

// extent returns the grid that starts at a place. Its height is known if that is above 0.
func (s *Scanner) extent(place int, v view, height int) span {
	p := s.distinct(place, v)
	if len(p.rows) == 0 || p.final && p.end == place+1 {
		return p
	}
	if s.mayRepeat() && (!p.flat || !p.isSquare()) {
		if b, ok := s.block(place, v, height); ok && (b.repeats > 0 || !p.whole) && b.end >= min(p.end, place+height) {
			if s.Pairs && height == 0 && len(b.rows) == 2*b.width {
				b, _ = s.block(place, v, b.width)
			}
			if b.end != p.end || !p.whole {
				return b
			}
		}
	}
	walled := p.special > 0 && p.blanks == 1 && p.repeats == 0 && len(p.rows) > 1
	if (p.whole || walled) && !s.goesOn(&p, v) {
		return p
	}
	if height < len(p.rows) {
		height = 0
	}
	return s.spoilt(p, v, height)
}

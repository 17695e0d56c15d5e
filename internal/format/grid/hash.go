package grid

// This file tells a # that is the blank from one that starts a comment.

import (
	"fmt"
	"slices"
	"strings"
)

// startsWithHash reads a grid whose first cell is a #, and reports whether there is one.
func (s *Scanner) startsWithHash() bool {
	var plain span
	if !s.Live || s.ahead[0].hashed.rows == nil {
		if next, place := s.below(0, view{}); next != nil && next.kind == cellsLine {
			plain = s.distinct(place, view{})
		}
	}
	plain.end = max(plain.end, 1)
	return s.hashed(&plain)
}

// hashed reads a grid that has a # for a cell, and reports whether there is one.
func (s *Scanner) hashed(plain *span) bool {
	if !slices.ContainsFunc(s.ahead[:min(len(s.ahead), plain.end+maxFiller)], func(l *line) bool { return l.hashed != nil }) {
		return false
	}
	for _, v := range []view{{}, {spread: true}} {
		p, fault, found := s.withHash(0, plain, v)
		if found && fault != nil {
			if v.spread {
				fault.Line = s.ahead[0].Line
			}
			s.giveAs(*fault, p)
			return true
		} else if found && p.rows[0].Line == s.ahead[0].Line {
			s.give(p)
			return true
		}
	}
	return false
}

// withHash returns the grid at a place with a # as its blank, if there is such a grid. A # is an error if the labels
// after it go on with those of an oblong or tiny grid, which would else be answered without them.
func (s *Scanner) withHash(from int, plain *span, v view) (_ span, err *Grid, found bool) {
	const mostTries = 4
	tries := 0
	for place := from; place < len(s.ahead) && tries < mostTries; place++ {
		l := s.ahead[place]
		if place > plain.end && s.ahead[place-1].kind > fillerLine {
			break
		} else if l.hashed == nil {
			continue
		}
		tries++
		v.hash = l.Line
		if plain.whole && plain.blanks > 0 {
			if word := s.spoilingHash(plain, place, v); word != "" {
				return span{end: max(plain.end, place+1)}, &Grid{Line: l.Line, Err: fmt.Errorf("%.20q is not a tile", word)}, true
			}
			continue
		}
		if top, start := s.below(from, v); top != nil {
			if p := s.distinct(start, v); p.whole && p.words["#"] && (!p.flat || SquareSide(p.cells) > 0 || p.final) {
				return p, nil, true
			}
		}
	}
	return span{}, nil, false
}

// spoilingHash returns the word with the # on a line, if the labels after it go on with the series of a grid.
func (s *Scanner) spoilingHash(plain *span, place int, v view) string {
	cells := s.at(place, v).Cells
	at := slices.IndexFunc(cells, func(c Cell) bool { return strings.Contains(c.Text, "#") })
	if at < 0 || SquareSide(plain.cells) > 2 || s.Width > 0 {
		return ""
	}
	all := tallyOf(cellsOf(plain.rows))
	if _, touching, _ := strings.Cut(cells[at].Text, "#"); touching != "" {
		all.add([]Cell{{Text: touching, Value: ValueOf(touching)}})
	}
	all.add(cells[at+1:])
	if all.cells < plain.cells+2 || !all.fills(all.cells) || int(all.highest) >= all.cells {
		return ""
	}
	return cells[at].Text
}

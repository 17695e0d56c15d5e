package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// MoveError reports a move that is well written but cannot be made.
type MoveError struct {
	Index  int    // the move's place, from 0, with repeats counted
	Length int    // how many moves the whole text holds
	Reason string // in the terms of the text's style
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("move %d is illegal: %s", e.Index+1, e.Reason)
}

// Parse reads moves that start from b.
//
// A direction is a letter of UDLR in either case, a word such as "up", or an
// arrow, and a number after it repeats it: "R2UL3". Spaces, commas, quotes and
// brackets are skipped. If a move cannot be made, the result is the moves
// before it and a [*MoveError].
//
// The numbers of tiles may be run together, as in "1256", if that is no tile's number and can be read in only one way.
func (s Style) Parse(text string, b board.Board) ([]board.Move, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	scan := scanDirections
	if s == Numbers {
		scan = scanNumbers
		var err error
		if text, err = partRuns(text, b); err != nil {
			return nil, err
		}
	}
	// Count first, so that a text past the limit costs no memory.
	length := 0
	if err := scan(text, func(_, times int) bool { length += times; return length <= maxMoves }); err != nil {
		return nil, err
	}
	if length > maxMoves {
		return nil, fmt.Errorf("%w: a sequence may have %d moves", ErrLimit, maxMoves)
	}
	legal := min(int64(length), int64(len(text))*int64(max(b.Size().Width(), b.Size().Height()))) // no repeat is longer than a side
	p := player{start: b, blank: b.Blank(), style: s, moves: make([]board.Move, 0, legal)}
	if s == Numbers {
		p.tiles = b.Tiles()
	}
	if err := scan(text, p.play); err != nil {
		return nil, err
	}
	if p.fault != "" {
		return p.moves, &MoveError{Index: len(p.moves), Length: length, Reason: p.fault}
	}
	return p.moves, nil
}

// player follows written moves across a board.
type player struct {
	start board.Board
	blank int
	tiles []int // as they stand, for the style Numbers
	style Style
	moves []board.Move
	fault string
}

// play makes a move, which is a direction or a tile, and reports whether it could.
func (p *player) play(written, times int) bool {
	if p.style == Numbers {
		return p.slide(written)
	}
	m := board.Move(written)
	if p.style == Blank {
		m = m.Reverse()
	}
	for range times {
		cell, ok := p.start.Size().Step(p.blank, m)
		if !ok || p.start.Tile(cell) == board.Wall {
			p.fault = "no tile can slide " + m.String()
			if p.style == Blank {
				p.fault = "the blank cannot move " + m.Reverse().String()
			}
			return false
		}
		p.blank, p.moves = cell, append(p.moves, m)
	}
	return true
}

func (p *player) slide(tile int) bool {
	var move board.Move
	from, found := 0, 0
	for m := range board.Down + 1 {
		if cell, ok := p.start.Size().Step(p.blank, m); ok && p.tiles[cell] == tile {
			move, from, found = m, cell, found+1
		}
	}
	switch {
	case found == 1:
		p.tiles[p.blank], p.tiles[from], p.blank, p.moves = tile, 0, from, append(p.moves, move)
	case found > 1:
		p.fault = fmt.Sprintf("tile %d is next to the blank more than once, so write directions", tile)
	case tile < 1 || !slices.Contains(p.tiles, tile):
		p.fault = fmt.Sprintf("there is no tile %d", tile)
	default:
		p.fault = fmt.Sprintf("tile %d is not next to the blank", tile)
	}
	return found == 1
}

func partsMoves(c rune) bool {
	return unicode.IsSpace(c) || strings.ContainsRune(",;[]'\"\ufeff", c)
}

// scanNumbers calls each with every tile number, until it reports false.
func scanNumbers(text string, each func(tile, times int) bool) error {
	for word := range strings.FieldsFuncSeq(text, partsMoves) {
		tile, err := strconv.Atoi(strings.TrimSuffix(word, ".0"))
		if err != nil || !grid.IsNumber(word[:1]) {
			return fmt.Errorf("%.20q in the moves is not a tile's number", word)
		}
		if !each(tile, 1) {
			break
		}
	}
	return nil
}

// scanDirections calls each with every direction, until it reports false.
func scanDirections(text string, each func(direction, times int) bool) error {
	for rest := text; rest != ""; {
		c, width := utf8.DecodeRuneInString(rest)
		m, ok := direction(c)
		if !ok {
			if !partsMoves(c) {
				place := utf8.RuneCountInString(text[:len(text)-len(rest)]) + 1
				return fmt.Errorf("%q at character %d of the moves is not U, D, L or R", c, place)
			}
			rest = rest[width:]
			continue
		}
		if word := m.String(); len(rest) >= len(word) && rest[1]|' ' == word[1] && strings.EqualFold(rest[:len(word)], word) {
			width = len(word)
		}
		times, after, err := repeatCount(rest[width:])
		if err != nil {
			return err
		}
		rest = after
		if !each(int(m), times) {
			break
		}
	}
	return nil
}

func direction(c rune) (board.Move, bool) {
	switch c {
	case 'U', 'u', '↑':
		return board.Up, true
	case 'L', 'l', '←':
		return board.Left, true
	case 'R', 'r', '→':
		return board.Right, true
	case 'D', 'd', '↓':
		return board.Down, true
	}
	return 0, false
}

// repeatCount reads the number at the start of text, which is 1 if there is none.
func repeatCount(text string) (times int, rest string, err error) {
	digits := 0
	for ; digits < len(text) && text[digits] >= '0' && text[digits] <= '9'; digits++ {
		times = 10*times + int(text[digits]-'0')
		if times > maxRepeat {
			return 0, "", fmt.Errorf("%w: a move may be repeated %d times", ErrLimit, maxRepeat)
		}
	}
	if digits > 0 && times == 0 {
		return 0, "", errors.New("a move cannot be repeated 0 times")
	}
	return max(1, times), text[digits:], nil
}

package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/enum"
)

// MarshalText returns [Board.String], so that a board is a string in JSON.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads what MarshalText writes. Empty text is the zero Board.
func (b *Board) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err != nil && len(text) > 0 {
		return err
	}
	*b = parsed
	return nil
}

// MarshalText returns [Size.String], or nothing for the zero Size.
func (s Size) MarshalText() ([]byte, error) {
	if s.Cells() == 0 {
		return nil, nil
	}
	return []byte(s.String()), nil
}

// UnmarshalText reads what MarshalText writes.
func (s *Size) UnmarshalText(text []byte) error {
	parsed, err := ParseSize(string(text))
	if err != nil && len(text) > 0 {
		return err
	}
	*s = parsed
	return nil
}

// MarshalText returns [Move.String], so that moves are a list of words in JSON.
func (m Move) MarshalText() ([]byte, error) { return enum.Text(m, Down) }

// UnmarshalText reads a move's name.
func (m *Move) UnmarshalText(text []byte) error { return enum.Parse(m, Down, text) }

// MarshalText returns [Partition.String].
func (p Partition) MarshalText() ([]byte, error) { return enum.Text(p, Green) }

// UnmarshalText reads a partition's name.
func (p *Partition) UnmarshalText(text []byte) error { return enum.Parse(p, Green, text) }

// Parse reads the form that [Board.String] writes: "1 2 3/4 0 6/7 5 8", or "1 1 2/3 = 0/? ? ?".
// Package notation reads the many other ways in which people write boards.
func Parse(text string) (Board, error) {
	var tiles []int
	width, height := 0, 0
	for row := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(text), "/"), "/") {
		height++
		count := 0
		for field := range strings.FieldsSeq(row) {
			tile, ok := parseCell(field)
			if !ok {
				return Board{}, fmt.Errorf("%w: %.20q in row %d is not a tile", ErrTiles, field, height)
			}
			count++
			if count > MaxSide || height > MaxSide {
				return Board{}, fmt.Errorf("%w: a side is longer than %d", ErrSize, MaxSide)
			}
			tiles = append(tiles, tile)
		}
		if height > 1 && count != width {
			return Board{}, fmt.Errorf("%w: row %d has %d cells and row 1 has %d", ErrSize, height, count, width)
		}
		width = count
	}
	if height == 1 && !strings.Contains(text, "/") {
		return Board{}, fmt.Errorf("%w: join the rows with /, and end a single row with /", ErrSize)
	}
	size, err := NewSize(width, height)
	if err != nil {
		return Board{}, err
	}
	return New(size, tiles)
}

func parseCell(word string) (tile int, ok bool) {
	switch word {
	case "=":
		return Wall, true
	case "?":
		return Open, true
	}
	tile, err := strconv.Atoi(word)
	return tile, err == nil && tile >= 0
}

// String returns the rows joined by slashes. A board of one row ends in a slash.
func (b Board) String() string {
	var small [128]byte // keeps the text of a small board off the heap
	text := slices.Grow(small[:0], 3*len(b.tiles))
	column := 0
	for _, tile := range b.tiles {
		switch {
		case tile == Wall:
			text = append(text, '=')
		case tile == Open:
			text = append(text, '?')
		case tile < 10:
			text = append(text, '0'+byte(tile))
		case tile < 100:
			text = append(text, '0'+byte(tile/10), '0'+byte(tile%10))
		default:
			text = strconv.AppendInt(text, int64(tile), 10)
		}
		column++
		if column < b.size.width {
			text = append(text, ' ')
		} else {
			text, column = append(text, '/'), 0
		}
	}
	if b.size.height > 1 {
		text = text[:len(text)-1]
	}
	return string(text)
}

package board

import (
	"encoding/json"

	"github.com/taquin/taquin/internal/format/enum"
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

// UnmarshalJSON reads a size's text. It also takes the empty object that the first release wrote, which holds no size.
func (s *Size) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &struct{}{}) == nil {
		return nil
	} else if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	return s.UnmarshalText([]byte(text))
}

// MarshalText returns [Move.String], so that moves are a list of words in JSON.
// Such a list may also be read from the base64 string that the first release wrote.
func (m Move) MarshalText() ([]byte, error) { return enum.Text(m, Down) }

// UnmarshalText reads a move's name or number.
func (m *Move) UnmarshalText(text []byte) error { return enum.Parse(m, Down, text) }

// UnmarshalJSON reads a move's name or number.
func (m *Move) UnmarshalJSON(data []byte) error { return enum.ParseJSON(m, Down, data) }

// MarshalText returns [Partition.String].
func (p Partition) MarshalText() ([]byte, error) { return enum.Text(p, Green) }

// UnmarshalText reads a partition's name or number.
func (p *Partition) UnmarshalText(text []byte) error { return enum.Parse(p, Green, text) }

// UnmarshalJSON reads a partition's name or number.
func (p *Partition) UnmarshalJSON(data []byte) error { return enum.ParseJSON(p, Green, data) }

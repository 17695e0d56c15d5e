package board

import "github.com/taquin/taquin/internal/format/enum"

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

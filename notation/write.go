package notation

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// letters is indexed by [board.Move].
const letters = "ULRD"

// Write writes moves that start from b: one letter a step, or numbers
// separated by spaces. It writes in pieces, so a long solution is never copied.
// A move that is illegal ends it with a [*board.IllegalMoveError].
// The style [Numbers] fails for a board with identical tiles.
func (s Style) Write(w io.Writer, b board.Board, moves []board.Move) error {
	if err := s.check(); err != nil {
		return err
	} else if s == Numbers && b.HasIdentical() {
		return errors.New("the move style numbers cannot tell identical tiles apart")
	}
	const piece = 32 << 10
	text := make([]byte, 0, min(piece, len(moves)))
	size, blank := b.Size(), b.Blank()
	var tiles []int
	if s == Numbers {
		tiles = b.Tiles()
	}
	for i, m := range moves {
		cell, ok := size.Step(blank, m)
		if !ok || b.Tile(cell) == board.Wall {
			return &board.IllegalMoveError{Index: i, Move: m}
		}
		switch s {
		case Tile:
			text = append(text, letters[m])
		case Blank:
			text = append(text, letters[m.Reverse()])
		case Numbers:
			if i > 0 {
				text = append(text, ' ')
			}
			text = strconv.AppendInt(text, int64(tiles[cell]), 10)
			tiles[blank] = tiles[cell]
		}
		blank = cell
		if len(text) >= piece || i == len(moves)-1 {
			if _, err := w.Write(text); err != nil {
				return err
			}
			text = text[:0]
		}
	}
	return nil
}

// Format returns what [Style.Write] writes.
func (s Style) Format(b board.Board, moves []board.Move) (string, error) {
	var text strings.Builder
	if err := s.Write(&text, b, moves); err != nil {
		return "", err
	}
	return text.String(), nil
}

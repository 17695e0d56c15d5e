package notation

import (
	"io"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// letters is indexed by [board.Move].
const letters = "ULRD"

// WriteMoves writes moves that start from b: one letter a step, or numbers
// separated by spaces. It writes in pieces, so a long solution is never copied.
// A move that is illegal ends it with a [*board.IllegalMoveError].
func WriteMoves(w io.Writer, b board.Board, moves []board.Move, style Style) error {
	if err := style.check(); err != nil {
		return err
	}
	const piece = 32 << 10
	text := make([]byte, 0, min(piece, len(moves)))
	size, blank := b.Size(), b.Blank()
	var tiles []int
	if style == Numbers {
		tiles = b.Tiles()
	}
	for i, m := range moves {
		cell, ok := size.Step(blank, m)
		if !ok {
			return &board.IllegalMoveError{Index: i, Move: m}
		}
		switch style {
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

// FormatMoves returns what [WriteMoves] writes.
func FormatMoves(b board.Board, moves []board.Move, style Style) (string, error) {
	var text strings.Builder
	if err := WriteMoves(&text, b, moves, style); err != nil {
		return "", err
	}
	return text.String(), nil
}

// Grid returns a board as lines of aligned columns, with "." for the blank.
// Each line ends in a newline.
func Grid(b board.Board) string { return Labels(nil).Grid(b) }

package notation

import (
	"errors"
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// Scramble returns the board that written moves make of a goal, and the moves. A goal with open cells is
// first [board.Board.Filled]. The empty style is [Numbers] for a text that begins with a digit, and else [Tile].
func (s Style) Scramble(text string, goal board.Board) (board.Board, []board.Move, error) {
	if s == "" {
		s = Tile
		if first := strings.TrimLeftFunc(text, partsMoves); first != "" && grid.IsNumber(first[:1]) {
			s = Numbers
		}
	}
	solved := goal.Filled()
	moves, err := s.Parse(text, solved)
	if s == Tile && errors.As(err, new(*MoveError)) {
		if _, asBlank := Blank.Parse(text, solved); asBlank == nil {
			err = fmt.Errorf("%w; in the move style blank they are all legal", err)
		}
	}
	if err != nil {
		return board.Board{}, nil, err
	}
	b, err := solved.Apply(moves...)
	return b, moves, err
}

package task

import (
	"errors"
	"strings"
	"unicode"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// Scrambled returns the board that written moves make of a goal. The style may be empty.
func Scrambled(moves string, style notation.Style, goal board.Board, labels notation.Labels) (b Board, err error) {
	b.Entry = notation.Entry{Line: 1, Goal: goal, Labels: labels}
	b.Board, b.Scramble, err = style.Scramble(withNumbers(labels, moves, style), goal)
	if illegal, ok := errors.AsType[*notation.MoveError](err); ok {
		illegal.Reason = labels.Rename(illegal.Reason)
	}
	return b, err
}

// withNumbers puts the tiles' numbers for their labels, unless the moves could be directions.
func withNumbers(labels notation.Labels, moves string, style notation.Style) string {
	numbers := numbered(labels, moves)
	if style == notation.Numbers || style == "" && strings.Trim(moves, "UDLRudlr ,") != "" && !strings.ContainsFunc(numbers, unicode.IsLetter) {
		return numbers
	}
	return moves
}

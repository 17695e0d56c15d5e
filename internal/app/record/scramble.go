package record

import (
	"cmp"
	"context"
	"iter"
	"strconv"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

// Scramble is the JSON record of one dealt board. A board that was dealt at no
// given distance has a null length and no moves.
type Scramble struct {
	Board     string             `json:"board"`
	Goal      string             `json:"goal"`
	Length    *int               `json:"length"`
	Moves     string             `json:"moves"`
	MoveStyle notation.Style     `json:"move_style"`
	Seed      string             `json:"seed"` // decimal, since it can pass 2^53
	Generator scramble.Generator `json:"generator"`
}

// NewScramble returns the record of a board that was dealt with the options.
func NewScramble(s scramble.Scramble, goal board.Board, style notation.Style, options scramble.Options) (record Scramble, err error) {
	record = Scramble{
		Board: s.Board.String(), Goal: goal.String(), MoveStyle: style,
		Seed: strconv.FormatUint(options.Seed, 10), Generator: cmp.Or(options.Generator, scramble.V1),
	}
	if s.Moves != nil {
		record.Length = new(len(s.Moves))
		record.Moves, err = style.Format(s.Board, s.Moves)
	}
	return record, err
}

// Deal yields boards at a distance in span, or at random if that is nil. Those have no moves.
func Deal(ctx context.Context, solver *solve.Solver, goal board.Board, span *scramble.Range, options scramble.Options) iter.Seq2[scramble.Scramble, error] {
	if span != nil {
		return scramble.AtDistance(ctx, solver, goal, *span, options)
	}
	return func(yield func(scramble.Scramble, error) bool) {
		scramble.Random(goal, options)(func(b board.Board, err error) bool { return yield(scramble.Scramble{Board: b}, err) })
	}
}

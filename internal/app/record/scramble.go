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
	"github.com/taquin/taquin/variant"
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

// Dealt is a board of either kind. Its moves are nil if it was dealt at no given distance.
type Dealt struct {
	Board board.Position
	Moves []board.Move
}

// NewScramble returns the record of a board that was dealt with the options.
func NewScramble(s Dealt, goal board.Position, style notation.Style, options scramble.Options) (record Scramble, err error) {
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

// Deal yields boards at a distance in span, or at random if that is nil.
func Deal(ctx context.Context, solver *solve.Solver, goal board.Position, span *scramble.Range, options scramble.Options) iter.Seq2[Dealt, error] {
	return func(yield func(Dealt, error) bool) {
		switch v, isVariant := goal.(variant.Board); {
		case isVariant && span != nil:
			scramble.VariantAtDistance(ctx, solver, v, *span, options)(func(s scramble.VariantScramble, err error) bool { return yield(Dealt{s.Board, s.Moves}, err) })
		case isVariant:
			scramble.RandomVariant(v, options)(func(b variant.Board, err error) bool { return yield(Dealt{Board: b}, err) })
		case span != nil:
			scramble.AtDistance(ctx, solver, goal.(board.Board), *span, options)(func(s scramble.Scramble, err error) bool { return yield(Dealt{s.Board, s.Moves}, err) })
		default:
			scramble.Random(goal.(board.Board), options)(func(b board.Board, err error) bool { return yield(Dealt{Board: b}, err) })
		}
	}
}

package puzzle

import (
	"context"
	"errors"
	"strings"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
)

// Verdict is what [Solver.Verify] finds of someone's moves.
type Verdict struct {
	// Solves tells whether the moves are all legal and end at a goal.
	Solves bool
	// Length counts the legal moves in the puzzle's metric, so R2 is two in [Quarter].
	Length int
	// IllegalAt is the place, from 1, of the first move that a solution may not use, or 0 if there is none.
	// Illegal names that move, and End is the state before it, or else after all.
	IllegalAt int
	Illegal   string
	End       State
	// Best is the search of the state itself, and Remaining that of End.
	Best, Remaining Result
}

// Verify replays moves, which may be written as for [Puzzle.ParseMoves], and judges them as [kind.Judge] does.
func (s *Solver) Verify(ctx context.Context, state State, moves string, options Options) (v Verdict, err error) {
	k := s.Kind(options.Wrong)
	steps, err := k.ParseMoves(state, moves)
	if illegal, ok := errors.AsType[*notation.MoveError](err); ok {
		v.IllegalAt = illegal.Index + 1
		v.Illegal, _, _ = strings.Cut(illegal.Reason, " ")
	} else if err != nil {
		return v, err
	}
	v.End, err = k.Apply(state, steps...)
	if err != nil {
		return v, err
	}
	v.Length, v.Solves = len(steps), v.IllegalAt == 0 && k.Solved(v.End)
	judged, err := kind.Judge(ctx, k, state, steps, options)
	v.Best, v.Remaining = judged.Best, judged.Remaining
	return v, err
}

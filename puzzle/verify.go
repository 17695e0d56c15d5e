package puzzle

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/taquin/taquin/internal/general/spec"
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

// Verify replays moves, which may be written as for [Puzzle.ParseMoves], and searches for the shortest
// solution to compare them with. If they fail, it shares the time with a search from where they end.
func (s *Solver) Verify(ctx context.Context, state State, moves string, options Options) (v Verdict, err error) {
	powers, err := s.puzzle.powers(moves)
	if err != nil {
		return v, err
	}
	legal, err := s.countLegal(ctx, powers, &v)
	if err != nil {
		return v, err
	}
	if v.End, err = s.puzzle.Apply(state, legal); err != nil {
		return v, err
	}
	end, _ := s.puzzle.spec.Encode(v.End, s.puzzle.spec.Solving) // moves keep the pieces
	problem := s.puzzle.problem()
	problem.Wrong = options.Wrong
	atGoal := problem.Solved(end)
	v.Solves = atGoal && v.IllegalAt == 0
	if atGoal && v.Length <= maxSpelt {
		options.Known = []string{legal}
	} else if options.Time > 0 {
		options.Time = max(time.Nanosecond, options.Time/2)
	} else if !options.Optimal {
		options.Time = DefaultTime / 2
	}
	if v.Best, err = s.Solve(ctx, state, options); err != nil || slices.Equal(state, v.End) {
		v.Remaining = v.Best
		return v, err
	}
	rest := Options{Time: options.Time, Optimal: options.Optimal, Wrong: options.Wrong, LowerBound: max(0, v.Best.LowerBound-v.Length)}
	v.Remaining, err = s.Solve(ctx, v.End, rest)
	return v, err
}

// countLegal gives a verdict its length and its first illegal move, and returns the moves before that.
func (s *Solver) countLegal(ctx context.Context, powers []spec.Power, v *Verdict) (string, error) {
	if err := s.enter(ctx); err != nil {
		return "", err
	}
	defer s.leave()
	spelling, names := s.spelling(), map[spec.Power]string{}
	var legal strings.Builder
	for i, power := range powers {
		if names[power] == "" {
			names[power] = s.puzzle.spec.NameOf(power)
		}
		name, length := names[power], len(spelling(power))
		if length == 0 {
			v.IllegalAt, v.Illegal = i+1, name
			break
		}
		v.Length += length
		legal.WriteString(name + " ")
	}
	return legal.String(), nil
}

package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Moved is a board with moves that may be left out, for a route that can find a solution in their place.
type Moved struct {
	Puzzle
	Moves string `json:"moves,omitempty" doc:"Such as \"R2UL3\" or \"5 8\"."`
	Guessed
	Counted
	Effort
}

// attempt reads a position and the text of its moves. If solves is set, they are those of a solution of at most so many.
func (s *Service) attempt(ctx context.Context, in Moved, solves bool, most int) (task.Position, task.Attempt, error) {
	if solves {
		in.MoveStyle = notation.Tile
		if _, err := s.answer(ctx, Posed{Puzzle: in.Puzzle, Counted: in.Counted}, in.MoveStyle, in.Effort, finding(&in.Moves, most)); err != nil {
			return nil, task.Attempt{}, err
		}
	}
	position, err := in.position(ctx)
	return position, task.Attempt{Moves: in.Moves, Style: in.MoveStyle}, err
}

// checkGiven returns the error of a request's moves, which may be so many.
func checkGiven(err error, count, most int) error {
	if err != nil {
		return blame(err)
	}
	if err := checkMoves(count, most); err != nil {
		return &FieldError{"moves", err}
	}
	return nil
}

func checkMoves(count, most int) error {
	if count > most {
		return fmt.Errorf("this request may have up to %d moves, not %d; the command line takes more", most, count)
	}
	return nil
}

// finding returns a verb that leaves a solution in moves, for a route that has no answer without one.
func finding(moves *string, most int) verb {
	return func(ctx context.Context, t task.Task, q task.Question) (json.Marshaler, error) {
		found, err := t.Solve(ctx, q)
		if err != nil {
			return nil, err
		}
		enough := found.Length != nil && (found.Optimal || !q.Optimal)
		switch {
		case found.Unsolvable():
			return nil, errors.New("no moves reach the goal, so there are none to show")
		case !enough && found.Stopped != nil && *found.Stopped == search.StoppedMemory:
			return nil, fmt.Errorf("the search stopped short: %w", search.ErrMemory)
		case !enough:
			return nil, context.DeadlineExceeded
		}
		if err := checkMoves(*found.Length, most); err != nil {
			return nil, err
		}
		var text strings.Builder
		err = found.WriteMoves(&text)
		*moves = text.String()
		return nil, err
	}
}

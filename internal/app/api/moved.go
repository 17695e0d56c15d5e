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
	"github.com/taquin/taquin/verify"
)

// Moved is a board with moves that may be left out, for a route that can find a solution in their place.
type Moved struct {
	Puzzle
	Moves string `json:"moves,omitempty" doc:"Such as \"R2UL3\" or \"5 8\"."`
	Guessed
	Effort
}

// play reads a board and makes its moves, which must be legal, and at most so many. If solves is set, they are a solution's.
func (s *Service) play(ctx context.Context, in Moved, solves bool, most int) (entry notation.Entry, replay verify.Replay, err error) {
	if solves {
		in.MoveStyle = notation.Tile
		if _, err := s.answer(ctx, Posed{Puzzle: in.Puzzle}, in.MoveStyle, in.Effort, finding(&in.Moves, most)); err != nil {
			return entry, replay, err
		}
	}
	entry, err = in.entry(ctx)
	entry.HasMoves = solves || in.Moves != ""
	if err != nil || !entry.HasMoves {
		return entry, replay, err
	}
	replay, _, err = (&task.Board{Entry: entry}).Play(task.Attempt{Moves: in.Moves, Style: in.MoveStyle})
	if err == nil && replay.Illegal != nil {
		err = replay.Illegal
	}
	if err == nil {
		err = checkMoves(len(replay.Moves), most)
	}
	if err != nil {
		err = &FieldError{"moves", err}
	}
	return entry, replay, err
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

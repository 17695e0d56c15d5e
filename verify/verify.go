// Package verify replays someone's moves, and measures them against the shortest solution.
//
// [Play] reads the moves and makes them, which takes no search. [Judge] then adds the distances.
// If the moves are part of a longer text, such as a language model's answer, [PlayAnswer] takes the place of Play.
package verify

import (
	"context"
	"errors"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// Replay is what written moves do to a board.
type Replay struct {
	Board, Goal board.Board
	// Style is the convention in which the moves were read.
	Style notation.Style
	// Moves holds the moves before the first illegal one, and End the board after them.
	Moves []board.Move
	End   board.Board
	// Illegal is nil if every move could be made.
	Illegal *notation.MoveError
	// Untrue describes something false that an answer in prose says about its legal moves, if there is any.
	Untrue string
	// Solves tells whether every move is legal, nothing is untrue, and End meets the goal.
	Solves bool
}

// Play replays a text of moves.
//
// If style is empty, it takes the convention under which the moves solve the board, or else stay legal
// longest; a tie goes to [notation.Tile]. An illegal move is an answer, but text that is not moves is an error.
func Play(b, goal board.Board, text string, style notation.Style) (Replay, error) {
	if err := board.Fit(b, goal); err != nil {
		return Replay{}, err
	}
	if style != "" {
		return playAs(b, goal, text, style)
	}
	if start := strings.TrimLeft(text, " \t\r\n,[\"'"); start != "" && start[0] >= '0' && start[0] <= '9' {
		return playNumbers(b, goal, text)
	}
	tile, err := playAs(b, goal, text, notation.Tile)
	if err != nil || tile.Solves {
		return tile, err
	}
	blank, err := playAs(b, goal, text, notation.Blank)
	if blank.Solves || len(blank.Moves) > len(tile.Moves) {
		return blank, err
	}
	return tile, err
}

func playAs(b, goal board.Board, text string, style notation.Style) (Replay, error) {
	moves, err := style.Parse(text, b)
	r := Replay{Board: b, Goal: goal, Style: style, Moves: moves}
	if err != nil && !errors.As(err, &r.Illegal) {
		return Replay{}, err
	}
	r.End, err = b.Apply(moves...)
	r.Solves = r.Illegal == nil && r.End.Meets(goal)
	return r, err
}

// Judgement holds the distances by which a replay is scored.
type Judgement = kind.Judgement[board.Move]

// Judge searches for the shortest solutions from the start of a replay and from its end, as [kind.Judge] does.
func Judge(ctx context.Context, solver *solve.Solver, r Replay, options solve.Options) (Judgement, error) {
	return kind.Judge(ctx, solver.Kind(r.Goal, options.Metric), r.Board, r.Moves, options)
}

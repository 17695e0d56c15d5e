// Package verify replays someone's moves, and measures them against the
// shortest solution.
package verify

import (
	"context"
	"errors"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/anyboard"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// Replay is what written moves do to a board.
type Replay struct {
	Style   notation.Style
	Moves   []board.Move // up to the first illegal one
	Length  int          // of all that was written
	Illegal *notation.MoveError
	End     board.Position // after Moves
	Solves  bool
}

// Play replays a text. If style is empty, it takes the convention under which
// the moves solve the board, or else stay legal longest; a tie goes to [notation.Tile].
func Play(b, goal board.Position, text string, style notation.Style) (Replay, error) {
	if style != "" {
		return playAs(b, goal, text, style)
	}
	if start := strings.TrimLeft(text, " \t\r\n,[\"'"); start != "" && start[0] >= '0' && start[0] <= '9' {
		return playAs(b, goal, text, notation.Numbers)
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

func playAs(b, goal board.Position, text string, style notation.Style) (Replay, error) {
	moves, err := style.Parse(text, b)
	r := Replay{Style: style, Moves: moves, Length: len(moves)}
	if errors.As(err, &r.Illegal) {
		r.Length = r.Illegal.Length
	} else if err != nil {
		return Replay{}, err
	}
	r.End, err = anyboard.Apply(b, moves...)
	r.Solves = r.Illegal == nil && anyboard.Meets(r.End, goal)
	return r, err
}

// Report is the JSON record of one attempt. Nil stands for not known or not proven.
type Report struct {
	ID            any            `json:"id,omitempty"`
	Board         string         `json:"board"`
	Goal          string         `json:"goal"`
	Solvable      bool           `json:"solvable"`
	Solves        bool           `json:"solves"`
	Length        *int           `json:"length"`
	LowerBound    *int           `json:"lower_bound"`
	OptimalLength *int           `json:"optimal_length"`
	Excess        *int           `json:"excess"`
	Optimal       bool           `json:"optimal"` // the moves are proven to be a shortest solution
	MoveStyle     notation.Style `json:"move_style"`
	Metric        string         `json:"metric"`
	IllegalAt     *int           `json:"illegal_at"` // from 1, in slides of one tile
	Stopped       *solve.Stop    `json:"stopped"`
	Reason        string         `json:"reason,omitempty"` // why the moves do not solve the board
}

// Judge searches for the shortest solution, and reports how the replay compares.
func Judge(ctx context.Context, s anyboard.Solver, b, goal board.Position, r Replay, options solve.Options) (Report, solve.Result, error) {
	if r.Solves {
		options.Known = r.Moves
	}
	best, err := anyboard.Solve(ctx, s, b, goal, options)
	if err != nil {
		return Report{}, best, err
	}
	report := Report{
		Board: b.String(), Goal: goal.String(), Solvable: best.Solvable,
		Solves: r.Solves, MoveStyle: r.Style, Metric: options.Metric.String(),
	}
	if r.Illegal == nil {
		report.Length = new(options.Metric.Length(r.Moves))
	} else if options.Metric == solve.SingleTile { // slides that were not made cannot be grouped
		report.Length = new(r.Length)
	}
	if best.Solvable {
		report.LowerBound = new(best.LowerBound)
	}
	if best.Stopped != solve.NotStopped {
		report.Stopped = new(best.Stopped)
	}
	if best.Optimal {
		report.OptimalLength = new(best.Length())
	}
	switch {
	case r.Illegal != nil:
		report.IllegalAt, report.Reason = new(r.Illegal.Index+1), r.Illegal.Error()
	case !best.Solvable:
		report.Reason = "the board is unsolvable"
	case !r.Solves:
		report.Reason = "the moves are legal but do not end at the goal"
	case best.Optimal:
		report.Excess, report.Optimal = new(*report.Length-best.Length()), *report.Length == best.Length()
	}
	return report, best, nil
}

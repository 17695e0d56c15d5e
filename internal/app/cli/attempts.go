package cli

import (
	"context"
	"iter"

	"github.com/taquin/taquin/internal/play/verify"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// boardsOrAttempts reads the arguments of a command whose MOVES may be left out.
func (a *app) boardsOrAttempts(ctx context.Context, args []string, flags *boardFlags) (iter.Seq[job], error) {
	if len(args) < 2 {
		return a.jobs(ctx, args, flags), nil
	}
	return a.attempts(ctx, args, flags)
}

// legalReplay is replayJob for commands that have no use for an illegal move.
func legalReplay(j job, style notation.Style) (verify.Replay, error) {
	replay, err := replayJob(j, style)
	if err == nil && replay.Illegal != nil {
		err = replay.Illegal
	}
	return replay, err
}

// hasSolution reports whether a search found one, and otherwise says why not.
func (a *app) hasSolution(j job, result *solve.Result) bool {
	if !result.Solvable {
		a.notef("%s cannot reach the goal %.60s", j.label(), goalText(j.Goal))
		a.exitWith(statusNo)
	} else if !result.Found {
		a.notef("%s: no solution was found; %s", j.label(), proofText(result))
		a.exitWith(statusLimit)
	}
	return result.Found
}

package cli

import (
	"context"
	"errors"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/verify"
)

const maxMovesFile = 128 << 20

// readMoves returns the text of a MOVES argument. Moves win over a file of the same name.
func (a *app) readMoves(ctx context.Context, arg string) (string, error) {
	source := a.stdin
	if arg != "-" {
		if _, err := os.Stat(arg); err != nil || strings.Trim(arg, "UDLRudlr0123456789") == "" {
			return arg, nil
		}
		file, err := openInput(arg)
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	source, release := interruptible(ctx, source)
	defer release()
	return text.ReadAll(source, maxMovesFile)
}

// cutMoves parts the arguments BOARD MOVES. With --scramble they are all moves.
func (f *boardFlags) cutMoves(args []string) (boards, moves []string) {
	if f.scramble != nil || len(args) == 0 {
		return nil, args
	}
	return args[:1], args[1:]
}

// attempts returns the boards of the arguments, with the moves that follow them.
func (a *app) attempts(ctx context.Context, args []string, flags *boardFlags) (iter.Seq[job], error) {
	boards, written := flags.cutMoves(args)
	flags.fromStart, flags.readsMoves = len(written) == 0, true
	if len(written) == 0 {
		return a.jobs(ctx, boards, flags), nil
	}
	if written[0] == "-" && (slices.Contains(boards, "-") || flags.scramble != nil && *flags.scramble == "-") {
		return nil, errors.New("the board and the moves cannot both come from standard input")
	}
	moves, err := a.readMoves(ctx, strings.Join(written, " "))
	return func(yield func(job) bool) {
		for j := range a.jobs(ctx, boards, flags) {
			j.Moves, j.HasMoves = moves, true
			if !yield(j) {
				return
			}
		}
	}, err
}

// boardsOrAttempts reads the arguments of a command whose MOVES may be left out.
func (a *app) boardsOrAttempts(ctx context.Context, args []string, flags *boardFlags) (iter.Seq[job], error) {
	if _, moves := flags.cutMoves(args); len(moves) == 0 {
		return a.jobs(ctx, args, flags), nil
	}
	return a.attempts(ctx, args, flags)
}

// attempt returns a job's moves. Their convention is the flag's, else the job's own, else none.
func (j job) attempt(flag notation.Style) (attempt task.Attempt, err error) {
	if !j.HasMoves {
		return attempt, errors.New(`there are no moves: give them as an argument, or in a field named "moves"`)
	}
	attempt = task.Attempt{Moves: j.Moves, Style: flag}
	if flag == "" && strings.TrimSpace(j.MoveStyle) != "" {
		attempt.Style, err = notation.ParseStyle(j.MoveStyle)
	}
	return attempt, err
}

// legalReplay plays a job's moves, for commands that have no use for an illegal one.
func legalReplay(j job, style notation.Style) (verify.Replay, error) {
	attempt, err := j.attempt(style)
	if err != nil {
		return verify.Replay{}, err
	}
	return task.Board{Entry: j.entry()}.PlayLegal(attempt)
}

// findMoves returns the moves of a solution of a job, for a command that was given none.
func (s *searches) findMoves(ctx context.Context, j job, metric search.Metric, ahead func() int) (*task.Answer, task.Attempt, error) {
	t, err := j.position().Open(s.Solvers, task.Manner{Metric: metric})
	if err != nil {
		return nil, task.Attempt{}, err
	}
	answer, err := t.Solve(ctx, s.limited(task.Question{}, ahead))
	if err != nil {
		return nil, task.Attempt{}, err
	}
	attempt, err := answer.Attempt()
	return answer, attempt, err
}

// hasSolution reports whether a search found one, and otherwise says why not.
func (a *app) hasSolution(j job, found *task.Found) bool {
	if found.Unsolvable() {
		a.notef("%s cannot reach the goal %.60s", j.label(), j.position().GoalText())
		a.exitWith(statusNo)
	} else if found.Length == nil {
		a.notef("%s: no solution was found; %s", j.label(), foundProofText(found))
		a.exitWith(statusLimit)
	}
	return found.Length != nil
}

package cli

// This file reads a sliding board that is given as the moves that make it of its goal.

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/notation"
)

var errBoardAndScramble = errors.New("give a board or --scramble, not both")

// addScramble adds --scramble, and --moves if the command has none yet.
func (f *boardFlags) addScramble(cmd *cobra.Command) {
	addFlag(cmd, "scramble", "MOVES", &f.scramble, func(text string) (*string, error) { return &text, nil },
		"in place of a board: the moves that make it of the goal, or a file of them; needs --size or a goal that is a board")
	if cmd.Flags().Lookup("moves") == nil {
		addFlag(cmd, "moves", "STYLE", &f.moves, notation.ParseStyle, "the style of --scramble: tile, blank or numbers", "tile", "blank", "numbers")
	}
}

// scrambled returns the entry of --scramble. boards are the arguments that would give other boards.
func (a *app) scrambled(ctx context.Context, boards []string, flags *boardFlags) job {
	if len(boards) > 0 || flags.pairs {
		return job{err: errBoardAndScramble}
	}
	goal, labels, err := flags.goalPosition()
	if err != nil {
		return job{err: err}
	}
	moves, err := a.readMoves(ctx, *flags.scramble)
	if err != nil {
		return job{err: err}
	}
	b, err := task.Scrambled(moves, flags.moves, goal, labels)
	if err != nil {
		return job{err: fmt.Errorf("--scramble: %w", err)}
	}
	b.DefaultGoal = flags.goal.String() == ""
	return job{Given: task.Given{Line: b.Line}, subject: b, first: true}
}

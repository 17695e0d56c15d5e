package cli

import (
	"context"
	"errors"
	"math"
	"math/big"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
)

func (a *app) puzzleApplyCommand() *cobra.Command {
	var written string
	cmd := &cobra.Command{
		Use:   "apply PUZZLE MOVES",
		Short: "Make some moves, and show the state, their cycles and their order",
		Long: `Make some moves, and show the state that they lead to, their cycles and their order.

MOVES is text such as "R U2 R'", "(R U)3" or "[R, U]", a file, or - for standard
input. They are made from --state, or else from the puzzle's start or its goal.
The order is how often they must be made to bring every piece back as it was.`,
		Example: `  taquin puzzle apply cube222 "R U"
  taquin puzzle apply loopover:4x4 "[Ra, Cb]" --json
  taquin puzzle apply pancake:5 F3 F5 --state "2 4 1 5 3"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New(`give some moves after the puzzle, such as: taquin puzzle apply cube222 "R U"`)
			}
			p, err := a.readPuzzle(cmd.Context(), args[0], puzzle.Quarter) // the metric changes nothing here
			if err != nil {
				return err
			}
			state, _ := p.Start()
			if cmd.Flags().Changed("state") {
				if state, err = p.ParseState(written); err != nil {
					return err
				}
			}
			moves, err := a.puzzleMoves(cmd.Context(), p, args)
			if err != nil {
				return err
			}
			return a.showApplied(cmd.Context(), p, state, moves)
		},
	}
	addPuzzleArgument(cmd, math.MaxInt32-1)
	cmd.Flags().StringVar(&written, "state", "", "the `STATE` to begin with")
	completeWith(cmd, "state")
	return cmd
}

// puzzleMoves returns the text of the MOVES that follow a PUZZLE argument. Moves win over a file of the same name.
func (a *app) puzzleMoves(ctx context.Context, p *puzzle.Puzzle, args []string) (string, error) {
	text := strings.Join(args[1:], " ")
	if text == "-" && args[0] == "-" {
		return "", errors.New("the puzzle and the moves cannot both come from standard input")
	} else if text != "-" && !namesFile(p, text) {
		return text, nil
	}
	return a.readMoves(ctx, text)
}

// namesFile reports whether an argument is a file's name, and not moves.
func namesFile(p *puzzle.Puzzle, arg string) bool {
	if _, err := os.Stat(arg); err != nil {
		return false
	}
	_, err := p.Effect(arg)
	return err != nil
}

func (a *app) showApplied(ctx context.Context, p *puzzle.Puzzle, state puzzle.State, moves string) error {
	row, err := until(ctx, func() (record.Applied, error) { return record.NewApplied(p, state, moves) })
	if err != nil {
		return err
	}
	order, _ := new(big.Int).SetString(row.Order, 10)
	return a.report(row, "State   %s%s\nCycles  %s\nOrder   %s\n",
		row.State, map[bool]string{true: " (solved)"}[row.Solved], row.Cycles, humanize.BigComma(order))
}

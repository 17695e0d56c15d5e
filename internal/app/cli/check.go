package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
)

func (a *app) checkCommand() *cobra.Command {
	var flags boardFlags
	var limits searchFlags
	var explained bool
	cmd := &cobra.Command{
		Use:   "check [INPUT...]",
		Short: "Tell whether boards can be solved, and why",
		Long: `Tell whether boards can be solved, and why. With one blank no search is needed,
at any size. Blocks, cars and several blanks are searched.

No move changes a board's parity, so the boards of a size fall into two
partitions. Blue has the parity of 1 2 … 0, and green has the other.
With walls (=), identical tiles or open cells (?) the reason says what holds.

INPUT is a board, a file, or - or nothing for standard input.
The exit status is 1 if a board is unsolvable.`,
		Example: `  taquin check "1 2 3/4 5 6/8 7 0"
  taquin check "2 8 3/1 6 4/7 0 5" --goal snail --explain
  taquin check boards.tsv --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			s := a.startSearches(limits)
			defer s.finish()
			work := func(ctx context.Context, j job, ahead func() int) (record.Check, error) {
				verdict, err := j.position().Check(ctx, s.Solvers, s.limited(task.Question{}, ahead), explained)
				if errors.As(err, new(*task.UndecidedError)) {
					err = limitError{fmt.Errorf("%w; --time and --memory set the limits", err)}
				}
				return verdict, err
			}
			return answerEach(cmd.Context(), a, a.jobs(cmd.Context(), args, &flags), answerer[record.Check]{work: work, show: a.showCheck})
		},
	}
	flags.addBoard(cmd)
	flags.addBatch(cmd)
	flags.addPieces(cmd)
	addTimeFlag(cmd, &limits.time, "time for each search of blocks (default as for solve)")
	cmd.Flags().BoolVar(&explained, "explain", false, "work the verdict out by two methods")
	return cmd
}

func (a *app) showCheck(j job, result record.Check) error {
	verdict := "Solvable"
	if !result.Solvable {
		verdict = "Unsolvable"
		a.exitWith(statusNo)
		defer a.hintGoal(j)
	}
	switch {
	case a.json:
		return a.printJSON(result)
	case j.batch:
		a.print(j.label(), ": goal ", j.position().GoalText(), ". ")
	default:
		a.print(j.position().Pair())
	}
	a.print(verdict, ". ", result.Reason, "\n")
	if result.Explanation != "" {
		a.printf("\n%s\n", result.Explanation)
	}
	return nil
}

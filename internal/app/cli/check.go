package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
)

func (a *app) checkCommand() *cobra.Command {
	var flags boardFlags
	var explained bool
	cmd := &cobra.Command{
		Use:   "check [INPUT...]",
		Short: "Tell whether boards can be solved, and why",
		Long: `Tell whether boards can be solved, and why. No search is needed, at any size.

No move changes a board's parity, so the boards of a size fall into two
partitions. Blue has the parity of 1 2 … 0, and green has the other.
With walls (=), identical tiles or open cells (?) the reason says what holds.

INPUT is a board, a file, or - or nothing for standard input.
The exit status is 1 if a board is unsolvable.`,
		Example: `  taquin check "1 2 3/4 5 6/8 7 0"
  taquin check "2 8 3/1 6 4/7 0 5" --goal snail --explain
  taquin check boards.tsv --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			work := func(_ context.Context, j job, _ func() int) (record.Check, error) {
				return record.NewCheck(j.Entry, explained)
			}
			return answerEach(cmd.Context(), a, a.jobs(cmd.Context(), args, &flags), answerer[record.Check]{work: work, show: a.showCheck})
		},
	}
	flags.addBoard(cmd)
	flags.addBatch(cmd)
	flags.allowVariants()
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
		a.printf("%s: goal %s. ", j.label(), labelledGoal(j.Labels, j.Goal))
	default:
		a.printPair(j.Labels, j.Board, j.Goal)
	}
	a.printf("%s. %s\n", verdict, result.Reason)
	if result.Explanation != "" {
		a.printf("\n%s\n", result.Explanation)
	}
	return nil
}

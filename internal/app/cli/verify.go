package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/verify"
)

func (a *app) verifyCommand() *cobra.Command {
	var flags attemptFlags
	var extract bool
	var splits string
	cmd := &cobra.Command{
		Use:   "verify BOARD MOVES | FILE",
		Short: "Replay moves, and compare them with the shortest solution",
		Long: `Replay moves, and report the first illegal one or the excess over the shortest solution.

MOVES is text such as "R2UL3" or "5 8", a file, or - for standard input. A FILE
of attempts is TSV, CSV or JSON Lines with the fields board and moves, and ends
with a summary. The convention is --moves, else the row's move_style, else the
one under which the moves solve the board or stay legal longest.

With --extract the moves may be prose, such as a language model's reply. Its
final answer is judged, and all that it says of its moves must be true. A reply
with no answer is an attempt of no moves.`,
		Example: `  taquin verify "1 2 3/4 0 6/7 5 8" UL
  taquin verify "1 2 3/4 0 6/7 5 8" "5 8"
  taquin verify "1 2 3/4 5 6/0 7 8" L2 --metric multi
  taquin verify "8 2 0/4 6 1/3 7 5" R2U2LDLDRURDLULDRULURDLU --splits rows
  taquin verify answers.jsonl --moves blank --json
  taquin verify "1 2 3/4 0 6/7 5 8" "Slide 5 up, then 8 left." --extract`,
		RunE: a.withAttempts(&flags, func(ctx context.Context, v verbs) error {
			return v.verify(ctx, extract, task.Question{Splits: verify.Stages(splits)})
		}),
	}
	flags.add(cmd)
	flags.limits.addLimits(cmd)
	addExtractFlag(cmd, &extract)
	addOneOf(cmd, "splits", &splits, "also judge each stage of the solve: ", string(verify.Rows), string(verify.Fringes))
	return cmd
}

// attemptFlags holds the flags of the commands that take boards with someone's moves.
type attemptFlags struct {
	boardFlags
	limits searchFlags
	metric search.Metric
}

func (f *attemptFlags) add(cmd *cobra.Command) {
	f.addAll(cmd)
	f.addBatch(cmd)
	f.addPieces(cmd)
	addMetricFlag(cmd, &f.metric)
}

// withAttempts returns a command's RunE, which reads the boards and moves of its arguments.
func (a *app) withAttempts(f *attemptFlags, run func(context.Context, verbs) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		jobs, err := a.attempts(cmd.Context(), args, &f.boardFlags)
		if err != nil {
			return err
		}
		v, _ := a.boardVerbs(jobs, &f.boardFlags, f.limits, f.metric)
		defer v.finish()
		return run(cmd.Context(), v)
	}
}

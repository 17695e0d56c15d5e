package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (a *app) improveCommand() *cobra.Command {
	var flags attemptFlags
	var local bool
	cmd := &cobra.Command{
		Use:   "improve BOARD MOVES | FILE",
		Short: "Shorten a solution, and show where its moves were lost",
		Long: `Shorten a solution, and show where its moves were lost.

Stretches of the solution are solved again, and each shorter way is listed. Then
the whole board is, unless --local keeps your plan. The arguments are those of
verify, and the answer is written in the same convention as the moves.`,
		Example: `  taquin improve "8 2 0/4 6 1/3 7 5" R2U2LDLDRURDLULDRULURDLU
  taquin improve board.txt moves.txt --local --time 20s
  taquin improve "1 2 3/4 5 6/0 7 8" "L2 R L" --metric multi
  taquin improve solves.tsv --json`,
		RunE: a.withAttempts(&flags, func(ctx context.Context, v verbs) error { return v.improve(ctx, local) }),
	}
	flags.add(cmd)
	addTimeFlag(cmd, &flags.limits.time, "time for each solution (default: until the proof up to 16 cells, else 4s)")
	addLocalFlag(cmd, &local)
	return cmd
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/bench"
)

func (a *app) benchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "bench",
		Short: "Time a fixed search, whose node count is the same on every machine",
		Long: `Time a fixed search, whose node count is the same on every machine.

It builds small tables in memory and solves 50 seeded random 15-puzzles on one
thread. Stored tables, --threads and --memory make no difference to it.`,
		Example: "  taquin bench\n  taquin bench --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, err := bench.Run(cmd.Context())
			if err != nil {
				return err
			}
			return a.report(r, "Boards  %d\nMoves   %d\nNodes   %d\nTables  %.3f s\nSearch  %.3f s, %.1f million nodes a second\n",
				r.Boards, r.Moves, r.Nodes, r.BuildSeconds, r.Seconds, float64(r.Nodes)/r.Seconds/1e6)
		},
	}
}

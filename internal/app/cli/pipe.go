package cli

import (
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/pipe"
)

func (a *app) pipeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "pipe",
		Short: "Be the engine of the Python package",
		Long: `Answer the requests of the Python package on standard input and output, until
the input ends. The package starts this command itself.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return pipe.Serve(cmd.Context(), a.stdin, a.out.direct, a.solverConfig())
		},
	}
}

package cli

import "github.com/spf13/cobra"

// commands lists the commands, in the order of the help.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.solveCommand(),
		a.verifyCommand(),
		a.checkCommand(),
		a.scrambleCommand(),
		a.playCommand(),
		a.serveCommand(),
		a.censusCommand(),
		a.compareCommand(),
		a.estimateCommand(),
		a.convertCommand(),
		a.improveCommand(),
		a.renderCommand(),
		a.permCommand(),
		a.puzzleCommand(),
		a.hubCommand(),
		a.workerCommand(),
		a.pipeCommand(),
		a.tablesCommand(),
		a.benchCommand(),
	}
}

// group makes cmd a command that only holds others.
func group(cmd *cobra.Command, members ...*cobra.Command) *cobra.Command {
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.AddCommand(members...)
	return cmd
}

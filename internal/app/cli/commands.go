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
		a.convertCommand(),
		a.improveCommand(),
		a.renderCommand(),
		a.permCommand(),
		a.puzzleCommand(),
		a.hubCommand(),
		a.workerCommand(),
		a.tablesCommand(),
		a.benchCommand(),
	}
}

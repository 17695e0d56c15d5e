package cli

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
)

func (a *app) puzzleCensusCommand() *cobra.Command {
	var flags puzzleFlags
	var options kind.CensusOptions
	cmd := &cobra.Command{
		Use:   "census PUZZLE",
		Short: "Count the states at each distance from a puzzle's start, or else its goal",
		Long: `Count the states at each distance from a puzzle's start, or else from its goal.

This takes two bits a state, and less if the puzzle has symmetries.
With --depth the puzzle may be of any size.`,
		Example: `  taquin puzzle census cube222 --hardest 3
  taquin puzzle census lrx:11 --quarter --explain
  taquin puzzle census loopover:5x5 --depth 4`,
		RunE: a.withSolver(&flags, func(cmd *cobra.Command, p *puzzle.Puzzle, solver *puzzle.Solver) error {
			err := a.runCensus(options, "states", func(o kind.CensusOptions) (any, record.Tally, string, error) {
				row, err := record.CountStates(cmd.Context(), p, solver, flags.explain, o)
				format := "%s: %s states, at most %s from %s"
				if !isWhole(row.Tally, o) {
					format = "%s: %s states are within %s of %s"
				}
				heading := fmt.Sprintf(format, headOf(p), humanize.Comma(row.Total), moveCount(row.MaxDepth), row.Start)
				for _, saving := range row.Explain {
					heading += fmt.Sprintf("\n  %-11s %s", saving.Reduction, saving.Effect)
				}
				return row, row.Tally, heading, err
			})
			if err == nil {
				a.noteQuarter(p, p.Moves(), false)
			}
			return err
		}),
	}
	flags.add(cmd, 0, fixMoves)
	flags.addReductions(cmd)
	addCensusFlags(cmd, &options)
	return cmd
}

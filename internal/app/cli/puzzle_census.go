package cli

import (
	"cmp"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/puzzle"
)

func (a *app) puzzleCensusCommand() *cobra.Command {
	var flags puzzleFlags
	var extent censusFlags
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
			bar := a.startProgress()
			census, err := solver.CensusWith(cmd.Context(), puzzle.CensusOptions{
				Depths: extent.depths, Hardest: extent.hardest, Progress: func(done float64) { bar.update("visiting states", done, 0) },
			})
			if bar.stop(); census.Depths != nil {
				t := extent.tally(census.Depths, err)
				for _, state := range census.Hardest {
					t.Hardest = append(t.Hardest, p.FormatState(state))
				}
				err = cmp.Or(a.showPuzzleCensus(p, t, flags.savings(census.Savings)), err)
			}
			return extent.advise(err, puzzle.ErrMemory)
		}),
	}
	flags.add(cmd, 0, fixMoves)
	flags.addReductions(cmd)
	extent.add(cmd, "states")
	return cmd
}

func (a *app) showPuzzleCensus(p *puzzle.Puzzle, t tally, savings []savingRecord) error {
	defer a.noteQuarter(p, p.Moves(), false)
	start, _ := p.Start()
	if a.json {
		return a.printJSON(struct {
			puzzleHead
			Start string `json:"start"`
			tally
			Explain []savingRecord `json:"explain,omitempty"`
		}{headOf(p), p.FormatState(start), t, savings})
	}
	format := "%s: %s states, at most %s from %s\n"
	if !t.whole {
		format = "%s: %s states are within %s of %s\n"
	}
	a.printf(format, headOf(p), humanize.Comma(t.states), moveCount(t.MaxDepth), p.FormatState(start))
	a.printSavings(savings)
	a.printTally("states", t)
	return nil
}

package cli

import (
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
)

func (a *app) puzzleScrambleCommand() *cobra.Command {
	const longestWalk = 1_000_000
	var flags puzzleFlags
	cmd := &cobra.Command{
		Use:   "scramble PUZZLE",
		Short: "Deal random states that a puzzle's start, or else its goal, can reach",
		Long: `Deal random states that a puzzle's start, or else its goal, can reach.

Each is as likely as any other, unless --walk asks for a number of random moves.
With --distance the states differ, and each one's shortest solution has exactly
that length and is given. From a range, a distance is picked evenly; with --each,
every distance gets that many states. A seed gives the same file on any machine.
'taquin puzzle solve' reads the output, plain or JSON.`,
		Example: `  taquin puzzle scramble loopover:5x5 --count 10 --seed 7
  taquin puzzle scramble cube222 --walk 8 --json
  taquin puzzle scramble magic-square --distance 5
  taquin puzzle scramble pancake:9 --distance 1-8 --each 10`,
	}
	flags.add(cmd, 0, fixMoves)
	dealing := addDealFlags(cmd, "state")
	walk := cmd.Flags().Int("walk", 0, "make this many random moves instead")
	cmd.MarkFlagsMutuallyExclusive("walk", "distance")
	completeWith(cmd, "walk")
	cmd.RunE = a.withSolver(&flags, func(cmd *cobra.Command, p *puzzle.Puzzle, solver *puzzle.Solver) error {
		if *walk < 0 || *walk > longestWalk {
			return fmt.Errorf("--walk must be from 0 to %d", longestWalk)
		}
		if cmd.Flags().Changed("walk") {
			dealing.Walk = walk
		}
		return runDeal(a, cmd, dealing, func(ctx context.Context, o record.Order) iter.Seq2[record.PuzzleScramble, error] {
			o.Memory = 0 // the solver's cap holds the deal too
			return record.DealStates(ctx, p, solver, o)
		}, a.showPuzzleScramble)
	})
	return cmd
}

func (a *app) showPuzzleScramble(row record.PuzzleScramble, _ bool) error {
	line := row.State
	if row.Walk != "" {
		line += "  # " + row.Walk
	} else if row.Moves != nil {
		line += "  # solved in " + moveCount(*row.Length) + ": " + *row.Moves
	}
	if row.Scramble != nil && row.Walk == "" {
		line += "  # scramble: " + *row.Scramble
	}
	a.printf("%s\n", line)
	return nil
}

package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/tui"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/solve"
)

func (a *app) puzzlePlayCommand() *cobra.Command {
	var flags puzzleFlags
	var given stateFlags
	var options tui.PuzzleOptions
	cmd := &cobra.Command{
		Use:   "play PUZZLE",
		Short: "Play a puzzle in the terminal, with a needle that knows how far the goal is",
		Long: `Play a puzzle in the terminal, with a needle that knows how far the goal is.

Drag a piece to where a move takes it, click a move, or choose one with the arrows
and press enter; ? lists the keys. The terminal must be at least 80x24.

With none of --state, --scramble, --distance and --seed, this puzzle's last game
is resumed. If there is none, its start is played, or else a state is dealt.`,
		Example: `  taquin puzzle play magic-square
  taquin puzzle play loopover:4x4 --quarter --distance 6
  taquin puzzle play pancake:7 --state "3 7 1 5 2 6 4"`,
		RunE: a.withFixed(&flags, func(cmd *cobra.Command, p *puzzle.Puzzle) error {
			if cmd.Flags().Arg(0) == "-" {
				return errors.New("the keys come from standard input, so the puzzle cannot: name its file")
			} else if err := given.open(cmd, p); err != nil {
				return err
			}
			dealt := slices.ContainsFunc([]string{"distance", "seed"}, cmd.Flags().Changed)
			options.Puzzle, options.Resume = given.puzzle, !given.given && !dealt
			if _, has := p.Start(); given.given || has && !dealt && !given.puzzle.Solved(given.start.State) {
				options.State = given.start.State
			}
			return a.play(&options.Settings, tui.SaveName(options.Puzzle), func(config solve.Config) error {
				config.Memory = budget.Memory(config.Memory) / 2 // each partition has its own solver
				options.NewSolver = func(p *puzzle.Puzzle) (*puzzle.Solver, error) { return puzzle.NewSolver(p, config) }
				return tui.RunPuzzle(cmd.Context(), options, a.stdin, os.Stdout)
			})
		}),
	}
	flags.add(cmd, 0, fixMoves)
	given.add(cmd)
	addPlayFlags(cmd, &options.Settings)
	return cmd
}

package cli

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
)

func (a *app) puzzleInfoCommand() *cobra.Command {
	var flags puzzleFlags
	cmd := &cobra.Command{
		Use:     "info PUZZLE",
		Short:   "Count a puzzle's states, and show its orbits and symmetries, without a search",
		Example: "  taquin puzzle info magic-square\n  taquin puzzle info magic-square --fix 5\n  taquin puzzle info loopover:5x5 --json",
		RunE: a.withSolver(&flags, func(cmd *cobra.Command, p *puzzle.Puzzle, solver *puzzle.Solver) error {
			info, err := solver.Info(cmd.Context())
			if err != nil {
				return err
			} else if a.json {
				return a.printJSON(record.NewPuzzleInfo(p, &info))
			}
			a.printPuzzleInfo(p, info)
			return nil
		}),
	}
	flags.add(cmd, 0, fixMoves)
	return cmd
}

func (a *app) printPuzzleInfo(p *puzzle.Puzzle, info puzzle.Info) {
	row := func(name string, lines ...string) {
		for _, line := range lines {
			a.printf("%-13s%s\n", name, printable(line))
			name = ""
		}
	}
	count := func(n *big.Int) string {
		if n == nil {
			return "undecided"
		}
		return humanize.BigComma(new(big.Int).Set(n))
	}
	defer a.noteQuarter(p, p.Moves(), false)
	start, has := p.Start()
	row("Puzzle", headOf(p).String())
	row("Moves", fmt.Sprintf("%d: %s", len(p.Moves()), strings.Join(p.Moves(), " ")))
	row(map[bool]string{true: "Start", false: "Goal"}[has], p.FormatState(start))
	var orbits []string
	for _, orbit := range info.Orbits {
		orbits = append(orbits, strings.Join(orbit, " "))
	}
	if row("Orbits", orbits...); info.Fixed != nil {
		row("Fixed cells", strings.Join(info.Fixed, " "))
	}
	row("Group order", count(info.GroupOrder))
	row("States", append([]string{count(info.States)}, info.Reasons...)...)
	if goals := fmt.Sprintf("%d of %d can be reached", info.ReachableGoals, info.Goals); info.UndecidedGoals > 0 {
		row("Goals", fmt.Sprintf("%s, and %d are undecided", goals, info.UndecidedGoals))
	} else if has || info.Goals > 1 {
		row("Goals", goals)
	}
	if info.Rotations > 1 {
		row("Rotations", fmt.Sprintf("%d, and a goal counts in each", info.Rotations))
	}
	symmetries := strconv.Itoa(info.Symmetries)
	if info.MoreSymmetries {
		symmetries = "at least " + symmetries
	}
	if info.SymmetryGenerators == nil {
		row("Symmetries", symmetries+", the identity")
	} else {
		row("Symmetries", append([]string{symmetries + ", made by"}, info.SymmetryGenerators...)...)
	}
}

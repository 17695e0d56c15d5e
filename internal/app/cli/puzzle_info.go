package cli

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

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
				return a.printPuzzleRecord(p, info)
			}
			a.printPuzzleInfo(p, info)
			return nil
		}),
	}
	flags.add(cmd, 0, fixMoves)
	return cmd
}

func (a *app) printPuzzleRecord(p *puzzle.Puzzle, info puzzle.Info) error {
	start, _ := p.Start()
	var states *string
	var reachable *int
	if info.States != nil {
		states = new(info.States.String())
	}
	if info.UndecidedGoals == 0 {
		reachable = &info.ReachableGoals
	}
	return a.printJSON(struct {
		puzzleHead
		Cells          int        `json:"cells"`
		MoveNames      []string   `json:"move_names"`
		Start          string     `json:"start"`
		Orbits         [][]string `json:"orbits"`
		Fixed          []string   `json:"fixed"`
		GroupOrder     string     `json:"group_order"`
		Arrangements   string     `json:"arrangements"`
		States         *string    `json:"states"`
		Reason         string     `json:"reason"`
		Goals          int        `json:"goals"`
		ReachableGoals *int       `json:"reachable_goals"`
		Symmetries     int        `json:"symmetries"`
		MoreSymmetries bool       `json:"more_symmetries"`
		Generators     []string   `json:"symmetry_generators"`
	}{
		headOf(p), info.Cells, append([]string{}, p.Moves()...), p.FormatState(start), append([][]string{}, info.Orbits...),
		append([]string{}, info.Fixed...), info.GroupOrder.String(), info.Arrangements.String(), states, strings.Join(info.Reasons, " "),
		info.Goals, reachable, info.Symmetries, info.MoreSymmetries, append([]string{}, info.SymmetryGenerators...),
	})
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

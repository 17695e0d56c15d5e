package cli

import (
	"errors"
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
		RunE: a.withFixed(&flags, func(_ *cobra.Command, p *puzzle.Puzzle) error {
			info := p.Info()
			if a.json {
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

func (a *app) puzzleCensusCommand() *cobra.Command {
	var flags puzzleFlags
	cmd := &cobra.Command{
		Use:   "census PUZZLE",
		Short: "Count the states at each distance from a puzzle's start, or else its goal",
		Long: `Count the states at each distance from a puzzle's start, or else from its goal.

This takes two bits a state, and less if the puzzle has symmetries.`,
		Example: "  taquin puzzle census cube222\n  taquin puzzle census lrx:11 --quarter --explain",
		RunE: a.withFixed(&flags, func(cmd *cobra.Command, p *puzzle.Puzzle) error {
			solver, err := a.puzzleSolver(p, &flags)
			if err != nil {
				return err
			}
			defer solver.Close()
			bar := a.startProgress()
			census, err := solver.Census(cmd.Context(), func(done float64) { bar.update("visiting every state", done, 0) })
			if bar.stop(); errors.Is(err, puzzle.ErrMemory) {
				return limitError{fmt.Errorf("%w; --memory sets it", err)}
			} else if err != nil {
				return err
			}
			return a.showPuzzleCensus(p, census.Depths, flags.savings(census.Savings))
		}),
	}
	flags.add(cmd, 0, fixMoves)
	flags.addReductions(cmd)
	return cmd
}

func (a *app) showPuzzleCensus(p *puzzle.Puzzle, depths []int64, savings []savingRecord) error {
	var states int64
	for _, count := range depths {
		states += count
	}
	defer a.noteQuarter(p, p.Moves(), false)
	start, _ := p.Start()
	if a.json {
		return a.printJSON(struct {
			puzzleHead
			Start    string         `json:"start"`
			States   string         `json:"states"`
			MaxDepth int            `json:"max_depth"`
			Depths   []int64        `json:"depths"`
			Explain  []savingRecord `json:"explain,omitempty"`
		}{headOf(p), p.FormatState(start), strconv.FormatInt(states, 10), len(depths) - 1, depths, savings})
	}
	a.printf("%s: %s states, at most %s from %s\n", headOf(p), humanize.Comma(states), moveCount(len(depths)-1), p.FormatState(start))
	a.printSavings(savings)
	a.printf("\n")
	a.printDepthChart("states", depths)
	return nil
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

func (a *app) puzzleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "puzzle",
		Short: "Count, solve, scramble and play any puzzle that is defined by its moves",
		Long: `Count, solve, scramble and play any puzzle that is defined by its moves.

PUZZLE is a built-in name such as pancake:11, a file, or - for standard input.
The file is twsearch's or ksolve's, GAP generators, cubing.js's KPuzzle JSON, a
JSON or Python list or dict of permutation arrays, or one like this:

  puzzle 1
  cells 6
  move L (1 2 3 4)
  move R (3 4 5 6)
  goal red red ? ? blue blue`,
		Example: `  taquin puzzle list
  taquin puzzle info magic-square
  taquin puzzle census lrx:10 --quarter
  taquin puzzle solve pancake:7 --state "3 7 1 5 2 6 4"
  taquin puzzle scramble cube222 --count 3 | taquin puzzle solve cube222`,
	}
	return group(cmd, a.puzzleInfoCommand(), a.puzzleCensusCommand(), a.puzzleSolveCommand(), a.puzzleScrambleCommand(),
		a.puzzleApplyCommand(), a.puzzleVerifyCommand(), a.puzzleImproveCommand(), a.puzzleRenderCommand(), a.puzzlePlayCommand(), a.puzzleListCommand())
}

func (a *app) puzzleListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the built-in puzzles", Example: "  taquin puzzle list", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			table := a.columns(3)
			for _, f := range record.Families() {
				if !a.json {
					fmt.Fprintf(table, "%s\t%s\n", f.Name, f.Summary)
				} else if err := a.printJSON(f); err != nil {
					return err
				}
			}
			return table.Flush()
		},
	}
}

// puzzleFlags holds the flags that the puzzle commands share.
type puzzleFlags struct {
	quarter, oneWay, upright, explain bool
	fix, using, without               []string
}

const fixMoves = "leave out the moves that shift the pieces with these labels"

// add gives a command its PUZZLE argument, with up to more arguments after it, and the flags that choose the moves.
func (f *puzzleFlags) add(cmd *cobra.Command, more int, fixUsage string) {
	addPuzzleArgument(cmd, more)
	cmd.Flags().BoolVarP(&f.quarter, "quarter", "q", false, "count only a move and its inverse as one move, not every power")
	cmd.Flags().StringSliceVar(&f.using, "using", nil, "use only the moves with these `NAMES`, such as R,U2, and their inverses or powers")
	completeWith(cmd, "using")
	cmd.Flags().BoolVar(&f.oneWay, "one-way", false, "use only the moves themselves, with no inverses or powers")
	cmd.Flags().BoolVar(&f.upright, "upright", false, "accept a goal only as it is written, not with the whole puzzle rotated")
	if fixUsage != "" {
		cmd.Flags().StringSliceVar(&f.fix, "fix", nil, fixUsage)
		completeWith(cmd, "fix")
	}
}

func addPuzzleArgument(cmd *cobra.Command, more int) {
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("name a puzzle: a file, or one that 'taquin puzzle list' shows")
		}
		return cobra.MaximumNArgs(1+more)(cmd, args)
	}
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		for _, family := range puzzle.Families() {
			if len(args) == 0 {
				names = append(names, family.Example+"\t"+family.Summary)
			}
		}
		return names, cobra.ShellCompDirectiveDefault
	}
}

func (f *puzzleFlags) addReductions(cmd *cobra.Command) {
	var names []string
	for _, r := range puzzle.Reductions() {
		names = append(names, string(r))
	}
	cmd.Flags().BoolVar(&f.explain, "explain", false, "report what each reduction saved")
	cmd.Flags().StringSliceVar(&f.without, "without", nil, "turn reductions off: "+strings.Join(names, ", "))
	completeWith(cmd, "without", names...)
}

// openPuzzle returns a puzzle with the moves that the flags choose.
func (a *app) openPuzzle(ctx context.Context, name string, f *puzzleFlags) (*puzzle.Puzzle, error) {
	metric := puzzle.Powers
	if f.quarter || f.oneWay {
		metric = puzzle.Quarter
	}
	p, err := a.readPuzzle(ctx, name, metric)
	if err != nil {
		return nil, err
	}
	if f.upright {
		p = p.Upright()
	}
	if f.using != nil {
		p, err = p.Using(strings.Join(f.using, ",")) // a name may hold commas too
		if err != nil {
			return nil, fmt.Errorf("--using: %w", err)
		}
	}
	if f.oneWay {
		return p.OneWay()
	}
	return p, nil
}

// readPuzzle returns the puzzle in a file or on standard input, or else the built-in one of that name.
func (a *app) readPuzzle(ctx context.Context, name string, metric search.Metric) (*puzzle.Puzzle, error) {
	if info, err := os.Stat(name); name != "-" && (err != nil || info.IsDir()) {
		p, err := until(ctx, func() (*puzzle.Puzzle, error) { return puzzle.Builtin(name, metric) })
		if errors.Is(err, puzzle.ErrUnknown) {
			err = fmt.Errorf("%.200q is neither a file nor a built-in puzzle; 'taquin puzzle list' shows those", name)
		}
		return p, err
	}
	in, err := a.open(ctx, name, "the puzzle")
	if err != nil {
		return nil, err
	}
	defer in.close()
	p, err := until(ctx, func() (*puzzle.Puzzle, error) { return puzzle.Read(in, metric) })
	if in.file != "" && errors.As(err, new(*notation.LineError)) {
		err = fmt.Errorf("%s, %w", name, err)
	}
	return p, err
}

// withFixed returns a command's RunE, which opens its puzzle without the moves that --fix forbids at the start.
func (a *app) withFixed(f *puzzleFlags, run func(*cobra.Command, *puzzle.Puzzle) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p, err := a.openPuzzle(cmd.Context(), args[0], f)
		if err == nil && f.fix != nil {
			start, _ := p.Start()
			p, err = p.Fix(start, f.fix...)
		}
		if err != nil {
			return err
		}
		return run(cmd, p)
	}
}

// withSolver is withFixed for a command that needs a solver's limits.
func (a *app) withSolver(f *puzzleFlags, run func(*cobra.Command, *puzzle.Puzzle, *puzzle.Solver) error) func(*cobra.Command, []string) error {
	return a.withFixed(f, func(cmd *cobra.Command, p *puzzle.Puzzle) error {
		solver, err := a.puzzleSolver(p, f)
		if err != nil {
			return err
		}
		defer solver.Close()
		if err = run(cmd, p, solver); errors.Is(err, puzzle.ErrMemory) && !errors.As(err, &limitError{}) {
			err = limitError{fmt.Errorf("%w; --memory sets the cap", err)}
		}
		return err
	})
}

func (f *puzzleFlags) reductions() (without []search.Reduction) {
	for _, name := range f.without {
		without = append(without, search.Reduction(name))
	}
	return without
}

func (a *app) puzzleSolver(p *puzzle.Puzzle, flags *puzzleFlags) (*puzzle.Solver, error) {
	return puzzle.NewSolver(p, a.solverConfig(), flags.reductions()...)
}

// puzzleHead starts each JSON record of the puzzle commands.
type puzzleHead record.PuzzleHead

func headOf(p *puzzle.Puzzle) puzzleHead { return puzzleHead(record.NewPuzzleHead(p)) }

func (h puzzleHead) String() string { return record.PuzzleHead(h).Text() }

// noteQuarter says, if some of the moves are powers that count as one, how to count generators.
// The note is part of the plain output for one result, and else a hint.
func (a *app) noteQuarter(p *puzzle.Puzzle, moves []string, batch bool) {
	const topic = "quarter"
	if _, given := a.hinted.Load(topic); given || p.Metric() == puzzle.Quarter {
		return
	}
	generators := p.Generators()
	i := slices.IndexFunc(moves, func(move string) bool { return !slices.Contains(generators, move) })
	if i < 0 {
		return
	}
	note := fmt.Sprintf("A power such as %s counts as one move; --quarter counts generators, as a Cayley graph does.", printable(moves[i]))
	if a.json || batch {
		a.hint(topic, note)
	} else {
		a.printf("%s\n", note)
	}
}

type savingRecord struct {
	Reduction search.Reduction `json:"reduction"`
	Effect    string           `json:"effect"`
}

func (f *puzzleFlags) savings(savings []search.Saving) (records []savingRecord) {
	for _, s := range savings {
		if f.explain {
			records = append(records, savingRecord(s))
		}
	}
	return records
}

func (a *app) printSavings(records []savingRecord) {
	for _, r := range records {
		a.printf("  %-11s %s\n", r.Reduction, r.Effect)
	}
}

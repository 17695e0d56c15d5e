package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// puzzleRun is one run of puzzle solve or puzzle verify.
type puzzleRun struct {
	*app
	flags        puzzleFlags
	given        stateFlags
	limits       searchFlags
	field        string
	wrong, limit int
	all          bool
	puzzle       *puzzle.Puzzle
}

func (a *app) puzzleSolveCommand() *cobra.Command {
	r := &puzzleRun{app: a}
	cmd := &cobra.Command{
		Use:   "solve PUZZLE [SCRAMBLES]",
		Short: "Find the shortest solution of a state, or of each state in a file",
		Long: `Find the shortest solution of a state, or of each state in a file.

SCRAMBLES is a file, or - for standard input: twsearch's or ksolve's scrambles, a
state or some moves on each line, or a table or JSON with the fields state, goal
and id. Without it or a flag that gives a state, the puzzle's start is solved; if
it has none, standard input is read. With --goal and no input, the way from the
puzzle's own goal is sought.

Each state is searched for 10 s or until its solution is proven shortest, and
the result says how far from proven it is. Ctrl-C prints the best so far.`,
		Example: `  taquin puzzle solve magic-square
  taquin puzzle solve loopover:3x3 --state "2 1 3/5 4 6/7 8 9" --fix 9 --explain
  taquin puzzle solve cube222 --scramble "R U2 F' R"
  taquin puzzle solve cube222 --scramble "R2 U2 F2" --using R2,U2,F2 --all
  taquin puzzle solve loopover:4x4 --goal "2 3 1 4/5 6 7 8/9 10 11 12/13 14 15 16"
  taquin puzzle solve loopover4x4.tws loopover4x4.scr --quarter --optimal`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if r.all = r.all || cmd.Flags().Changed("limit"); r.limit < 1 {
				return errors.New("--limit must be 1 or more")
			} else if err := r.openFlags(cmd, args); err != nil {
				return err
			}
			jobs, err := r.input(cmd.Context(), args)
			if err != nil {
				return err
			}
			return searchEach(cmd, r, jobs, answerer[puzzle.Result]{show: r.show},
				func(ctx context.Context, solver *puzzle.Solver, s puzzle.Scramble, options puzzle.Options) (puzzle.Result, error) {
					return solver.Solve(ctx, s.State, options)
				})
		},
	}
	r.flags.add(cmd, 1, "first solve with the pieces of these labels kept in place, as a bound for the full search")
	r.flags.addReductions(cmd)
	r.addSearchFlags(cmd, "solve")
	cmd.Flags().BoolVar(&r.all, "all", false, "list every shortest solution")
	cmd.Flags().IntVar(&r.limit, "limit", 1000, "the most solutions that --all lists")
	completeWith(cmd, "limit")
	return cmd
}

func (r *puzzleRun) addSearchFlags(cmd *cobra.Command, verb string) {
	r.given.add(cmd, verb)
	r.limits.addLimits(cmd)
	r.limits.addNoCheckpoint(cmd)
	cmd.Flags().Lookup("time").Usage = "time for each state, such as 100ms (default 10s)"
	cmd.Flags().IntVar(&r.wrong, "wrong", 0, "accept a state in which up to so many cells differ from the goal")
	addField(cmd, &r.field, "state")
	completeWith(cmd, "wrong")
}

// openFlags reads the puzzle, and the state and the goal that the flags give.
func (r *puzzleRun) openFlags(cmd *cobra.Command, args []string) error {
	if r.wrong < 0 {
		return errors.New("--wrong must be 0 or more")
	}
	p, err := r.openPuzzle(cmd.Context(), args[0], &r.flags)
	if err == nil {
		err = r.given.open(cmd, p)
	}
	r.puzzle = r.given.puzzle
	return err
}

// searchEach answers each job by a search, with a solver for its goal and the options of the flags.
func searchEach[R any](cmd *cobra.Command, r *puzzleRun, jobs iter.Seq[job], how answerer[R],
	search func(context.Context, *puzzle.Solver, puzzle.Scramble, puzzle.Options) (R, error),
) error {
	ctx := cmd.Context()
	solver, err := r.solverFor(job{})
	if err != nil {
		return err
	}
	defer func() { solver.Close() }()
	var goal puzzle.State // of the solver, or nil for the puzzle's own
	checkpoints, finish := r.openCheckpoints(ctx, r.limits)
	defer finish()
	bar := r.startProgress()
	defer bar.stop()
	how.oneAtATime, how.work = true, func(ctx context.Context, j job, ahead func() int) (none R, _ error) {
		if !slices.Equal(goal, j.scramble.Goal) { // one solver at a time, since each may fill --memory
			next, err := r.solverFor(j)
			if err != nil {
				return none, err
			}
			solver.Close()
			solver, goal = next, j.scramble.Goal
		}
		options := puzzle.Options{Time: r.limits.time, Optimal: r.limits.optimal, Fix: r.flags.fix, Explain: r.flags.explain, Ahead: ahead, Checkpoints: checkpoints}
		if options.Scramble, options.Wrong = j.scramble.Moves, j.scramble.Wrong; cmd.Flags().Changed("wrong") {
			options.Wrong = r.wrong
		}
		if r.all {
			options.MaxSolutions = r.limit
		}
		if bar != nil {
			options.Progress = func(p puzzle.Progress) {
				bar.update(boundsText(p.Stage, p.Best.LowerBound, len(p.Best.Moves), p.Best.Found), p.Done, 0)
			}
		}
		return search(ctx, solver, j.scramble, options)
	}
	return answerEach(ctx, r.app, jobs, how)
}

// puzzleFor returns the puzzle with a job's goal.
func (r *puzzleRun) puzzleFor(j job) (*puzzle.Puzzle, error) {
	if j.scramble.Goal == nil {
		return r.puzzle, nil
	}
	return r.puzzle.WithGoal(j.scramble.Goal)
}

func (r *puzzleRun) solverFor(j job) (*puzzle.Solver, error) {
	p, err := r.puzzleFor(j)
	if err != nil {
		return nil, err
	}
	return r.puzzleSolver(p, &r.flags)
}

// input returns the states that the command line names.
func (r *puzzleRun) input(ctx context.Context, args []string) (iter.Seq[job], error) {
	_, hasStart := r.puzzle.Start()
	switch files, hasGoal := args[1:], r.given.goal != ""; {
	case len(files) > 0 && r.given.given:
		return nil, errors.New("give a file of scrambles or one state, not both")
	case r.given.given:
	case len(files) > 0 && files[0] != "-":
		if info, err := os.Stat(files[0]); err != nil || info.IsDir() {
			return nil, fmt.Errorf("%.200q is not a file; a state goes after --state", files[0])
		}
		return r.read(ctx, files[0]), nil
	case len(files) == 0 && (hasStart || hasGoal && (args[0] == "-" || isTerminal(r.stdin))):
	case args[0] == "-":
		return nil, errors.New("the puzzle and the states cannot both come from standard input: give --state, --scramble or a file")
	default:
		return r.read(ctx, "-"), nil
	}
	return slices.Values([]job{{scramble: r.given.start}}), nil
}

// read yields the states in a file, or on standard input for "-".
func (r *puzzleRun) read(ctx context.Context, name string) iter.Seq[job] {
	return func(yield func(job) bool) {
		in, err := r.open(ctx, name, "states, one to a line")
		if err != nil {
			yield(job{err: err})
			return
		}
		defer in.close()
		empty := true
		for s, err := range r.puzzle.ReadScramblesField(in, r.field) {
			if err == nil && r.given.goal != "" {
				s, err = r.given.fromStart(s)
			}
			j := job{Entry: notation.Entry{Line: s.Line}, scramble: s, file: in.file, err: err, batch: true}
			if empty = false; s.Name != "" {
				j.ID = s.Name
			}
			if ctx.Err() != nil || !yield(j) {
				return
			}
		}
		if empty && name == "-" && r.given.goal != "" {
			yield(job{scramble: r.given.start})
		} else if empty {
			yield(job{err: errors.New("there is no state to solve: give --state, --scramble or a file of them")})
		}
	}
}

// puzzleSolution is the JSON record of one state, with what only the command's flags ask for.
type puzzleSolution struct {
	record.PuzzleSolution
	Solutions  []string       `json:"solutions,omitzero"`
	AllListed  *bool          `json:"all_listed,omitempty"`
	Restricted *string        `json:"restricted_moves,omitempty"`
	Explain    []savingRecord `json:"explain,omitempty"`
}

func (r *puzzleRun) show(j job, found puzzle.Result) error {
	p, err := r.puzzleFor(j)
	if err != nil {
		return err
	}
	row := puzzleSolution{Explain: r.flags.savings(found.Savings)}
	if row.PuzzleSolution, err = record.NewPuzzleSolution(j.ID, p, j.scramble.State, &found); err != nil {
		return err
	}
	// A list that ends at --limit is all that was asked for.
	listCut := r.all && !found.AllListed && (len(found.Solutions) < r.limit || found.Stopped != search.NotStopped)
	if found.Decided && !found.Solvable {
		r.exitWith(statusNo)
	} else if !found.Found || listCut || r.limits.optimal && (!found.Optimal || found.Stopped != search.NotStopped) {
		r.exitWith(statusLimit)
	}
	defer r.noteQuarter(p, found.Moves, j.batch)
	if r.all {
		row.Solutions, row.AllListed = []string{}, &found.AllListed
	}
	for _, moves := range found.Solutions {
		row.Solutions = append(row.Solutions, joinMoves(moves))
	}
	if found.Restricted != nil {
		row.Restricted = new(joinMoves(found.Restricted))
	}
	if r.json {
		return r.printJSON(row)
	}
	r.showPlain(j, &found, row)
	return nil
}

func joinMoves(moves []string) string { return strings.Join(moves, " ") }

func puzzleProofText(found *puzzle.Result) string {
	return proofText(&solve.Result{Optimal: found.Optimal, LowerBound: found.LowerBound, Stopped: found.Stopped})
}

func (r *puzzleRun) showPlain(j job, found *puzzle.Result, row puzzleSolution) {
	proof := puzzleProofText(found)
	var verdict string
	switch {
	case !found.Decided:
		verdict = "undecided whether it can be solved; " + proof
	case !found.Solvable:
		verdict = "unsolvable: " + found.Reason
	case !found.Found:
		verdict = "solvable, but no solution was found; " + proof
	case len(found.Moves) == 0:
		verdict = "0 moves, already solved"
	default:
		verdict = fmt.Sprintf("%s, %s: %s", moveCount(len(found.Moves)), proof, row.Moves)
	}
	if j.batch {
		r.printf("%s: %s\n", j.label(), verdict)
	} else {
		r.printf("Puzzle  %s\nState   %s\n", headOf(r.puzzle), row.State)
		if found.Found {
			r.printf("Goal    %s\n", *row.Goal)
		}
		r.printf("Result  %s\n", verdict)
	}
	if r.all && found.Optimal && len(found.Moves) > 0 {
		r.printf("  %s:\n  %s\n", listText(len(row.Solutions), found.AllListed, found.Stopped), strings.Join(row.Solutions, "\n  "))
	} else if r.all && found.Found && !found.Optimal {
		r.printf("  shortest solutions are listed only after the proof: try --optimal\n")
	}
	if kept := printable(strings.Join(r.flags.fix, ", ")); found.Restricted != nil {
		r.printf("  with %s kept in place, %s: %s\n", kept, moveCount(len(found.Restricted)), *row.Restricted)
	} else if r.flags.fix != nil && found.Found {
		r.printf("  with %s kept in place, no solution was found\n", kept)
	}
	r.printSavings(row.Explain)
}

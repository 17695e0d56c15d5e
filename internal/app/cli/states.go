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
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/puzzle"
)

// stateSource is the input of puzzle solve, verify and improve: states of one puzzle.
type stateSource struct {
	*app
	flags  puzzleFlags
	given  stateFlags
	limits searchFlags
	field  string
	wrong  *int // nil leaves each entry its own
	puzzle *puzzle.Puzzle

	// There is one solver at a time, since each may fill --memory.
	solver  *puzzle.Solver
	solving *puzzle.Puzzle
	goal    puzzle.State // of the solver, or nil for the puzzle's own
}

const stateTimeUsage = "time for each state, such as 100ms (default 10s)"

func (r *stateSource) addFlags(cmd *cobra.Command) {
	r.given.add(cmd)
	addFlag(cmd, "wrong", "N", &r.wrong, func(text string) (*int, error) {
		wrong, err := parseCount(text)
		return &wrong, err
	}, "accept a state in which up to N cells differ from the goal")
	addField(cmd, &r.field, "state")
}

func (r *stateSource) addLimits(cmd *cobra.Command) {
	r.limits.addLimits(cmd)
	r.limits.addNoCheckpoint(cmd)
	cmd.Flags().Lookup("time").Usage = stateTimeUsage
}

// with returns a command's RunE, which opens the puzzle, and runs a verb on the entries that read finds in the arguments.
func (r *stateSource) with(read func(context.Context, []string) (iter.Seq[job], error), run func(*cobra.Command, verbs) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p, err := r.openPuzzle(cmd.Context(), args[0], &r.flags)
		if err != nil {
			return err
		}
		if err := r.given.open(cmd, p); err != nil {
			return err
		}
		r.puzzle = r.given.puzzle
		jobs, err := read(cmd.Context(), args)
		if err != nil {
			return err
		}
		if err := r.useGoal(nil); err != nil {
			return err
		}
		v := verbs{r.startSearches(r.limits), r, jobs, stateBytes}
		v.onFinish(func() { r.solver.Close() })
		defer v.finish()
		return run(cmd, v)
	}
}

func (j job) state() task.State { return j.subject.(task.State) }

// stateBytes estimates the memory of an entry's pieces and moves, each a string.
func stateBytes(j job) int { return 16 * (j.cells() + len(j.state().Moves)) }

// useGoal makes the solver one for a goal; nil stands for the puzzle's own.
func (r *stateSource) useGoal(goal puzzle.State) (err error) {
	if r.solver != nil && slices.Equal(goal, r.goal) {
		return nil
	}
	p := r.puzzle
	if goal != nil {
		if p, err = p.WithGoal(goal); err != nil {
			return err
		}
	}
	solver, err := r.puzzleSolver(p, &r.flags)
	if err != nil {
		return err
	}
	if r.solver != nil {
		r.solver.Close()
	}
	r.solver, r.solving, r.goal = solver, p, goal
	return nil
}

func (r *stateSource) job(s puzzle.Scramble) job {
	j := job{Given: task.Given{Line: s.Line}}
	if s.Name != "" {
		j.ID = s.Name
	}
	if s.Attempt != nil {
		j.Moves, j.HasMoves = *s.Attempt, true
	}
	if r.wrong != nil {
		s.Wrong = *r.wrong
	}
	j.subject = task.State{Scramble: s, ID: j.ID}
	return j
}

func (r *stateSource) open(j job) (task.Task, error) {
	state := j.state()
	if err := r.useGoal(state.Goal); err != nil {
		return nil, err
	}
	state.Puzzle = r.solving
	return state.Task(r.solver), nil
}

func (*stateSource) serial() bool { return true }

func (*stateSource) attempt(j job) (task.Attempt, error) { return j.attempt("") }

func (*stateSource) advise(job, *task.Attempt) {}

// remark tells what --fix and --explain found, and how powers count.
func (r *stateSource) remark(j job, a *task.Answer) {
	if !r.json && (len(r.flags.fix) > 0 || r.flags.explain) {
		head, kept := a.Head().(*record.SolvedState), strings.Join(r.flags.fix, ", ")
		if head.Restricted != nil {
			r.printf("  with %s kept in place, %s: %s\n", kept, moveCount(len(strings.Fields(*head.Restricted))), *head.Restricted)
		} else if kept != "" && a.Length != nil {
			r.printf("  with %s kept in place, no solution was found\n", kept)
		}
		r.printSavings(r.flags.savings(head.Explain))
	}
	var moves strings.Builder
	_ = a.WriteMoves(&moves) // a builder cannot fail
	r.noteQuarter(r.puzzle, strings.Fields(moves.String()), j.batch)
}

// input returns the states that the command line names.
func (r *stateSource) input(ctx context.Context, args []string) (iter.Seq[job], error) {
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
	return slices.Values([]job{r.job(r.given.start)}), nil
}

// read yields the states in a file, or on standard input for "-".
func (r *stateSource) read(ctx context.Context, name string) iter.Seq[job] {
	return func(yield func(job) bool) {
		in, err := r.app.open(ctx, name, "states, one to a line")
		if err != nil {
			yield(job{err: err})
			return
		}
		defer in.close()
		empty := true
		for s, err := range r.puzzle.ReadScrambles(in, r.field) {
			if err == nil && r.given.goal != "" {
				s, err = r.given.fromStart(s)
			}
			if r.given.goal != "" && s.Goal != nil && !slices.EqualFunc(r.puzzle.Goals(), []puzzle.State{s.Goal}, slices.Equal) {
				r.noteOnce("own goal", "note: a state that has a goal of its own is solved for that, and not for --goal")
			}
			if s.Note != "" {
				r.noteOnce(s.Note, "note: "+s.Note)
			}
			j := r.job(s)
			j.file, j.err, j.batch, empty = in.file, err, true, false
			if ctx.Err() != nil || !yield(j) {
				return
			}
		}
		if empty && name == "-" && r.given.goal != "" {
			yield(r.job(r.given.start))
		} else if empty {
			yield(job{err: errors.New("there is no state to solve: give --state, --scramble or a file of them")})
		}
	}
}

// attempts returns the states that the command line names, with their moves.
func (r *stateSource) attempts(ctx context.Context, args []string) (iter.Seq[job], error) {
	_, hasStart := r.puzzle.Start()
	switch isFile := len(args) == 2 && (args[1] == "-" || namesFile(r.puzzle, args[1])); {
	case r.given.given && len(args) == 1:
		return nil, errors.New("give the moves after the puzzle")
	case r.given.given:
	case isFile && args[1] != "-":
		return r.read(ctx, args[1]), nil
	case (isFile || len(args) == 1) && args[0] == "-":
		return nil, errors.New("the puzzle and the attempts cannot both come from standard input")
	case isFile || len(args) == 1:
		return r.read(ctx, "-"), nil
	case !hasStart && r.given.goal == "":
		return nil, fmt.Errorf("%.200q is not a file of attempts; for moves, give --state or --scramble too", args[1])
	}
	moves, err := r.puzzleMoves(ctx, r.puzzle, args)
	s := r.given.start
	s.Attempt = &moves
	return slices.Values([]job{r.job(s)}), err
}

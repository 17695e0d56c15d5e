package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

func (a *app) puzzleVerifyCommand() *cobra.Command {
	r := &puzzleRun{app: a}
	cmd := &cobra.Command{
		Use:   "verify PUZZLE MOVES | FILE",
		Short: "Replay moves, and compare them with the shortest solution",
		Long: `Replay moves, and report the first illegal one or the excess over the shortest solution.

MOVES is text such as "R U2 R'", made from --state, from --scramble, or else from
the puzzle's start. After either flag it may also be a file, or - for standard input.
A FILE of attempts is a table or JSON with the fields state and moves, as 'taquin
puzzle solve --json' writes, and ends with a summary.`,
		Example: `  taquin puzzle verify cube222 "U' R'" --scramble "R U"
  taquin puzzle verify pancake:4 "F2 F4" --state "3 4 2 1"
  taquin puzzle scramble cube222 --distance 5 --count 3 --json | taquin puzzle verify cube222`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.openFlags(cmd, args); err != nil {
				return err
			}
			jobs, err := r.attempts(cmd.Context(), args)
			if err != nil {
				return err
			}
			return r.verify(cmd, jobs)
		},
	}
	r.flags.add(cmd, math.MaxInt32-1, "")
	r.addSearchFlags(cmd, "begin with")
	return cmd
}

// attempts returns the states that the command line names, with their moves.
func (r *puzzleRun) attempts(ctx context.Context, args []string) (iter.Seq[job], error) {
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
	return slices.Values([]job{{scramble: s}}), err
}

func (r *puzzleRun) verify(cmd *cobra.Command, jobs iter.Seq[job]) error {
	var summary record.Summary
	err := searchEach(cmd, r, jobs, answerer[puzzle.Verdict]{
		failed: summary.AddUnreadable,
		show: func(j job, v puzzle.Verdict) error {
			row := r.judged(j, &v)
			summary.Add(&record.Report{Solves: row.Solves, Optimal: row.Optimal, IllegalAt: row.IllegalAt, Excess: row.Excess})
			return r.showVerdict(j, &v, row)
		},
	}, func(ctx context.Context, solver *puzzle.Solver, s puzzle.Scramble, options puzzle.Options) (puzzle.Verdict, error) {
		if s.Attempt == nil {
			return puzzle.Verdict{}, errors.New(`there are no moves: give them in a field named "moves"`)
		}
		return solver.Verify(ctx, s.State, *s.Attempt, options)
	})
	r.printSummary(&summary)
	return err
}

// puzzleVerdict is the JSON record of one attempt. Nil stands for not known or not proven.
type puzzleVerdict struct {
	ID any `json:"id,omitempty"`
	puzzleHead
	State         string       `json:"state"`
	End           string       `json:"end"`
	Solvable      *bool        `json:"solvable"`
	Solves        bool         `json:"solves"`
	Length        *int         `json:"length"`
	LowerBound    *int         `json:"lower_bound"`
	OptimalLength *int         `json:"optimal_length"`
	Excess        *int         `json:"excess"`
	Optimal       bool         `json:"optimal"`
	Remaining     *int         `json:"remaining"`
	IllegalAt     *int         `json:"illegal_at"`
	Stopped       *search.Stop `json:"stopped"`
	ErrorChance   float64      `json:"error_chance,omitempty"`
	Reason        string       `json:"reason,omitempty"`
}

func (r *puzzleRun) judged(j job, v *puzzle.Verdict) puzzleVerdict {
	p, best := r.puzzle, &v.Best
	row := puzzleVerdict{ID: j.ID, puzzleHead: headOf(p), State: p.FormatState(j.scramble.State), End: p.FormatState(v.End), Solves: v.Solves}
	unsolvable := best.Decided && !best.Solvable
	if best.Decided {
		row.Solvable, row.ErrorChance = &best.Solvable, best.ErrorChance
	}
	if !unsolvable {
		row.LowerBound = &best.LowerBound
	}
	if best.Optimal {
		row.OptimalLength = &best.LowerBound
	}
	if v.Remaining.Optimal {
		row.Remaining = &v.Remaining.LowerBound
	}
	if best.Stopped != search.NotStopped {
		row.Stopped = &best.Stopped
	}
	switch row.Length = &v.Length; {
	case v.IllegalAt > 0:
		row.Length, row.IllegalAt = nil, &v.IllegalAt
		row.Reason = fmt.Sprintf("move %d, %s, is not one that a solution may use", v.IllegalAt, v.Illegal)
	case unsolvable:
		row.Reason = "the state is unsolvable: " + best.Reason
	case !v.Solves:
		row.Reason = "the moves are legal but do not end at a goal"
	case best.Optimal:
		row.Excess, row.Optimal = new(v.Length-best.LowerBound), v.Length == best.LowerBound
	}
	return row
}

func (r *puzzleRun) showVerdict(j job, v *puzzle.Verdict, row puzzleVerdict) error {
	if !v.Solves {
		r.exitWith(statusNo)
	} else if r.limits.optimal && !v.Best.Optimal {
		r.exitWith(statusLimit)
	}
	if r.json {
		return r.printJSON(row)
	}
	verdict := "Solved in " + moveCount(v.Length) + ", "
	switch {
	case row.Remaining != nil && !v.Solves:
		verdict = fmt.Sprintf("Not solved: %s; the goal is still %s away", row.Reason, moveCount(*row.Remaining))
	case !v.Solves:
		verdict = "Not solved: " + row.Reason
	case row.Excess != nil && !row.Optimal:
		verdict += fmt.Sprintf("%d more than the shortest, which has %d", *row.Excess, *row.OptimalLength)
	case len(v.Best.Moves) < v.Length:
		verdict += fmt.Sprintf("%d more than the best found; %s", v.Length-len(v.Best.Moves), puzzleProofText(&v.Best))
	default:
		verdict += puzzleProofText(&v.Best)
	}
	if j.batch {
		r.printf("%s: %s.\n", j.label(), verdict)
		return nil
	}
	r.printf("Puzzle  %s\nState   %s\nEnd     %s\n%s.\n", row.puzzleHead, row.State, row.End, verdict)
	if v.Best.Found && (!v.Solves || len(v.Best.Moves) < v.Length) {
		r.printf("A solution in %s: %s\n", moveCount(len(v.Best.Moves)), joinMoves(v.Best.Moves))
	}
	return nil
}

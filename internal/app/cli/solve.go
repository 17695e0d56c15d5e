package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

type solveFlags struct {
	boardFlags
	searchFlags
	steps bool
}

func (a *app) solveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve [INPUT]...",
		Short: "Find the shortest solution of a board, or of each board in a file",
		Long: `Find the shortest solution of a board, or of each board in a file.

INPUT is a board, a file, or - or nothing for standard input. The format is
worked out from the text. A board of up to 16 cells is searched until its
solution is proven shortest. A larger one is searched for 2 s, and the result
says how far from proven it is. Ctrl-C prints the best solution so far.`,
		Example: `  taquin solve "8 6 7/2 5 4/3 0 1"
  taquin solve 123405786 --steps
  taquin solve "1 2 3 4 0 5" --size 3x2 --moves blank
  taquin solve boards.tsv --goal first --json
  taquin solve 123405786 --all
  taquin solve "8 6 7/2 5 4/3 0 1" --metric multi
  taquin solve big.txt --optimal --time 10m`,
	}
	flags.addGoal(cmd)
	flags.addSize(cmd)
	flags.addMoves(cmd)
	flags.addLimits(cmd)
	cmd.Flags().BoolVar(&flags.steps, "steps", false, "draw the board after each move")
	modes := a.addSolveModes(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen, err := chosenModes(cmd, modes)
		if err != nil {
			return err
		}
		return a.solve(cmd.Context(), args, &flags, chosen)
	}
	return cmd
}

func (a *app) solve(ctx context.Context, args []string, flags *solveFlags, modes []solveMode) error {
	if flags.steps && a.json {
		return errors.New("--steps draws boards for a person, and cannot be used with --json")
	}
	s := a.startSearches(flags.searchFlags)
	defer s.finish()
	solver, err := s.startModes(ctx, modes)
	if err != nil {
		return err
	}
	jobs := a.jobs(ctx, args, &flags.boardFlags)
	if s.admit != nil {
		jobs = s.admit(jobs)
	}
	return answerEach(ctx, a, jobs, answerer[*record.Search]{
		weigh: solutionBytes,
		work: func(ctx context.Context, j job, ahead func() int) (*record.Search, error) {
			// The wrong goal can cost a long search, so this hint comes before it.
			// Further into a batch, some board is nearer to another goal by chance.
			if j.first && board.Solvable(j.Board, j.Goal) {
				a.hintGoal(j)
			}
			found := &record.Search{ID: j.ID, Board: j.Board, Goal: j.Goal, Style: flags.style()}
			return found, solver(ctx, found, s.options(ahead))
		},
		show: func(j job, found *record.Search) error {
			defer s.conclude(j, &found.Result)
			if !found.Result.Solvable {
				a.exitWith(statusNo)
			} else if !found.Result.Found || found.Lists && !found.Result.Optimal {
				a.exitWith(statusLimit)
			}
			switch {
			case a.json:
				return found.WriteJSON(a.out)
			case j.batch && !flags.steps:
				return a.printSolutionLine(j, found)
			case j.batch:
				a.printf("%s\n", j.label())
				defer a.printf("\n")
			}
			return a.printSolution(found, flags.steps)
		},
	})
}

// proofText says how far from proven a result is.
func proofText(r *solve.Result) string {
	if r.Optimal {
		return "proven shortest"
	}
	return "the shortest has at least " + lengthText(r.LowerBound, r.Metric) + stopText(r.Stopped)
}

// stopText names a limit, in brackets after a space.
func stopText(stop solve.Stop) string {
	return map[solve.Stop]string{
		solve.StoppedTime: " (out of time)", solve.StoppedMemory: " (out of memory)", solve.StoppedInterrupt: " (interrupted)",
	}[stop]
}

// remarkText sums up what improve or a textbook search adds to a result.
func remarkText(s *record.Search) string {
	if l := s.Losses; l != nil {
		return fmt.Sprintf("%s given; %d saved, %d of them by mending stretches", moveCount(l.OriginalLength), l.Saved, l.SavedLocally)
	} else if s.Statistics != nil {
		return s.Statistics.String()
	}
	return ""
}

func (a *app) printSolutionLine(j job, s *record.Search) error {
	head := fmt.Sprintf("%s: goal %s", j.label(), goalText(s.Goal))
	if remark := remarkText(s); remark != "" {
		head += " (" + remark + ")"
	}
	switch r := &s.Result; {
	case !r.Solvable:
		a.printf("%s, unsolvable\n", head)
	case !r.Found:
		a.printf("%s, no solution found, %s\n", head, proofText(r))
	case len(r.Moves) == 0:
		a.printf("%s, 0 moves, already solved\n", head)
	case s.Lists && r.Optimal:
		a.printf("%s, %s, %s, %s moves:\n", head, lengthText(r.Length(), r.Metric), listText(r), s.Style)
		return a.printList(s)
	default:
		a.printf("%s, %s, %s, %s moves: ", head, lengthText(r.Length(), r.Metric), proofText(r), s.Style)
		return a.printMoves(s.Board, r.Moves, s.Style, r.Metric)
	}
	return nil
}

func (a *app) printSolution(s *record.Search, steps bool) error {
	a.printPair(s.Board, s.Goal)
	if remark := remarkText(s); remark != "" {
		defer a.printf("%s\n", remark)
	}
	r := &s.Result
	switch {
	case !r.Solvable:
		verdict, err := board.Check(s.Board, s.Goal)
		a.printf("Unsolvable. %s\n", verdict.Reason)
		return err
	case !r.Found:
		a.printf("Solvable, but no solution was found; %s.\n", proofText(r))
		return nil
	case len(r.Moves) == 0:
		a.printf("Already solved: 0 moves.\n")
		return nil
	}
	a.printf("Solvable in %s, %s.\nMoves (%s):\n", lengthText(r.Length(), r.Metric), proofText(r), styleText(s.Style))
	if s.Lists && r.Optimal {
		defer a.printf("%s.\n", listText(r))
		return a.printList(s)
	} else if s.Lists {
		defer a.printf("Shortest solutions are listed only after the proof: try --optimal.\n")
	}
	if err := a.printMoves(s.Board, r.Moves, s.Style, r.Metric); err != nil || !steps {
		return err
	}
	return a.printSteps(s)
}

func (a *app) printSteps(s *record.Search) error {
	b, count := s.Board, 0
	for move := range movesOf(s.Result.Moves, s.Result.Metric) {
		written, err := notation.FormatMoves(b, move, s.Style)
		if err != nil {
			return err
		}
		next, err := b.Apply(move...)
		if err != nil {
			return err
		}
		what := fmt.Sprintf("tile %d slides", next.Tile(b.Blank()))
		if len(move) > 1 {
			what = fmt.Sprintf("%d tiles slide", len(move))
		}
		count++
		if _, err := fmt.Fprintf(a.out, "\n%d. %s (%s %v)\n%s", count, written, what, move[0], notation.Grid(next)); err != nil {
			return err
		}
		b = next
	}
	return nil
}

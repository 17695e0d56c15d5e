package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/verify"
)

type verifyFlags struct {
	boardFlags
	searchFlags
	metric  search.Metric
	extract bool
}

// judgement is all that is known of one attempt.
type judgement struct {
	replay verify.Replay
	report record.Report
	best   solve.Result
}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify BOARD MOVES | FILE",
		Short: "Replay moves, and compare them with the shortest solution",
		Long: `Replay moves, and report the first illegal one or the excess over the shortest solution.

MOVES is text such as "R2UL3" or "5 8", a file, or - for standard input. A FILE
of attempts is TSV, CSV or JSON Lines with the fields board and moves, and ends
with a summary. The convention is --moves, else the row's move_style, else the
one under which the moves solve the board or stay legal longest.

With --extract the moves may be prose, such as a language model's reply. Its
final answer is judged, and all that it says of its moves must be true. A reply
with no answer is an attempt of no moves.`,
		Example: `  taquin verify "1 2 3/4 0 6/7 5 8" UL
  taquin verify "1 2 3/4 0 6/7 5 8" "5 8"
  taquin verify "1 2 3/4 5 6/0 7 8" L2 --metric multi
  taquin verify answers.jsonl --moves blank --json
  taquin verify "1 2 3/4 0 6/7 5 8" "Slide 5 up, then 8 left." --extract`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.verify(cmd.Context(), args, &flags) },
	}
	flags.addAll(cmd)
	flags.addBatch(cmd)
	flags.allowVariants()
	flags.addLimits(cmd)
	addMetricFlag(cmd, &flags.metric)
	cmd.Flags().BoolVar(&flags.extract, "extract", false, "find the final answer in prose")
	return cmd
}

func (a *app) verify(ctx context.Context, args []string, flags *verifyFlags) error {
	jobs, err := a.attempts(ctx, args, &flags.boardFlags)
	if err != nil {
		return err
	}
	s := a.startSearches(flags.searchFlags)
	defer s.finish()
	var summary record.Summary
	err = answerEach(ctx, a, jobs, answerer[*judgement]{
		weigh:  solutionBytes,
		failed: summary.AddUnreadable,
		work: func(ctx context.Context, j job, ahead func() int) (*judgement, error) {
			replay, err := replayJob(j, flags.moves)
			style, styleErr := j.style(flags.moves)
			if err != nil && flags.extract && j.HasMoves && styleErr == nil {
				how := verify.AnswerOptions{Style: style, Labels: j.Labels, Metric: flags.metric}
				replay, j.Moves, err = verify.PlayAnswer(j.Board, j.Goal, j.Moves, how)
			}
			if err != nil {
				return nil, err
			}
			options := s.options(ahead)
			options.Metric = flags.metric
			judged, err := verify.Judge(ctx, s.Solver, replay, options)
			report := record.NewReport(j.ID, replay, judged)
			if flags.extract {
				report.Extracted = &j.Moves
			}
			return &judgement{replay, report, judged.Best}, err
		},
		show: func(j job, v *judgement) error {
			defer s.conclude(j, &v.best)
			summary.Add(&v.report)
			if !v.report.Solves {
				a.exitWith(statusNo)
				defer a.hintEnd(j, v)
			}
			if a.json {
				return a.printJSON(&v.report)
			}
			return a.printJudgement(j, v)
		},
	})
	s.bar.stop()
	a.printSummary(&summary)
	return err
}

// printSummary ends a batch of attempts.
func (a *app) printSummary(summary *record.Summary) {
	if summary.Entries > 1 && a.json {
		a.notef("%v", summary)
	} else if summary.Entries > 1 {
		a.printf("\n%v\n", summary)
	}
}

// hintEnd says when moves that fail would do for another goal or convention.
func (a *app) hintEnd(j job, v *judgement) {
	if name := notation.GoalName(v.replay.End); j.DefaultGoal && name != "" && v.replay.Illegal == nil && v.replay.Untrue == "" {
		a.hint("goal", "the moves end at another goal than the default, last: try --goal "+name)
		return
	}
	other, err := verify.Play(j.Board, j.Goal, j.Moves, "")
	if err != nil && v.report.Extracted != nil {
		other, _, err = verify.PlayAnswer(j.Board, j.Goal, j.Moves, verify.AnswerOptions{Labels: j.Labels, Metric: v.best.Metric})
	}
	if err == nil && other.Solves {
		a.hint("moves", "the moves solve the board under another convention: try --moves "+string(other.Style))
	}
}

// excessText compares a solution with the shortest, or else only gives that.
func (v *judgement) excessText() string {
	switch r := &v.report; {
	case r.Optimal:
		return "proven shortest"
	case r.Excess != nil:
		return fmt.Sprintf("%d more than the shortest, which has %d", *r.Excess, *r.OptimalLength)
	case r.OptimalLength != nil:
		return "the shortest solution has " + lengthText(*r.OptimalLength, v.best.Metric)
	case !r.Solvable:
		return "no moves can reach this goal"
	case r.Solves && v.best.Found && v.best.Length() < *r.Length:
		return fmt.Sprintf("%d more than the best found; %s", *r.Length-v.best.Length(), proofText(&v.best))
	}
	return proofText(&v.best)
}

func (a *app) printJudgement(j job, v *judgement) error {
	r := &v.report
	verdict := "Not solved: " + j.Labels.Rename(r.Reason) + "; " + v.excessText()
	if r.Solves {
		verdict = "Solved in " + lengthText(*r.Length, v.best.Metric) + ", " + v.excessText()
	} else if r.Remaining != nil && len(v.replay.Moves) > 0 {
		verdict += ". The legal moves end " + lengthText(*r.Remaining, v.best.Metric) + " from the goal"
	}
	if j.batch {
		a.printf("%s: goal %s, %s moves. %s.\n", j.label(), labelledGoal(j.Labels, j.Goal), r.MoveStyle, verdict)
		return nil
	}
	a.printPair(j.Labels, j.Board, j.Goal)
	a.printf("%s.\nMoves read as %s.\n", verdict, styleText(r.MoveStyle))
	if r.Extracted != nil {
		a.printf("Moves found in the text: %.200s\n", cmp.Or(printable(*r.Extracted), "none"))
	}
	const longestShown = 1000
	if !r.Solves && len(v.replay.Moves) > 0 && j.Board.Size().Cells() <= 100 {
		a.printf("\nAfter %s:\n%s", lengthText(search.Length(v.best.Metric, v.replay.Moves), v.best.Metric), j.Labels.Grid(v.replay.End))
	} else if r.Solves && v.best.Found && v.best.Length() < min(*r.Length, longestShown) {
		a.printf("A solution in %s: ", lengthText(v.best.Length(), v.best.Metric))
		return a.printMoves(j.Labels, j.Board, v.best.Moves, r.MoveStyle, v.best.Metric)
	}
	return nil
}

package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/improve"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/verify"
)

// improveBytes is the memory for each move given, as measured on 48 million: the moves are held as played, mended, solved again and written.
const improveBytes = 10

func (a *app) improveCommand() *cobra.Command {
	var flags boardFlags
	var limits searchFlags
	var options improve.Options
	cmd := &cobra.Command{
		Use:   "improve BOARD MOVES | FILE",
		Short: "Shorten a solution, and show where its moves were lost",
		Long: `Shorten a solution, and show where its moves were lost.

Stretches of the solution are solved again, and each shorter way is listed. Then
the whole board is, unless --local keeps your plan. The arguments are those of
verify, and the answer is written in the same convention as the moves.`,
		Example: `  taquin improve "8 2 0/4 6 1/3 7 5" R2U2LDLDRURDLULDRULURDLU
  taquin improve board.txt moves.txt --local --time 20s
  taquin improve "1 2 3/4 5 6/0 7 8" "L2 R L" --metric multi
  taquin improve solves.tsv --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.improve(cmd.Context(), args, &flags, limits, options)
		},
	}
	flags.addAll(cmd)
	flags.addBatch(cmd)
	addTimeFlag(cmd, &limits.time, "time for each solution (default: until the proof up to 16 cells, else 4s)")
	cmd.Flags().BoolVar(&options.Local, "local", false, "only mend stretches, and do not solve the whole board again")
	addMetricFlag(cmd, &options.Metric)
	return cmd
}

// improvement is the answer for one solution. found is nil if it is none.
type improvement struct {
	replay verify.Replay
	found  *record.Search
}

func (a *app) improve(ctx context.Context, args []string, flags *boardFlags, limits searchFlags, options improve.Options) error {
	jobs, err := a.attempts(ctx, args, flags)
	if err != nil {
		return err
	}
	s := a.startSearches(limits)
	defer s.finish()
	options.Time, options.Threads = limits.time, a.threads
	return answerEach(ctx, a, jobs, answerer[improvement]{
		oneAtATime: true,
		weigh:      solutionBytes,
		work: func(ctx context.Context, j job, ahead func() int) (v improvement, err error) {
			if v.replay, err = replayJob(j, flags.moves); err != nil || !v.replay.Solves {
				return v, err
			} else if need := improveBytes * int64(len(v.replay.Moves)); need > budget.Memory(a.memory) {
				return v, limitError{fmt.Errorf("%w: improving these moves takes %s; --memory sets the cap", solve.ErrMemory, humanize.IBytes(uint64(need)))}
			}
			s.bar.update("solving stretches again", 0, 0)
			options.Progress = s.options(ahead).Progress
			result, err := improve.Solution(ctx, s.Solver, j.Board, j.Goal, v.replay.Moves, options)
			v.found = &record.Search{ID: j.ID, Labels: j.Labels, Board: j.Board, Goal: j.Goal, Style: v.replay.Style, Result: result.Result}
			if err == nil {
				v.found.Losses, err = record.NewLosses(v.replay, &result)
			}
			return v, err
		},
		show: func(j job, v improvement) error {
			if v.found == nil {
				return a.showNoSolution(j, v.replay)
			}
			defer s.conclude(j, &v.found.Result)
			return a.showSearch(j, v.found, false)
		},
	})
}

func (a *app) showNoSolution(j job, replay verify.Replay) error {
	reason := fmt.Sprintf("the moves do not end at the goal %.60s", labelledGoal(j.Labels, j.Goal))
	if replay.Illegal != nil {
		reason = replay.Illegal.Error()
	}
	a.exitWith(statusNo)
	a.notef("%s: there is no solution to improve: %s", j.label(), reason)
	a.hintEnd(j, &judgement{replay: replay})
	if !a.json {
		return nil
	}
	return a.printJSON(struct {
		ID     any    `json:"id,omitempty"`
		Solves bool   `json:"solves"`
		Reason string `json:"reason"`
	}{j.ID, false, reason})
}

// printLosses lists the stretches that lose most, in the order of the solution.
func (a *app) printLosses(labels notation.Labels, l *record.Losses) {
	const mostShown, longest = 20, 40
	shown := slices.SortedStableFunc(slices.Values(l.Stretches), func(a, b record.Loss) int { return b.Saved - a.Saved })
	shown = shown[:min(len(shown), mostShown)]
	slices.SortFunc(shown, func(a, b record.Loss) int { return a.From - b.From })
	cut := func(moves string) string {
		if moves = labels.Tiles(moves); len(moves) > longest {
			return moves[:longest-3] + "..."
		}
		return cmp.Or(moves, "(no move)")
	}
	table := a.columns(2)
	if len(shown) > 0 {
		fmt.Fprintf(table, "\n%13s\tLost\tPlayed\tShorter\n", "Moves")
	}
	for _, s := range shown {
		fmt.Fprintf(table, "%13s\t%4d\t%s\t%s\n", fmt.Sprintf("%d-%d", s.From, s.To), s.Saved, cut(s.Moves), cut(s.Better))
	}
	_ = table.Flush()
	if more := len(l.Stretches) - len(shown); more > 0 {
		a.printf("and %d more, which --json lists\n", more)
	}
	if len(l.Wasted) > 0 {
		a.printf("\nMoves that led away from the goal, and cost 2 each: %s\n", strings.Trim(fmt.Sprint(l.Wasted), "[]"))
	}
}

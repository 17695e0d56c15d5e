package cli

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/compare"
	"github.com/taquin/taquin/internal/teach/textbook"
)

func (a *app) estimateCommand() *cobra.Command {
	var flags boardFlags
	var chosen []textbook.Heuristic
	cmd := &cobra.Command{
		Use:   "estimate [INPUT]...",
		Short: "Give the value of each standard heuristic, without a search",
		Long: `Give the value of each standard heuristic, without a search.

Each is a lower bound on the length of a solution. One that does not suit the
board is left out, and is null in JSON. The pattern databases of a 5x5
board take some seconds to build, once; --heuristic can leave them out.`,
		Example: `  taquin estimate "7 2 4/5 0 6/8 3 1"
  taquin estimate boards.tsv --heuristic manhattan,linear-conflict --json`,
	}
	flags.addBoard(cmd)
	flags.addBatch(cmd)
	flags.allowVariants()
	addChoice(cmd, "heuristic", &chosen, listOf(&chosen, textbook.ParseHeuristic), textbook.Heuristics, "only these, a list from: ")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		lab := a.newLab(budget.Memory(a.memory))
		defer lab.Close()
		estimator := &compare.Estimator{Lab: lab, Names: chosen}
		defer estimator.Close()
		if chosen == nil {
			estimator.Names = textbook.Heuristics
		}
		return answerEach(cmd.Context(), a, a.jobs(cmd.Context(), args, &flags), answerer[compare.Estimates]{
			oneAtATime: true,
			work: func(ctx context.Context, j job, _ func() int) (compare.Estimates, error) {
				return a.estimate(ctx, estimator, j, chosen)
			},
			show: a.showEstimates,
		})
	}
	return cmd
}

func (a *app) estimate(ctx context.Context, estimator *compare.Estimator, j job, chosen []textbook.Heuristic) (compare.Estimates, error) {
	for _, name := range chosen {
		if err := name.Check(j.entry().Goal); err != nil {
			a.hint("unsuited "+string(name), err.Error())
		}
	}
	e, err := estimator.Estimate(ctx, j.entry())
	if errors.Is(err, textbook.ErrMemory) {
		a.exitWith(statusLimit)
		a.hint("memory", "the pattern databases do not fit: allow more --memory")
	} else if ctx.Err() == nil {
		return e, err
	}
	return e, nil
}

func (a *app) showEstimates(j job, e compare.Estimates) error {
	if j.first {
		defer a.hintGoal(j)
	}
	if a.json {
		return a.printJSON(e)
	}
	values := func(text []byte, gap, between string) []byte {
		start := len(text)
		for _, name := range textbook.Heuristics {
			value := *e.Value(name)
			if value == nil {
				continue
			}
			if len(text) > start {
				text = append(text, between...)
			}
			text = strconv.AppendInt(append(append(text, name...), gap...), int64(*value), 10)
		}
		return append(text, '\n')
	}
	if j.batch {
		a.print(j.label(), ": goal ", j.position().GoalText(), "; ", string(values(make([]byte, 0, 128), " ", ", ")))
		return nil
	}
	a.print(j.position().Pair())
	table := a.columns(2)
	_, _ = table.Write(values(nil, "\t", "\n"))
	return table.Flush()
}

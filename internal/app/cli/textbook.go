package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/teach/compare"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// textbookMode makes solve use a textbook search.
func (a *app) textbookMode(cmd *cobra.Command) solveMode {
	var method textbook.Method
	addChoice(cmd, "algorithm", &method.Algorithm, textbook.ParseAlgorithm, textbook.Algorithms, "use a textbook search and count its nodes: ")
	addChoice(cmd, "heuristic", &method.Heuristic, textbook.ParseHeuristic, textbook.Heuristics, "its estimate (default manhattan): ")
	cmd.Flags().Float64Var(&method.Weight, "weight", 0, "the weight of the estimate in weighted-astar (default 2)")
	completeWith(cmd, "weight")
	order := addMoveOrder(cmd)
	return solveMode{
		flags:    []string{"algorithm", "heuristic", "weight", "move-order"},
		excludes: []string{"all", "metric", "cluster", "checkpoint"},
		start: func(_ context.Context, s *searches, _ boardSolver) (_ boardSolver, err error) {
			if method.Order, err = order(); err != nil {
				return nil, err
			}
			if method, err = method.Complete(); err != nil {
				return nil, err
			}
			if s.flags.optimal && !method.Algorithm.Proves() {
				return nil, fmt.Errorf("--optimal cannot be used with %s, which does not seek the shortest solution", method.Algorithm)
			}
			lab := a.newLab(budget.Memory(a.memory))
			s.onFinish(lab.Close)
			return textbookSolver(lab, method, s.bar), nil
		},
	}
}

func textbookSolver(lab *textbook.Lab, method textbook.Method, bar *progress) boardSolver {
	return func(ctx context.Context, found *record.Search, options solve.Options) error {
		task := textbook.Task{Method: method, Board: found.Board, Goal: found.Goal, Time: options.Time}
		if task.Time == 0 && !options.Optimal && found.Board.Size().Cells() > solve.ProvenCells {
			task.Time = solve.DefaultTime
		}
		if bar != nil {
			task.Report = func(s textbook.Stats) { bar.update(humanize.Comma(s.Expanded)+" expanded", 0, 0) }
		}
		result, err := lab.Run(ctx, task)
		found.Result, found.Statistics = compare.TextbookResult(&result), new(compare.NewStatistics(method, &result, found.Style))
		if result.Stopped != nil && result.Expanded == 0 && method.Heuristic == textbook.PDB {
			found.Result.Advice = "the pattern databases were not ready: allow more --time or --memory"
		}
		return err
	}
}

func (a *app) newLab(memory int64) *textbook.Lab {
	return textbook.NewLab(tablefile.NewStore("", a.solverConfig().Warn), memory, a.threads)
}

// addChoice adds a flag that takes one of a few names, or a list of them.
func addChoice[T any, N ~string](cmd *cobra.Command, name string, value *T, parse func(string) (T, error), choices []N, usage string) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	cmd.Flags().Var(&parsedFlag[T]{value: value, parse: parse, kind: "NAME"}, name, usage+strings.Join(names, ", "))
	completeWith(cmd, name, names...)
}

// addMoveOrder adds --move-order. Its letters are read as --moves says, so it
// returns a function to call once all flags are set.
func addMoveOrder(cmd *cobra.Command) func() (textbook.Order, error) {
	text := cmd.Flags().String("move-order", "", "the order in which moves are tried, in the letters of --moves (default: the blank's UDLR)")
	completeWith(cmd, "move-order", "UDLR", "ULRD", "URDL", "LRUD")
	return func() (textbook.Order, error) {
		if *text == "" {
			return textbook.DefaultOrder, nil
		}
		style, _ := notation.ParseStyle(cmd.Flag("moves").Value.String()) // it was checked when set
		return textbook.ParseOrder(*text, style == notation.Blank)
	}
}

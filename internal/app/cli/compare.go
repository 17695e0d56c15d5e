package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/compare"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/solve"
)

// compareRun is one run of the compare command.
type compareRun struct {
	*app
	flags   boardFlags
	bench   compare.Bench
	format  string
	summary compare.Summary
	boards  int // shown so far
}

func (a *app) compareCommand() *cobra.Command {
	r := &compareRun{app: a, format: "table", bench: compare.Bench{Time: time.Second}}
	cmd := &cobra.Command{
		Use:   "compare [INPUT]...",
		Short: "Run several textbook searches on the same boards, and compare their effort",
		Long: `Run several textbook searches on the same boards, and compare their effort.

Each algorithm is run with each heuristic and weight that it takes. With none
chosen, all the algorithms are run, and A* with each heuristic. The table of a
file gives means, CSV and JSON give every search, and SVG plots the nodes
expanded against the distance.`,
		Example: `  taquin compare "7 2 4/5 0 6/8 3 1"
  taquin compare boards.tsv --algorithm astar,idastar --heuristic manhattan,pdb --format csv
  taquin scramble --size 3x3 --distance 2-24 --count 100 | taquin compare --format svg > effort.svg`,
	}
	r.flags.addAll(cmd)
	r.flags.addBatch(cmd)
	r.flags.allowVariants()
	addChoice(cmd, "algorithm", &r.bench.Algorithms, listOf(&r.bench.Algorithms, textbook.ParseAlgorithm), textbook.Algorithms, "a list from: ")
	addChoice(cmd, "heuristic", &r.bench.Heuristics, listOf(&r.bench.Heuristics, textbook.ParseHeuristic), textbook.Heuristics, "a list from: ")
	cmd.Flags().Float64SliceVar(&r.bench.Weights, "weight", nil, "a `LIST` of weights for weighted-astar, such as 1.5,2,5")
	completeWith(cmd, "weight")
	order := addMoveOrder(cmd)
	addOneOf(cmd, "format", &r.format, "what to print: ", "table", "csv", "svg")
	addTimeFlag(cmd, &r.bench.Time, "time for each search (default 1s)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		r.bench.Order, err = order()
		if err != nil {
			return err
		}
		if a.json && r.format != "table" {
			return errors.New("--format cannot be used with --json")
		}
		if err := r.bench.Check(); err != nil {
			return err
		}
		return r.run(cmd.Context(), args)
	}
	return cmd
}

// listOf returns a parser that adds names, separated by commas, to those given before.
func listOf[T any](given *[]T, parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		list := *given
		for name := range strings.SplitSeq(text, ",") {
			item, err := parse(name)
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		return list, nil
	}
}

// addOneOf adds a flag that takes one of the names, in any case.
func addOneOf(cmd *cobra.Command, flag string, value *string, usage string, names ...string) {
	parse := func(text string) (string, error) {
		if text = strings.ToLower(text); !slices.Contains(names, text) {
			return "", fmt.Errorf("write one of %s", strings.Join(names, ", "))
		}
		return text, nil
	}
	addChoice(cmd, flag, value, parse, names, usage)
}

func (r *compareRun) run(ctx context.Context, args []string) error {
	config := r.solverConfig()
	memory := budget.Memory(r.memory)
	config.Memory = max(1, memory/4)
	r.bench.Lab, r.bench.Solver, r.bench.Style = r.newLab(memory-config.Memory), solve.New(config), r.flags.style()
	defer r.bench.Lab.Close()
	defer r.bench.Solver.Close()
	bar := r.startProgress()
	defer bar.stop()
	err := answerEach(ctx, r.app, r.jobs(ctx, args, &r.flags), answerer[[]compare.Row]{
		oneAtATime: true,
		work: func(ctx context.Context, j job, _ func() int) ([]compare.Row, error) {
			r.bench.Begin = func(m textbook.Method, i, count int) {
				bar.update(j.label()+": "+m.String(), float64(i)/float64(count), 0)
			}
			return r.bench.Run(ctx, j.entry())
		},
		show: r.show,
	})
	bar.stop()
	if err != nil || r.boards == 0 {
		return err
	}
	if r.format != "svg" {
		r.printf("%s", r.summary.Table())
		return nil
	}
	plot, err := r.summary.Plot()
	r.printf("%s", plot)
	if err != nil && r.status == statusDone {
		return limitError{err}
	} else if err != nil {
		r.notef("%v", err)
	}
	return nil
}

func (r *compareRun) show(j job, rows []compare.Row) error {
	r.boards++
	solvable := rows[0].Solvable
	if !solvable || r.boards == 1 {
		defer r.hintGoal(j)
	}
	if !solvable {
		r.exitWith(statusNo)
	} else if !slices.ContainsFunc(rows, func(r compare.Row) bool { return r.Length != nil }) {
		r.exitWith(statusLimit)
	}
	switch {
	case r.json:
		for i := range rows {
			if err := r.printJSON(&rows[i]); err != nil {
				return err
			}
		}
	case r.format == "csv":
		return compare.WriteCSV(r.out, rows, r.boards == 1)
	case !solvable:
		r.notef("%s cannot reach the goal %s, so it was not searched", j.label(), j.position().GoalText())
	case j.batch || r.format == "svg":
		if r.boards == 1 && r.format == "table" {
			r.printf("Goal of the first board: %s\n\n", j.position().GoalText())
		}
		for i := range rows {
			r.summary.Add(&rows[i])
		}
	default:
		r.printf("%s", j.position().Pair())
		r.printf("%s", compare.Table(rows))
	}
	return nil
}

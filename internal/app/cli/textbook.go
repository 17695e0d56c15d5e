package cli

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/compare"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/notation"
)

func (r *solveRun) addTextbookFlags(cmd *cobra.Command) {
	addChoice(cmd, "algorithm", &r.method.Algorithm, textbook.ParseAlgorithm, textbook.Algorithms, "use a textbook search and count its nodes: ")
	addChoice(cmd, "heuristic", &r.method.Heuristic, textbook.ParseHeuristic, textbook.Heuristics, "its estimate (default manhattan): ")
	cmd.Flags().Float64Var(&r.method.Weight, "weight", 0, "the weight of the estimate in weighted-astar (default 2)")
	completeWith(cmd, "weight")
	r.order = addMoveOrder(cmd)
	cmd.Flags().BoolVar(&r.trace, "trace", false, "print each expansion of a textbook search, with g, h and f")
}

// tracedExpansions is the default --limit of a trace: more than 3x3 has boards.
const tracedExpansions = 200_000

// traceBytes returns the most memory that a job's trace takes, with its text.
func (r *solveRun) traceBytes(j job) int {
	if !r.trace {
		return 0
	}
	return int(min(float64(r.lists.limit)*float64(expansionBytes(j.entry().Board)), math.MaxInt32))
}

func expansionBytes(b board.Board) int64 { return int64(300 + 12*b.Size().Cells()) }

// printTrace prints the expansions of a textbook search, if they were asked for.
func (a *app) printTrace(j job, s *tracing) {
	if s == nil || len(s.Trace) == 0 {
		return
	}
	a.printf("g: moves so far. h: the estimate of those left. f: what the search ranks by.\n\n%7s %4s %4s %6s  %s\n", "Step", "g", "h", "f", "Board expanded")
	bound := -1
	for i, e := range s.Trace {
		if e.Bound != bound {
			bound = e.Bound
			a.printf("Bound %d\n", bound)
		}
		a.printf("%7d %4d %4d %6.6g  %s", i+1, e.G, e.H, e.F, printable(j.entry().Labels.Format(e.Board())))
		if e.FromGoal {
			a.printf("  (from the goal)")
		}
		a.printf("\n")
	}
	if more := s.expanded - int64(len(s.Trace)); more > 0 {
		a.printf("and %s more, which --limit or --memory cuts off\n", humanize.Comma(more))
	}
	a.printf("\n")
}

// startTextbook has a textbook search take the solver's place.
func (r *solveRun) startTextbook(source *boardSource) (err error) {
	if r.method.Order, err = r.order(); err != nil {
		return err
	}
	if r.method, err = r.method.Complete(); err != nil {
		return err
	}
	if r.limits.optimal && !r.method.Algorithm.Proves() {
		return fmt.Errorf("--optimal cannot be used with %s, which does not seek the shortest solution", r.method.Algorithm)
	}
	lab := r.newLab(budget.Memory(r.memory))
	source.onFinish(lab.Close)
	source.adapt = func(j job, t *boardTask) task.Task { return textbookTask{t, r, lab, j.entry().Goal, source.bar} }
	return nil
}

// textbookTask is a board that a textbook search solves.
type textbookTask struct {
	*boardTask
	run  *solveRun
	lab  *textbook.Lab
	goal board.Board
	bar  *progress
}

// tracing is what --trace adds to a record.
type tracing struct {
	Trace    []record.Expansion `json:"trace"`
	expanded int64
}

func traceOf(a *task.Answer) *tracing {
	if len(a.More) < 2 {
		return nil
	}
	return a.More[1].(*tracing)
}

func (t textbookTask) Solve(ctx context.Context, q task.Question) (*task.Answer, error) {
	r := t.run
	exercise := textbook.Task{Method: r.method, Board: t.State, Goal: t.goal, Time: q.Time}
	if q.Time == 0 && !q.Optimal {
		exercise.Time = t.Kind.Limits().Time
	}
	if t.bar != nil {
		exercise.Report = func(stats textbook.Stats) { t.bar.update(humanize.Comma(stats.Expanded)+" expanded", 0, 0) }
	}
	var trace *tracing
	if r.trace {
		most := min(int64(r.lists.limit), budget.Memory(r.memory)/4/expansionBytes(t.State))
		trace = &tracing{Trace: []record.Expansion{}}
		exercise.Expand = func(e textbook.Expansion) {
			trace.expanded++
			if trace.expanded <= most {
				trace.Trace = append(trace.Trace, record.Expansion{Expansion: e})
			}
		}
	}
	result, err := t.lab.Run(ctx, exercise)
	if err != nil {
		return nil, err
	}
	found := compare.TextbookResult(exercise, &result)
	if result.Stopped != nil && result.StartH == nil && r.method.Heuristic == textbook.PDB {
		found.Advice = "the pattern databases were not ready, so the bound is only the Manhattan distance: allow more --time or --memory, or use taquin estimate"
	}
	answer, err := t.Answer(&found, q)
	answer.More = []any{new(compare.NewStatistics(r.method, &result, r.flags.style())), trace}
	return answer, err
}

func (a *app) newLab(memory int64) *textbook.Lab {
	return textbook.NewLab(a.tableStore(), memory, a.threads)
}

// addChoice adds a flag that takes one of a few names, or a list of them.
func addChoice[T any, N ~string](cmd *cobra.Command, name string, value *T, parse func(string) (T, error), choices []N, usage string) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	addFlag(cmd, name, "NAME", value, parse, usage+strings.Join(names, ", "), names...)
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

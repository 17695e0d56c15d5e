package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// solveRun is one run of the solve command.
type solveRun struct {
	*app
	flags                   boardFlags
	limits                  searchFlags
	metric                  search.Metric
	steps, all, next, trace bool
	limit                   int // of the list that --all or --trace asks for
	hub                     accessFlags
	method                  textbook.Method
	order                   func() (textbook.Order, error)
	input                   iter.Seq[job]
}

// boardSolver fills in the result of a search whose board and goal are set.
// It runs on several goroutines.
type boardSolver func(ctx context.Context, found *record.Search, options solve.Options) error

// Any one flag of these groups chooses its kind of search.
var (
	clusterFlags  = []string{"cluster", "token-file", "creds", "tls-ca", "tls-cert", "tls-key"}
	textbookFlags = []string{"algorithm", "heuristic", "weight", "move-order", "trace"}
	// ordinaryFlags cannot take walls, identical tiles or a partial goal.
	ordinaryFlags = []string{"all", "cluster"}
)

// solveClashes gives, for groups of flags, those that make no sense beside them.
var solveClashes = []struct{ flags, excludes []string }{
	{clusterFlags, []string{"metric", "all", "next", "algorithm", "heuristic"}},
	{textbookFlags, []string{"all", "next", "metric", "cluster"}},
	{[]string{"metric"}, []string{"algorithm", "heuristic", "move-order", "cluster"}},
	{[]string{"all"}, []string{"steps", "algorithm", "heuristic", "move-order", "cluster"}},
}

func (a *app) solveCommand() *cobra.Command {
	r := &solveRun{app: a}
	cmd := &cobra.Command{
		Use:   "solve [INPUT]...",
		Short: "Find the shortest solution of a board, or of each board in a file",
		Long: `Find the shortest solution of a board, or of each board in a file.

INPUT is a board, a file, or - or nothing for standard input. The format is
worked out from the text. A board of up to 16 cells is searched until its
solution is proven shortest. A larger one is searched for 2 s, and the result
says how far from proven it is. Ctrl-C prints the best solution so far.

= is a wall. A goal may repeat a tile, and may have ? for any tile.`,
		Example: `  taquin solve "8 6 7/2 5 4/3 0 1"
  taquin solve 123405786 --steps
  taquin solve "1 2 3 4 0 5" --size 3x2 --moves blank
  taquin solve boards.tsv --goal first --json
  taquin solve 123405786 --all
  taquin solve "8 6 7/2 5 4/3 0 1" --next
  taquin solve "4 1 3/7 2 6/0 5 8" --goal "1 2 3/? ? ?/? ? ?"
  taquin solve "8 6 7/2 5 4/3 0 1" --metric multi
  taquin solve big.txt --optimal --time 10m`,
		RunE: r.run,
	}
	r.flags.addAll(cmd)
	r.flags.addBatch(cmd)
	r.flags.allowVariants()
	r.limits.addLimits(cmd)
	r.hub.add(cmd, "with --optimal, spread the work over the workers of the hub at this `URL`")
	r.limits.addNoCheckpoint(cmd)
	r.addTextbookFlags(cmd)
	addMetricFlag(cmd, &r.metric)
	cmd.Flags().BoolVar(&r.steps, "steps", false, "draw the board after each move")
	cmd.Flags().BoolVar(&r.all, "all", false, "list every shortest solution")
	cmd.Flags().BoolVar(&r.next, "next", false, "list every first move that begins a shortest solution")
	cmd.Flags().IntVar(&r.limit, "limit", 1000, "with --trace, the most expansions to print (200000); with --all, the most solutions")
	completeWith(cmd, "limit")
	return cmd
}

// firstGiven returns the first of the names whose flag was set to other than its default, or "".
func firstGiven(cmd *cobra.Command, names ...string) string {
	for _, name := range names {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() != flag.DefValue {
			return name
		}
	}
	return ""
}

// checkFlags refuses flags that do not go together.
func (r *solveRun) checkFlags(cmd *cobra.Command) error {
	for _, clash := range solveClashes {
		if name, other := firstGiven(cmd, clash.flags...), firstGiven(cmd, clash.excludes...); name != "" && other != "" {
			return fmt.Errorf("--%s cannot be used with --%s", name, other)
		}
	}
	if r.steps && r.json {
		return errors.New("--steps draws boards for a person, and cannot be used with --json")
	}
	return nil
}

// startSolver returns the kind of search that the flags choose.
func (r *solveRun) startSolver(cmd *cobra.Command, s *searches) (boardSolver, error) {
	if firstGiven(cmd, clusterFlags...) != "" {
		return r.startCluster(cmd.Context(), s)
	} else if firstGiven(cmd, textbookFlags...) != "" {
		return r.startTextbook(s)
	}
	return func(ctx context.Context, found *record.Search, options solve.Options) (err error) {
		found.Result, err = s.Solve(ctx, found.Board, found.Goal, options)
		return err
	}, nil
}

func (r *solveRun) run(cmd *cobra.Command, args []string) error {
	if err := r.checkFlags(cmd); err != nil {
		return err
	}
	ctx := cmd.Context()
	if name := firstGiven(cmd, ordinaryFlags...); name != "" {
		r.flags.ordinaryOnly = "--" + name
	}
	if r.trace && !cmd.Flags().Changed("limit") {
		r.limit = tracedExpansions
	}
	r.input = r.jobs(ctx, args, &r.flags)
	s := r.startSearches(r.limits)
	defer s.finish()
	solver, err := r.startSolver(cmd, s)
	switch {
	case err != nil:
		return err
	case !r.all && !r.trace && firstGiven(cmd, "limit") != "":
		return errors.New("--limit needs --all or --trace")
	case r.limit < 1:
		return fmt.Errorf("--limit must be 1 or more, not %d", r.limit)
	}
	checkpoints, finish := r.openCheckpoints(ctx, r.limits)
	s.onFinish(finish)
	return answerEach(ctx, r.app, r.input, answerer[*record.Search]{
		weigh: func(j job) int { return solutionBytes(j) + r.traceBytes(j) },
		work: func(ctx context.Context, j job, ahead func() int) (*record.Search, error) {
			// The wrong goal can cost a long search, so this hint comes before it.
			// Further into a batch, some board is nearer to another goal by chance.
			if j.first && board.Solvable(j.Board, j.Goal) {
				r.hintGoal(j)
			}
			found := &record.Search{ID: j.ID, Labels: j.Labels, Board: j.Board, Goal: j.Goal, Style: r.flags.style(), Lists: r.all, Next: r.next}
			options := s.options(ahead)
			options.Metric, options.Next, options.Checkpoints = r.metric, r.next, checkpoints
			if r.all {
				options.MaxSolutions = r.limit
			}
			return found, solver(ctx, found, options)
		},
		show: func(j job, found *record.Search) error {
			defer s.conclude(j, &found.Result)
			if !found.Result.Solvable {
				r.exitWith(statusNo)
			} else if !found.Result.Found || found.Lists && !found.Result.Optimal || found.Next && found.Result.NextMoves == nil {
				r.exitWith(statusLimit)
			}
			return r.showSearch(j, found, r.steps)
		},
	})
}

package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/search"
)

// solveRun is one run of the solve command.
type solveRun struct {
	*app
	flags  boardFlags
	limits searchFlags
	lists  listFlags
	metric search.Metric
	trace  bool
	hub    accessFlags
	method textbook.Method
	order  func() (textbook.Order, error)
}

// Any one flag of these groups chooses its kind of search.
var (
	clusterFlags  = []string{"cluster", "token-file", "creds", "tls-ca", "tls-cert", "tls-key"}
	textbookFlags = []string{"algorithm", "heuristic", "weight", "move-order", "trace"}
)

// solveClashes gives, for groups of flags, those that make no sense beside them.
var solveClashes = []struct{ flags, excludes []string }{
	{clusterFlags, textbookFlags},
	{textbookFlags, []string{"all", "next", "repeatable"}},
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

= is a wall. A goal may repeat a tile, and may have ? for any tile.
With --pieces, the cells of one label are one piece, as in Klotski or Rush Hour.`,
		Example: `  taquin solve "8 6 7/2 5 4/3 0 1"
  taquin solve 123405786 --steps
  taquin solve "1 2 3 4 0 5" --size 3x2 --moves blank
  taquin solve boards.tsv --goal first --json
  taquin solve 123405786 --all --slack 6
  taquin solve "8 6 7/2 5 4/3 0 1" --next
  taquin solve "4 1 3/7 2 6/0 5 8" --goal "1 2 3/? ? ?/? ? ?"
  taquin solve "8 6 7/2 5 4/3 0 1" --metric multi
  taquin solve BAAC/BAAC/DEEF/DGHF/I..J --pieces blocks --goal "????/????/????/?AA?/?AA?"
  taquin solve big.txt --optimal --time 10m`,
		RunE: r.run,
	}
	r.flags.addAll(cmd)
	r.flags.addBatch(cmd)
	r.flags.addPieces(cmd)
	r.limits.addLimits(cmd)
	r.hub.add(cmd, clusterUsage)
	r.limits.addNoCheckpoint(cmd)
	r.addTextbookFlags(cmd)
	addMetricFlag(cmd, &r.metric)
	r.lists.add(cmd, "with --trace, the most expansions to print (200000); with --all, the most solutions")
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
	if name := firstGiven(cmd, textbookFlags...); name != "" && r.metric != "" && r.metric != search.SingleTile {
		return fmt.Errorf("--%s cannot be used with --metric", name)
	}
	if !r.lists.all && !r.trace && firstGiven(cmd, "limit") != "" {
		return errors.New("--limit needs --all or --trace")
	}
	return r.lists.check(r.app)
}

func (r *solveRun) run(cmd *cobra.Command, args []string) (err error) {
	if err := r.checkFlags(cmd); err != nil {
		return err
	}
	if r.trace && !cmd.Flags().Changed("limit") {
		r.lists.limit = tracedExpansions
	}
	ctx := cmd.Context()
	v, source := r.boardVerbs(r.jobs(ctx, args, &r.flags), &r.flags, r.limits, r.metric)
	defer v.finish()
	v.weigh = func(j job) int { return solutionBytes(j) + r.traceBytes(j) }
	if firstGiven(cmd, clusterFlags...) != "" {
		err = v.submit(ctx, &r.hub, source.submitted())
	} else if firstGiven(cmd, textbookFlags...) != "" {
		err = r.startTextbook(source)
	}
	if err != nil {
		return err
	}
	return v.solve(ctx, &r.lists, task.Question{})
}

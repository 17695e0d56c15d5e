package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/solve"
)

// allMode lists every shortest solution.
func (a *app) allMode(cmd *cobra.Command) solveMode {
	all := cmd.Flags().Bool("all", false, "list every shortest solution")
	limit := cmd.Flags().Int("limit", 1000, "the most solutions that --all lists")
	completeWith(cmd, "limit")
	return solveMode{
		flags: []string{"all", "limit"}, excludes: []string{"steps", "algorithm", "heuristic", "move-order", "cluster"},
		start: func(_ context.Context, _ *searches, next boardSolver) (boardSolver, error) {
			if !*all {
				return nil, errors.New("--limit needs --all")
			} else if *limit < 1 {
				return nil, fmt.Errorf("--limit must be 1 or more, not %d", *limit)
			}
			return func(ctx context.Context, found *record.Search, options solve.Options) error {
				options.MaxSolutions, found.Lists = *limit, true
				return next(ctx, found, options)
			}, nil
		},
	}
}

// listText says how many shortest solutions there are, or why the list is cut.
func listText(r *solve.Result) string {
	count := humanize.Comma(int64(len(r.Solutions))) + " shortest solution"
	if len(r.Solutions) != 1 {
		count += "s"
	}
	switch {
	case r.AllListed:
		return count + " in all"
	case r.Stopped == solve.NotStopped:
		return count + ", cut by --limit: there are more"
	}
	return count + ", cut short" + stopText(r.Stopped) + ": there may be more"
}

// printList prints the shortest solutions, one a line.
func (a *app) printList(s *record.Search) error {
	for _, moves := range s.Result.Solutions {
		if err := a.printMoves(s.Board, moves, s.Style, s.Result.Metric); err != nil {
			return err
		}
	}
	return nil
}

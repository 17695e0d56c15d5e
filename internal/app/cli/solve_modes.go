package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/solve"
)

// addSolveModes adds the flags of each mode to solve.
func (a *app) addSolveModes(cmd *cobra.Command) []solveMode {
	return []solveMode{
		// Later modes wrap earlier ones.
		a.clusterMode(cmd),
		a.checkpointMode(cmd),
		a.textbookMode(cmd),
		a.metricMode(cmd),
		a.allMode(cmd),
	}
}

// boardSolver fills in the result of a search whose board and goal are set.
// It runs on several goroutines.
type boardSolver func(ctx context.Context, found *record.Search, options solve.Options) error

// solveMode is a group of flags that changes how solve searches.
type solveMode struct {
	// flags are the names of which any one turns the mode on.
	flags []string
	// excludes are the names of flags that make no sense beside them.
	// A flag that is set to its default counts as absent.
	excludes []string
	// start is called before the first board, and only if the mode is on. It returns
	// what solves each board: that may call next with other options, or do the work
	// itself. It may register its clean-up with s.onFinish.
	start func(ctx context.Context, s *searches, next boardSolver) (boardSolver, error)
}

// firstGiven returns the first of the names whose flag was set to other than its default.
func firstGiven(cmd *cobra.Command, names []string) (name string, ok bool) {
	i := slices.IndexFunc(names, func(name string) bool {
		flag := cmd.Flags().Lookup(name)
		return flag != nil && flag.Changed && flag.Value.String() != flag.DefValue
	})
	if i < 0 {
		return "", false
	}
	return names[i], true
}

// chosenModes returns the modes that the flags turn on, if they go together.
func chosenModes(cmd *cobra.Command, modes []solveMode) (chosen []solveMode, err error) {
	for _, mode := range modes {
		name, on := firstGiven(cmd, mode.flags)
		if !on {
			continue
		}
		if other, clash := firstGiven(cmd, mode.excludes); clash {
			return nil, fmt.Errorf("--%s cannot be used with --%s", name, other)
		}
		chosen = append(chosen, mode)
	}
	return chosen, nil
}

// startModes returns the plain search, as the modes change it.
func (s *searches) startModes(ctx context.Context, modes []solveMode) (solver boardSolver, err error) {
	solver = func(ctx context.Context, found *record.Search, options solve.Options) (err error) {
		found.Result, err = s.Solve(ctx, found.Board, found.Goal, options)
		return err
	}
	for _, mode := range modes {
		if solver, err = mode.start(ctx, s, solver); err != nil {
			return nil, err
		}
	}
	return solver, nil
}

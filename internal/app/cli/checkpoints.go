package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// cacheFolder returns a folder of the cache, beside the tables.
func cacheFolder(name string) (string, error) {
	dir, err := tablefile.NewStore("", nil).Dir()
	return filepath.Join(dir, name), err
}

func (a *app) note(text string) { a.notef("%s", text) }

func addNoCheckpointFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("no-checkpoint", false, "with --optimal, neither read nor write this machine's checkpoints")
}

// checkpointMode lets the long proofs of --optimal be taken up again.
func (a *app) checkpointMode(cmd *cobra.Command) solveMode {
	off := addNoCheckpointFlag(cmd)
	return solveMode{flags: []string{"optimal"}, start: func(ctx context.Context, s *searches, next boardSolver) (boardSolver, error) {
		checkpoints, finish := a.openCheckpoints(ctx, *off)
		s.onFinish(finish)
		return func(ctx context.Context, found *record.Search, options solve.Options) error {
			options.Checkpoints = checkpoints
			return next(ctx, found, options)
		}, nil
	}}
}

// openCheckpoints returns this machine's checkpoints. finish removes the finished proofs, unless the
// command is to be run again: it was interrupted, its results were not written, or a proof is unfinished.
func (a *app) openCheckpoints(ctx context.Context, off bool) (_ *search.Checkpoints, finish func()) {
	dir, err := cacheFolder("checkpoints")
	if err != nil || off {
		dir = ""
	}
	log := a.note
	if isTerminal(a.stderr) {
		log = nil // the bar says the same
	}
	checkpoints := search.NewCheckpoints(dir, a.note, log)
	return checkpoints, func() {
		if checkpoints.Unfinished() > 0 {
			a.notef("The proof so far is saved in %s, and the same command resumes it.", dir)
		} else if a.out.Flush() == nil && ctx.Err() == nil {
			if err := checkpoints.RemoveFinished(); err != nil {
				a.notef("warning: %v", err)
			}
		}
	}
}

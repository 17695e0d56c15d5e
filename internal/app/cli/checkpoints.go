package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/solve"
)

// cacheFolder returns a folder of the cache, beside the tables.
func cacheFolder(name string) (string, error) {
	dir, err := tablefile.NewStore("", nil).Dir()
	return filepath.Join(dir, name), err
}

func (a *app) note(text string) { a.notef("%s", text) }

// checkpointMode lets the long proofs of --optimal be taken up again.
func (a *app) checkpointMode(cmd *cobra.Command) solveMode {
	off := cmd.Flags().Bool("no-checkpoint", false, "with --optimal, neither read nor write this machine's checkpoints")
	return solveMode{flags: []string{"optimal"}, start: func(ctx context.Context, s *searches, next boardSolver) (boardSolver, error) {
		hooks := &proof.Hooks{Note: a.note}
		if s.bar == nil {
			hooks.Log = a.note
		}
		if dir, err := cacheFolder("checkpoints"); err == nil && !*off {
			folder := checkpoint.NewFolder(dir)
			hooks.Stores = []checkpoint.Store{folder}
			s.onFinish(func() { a.closeCheckpoints(ctx, folder, dir) })
		}
		return func(ctx context.Context, found *record.Search, options solve.Options) error {
			if options.Metric == solve.SingleTile && options.MaxSolutions == 0 { // the others search many boards on the way
				ctx = proof.With(ctx, hooks)
			}
			return next(ctx, found, options)
		}, nil
	}}
}

// closeCheckpoints removes the finished proofs, unless the command is to be run
// again: it was interrupted, its results were not written, or a proof is unfinished.
func (a *app) closeCheckpoints(ctx context.Context, folder *checkpoint.Folder, dir string) {
	if folder.Unfinished() > 0 {
		a.notef("The proof so far is saved in %s, and the same command resumes it.", dir)
	} else if a.out.Flush() == nil && ctx.Err() == nil {
		if err := folder.RemoveFinished(); err != nil {
			a.notef("warning: %v", err)
		}
	}
}

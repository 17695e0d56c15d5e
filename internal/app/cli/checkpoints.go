package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/cluster"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/search"
)

// cacheFolder returns a folder of the cache, beside the tables.
func cacheFolder(name string) (string, error) {
	dir, err := tablefile.NewStore("", nil).Dir()
	return filepath.Join(dir, name), err
}

func (f *searchFlags) addNoCheckpoint(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.noCheckpoint, "no-checkpoint", false, "with --optimal, neither read nor write this machine's checkpoints")
}

// openCheckpoints lets the long proofs of --optimal be taken up again. finish removes the finished proofs, unless
// the command is to be run again: it was interrupted, its results were not written, or a proof is unfinished.
func (a *app) openCheckpoints(ctx context.Context, flags searchFlags) (_ *search.Checkpoints, finish func()) {
	if !flags.optimal {
		return nil, func() {}
	}
	dir, err := cacheFolder("checkpoints")
	if err != nil || flags.noCheckpoint {
		dir = ""
	}
	log := a.note
	if isTerminal(a.stderr) {
		log = nil // the bar says the same
	}
	checkpoints := cluster.AtPace(search.NewCheckpoints(dir, a.note, log), a.pace)
	return checkpoints, func() {
		if checkpoints.Unfinished() > 0 {
			a.notef("The proof so far is saved in %s, and the same command resumes it.", dir)
		} else if a.out.Flush() == nil && ctx.Err() == nil {
			if err := checkpoints.RemoveFinished(); err != nil {
				a.warn(err)
			}
		}
	}
}

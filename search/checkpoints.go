package search

import (
	"github.com/taquin/taquin/internal/opaque"
	"github.com/taquin/taquin/internal/search/proof"
)

// Checkpoints is a folder in which searches save their proofs every few seconds.
// A later search of the same problem goes on from there. A search that ends within
// seconds writes nothing. Any number of searches and processes may share the folder.
type Checkpoints struct{ keeper }

type keeper = opaque.Box[*proof.Keeper]

// NewCheckpoints returns the checkpoints in dir, which is made when it is first
// needed; with an empty dir nothing is saved.
//
// The two functions get sentences for a person, and may be nil. note is called when a proof is
// resumed or cannot be saved. log is called about once a minute, with the proof's progress.
func NewCheckpoints(dir string, note, log func(sentence string)) *Checkpoints {
	return &Checkpoints{opaque.New(proof.NewKeeper(dir, note, log))}
}

// Unfinished counts the proofs that were resumed or saved, and have further to go.
func (c *Checkpoints) Unfinished() int { return opaque.Open(c).Folder().Unfinished() }

// RemoveFinished removes the files of the proofs that were resumed or saved, and are
// finished. Call it once their results are safe: until then they spare a new run all the work.
func (c *Checkpoints) RemoveFinished() error { return opaque.Open(c).Folder().RemoveFinished() }

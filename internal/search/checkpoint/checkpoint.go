// Package checkpoint is the stored form of a proof under way. docs/releases.md
// gives the format, which every later release must go on reading.
package checkpoint

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Pruning names the moves that a search leaves out, and how its paths are
// written. A unit that is refuted stays so only under the same rule, so a
// change to a rule needs a new name.
type Pruning string

// Reversed names the same rule on the reversed problem, for a machine that is given units of that.
func (p Pruning) Reversed() Pruning { return p + " reversed" }

// Path is a list of steps from the root of a search tree. What a step means is up to the pruning.
type Path = []int

// Key names a proof. Tables are no part of it.
type Key [sha256.Size]byte

// NewKey returns the key of a proof. problem says in full what is solved, in which metric.
func NewKey(problem string, pruning Pruning) Key {
	return sha256.Sum256(fmt.Appendf(nil, "%s\npruning %s\ncut paths 1\n", problem, pruning))
}

// String returns a short form that suits a file name or a subject.
func (k Key) String() string { return hex.EncodeToString(k[:16]) }

// State is how far a proof has come.
type State struct {
	// Bound is proven: no solution is shorter. The iteration in hand looks for one of this length.
	Bound int
	// Solution is the moves of the best so far, or empty. Whoever loads it must replay it.
	Solution []int
	// Length is that of Solution in the proof's metric.
	Length int
	// Open lists the units of the iteration that are not refuted yet, in the
	// order of their turn. All else is. If it is empty the iteration has not begun.
	Open []Path
	// Reversed tells whether the open units are of the reversed problem, from the goal to the start.
	Reversed bool

	// The rest steers the search and its estimates. No proof rests on it.

	Done         float64 // the share of the iteration that is refuted
	Spent        float64 // the nodes that this took
	Last, Before float64 // the nodes of the two iterations before
	Width        int     // of the widest beam so far
}

// Finished reports whether the solution is proven shortest.
func (s State) Finished() bool { return len(s.Solution) > 0 && s.Length == s.Bound }

// Store keeps checkpoints.
type Store interface {
	// Load returns an error that matches [io/fs.ErrNotExist] if there is none.
	Load(Key) (State, error)
	Save(Key, State) error
}

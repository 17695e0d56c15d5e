// Package checkpoint is the stored form of a proof under way. docs/long-proofs.md
// gives the format, which every later release must go on reading.
package checkpoint

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/taquin/taquin/board"
)

// Pruning names the moves that a search leaves out, and how its paths are
// written. A unit that is refuted stays so only under the same rule, so a
// change to a rule needs a new name.
type Pruning string

const (
	// Automaton keeps the alphabetically first shortest solution, and writes
	// paths on the goal's case (see packages fsm and frame).
	Automaton Pruning = "automaton 1"
	// NoUndo leaves out only a move that undoes the last, and writes paths on the board itself.
	NoUndo Pruning = "no undo 1"
)

// Key names a proof. Tables are no part of it.
type Key [sha256.Size]byte

// NewKey returns the key of a proof in the single-tile metric. The cut is by
// paths: each unit spells out the moves that lead to it, and so its own depth.
func NewKey(b, goal board.Board, pruning Pruning) Key {
	return sha256.Sum256(fmt.Appendf(nil, "board %v\ngoal %v\nmetric single\npruning %s\ncut paths 1\n", b, goal, pruning))
}

// String returns a short form that suits a file name or a subject.
func (k Key) String() string { return hex.EncodeToString(k[:16]) }

// State is how far a proof has come.
type State struct {
	// Bound is proven: no solution is shorter. The iteration in hand looks for one of this length.
	Bound int
	// Solution is the best so far, or empty. Whoever loads it must replay it.
	Solution []board.Move
	// Open lists the units of the iteration that are not refuted yet, in the
	// order of their turn. All else is. If it is empty the iteration has not begun.
	Open [][]board.Move

	// The rest steers the search and its estimates. No proof rests on it.

	Done         float64 // the share of the iteration that is refuted
	Spent        float64 // the nodes that this took
	Last, Before float64 // the nodes of the two iterations before
	Width        int     // of the widest beam so far
}

// Finished reports whether the solution is proven shortest.
func (s State) Finished() bool { return len(s.Solution) > 0 && len(s.Solution) == s.Bound }

// Store keeps checkpoints.
type Store interface {
	// Load returns an error that matches [io/fs.ErrNotExist] if there is none.
	Load(Key) (State, error)
	Save(Key, State) error
}

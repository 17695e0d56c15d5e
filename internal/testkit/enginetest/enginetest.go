// Package enginetest gives tests of the searches their tables.
package enginetest

import (
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// Set builds a goal's tables of the given tier, for the length of the test.
func Set(tb testing.TB, goal board.Board, tier int) *pdb.Set {
	tb.Helper()
	library, plan := pdb.NewLibrary(nil, 1<<30, 2), pdb.Plans(frame.Of(goal).Case)[tier]
	tb.Cleanup(library.Close)
	load := library.Load(plan)
	if <-load.Done; load.Err != nil {
		tb.Fatal(load.Err)
	}
	set, _ := library.Best([]*pdb.Plan{plan})
	tb.Cleanup(set.Release)
	return set
}

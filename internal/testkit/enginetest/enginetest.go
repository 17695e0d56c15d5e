// Package enginetest gives tests of the searches their tables and threads.
package enginetest

import (
	"sync/atomic"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// Load builds a plan's tables for the length of the test, and returns their value.
func Load(tb testing.TB, plan tablecache.Plan) any {
	tb.Helper()
	cache := tablecache.New(nil, 1<<30, budget.NewCores(2), nil)
	tb.Cleanup(cache.Close)
	set := cache.Load(plan)
	tb.Cleanup(set.Release)
	if <-set.Done; set.Err != nil {
		tb.Fatal(set.Err)
	}
	return set.Value
}

// Set builds a goal's pattern databases of the given tier.
func Set(tb testing.TB, goal board.Board, tier int) *pdb.Set {
	tb.Helper()
	return Load(tb, pdb.Plans(frame.Of(goal).Case)[tier].Recipes()).(*pdb.Set)
}

// Cores returns a pool that the test has entered.
func Cores(tb testing.TB, threads int) *budget.Cores {
	cores := budget.NewCores(threads)
	cores.Enter(tb.Context())
	return cores
}

// Iterate searches a whole tree on so many threads. It returns a solution or nil, and the nodes.
func Iterate(tb testing.TB, tree proof.Tree, threads int) ([]board.Move, int64) {
	tb.Helper()
	var nodes atomic.Int64
	it := proof.Iteration{Frontier: proof.NewFrontier(tree), Cores: Cores(tb, threads), Report: func(n int64, _ float64) { nodes.Add(n) }}
	solution, err := it.Run(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return proof.Convert[board.Move](solution), nodes.Load()
}

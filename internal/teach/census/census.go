// Package census counts the boards at each distance from a goal, by visiting every one.
package census

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/solve"
)

// Depths returns the number of boards at each distance, from 0.
func Depths(ctx context.Context, goal board.Board, metric solve.Metric, threads int, progress func(done float64)) ([]int64, error) {
	if metric == solve.MultiTile {
		return exact.MultiDepths(ctx, goal.Size(), goal.Blank(), threads, progress)
	}
	table, err := exact.Build(ctx, goal.Size(), goal.Blank(), threads, progress)
	if err != nil {
		return nil, err
	}
	return table.Depths(), nil
}

// Fits returns an error that says what a census needs, unless that is within so much memory.
func Fits(size board.Size, metric solve.Metric, limit int64) error {
	need := exact.Bytes(size)
	if metric == solve.MultiTile {
		need = exact.MultiBytes(size)
	}
	amount := humanize.IBytes(uint64(need))
	if need == math.MaxInt64 {
		amount = "more than " + amount
	}
	switch {
	case !exact.Covers(size):
		return fmt.Errorf("a census of %v would need %s of memory; at most %d cells can be counted", size, amount, exact.MaxCells)
	case need > limit:
		return fmt.Errorf("a census of %v needs %s of memory, and the cap is %s; --memory sets it", size, amount, humanize.IBytes(uint64(limit)))
	}
	return nil
}

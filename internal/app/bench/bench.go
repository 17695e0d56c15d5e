// Package bench is a fixed workload whose node count is the same on every
// machine, so that a change in how the search behaves cannot pass as a speed-up.
package bench

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/solve"
)

const (
	boards = 50
	// memory admits the 6-6-3 tables and no larger, so that no choice is left to the solver.
	memory = 24 << 20
)

// Report is the outcome of a run.
type Report struct {
	Boards       int     `json:"boards"`
	Moves        int     `json:"moves"`
	Nodes        int64   `json:"nodes"`
	BuildSeconds float64 `json:"build_seconds"`
	Seconds      float64 `json:"seconds"`
}

// Run builds small tables in memory, and solves seeded random 15-puzzles on one thread.
func Run(ctx context.Context) (Report, error) {
	size, err := board.NewSize(4, 4)
	if err != nil {
		return Report{}, err
	}
	goal, solver := board.Last(size), solve.New(solve.Config{Threads: 1, Memory: memory, NoCache: true})
	defer solver.Close()
	began := time.Now()
	if err := solver.Prepare(ctx, goal, solve.SingleTile, nil); err != nil {
		return Report{}, err
	}
	report := Report{BuildSeconds: time.Since(began).Seconds()}
	for rng := rand.New(rand.NewPCG(15, 15)); report.Boards < boards && ctx.Err() == nil; {
		b, err := board.New(size, rng.Perm(size.Cells()))
		if err != nil {
			return Report{}, err
		}
		result, err := solver.Solve(ctx, b, goal, solve.Options{})
		if err != nil {
			return Report{}, err
		}
		if result.Solvable {
			report.Boards++
			report.Moves += len(result.Moves)
			report.Nodes += result.Nodes
			report.Seconds += result.Elapsed.Seconds()
		}
	}
	return report, ctx.Err()
}

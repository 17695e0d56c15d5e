package taquin

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Each of these searches would take hours. The check of WebAssembly runs this test under
// Node, where nothing stops a search that does not look at the clock and yield by itself.
func TestEverySearchStopsAtItsLimit(t *testing.T) {
	config, rng := search.Config{NoCache: true, Memory: 256 << 20}, rand.New(rand.NewPCG(1, 1))
	sliding := func(size string, metric search.Metric) func(context.Context, time.Duration) (search.Stop, error) {
		goal := board.Last(boardtest.Size(t, size))
		b := boardtest.Shuffled(t, rng, goal)
		return func(ctx context.Context, limit time.Duration) (search.Stop, error) {
			solver := solve.New(config)
			defer solver.Close()
			r, err := solver.Solve(ctx, b, goal, solve.Options{Optimal: true, Time: limit, Metric: metric})
			return r.Stopped, err
		}
	}
	for name, run := range map[string]func(context.Context, time.Duration) (search.Stop, error){
		"tables": sliding("5x5", solve.SingleTile), "no tables": sliding("6x6", solve.SingleTile), "huge": sliding("60x60", solve.SingleTile),
		"multi-tile": sliding("6x6", solve.MultiTile),
		"general": func(ctx context.Context, limit time.Duration) (search.Stop, error) {
			p, err := puzzle.Builtin("loopover:6x6", puzzle.Powers)
			if err != nil {
				return "", err
			}
			solver, err := puzzle.NewSolver(p, config)
			if err != nil {
				return "", err
			}
			defer solver.Close()
			var state puzzle.State
			for state, err = range solver.Random(t.Context(), kind.DealOptions{Seed: 1}) {
				if err != nil {
					return "", err
				}
			}
			r, err := solver.Solve(ctx, state, puzzle.Options{Optimal: true, Time: limit})
			return r.Stopped, err
		},
	} {
		const limit = 200 * time.Millisecond
		if stop, err := run(t.Context(), limit); stop != search.StoppedTime || err != nil {
			t.Errorf("%s: a time limit gives %q, %v", name, stop, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		afterHostTurn(limit, cancel)
		if stop, err := run(ctx, 0); stop != search.StoppedInterrupt || err != nil {
			t.Errorf("%s: cancelling gives %q, %v", name, stop, err)
		}
	}
}

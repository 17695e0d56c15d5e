package search_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/opaque"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// These two solvers keep to 256 MiB and two threads together.
func ExampleNewPool() {
	pool := search.NewPool(search.Config{Threads: 2, Memory: 256 << 20, NoCache: true})
	defer pool.Close()

	sliding := solve.New(search.Config{Pool: pool})
	b, _ := board.Parse("8 6 7/2 5 4/3 0 1")
	slid, _ := sliding.Solve(context.Background(), b, board.Last(b.Size()), solve.Options{})

	p, _ := puzzle.Builtin("pancake:5", puzzle.Powers)
	flipping, _ := puzzle.NewSolver(p, search.Config{Pool: pool})
	defer flipping.Close()
	state, _ := p.ParseState("3 2 1 4 5")
	flipped, _ := flipping.Solve(context.Background(), state, puzzle.Options{})

	fmt.Println(slid.Length(), len(flipped.Moves))
	// Output: 31 1
}

func TestSolversInAPoolAnswerAsAloneAndLeaveNothing(t *testing.T) {
	const memory = 2 << 20
	pool := search.NewPool(search.Config{Threads: 2, Memory: memory, NoCache: true})
	var running sync.WaitGroup
	for seed, name := range []string{"pancake:8", "pancake:8", "pancake:9", "pancake:10", "twiddle:3x3"} {
		p, err := puzzle.Builtin(name, puzzle.Powers)
		if err != nil {
			t.Fatal(err)
		}
		running.Go(func() {
			pooled, _ := puzzle.NewSolver(p, search.Config{Pool: pool, Memory: memory / 2})
			defer pooled.Close()
			alone, _ := puzzle.NewSolver(p, search.Config{Threads: 1, Memory: 16 << 20, NoCache: true})
			defer alone.Close()
			solved := 0
			for state, err := range alone.Random(t.Context(), kind.DealOptions{Count: 6, Seed: uint64(seed)}) {
				if err != nil {
					t.Error(err)
					return
				}
				options := puzzle.Options{Optimal: true}
				solved++
				if solved == 3 {
					options.Progress = func(puzzle.Progress) { panic("a broken callback") }
					if budget.Guard(func() error { _, err := pooled.Solve(t.Context(), state, options); return err }) == nil {
						t.Errorf("%s: no panic", name)
					}
					options.Progress = nil
				}
				got, err := pooled.Solve(t.Context(), state, options)
				if want, _ := alone.Solve(t.Context(), state, options); err != nil || !got.Optimal || len(got.Moves) != len(want.Moves) {
					t.Errorf("%s: %+v, %v; want %d moves", name, got, err, len(want.Moves))
				}
			}
		})
	}
	running.Wait()
	pool.Close()
	cache := opaque.Open(pool)
	if free, _ := cache.Reserve(memory); free != memory || cache.Cores().Available() != 3 {
		t.Errorf("%d bytes and %d threads are free", free, cache.Cores().Available()-1)
	}
}

func TestIdleSolversGiveTheirMemoryBack(t *testing.T) {
	const memory = 8 << 20
	pool := search.NewPool(search.Config{Threads: 1, Memory: memory, NoCache: true})
	defer pool.Close()
	p, _ := puzzle.Builtin("pancake:4", puzzle.Powers)
	state, _ := p.ParseState("3 2 1 4")
	for range 4 {
		solver, _ := puzzle.NewSolver(p, search.Config{Pool: pool})
		defer solver.Close()
		if r, err := solver.Solve(t.Context(), state, puzzle.Options{}); err != nil || len(r.Moves) != 1 {
			t.Fatal(r, err)
		}
	}
	got, release := opaque.Open(pool).Reserve(memory / 2)
	defer release()
	if got != memory/2 {
		t.Errorf("%d bytes are free", got)
	}
}

package meet

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

func candidates(t *testing.T, set *pdb.Set, most int) []pdb.View {
	pool := set.Pool()
	if len(pool) == 0 {
		return nil
	}
	return enginetest.Load(t, pool[:min(most, len(pool))].Recipes()).([]pdb.View)
}

func TestAnyViewsAgreeWithCompleteTables(t *testing.T) {
	rng, known, changed := rand.New(rand.NewPCG(3, 3)), map[*pdb.Set][]pdb.View{}, 0
	eachSmallProblem(t, 6, func(p problem, distance int) {
		for _, end := range []*End{&p.start, &p.goal} {
			if end.Board.Size().Cells() != 10 { // the only shape here whose patterns can all be compact
				return
			} else if known[end.Set] == nil {
				known[end.Set] = candidates(t, end.Set, 100)
			}
			if views := known[end.Set]; len(views) > 0 {
				end.Set = end.Set.With(0, views[rng.IntN(len(views))]).With(1, views[rng.IntN(len(views))])
				changed++
			}
		}
		pair := p.pair(t, true)
		for bound := max(distance%2, distance-2); bound <= distance; bound += 2 {
			for _, threshold := range thresholds(pair, bound) {
				tree, _ := fill(t, pair, Route{Bound: bound, Threshold: threshold}, 1<<13, 1)
				moves, _ := enginetest.Iterate(t, tree, 1)
				if (moves != nil) != (bound == distance) || moves != nil && board.Replay(p.start.Board, p.goal.Board, moves) != nil {
					t.Fatalf("%v to %v is %d moves, but bound %d and threshold %d give %v", p.start.Board, p.goal.Board, distance, bound, threshold, moves)
				}
			}
		}
	})
	if changed == 0 && !testing.Short() {
		t.Error("no views were changed")
	}
}

func TestChosenViewsSaveNodesOnAnyThreads(t *testing.T) {
	p, route := hard(t), Route{Bound: 55, Threshold: 1, Stored: 1}
	count := func(p problem) int64 {
		tree, filled := fill(t, p.pair(t, false), route, 1<<14, 1)
		_, searched := enginetest.Iterate(t, tree, 1)
		return filled + searched
	}
	first := Choice{Ends: [2]End{p.start, p.goal}, Machine: p.machine, Route: route}
	first.Candidates = [2][]pdb.View{candidates(t, p.start.Set, 12), candidates(t, p.goal.Set, 12)}
	var counts []int64
	for _, threads := range []int{1, 3} {
		c := first
		c.Cores = enginetest.Cores(t, threads)
		if err := c.Improve(t.Context(), 24*CandidateNodes); err != nil {
			t.Fatal(err)
		}
		counts = append(counts, count(problem{c.Ends[0], c.Ends[1], p.machine}))
	}
	if before := count(p); counts[0] != counts[1] || counts[0] >= before {
		t.Errorf("%d nodes became %v", before, counts)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	first.Cores = enginetest.Cores(t, 1)
	if err := first.Improve(ctx, 1e9); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled choice gives %v", err)
	}
}

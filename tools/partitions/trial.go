package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// enough is the size at which an iteration tells as much as any later one.
const enough = 2500

// trial compares plans by the nodes that they need to refute a bound, on the same
// uniformly random boards. A refutation has no luck in it, as finding a solution has.
type trial struct {
	cache  *tablecache.Cache
	homes  [][]int
	bounds []int
	tried  map[[pdb.Views]pdb.Partition]bool
	best   *pdb.Plan
	score  float64
}

func newTrial(cache *tablecache.Cache, start *pdb.Plan, boards int) *trial {
	t := &trial{cache: cache, best: start, tried: map[[pdb.Views]pdb.Partition]bool{start.Partitions: true}}
	engine, release := t.engine(start)
	defer release()
	rng, size := rand.New(rand.NewPCG(2, 2)), start.Size
	identity := board.First(size).Tiles()
	asBoard := func(homes []int) board.Board {
		tiles := make([]int, len(homes))
		for cell, home := range homes {
			tiles[cell] = (home - start.Blank + len(homes)) % len(homes)
		}
		return must(board.New(size, tiles))
	}
	for len(t.homes) < boards {
		homes := rng.Perm(size.Cells())
		if !board.Solvable(asBoard(homes), asBoard(identity)) {
			continue
		}
		root := must(engine.Root(homes))
		bound := root.Estimate()
		for ; ; bound += 2 {
			if nodes, found := count(engine, root, bound); found {
				bound -= 2
				break
			} else if nodes > enough {
				break
			}
		}
		t.homes, t.bounds = append(t.homes, homes), append(t.bounds, bound)
	}
	t.score = t.measure(start)
	return t
}

// try measures a pair of partitions and keeps it if it is the best. It reports whether the pair was new.
func (t *trial) try(first, second pdb.Partition) bool {
	pair := [pdb.Views]pdb.Partition{first, second}
	if first == second || t.tried[pair] || t.tried[[pdb.Views]pdb.Partition{second, first}] {
		return false
	}
	t.tried[pair] = true
	plan := must(pdb.NewPlan(t.best.Case, pair))
	// Twice the tables must be a fifth better.
	if score := t.measure(plan); score*math.Pow(float64(plan.Bytes())/float64(t.best.Bytes()), 0.3) < t.score {
		t.best, t.score = plan, score
	}
	return true
}

// measure returns the square of the mean root of the nodes, so that neither the
// easy boards nor the few hardest decide.
func (t *trial) measure(plan *pdb.Plan) float64 {
	engine, release := t.engine(plan)
	defer release()
	sum := 0.0
	for i, homes := range t.homes {
		nodes, _ := count(engine, must(engine.Root(homes)), t.bounds[i])
		sum += math.Sqrt(float64(nodes))
	}
	return math.Pow(sum/float64(len(t.homes)), 2)
}

func (t *trial) engine(plan *pdb.Plan) (engine expand.Engine, release func()) {
	load := t.cache.Load(plan.Recipes())
	if <-load.Done; load.Err != nil {
		log.Fatal(load.Err)
	}
	return expand.NewEngine(load.Value.(*pdb.Set), fsm.For(plan.Size, 200_000)), load.Release
}

func count(engine expand.Engine, root expand.Node, bound int) (nodes int64, found bool) {
	if bound < root.Estimate() {
		return 0, false
	}
	_, found, _ = ida.Search(engine, root.Within(bound), func(n int64) error {
		if nodes += n; nodes >= 100*enough {
			return proof.ErrNodes
		}
		return nil
	})
	return nodes, found
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

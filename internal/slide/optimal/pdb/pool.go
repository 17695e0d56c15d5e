package pdb

// This file lists the partitions among which a long search may choose its views.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/resource/memo"
	"github.com/taquin/taquin/internal/resource/tablecache"
)

// maxPoolTiles is the largest pattern of a pool. Larger tables take too long to build for one board.
const maxPoolTiles = 6

// View is one partition with its tables.
type View struct {
	Partition Partition
	Lookups   [Patterns]Lookup
}

// With returns a copy of the set that has another view. It has no tables of its own, so it must not outlive those of either.
func (s *Set) With(v int, view View) *Set {
	set := &Set{s.Lookups, &Plan{Case: s.Case, Partitions: s.Partitions}}
	set.Partitions[v], set.Lookups[v] = view.Partition, view.Lookups
	return set
}

// Pool is some partitions of one case, each as a plan that has it for both views.
type Pool []*Plan

var pools memo.Map[*Plan, Pool]

// Pool returns the partitions into compact patterns of the sizes that the plan has. Those whose
// tables serve the most others come first, so that a short part of the list needs few tables.
func (p *Plan) Pool() Pool { return pools.Get(p, p.newPool) }

func (p *Plan) newPool() (pool Pool) {
	if p.Tiles > maxPoolTiles {
		return nil
	}
	var wanted [MaxTiles + 1]int
	for _, u := range p.uses[0] {
		wanted[u.pattern.Tiles()]++
	}
	g, letters, users := newGrid(p.Size), slices.Repeat([]byte{'.'}, p.Size.Cells()), map[Pattern]int{}
	compact := g.compactPatterns(p.Blank, p.Tiles)
	var cover func(free uint32, letter byte)
	cover = func(free uint32, letter byte) {
		if free == 0 {
			partition := PartitionOf(p.Case, letters)
			plan, _ := NewPlan(p.Case, [Views]Partition{partition, partition}) // it fits as p does
			for _, pattern := range plan.patterns {
				users[pattern]++
			}
			pool = append(pool, plan)
			return
		}
		for _, cells := range compact {
			if k := bits.OnesCount32(cells); cells&^free == 0 && cells&free&-free != 0 && wanted[k] > 0 {
				for m := cells; m != 0; m &= m - 1 {
					letters[bits.TrailingZeros32(m)] = letter
				}
				wanted[k]--
				cover(free&^cells, letter+1)
				wanted[k]++
			}
		}
	}
	cover(g.all&^(1<<p.Blank), 'a')
	rarest := func(plan *Plan) int {
		least := math.MaxInt
		for _, pattern := range plan.patterns {
			least = min(least, users[pattern])
		}
		return least
	}
	slices.SortStableFunc(pool, func(a, b *Plan) int { return cmp.Compare(rarest(b), rarest(a)) })
	return pool
}

// compactPatterns returns the connected sets of up to so many cells that hold a square of four.
// The blank's cell is in none of them, but may be a corner of the square.
func (g *grid) compactPatterns(blank, tiles int) (all []uint32) {
	seen := map[uint32]bool{}
	var grow func(cells uint32)
	grow = func(cells uint32) {
		if seen[cells] || bits.OnesCount32(cells) > tiles {
			return
		}
		seen[cells], all = true, append(all, cells)
		for m := g.around(cells) &^ cells &^ (1 << blank); m != 0; m &= m - 1 {
			grow(cells | m&-m)
		}
	}
	for corner := range bits.Len32(g.all) - g.width {
		if corner%g.width < g.width-1 {
			grow((3 | 3<<g.width) << corner &^ (1 << blank))
		}
	}
	return all
}

// Recipes returns the pool as the cache loads it. Its value is a slice of [View].
func (pool Pool) Recipes() tablecache.Plan {
	type key struct {
		first *Plan
		count int
	}
	all := new(Plan)
	for _, plan := range pool {
		for _, pattern := range plan.patterns {
			if !slices.Contains(all.patterns, pattern) {
				all.patterns = append(all.patterns, pattern)
			}
		}
	}
	recipes := all.Recipes()
	recipes.Key, recipes.Assemble = key{pool[0], len(pool)}, func(tables [][]byte) any {
		views := make([]View, len(pool))
		for i, plan := range pool {
			views[i] = View{plan.Partitions[0], all.lookups(plan.uses[0], tables)}
		}
		return views
	}
	return recipes
}

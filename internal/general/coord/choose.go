package coord

import (
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/symmetry"
)

const (
	// Patterns are sought only within these limits. A set of moves is a word, and the others bound the time of the search.
	mostMoves, mostSymmetries, mostGoals = 64, 256, 48
	// Only the largest subgroups are tried, since a table is worth about as many times its memory as it has symmetries.
	mostSubgroups, leastSymmetries = 8, 4
	// mostViews bounds the look-ups at a node.
	mostViews = 12
	// An inner coordinate has from leastInner values, below which a block's links would outweigh its entries. Its
	// rows, one for each move and symmetry, have up to mostRowEntries in all, to stay in the processor's cache.
	leastInner, mostInner, mostRowEntries = 64, 1 << 15, 1 << 21
	// ViewGain is what many views are worth beside one, if they show much that it does not.
	ViewGain = 20
)

// Pattern is two coordinates, and a group of symmetries that respects both.
type Pattern struct {
	Outer, Inner Coordinate
	Symmetries   []symmetry.Symmetry // the identity first
}

// Choice is a pattern with what is foretold of it.
type Choice struct {
	Pattern
	// Views are the symmetries through which the pattern shows different things.
	Views         []symmetry.Symmetry
	Blocks, Block float64
	// Bytes is the memory that the table takes while it is built.
	Bytes float64
	// Strength is the number of entries in an unfolded table, with one view, that would prune as well.
	Strength float64
}

// option is a coordinate that a pattern could have.
type option struct {
	Coordinate
	size  float64
	joint float64 // the size of what all its views show together
	idle  uint64
}

// Choose returns the strongest pattern within each of some amounts of memory. Its Strength is 0 where there is none.
// The problem needs exact goals, and moves that can be undone. An error of poll only loses patterns.
func Choose(p *model.Problem, symmetries []symmetry.Symmetry, memories []float64, poll func() error) []Choice {
	best := make([]Choice, len(memories))
	open := slices.ContainsFunc(p.Goals, func(goal model.Goal) bool { return goal.Free != nil })
	if open || p.Wrong > 0 || !p.Reversible() || len(p.Orbits) < 2 || len(p.Moves) > mostMoves || len(p.Goals) > mostGoals ||
		len(symmetries) < leastSymmetries || len(symmetries) > mostSymmetries {
		return best
	}
	parts, products := partsOf(p, symmetries), symmetry.Multiply(symmetries)
	if len(parts) < 2 || products == nil {
		return best
	}
	pick := func(numbers []int) (picked []symmetry.Symmetry) {
		for _, i := range numbers {
			picked = append(picked, symmetries[i])
		}
		return picked
	}
	for i, subgroup := range products.Subgroups(poll) {
		c := Choice{Pattern: Pattern{Symmetries: pick(subgroup)}, Views: pick(products.Cosets(subgroup))}
		if i == mostSubgroups || len(subgroup) < leastSymmetries || len(c.Views) > mostViews {
			break
		}
		options := make([][]option, len(parts))
		for k := 0; k < len(parts) && poll() == nil; k++ {
			options[k] = parts[k].options(c.Symmetries, c.Views)
		}
		for inner := range parts {
			for outer := range parts {
				if inner != outer && poll() == nil {
					c.tryPairs(options[outer], options[inner], len(p.Moves), memories, best)
				}
			}
		}
	}
	return best
}

// options lists the part's coordinates that the symmetries respect, and whose values fit a word.
func (p *part) options(symmetries, views []symmetry.Symmetry) (options []option) {
	maps := p.recolourings(views)
	for _, m := range p.mergings(symmetries) {
		c := p.coordinate(m)
		if float64(len(c.Cells))*math.Log2(float64(c.radix())) < 63 {
			options = append(options, option{c, p.size(m), p.size(p.refined(m, maps)), c.Idle(p.Problem)})
		}
	}
	return options
}

// tryPairs enters each pair of coordinates among the best, wherever it beats the one there.
func (c Choice) tryPairs(outers, inners []option, moves int, memories []float64, best []Choice) {
	symmetries := float64(len(c.Symmetries))
	for _, inner := range inners {
		rows := inner.size * symmetries * float64(moves)
		if inner.size < leastInner || inner.size > mostInner || rows > mostRowEntries {
			continue
		}
		for _, outer := range outers {
			// A smaller coordinate has too many values that are symmetric themselves.
			if outer.size < symmetries*symmetries {
				continue
			}
			c.Outer, c.Inner, c.Blocks, c.Block = outer.Coordinate, inner.Coordinate, outer.size/symmetries, inner.size
			c.Bytes = c.Blocks*(c.Block/4+float64(8*moves+32)+ClassBytes(moves)) + 8*rows
			c.Strength = strength(outer, inner, moves)
			for i, memory := range memories {
				if c.Bytes <= memory && c.Strength > best[i].Strength*(1+1e-9) {
					best[i] = c
				}
			}
		}
	}
}

// strength guesses how well a pattern prunes. The fewer moves lead away from its goal, the greater
// are its distances. And its views are worth more, the more they show beyond what one does.
func strength(outer, inner option, moves int) float64 {
	size := outer.size * inner.size
	leaving := max(1, moves-bits.OnesCount64(outer.idle&inner.idle))
	return size * float64(moves) / float64(leaving) * min(ViewGain, math.Cbrt(outer.joint*inner.joint/size))
}

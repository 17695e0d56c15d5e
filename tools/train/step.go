package main

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/slide/large/score"
)

// The parts of the learning rate that each sort of direction gets. These and the constants of RMSProp
// were chosen by the mean length on 200 seeded 7×7 boards, after training on 1,000.
const (
	ownShare     = 0.3  // one term
	familyShare  = 0.7  // terms that look alike
	inverseShare = 0.5  // a pair of cells, and the pair of homes that it is in the inverse problem
	phaseShare   = 0.25 // of any of those, when it covers only one phase
)

const (
	// memory is the share of a mean squared slope that an update leaves.
	memory = 0.98
	// damping keeps the steps of rare terms small.
	damping = 4
)

// direction is a way to change a set of weights: some terms, all by the same amount. Directions
// overlap, so a rare term learns from the common ones that are like it.
type direction struct {
	terms []int
	share float32
}

// group is the sets [first, end), which take steps together. Each direction takes its own, by RMSProp.
type group struct {
	first, end score.Set
	share      float32
	directions []direction
	squares    []float32 // the mean square of each direction's slope
}

func newGroups(terms *score.Terms) (groups []group) {
	all := directions(terms)
	add := func(first, end score.Set, share float32) {
		groups = append(groups, group{first, end, share, all, make([]float32, len(all))})
	}
	for _, first := range []score.Set{score.Small, score.Large, score.Push} {
		add(first, first+score.Phases, 1)
		for set := first; set < first+score.Phases; set++ {
			add(set, set+1, phaseShare)
		}
	}
	for set := score.Trail; set < score.Push; set++ {
		add(set, set+1, 1)
	}
	return groups
}

func (g group) step(m *model, rate float32) {
	slopes, steps := make([]float32, m.terms.Count()), make([]float32, m.terms.Count())
	for set := g.first; set < g.end; set++ {
		addTo(slopes, m.of(m.gradient, set))
	}
	for i, d := range g.directions {
		var slope float32
		for _, term := range d.terms {
			slope += slopes[term]
		}
		if slope == 0 {
			continue
		}
		g.squares[i] = memory*g.squares[i] + (1-memory)*slope*slope
		step := rate * g.share * d.share * slope / (float32(math.Sqrt(float64(g.squares[i]))) + damping)
		for _, term := range d.terms {
			steps[term] -= step
		}
	}
	for set := g.first; set < g.end; set++ {
		addTo(m.of(m.weights, set), steps)
	}
}

func addTo(sums, values []float32) {
	for i, v := range values {
		sums[i] += v
	}
}

func directions(terms *score.Terms) (all []direction) {
	for term := range terms.Count() {
		all = append(all, direction{[]int{term}, ownShare})
	}
	for _, p := range terms.Pairs {
		inverse := score.Pair{First: p.Second, Second: p.First, At: p.At}
		all = append(all, direction{[]int{terms.Cells(p), terms.Homes(inverse)}, inverseShare})
	}
	families := conflictFamilies(terms)
	for _, blur := range []blur{within(1), within(2), difference} {
		families = append(families, pairFamilies(terms, blur)...)
	}
	for _, family := range families {
		all = append(all, direction{family, familyShare})
	}
	return all
}

// conflictFamilies groups the conflicts by the distance between their lines, whatever their gap.
func conflictFamilies(terms *score.Terms) [][]int {
	families := make([][]int, score.KindLimit+1)
	for far := range int32(len(families)) {
		for gap := range int32(score.Reach) {
			families[far] = append(families[far], terms.Conflict(far, gap+1))
		}
	}
	return families
}

// blur forgets something about the kinds of a pair's tiles.
type blur func(first, second score.Kind) (score.Kind, score.Kind)

// pairFamilies groups the pairs that a blur makes the same.
func pairFamilies(terms *score.Terms, blur blur) [][]int {
	families := make([][]int, terms.Count())
	for _, p := range terms.Pairs {
		like := p
		like.First, like.Second = blur(p.First, p.Second)
		for _, number := range []func(score.Pair) int{terms.Cells, terms.Homes} {
			families[number(like)] = append(families[number(like)], number(p))
		}
	}
	return slices.DeleteFunc(families, func(family []int) bool { return len(family) < 2 })
}

// within cuts both displacements off at a limit.
func within(limit int32) blur {
	cut := func(k score.Kind) score.Kind {
		if k >= score.Blank {
			return k
		}
		d := score.Displacement(k)
		return score.KindOf(score.Offset{X: min(max(d.X, -limit), limit), Y: min(max(d.Y, -limit), limit)})
	}
	return func(first, second score.Kind) (score.Kind, score.Kind) { return cut(first), cut(second) }
}

// difference keeps only how two tiles' displacements differ.
func difference(first, second score.Kind) (score.Kind, score.Kind) {
	if max(first, second) >= score.Blank {
		return within(score.KindLimit-1)(first, second)
	}
	a, b := score.Displacement(first), score.Displacement(second)
	return score.KindOf(score.Offset{X: a.X - b.X, Y: a.Y - b.Y}), score.KindOf(score.Offset{})
}

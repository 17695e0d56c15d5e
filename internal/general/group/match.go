package group

import (
	"cmp"
	"math/big"
	"slices"
)

// backtrackSteps bounds a search for a member. With distinct colours none
// takes more steps than there are points; with repeated ones the problem is as
// hard as graph isomorphism.
const backtrackSteps = 200_000

// limitEvery is the steps between two looks at the limit.
const limitEvery = 1024

// Matcher finds members of a group that take coloured points to one target.
// It serves one goroutine at a time.
type Matcher struct {
	giant   *giant // if it is set, the rest but the target is not
	chain   *Chain
	target  []Point
	free    []bool
	orbits  []partition // by level, of the members that fix the earlier levels' points
	surplus []int16     // by orbit, then colour, the points present less those wanted; zero between uses
}

// Matcher prepares for a target. Its free points, if any, accept every colour.
func (g *Group) Matcher(target []Point, free []bool, limit Limit) (*Matcher, error) {
	n := len(target)
	if free == nil {
		free = make([]bool, n)
	}
	if err := g.Prepare(limit); err != nil {
		return nil, err
	}
	giant, chain := g.form()
	if giant != nil {
		return &Matcher{giant: giant, target: target, free: free}, nil
	}
	// Rare colours come first in the base: they leave few choices, so backtracking stays near the leaves.
	count := make([]int, n)
	for _, colour := range target {
		count[colour]++
	}
	choice := func(point Point) int {
		if free[point] {
			return n + 1
		}
		return count[target[point]]
	}
	base := Identity(n)
	slices.SortStableFunc(base, func(a, b Point) int { return cmp.Compare(choice(a), choice(b)) })
	chain, err := chain.rebased(base, limit)
	if err != nil {
		return nil, err
	}
	m := &Matcher{chain: chain, target: target, free: free, orbits: make([]partition, n), surplus: make([]int16, n*n)}
	classes := partition(Identity(n))
	for at, l := range slices.Backward(m.chain.levels) {
		for _, generator := range l.generators {
			classes.join(generator)
		}
		m.orbits[at] = slices.Clone(classes)
	}
	return m, nil
}

// backtrack is one bounded search.
type backtrack struct {
	*Matcher
	steps int
	limit Limit
}

// Find returns a member that takes the colours to the target, or nil. If the
// search ran out of steps or met its limit, decided is false.
func (m *Matcher) Find(colours []Point, limit Limit) (member Perm, decided bool) {
	if m.giant != nil {
		return m.giant.find(colours, m.target, m.free), true
	}
	b := &backtrack{Matcher: m, steps: backtrackSteps, limit: limit}
	member = b.find(colours, 0)
	return member, member != nil || b.steps > 0
}

func (b *backtrack) find(colours []Point, at int) Perm {
	if at == len(colours) {
		return Identity(at)
	}
	if b.steps--; b.steps%limitEvery == 0 && b.limit(0) != nil {
		b.steps = 0
	}
	if b.steps <= 0 || !b.hasColours(colours, b.orbits[at]) {
		return nil
	}
	l := &b.chain.levels[at]
	for i, point := range l.orbit {
		if b.free[l.point] || colours[point] == b.target[l.point] {
			if rest := b.find(l.transversal[i].Apply(colours), at+1); rest != nil {
				return l.transversal[i].Then(rest)
			}
		}
	}
	return nil
}

// hasColours reports whether each orbit holds the colours that the target wants in it.
func (b *backtrack) hasColours(colours []Point, orbits partition) bool {
	n := len(orbits)
	for point, orbit := range orbits {
		b.surplus[int(orbit)*n+int(colours[point])]++
		if !b.free[point] {
			b.surplus[int(orbit)*n+int(b.target[point])]--
		}
	}
	enough := true
	for point, orbit := range orbits {
		enough = enough && b.surplus[int(orbit)*n+int(b.target[point])] >= 0
		b.surplus[int(orbit)*n+int(b.target[point])] = 0
	}
	for point, orbit := range orbits {
		b.surplus[int(orbit)*n+int(colours[point])] = 0
	}
	return enough
}

// Count returns how many colourings the group makes of the target, which must
// have no free points, or nil if that is not decided.
func (m *Matcher) Count(limit Limit) *big.Int {
	if m.giant != nil {
		return m.giant.count(m.target)
	}
	// The count is the index of the target's stabiliser, whose own chain is found from the bottom up.
	b := &backtrack{Matcher: m, steps: backtrackSteps, limit: limit}
	count, alike := m.chain.Order(), partition(Identity(len(m.target)))
	for at, l := range slices.Backward(m.chain.levels) {
		size := int64(0)
		for i, point := range l.orbit {
			if alike[point] != alike[l.point] && m.target[point] == m.target[l.point] {
				if rest := b.find(l.transversal[i].Apply(m.target), at+1); rest != nil {
					alike.join(l.transversal[i].Then(rest))
				}
			}
			if alike[point] == alike[l.point] {
				size++
			}
		}
		count.Quo(count, big.NewInt(size))
	}
	if b.steps <= 0 {
		return nil
	}
	return count
}

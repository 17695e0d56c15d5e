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

// Matcher finds members of a group that take coloured points to one target.
// It serves one goroutine at a time.
type Matcher struct {
	chain   *Chain
	target  []byte
	free    []bool
	orbits  []partition        // by level, of the members that fix the earlier levels' points
	surplus [][MaxPoints]int16 // by orbit and colour, the points present less those wanted; zero between uses
}

// Matcher prepares for a target. Its free points, if any, accept every colour.
func (c *Chain) Matcher(target []byte, free []bool) *Matcher {
	n := len(target)
	if free == nil {
		free = make([]bool, n)
	}
	// Rare colours come first in the base: they leave few choices, so backtracking stays near the leaves.
	var count [MaxPoints]int
	for _, colour := range target {
		count[colour]++
	}
	choice := func(point byte) int {
		if free[point] {
			return n + 1
		}
		return count[target[point]]
	}
	base := Identity(n)
	slices.SortStableFunc(base, func(a, b byte) int { return cmp.Compare(choice(a), choice(b)) })
	m := &Matcher{chain: c.rebased(base), target: target, free: free, orbits: make([]partition, n), surplus: make([][MaxPoints]int16, n)}
	classes := partition(Identity(n))
	for at, l := range slices.Backward(m.chain.levels) {
		for _, generator := range l.generators {
			classes.join(generator)
		}
		m.orbits[at] = slices.Clone(classes)
	}
	return m
}

// backtrack is one bounded search.
type backtrack struct {
	*Matcher
	steps int
}

// Find returns a member that takes the colours to the target, or nil. If the
// search ran out of steps, decided is false.
func (m *Matcher) Find(colours []byte) (member Perm, decided bool) {
	b := &backtrack{Matcher: m, steps: backtrackSteps}
	member = b.find(colours, 0)
	return member, member != nil || b.steps > 0
}

func (b *backtrack) find(colours []byte, at int) Perm {
	if at == len(colours) {
		return Identity(at)
	}
	if b.steps--; b.steps <= 0 || !b.hasColours(colours, b.orbits[at]) {
		return nil
	}
	l := &b.chain.levels[at]
	for _, point := range l.orbit {
		if b.free[l.point] || colours[point] == b.target[l.point] {
			if rest := b.find(l.transversal[point].Apply(colours), at+1); rest != nil {
				return l.transversal[point].Then(rest)
			}
		}
	}
	return nil
}

// hasColours reports whether each orbit holds the colours that the target wants in it.
func (b *backtrack) hasColours(colours []byte, orbits partition) bool {
	for point, orbit := range orbits {
		b.surplus[orbit][colours[point]]++
		if !b.free[point] {
			b.surplus[orbit][b.target[point]]--
		}
	}
	enough := true
	for point, orbit := range orbits {
		enough = enough && b.surplus[orbit][b.target[point]] >= 0
		b.surplus[orbit][b.target[point]] = 0
	}
	for point, orbit := range orbits {
		b.surplus[orbit][colours[point]] = 0
	}
	return enough
}

// Count returns how many colourings the group makes of the target, which must
// have no free points, or nil if that is not decided.
func (m *Matcher) Count() *big.Int {
	// The count is the index of the target's stabiliser, whose own chain is found from the bottom up.
	b := &backtrack{Matcher: m, steps: backtrackSteps}
	count, alike := m.chain.Order(), partition(Identity(len(m.target)))
	for at, l := range slices.Backward(m.chain.levels) {
		size := int64(0)
		for _, point := range l.orbit {
			if alike[point] != alike[l.point] && m.target[point] == m.target[l.point] {
				if rest := b.find(l.transversal[point].Apply(m.target), at+1); rest != nil {
					alike.join(l.transversal[point].Then(rest))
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

package kernel

import (
	"math"
	"slices"
)

// togetherAgain is the steps that are added to the distance between two classes for each other partition that has them in one pattern.
const togetherAgain = 2

// partition divides the classes into patterns of at most so many placements. Tiles whose homes are
// near each other are most in each other's way, so they go together. A class that is too large is left out.
func (s *Space) partition(end int, most float64, others []*Tables) (patterns []pattern) {
	apart := s.separations(&s.ends[end])
	for _, t := range others {
		for _, p := range t.patterns {
			for _, i := range p.classes {
				for _, j := range p.classes {
					if i != j {
						apart[i][j] += togetherAgain
					}
				}
			}
		}
	}
	var left []int
	for i := range s.classes {
		if s.placements(i) <= most {
			left = append(left, i)
		}
	}
	sum := func(class int, group []int) (total float64) {
		for _, other := range group {
			total += apart[class][other]
		}
		return total
	}
	var groups [][]int
	for len(left) > 0 {
		// Start far out, so that no class is left on its own there, and add the nearest.
		var group []int
		for size := 1.0; ; {
			best, least := -1, math.Inf(1)
			for at, class := range left {
				cost := sum(class, group) - sum(class, left)/float64(len(left)*len(left))
				if size*s.placements(class) <= most && cost < least {
					best, least = at, cost
				}
			}
			if best < 0 {
				break
			}
			group, size = append(group, left[best]), size*s.placements(left[best])
			left = slices.Delete(left, best, best+1)
		}
		groups = append(groups, group)
	}
	const leastGain = 1e-6
	for again := true; again; {
		again = false
		for i, one := range groups {
			for _, other := range groups[:i] {
				for a := range one {
					for b := range other {
						x, y := one[a], other[b]
						gain := sum(x, one) + sum(y, other) - sum(x, other) - sum(y, one) + 2*apart[x][y]
						if gain > leastGain && s.classes[x].count() == s.classes[y].count() {
							one[a], other[b], again = y, x, true
						}
					}
				}
			}
		}
	}
	for _, group := range groups {
		patterns = append(patterns, s.newPattern(group))
	}
	return patterns
}

// separations returns the mean distance between the homes of each two classes.
func (s *Space) separations(t *target) [][]float64 {
	apart := make([][]float64, len(s.classes))
	for i := range apart {
		apart[i] = make([]float64, len(s.classes))
		for j := range apart[i] {
			for _, v := range t.homes[i] {
				for _, w := range t.homes[j] {
					if i != j {
						apart[i][j] += float64(s.distance[v][w]) / float64(len(t.homes[i])*len(t.homes[j]))
					}
				}
			}
		}
	}
	return apart
}

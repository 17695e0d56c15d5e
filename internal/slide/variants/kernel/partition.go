package kernel

import (
	"math"
	"slices"
)

// togetherAgain is the steps that are added to the distance between two classes if the other view has them in one pattern.
const togetherAgain = 2

// otherEndShare is how much the tiles' distances at the other end count, in tables for one board. It saves a quarter of the nodes.
const otherEndShare = 0.4

// partition divides the classes into patterns that fit. Tiles whose homes are
// near each other are most in each other's way, so they go together. Those that other patterns
// have together are kept apart where that is cheap. A class that is too large is left out.
func (s *Space) partition(apart [][]float64, fits func(pattern) bool, others []pattern) (patterns []pattern) {
	for _, p := range others {
		for _, i := range p {
			for _, j := range p {
				if i != j {
					apart[i][j] += togetherAgain
				}
			}
		}
	}
	var left []int
	for i := range s.classes {
		if fits(pattern{i}) {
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
		for {
			best, least := -1, math.Inf(1)
			for at, class := range left {
				cost := sum(class, group) - sum(class, left)/float64(len(left)*len(left))
				if cost < least && fits(append(group, class)) {
					best, least = at, cost
				}
			}
			if best < 0 {
				break
			}
			group = append(group, left[best])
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
		patterns = append(patterns, s.packed(group))
	}
	return patterns
}

// separations returns the mean distance between the homes of each two classes at an end. If own is set, those at the other end count too.
func (s *Space) separations(end int, own bool) [][]float64 {
	shares := [2]float64{1, 0}
	if own {
		shares = [2]float64{1 - otherEndShare, otherEndShare}
	}
	apart := make([][]float64, len(s.classes))
	for i := range apart {
		apart[i] = make([]float64, len(s.classes))
		for j := range apart[i] {
			if i != j {
				apart[i][j] = float64(shares[0]*s.separation(&s.ends[end], i, j)) + float64(shares[1]*s.separation(&s.ends[1-end], i, j))
			}
		}
	}
	return apart
}

func (s *Space) separation(t *target, i, j int) float64 {
	steps := 0
	for _, v := range t.homes[i] {
		for _, w := range t.homes[j] {
			steps += s.graph.From(s.cells[v])[s.cells[w]]
		}
	}
	return float64(steps) / float64(len(t.homes[i])*len(t.homes[j]))
}

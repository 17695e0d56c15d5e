package kernel

import (
	"math"
	"slices"
)

// togetherAgain is the steps that are added to the distance between two classes if the other view has them in one pattern.
const togetherAgain = 2

// otherEndShare is how much the tiles' distances at the other end count, in tables for one board. It saves a quarter of the nodes.
const otherEndShare = 0.4

// partition divides the classes into patterns that fit. Tiles whose homes are near each other
// are most in each other's way, so they go together. A class that is too large is left out.
func (s *Space) partition(apart separations, fits func(pattern) bool) (patterns []pattern) {
	var left []int
	for i := range s.classes {
		if fits(pattern{i}) {
			left = append(left, i)
		}
	}
	for len(left) > 0 {
		// Start far out, so that no class is left on its own there, and add the nearest.
		var group []int
		for {
			best, least := -1, math.Inf(1)
			for at, class := range left {
				cost := apart.sum(class, group) - apart.sum(class, left)/float64(len(left)*len(left))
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
		patterns = append(patterns, group)
	}
	s.regroup(patterns, apart, func(pattern) float64 { return 0 })
	return patterns
}

// regroup swaps classes between patterns, for as long as that brings them together by more than it lowers their worth.
func (s *Space) regroup(patterns []pattern, apart separations, worth func(pattern) float64) {
	const leastGain = 1e-6
	for again := true; again; {
		again = false
		for i, one := range patterns {
			for _, other := range patterns[:i] {
				for a := range one {
					for b := range other {
						x, y := one[a], other[b]
						nearer := apart.sum(x, one) + apart.sum(y, other) - apart.sum(x, other) - apart.sum(y, one) + 2*apart[x][y]
						if nearer < -detourWorth || s.classes[x].count() != s.classes[y].count() {
							continue
						}
						before := worth(one) + worth(other)
						one[a], other[b] = y, x
						if nearer+worth(one)+worth(other)-before > leastGain {
							again = true
						} else {
							one[a], other[b] = x, y
						}
					}
				}
			}
		}
	}
	for i, p := range patterns {
		patterns[i] = s.packed(p)
	}
}

// separations has the steps between each two classes.
type separations [][]float64

func (apart separations) sum(class int, others []int) (total float64) {
	for _, other := range others {
		total += apart[class][other]
	}
	return total
}

// separations returns the mean distances between the classes' homes at an end. If own is set, those at the
// other end count too. Classes that other patterns have together count as further apart.
func (s *Space) separations(end int, own bool, others []pattern) separations {
	shares := [2]float64{1, 0}
	if own {
		shares = [2]float64{1 - otherEndShare, otherEndShare}
	}
	apart := make(separations, len(s.classes))
	for i := range apart {
		apart[i] = make([]float64, len(s.classes))
		for j := range apart[i] {
			if i != j {
				apart[i][j] = float64(shares[0]*s.separation(&s.ends[end], i, j)) + float64(shares[1]*s.separation(&s.ends[1-end], i, j))
			}
		}
	}
	for _, p := range others {
		for a, i := range p {
			for _, j := range p[:a] {
				apart[i][j] += togetherAgain
				apart[j][i] += togetherAgain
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

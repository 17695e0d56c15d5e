package group

import "github.com/taquin/taquin/perm"

// Cyclic is the powers of one permutation, whose order must be below 2³¹.
type Cyclic struct {
	generator Perm
	cycles    [][]Point // each follows the generator's entries
	places    []int16   // of each point in its cycle
}

// NewCyclic returns the powers of p.
func NewCyclic(p Perm) *Cyclic {
	c := &Cyclic{generator: p, places: make([]int16, len(p))}
	cycles, _ := perm.Cycles(p) // a Perm is always a permutation
	for _, points := range cycles {
		cycle := make([]Point, len(points))
		point := points[0]
		for place := range cycle {
			cycle[place], c.places[point] = point, int16(place)
			point = p[point]
		}
		c.cycles = append(c.cycles, cycle)
	}
	return c
}

// Log returns the least k from 0 for which q is the k-th power, or −1. It usually refuses q after a few points.
func (c *Cyclic) Log(q Perm) int {
	k, period := 0, 1 // the cycles so far allow k, and k plus any multiple of the period
	for _, cycle := range c.cycles {
		shift, length := int(c.places[q[cycle[0]]]), len(cycle)
		for i, point := range cycle {
			if q[point] != cycle[(i+shift)%length] {
				return -1
			}
		}
		step := period
		for period%length != 0 {
			period += step
		}
		for k < period && k%length != shift {
			k += step
		}
		if k >= period {
			return -1
		}
	}
	for point, from := range q {
		if int(from) != point && int(c.generator[point]) == point {
			return -1
		}
	}
	return k
}

package meet

import "math"

const (
	// NodeCost is about how many nodes of package ida one of this package's costs (BenchmarkIteration). It is 1.2 with
	// AVX-512 and 1.4 with AVX2, but routes are chosen by one figure, so that every machine counts the same nodes.
	NodeCost = 1.4
	// storedCost makes a node of the filling side count for more: it is paid for
	// even if the other side soon finds a solution, and again if the proof is resumed.
	storedCost = 1.2
	// A store gets bitsWanted for each node of the filling side, and may be cut to bitsNeeded. Only a
	// fifth of those nodes differ in their hash, so on 24-puzzles under 1% and about 10% of the looks are then false hits.
	bitsWanted, bitsNeeded = 4, 1
)

// Route is one way to search an iteration, with its estimated nodes.
type Route struct {
	Bound int
	// Reversed tells whether the searching side goes from the goal to the start.
	Reversed bool
	// Stored is the nodes of the filling side. If it is 0 there is none, and package ida is to search.
	Stored    float64
	Searched  float64
	Threshold int
}

// Cost returns the route's work, in nodes of package ida.
func (r Route) Cost() float64 {
	if r.Stored == 0 {
		return r.Searched
	}
	return NodeCost * (r.Stored + r.Searched)
}

// StoreBytes returns the memory that the route's store should have.
func (r Route) StoreBytes() int64 { return int64(min(r.Stored*bitsWanted/8+8, MaxStoreBytes)) }

// Capacity returns the most nodes of a filling side for which so many bytes will do.
func Capacity(bytes int64) float64 { return float64(min(bytes, MaxStoreBytes)&^7) * 8 / bitsNeeded }

// Survey is the estimated trees of one iteration, from one end or from both.
type Survey struct {
	Bound int
	sides []profile // forward, then back
}

// Survey samples the iteration with a bound, on at most about effort nodes of each side.
func (p Pair) Survey(bound, effort int) Survey {
	s := Survey{Bound: bound}
	for _, side := range []*Side{p.Forward, p.Back} {
		if side != nil {
			s.sides = append(s.sides, side.sample(bound, noThreshold, effort, 1))
		}
	}
	return s
}

// BackIsSmaller reports whether the whole tree from the goal was sampled, and is smaller than that from the start.
func (s Survey) BackIsSmaller() bool {
	return len(s.sides) == 2 && s.sides[1].total() < s.sides[0].total()
}

// Limits narrows the choice of a route.
type Limits struct {
	// Stored is the most nodes for a filling side.
	Stored float64
	// Slowdown, if above 1, is how many times longer a node of the filling side takes than usual.
	Slowdown float64
	// If Begun is set, the searching side is the one that Reversed names, and the share Done of it is refuted already.
	Begun, Reversed bool
	Done            float64
}

// Best returns the cheapest route within the limits. Its Searched counts only what is not done.
// Without tables for the way back it is the forward one, from its beginning.
func (s Survey) Best(limits Limits) Route {
	best, least := Route{Bound: s.Bound, Searched: s.sides[0].total()}, math.Inf(1)
	for i, searching := range s.sides {
		route, share := Route{Bound: s.Bound, Reversed: i == 1}, 1.0
		if limits.Begun && route.Reversed != limits.Reversed {
			continue
		} else if limits.Begun {
			share -= limits.Done
		}
		if route.Searched = share * searching.total(); route.Searched < least {
			best, least = route, route.Searched
		}
		for lost := 0; lost < len(searching.nodes) && len(s.sides) == 2; lost++ {
			route.Threshold = searching.top - lost
			route.Stored, route.Searched = s.sides[1-i].within(1-route.Threshold), share*searching.within(route.Threshold)
			if cost := NodeCost * (float64(storedCost*max(1, limits.Slowdown)*route.Stored) + route.Searched); route.Stored <= limits.Stored && cost < least {
				best, least = route, cost
			}
		}
	}
	return best
}

package kernel

import (
	"math"
	"slices"
)

// Estimator gives a lower bound on the moves to one end of a search. A move changes it by at most one.
type Estimator struct {
	space   *Space
	end     int
	terms   []term // by slot
	lookups []*lookup
	// In the multi-tile metric: the patterns that count pushes, and by slot and vertex a tile's share of the pushes.
	pushed []pushed
	shares [][]int
}

// term says how a tile's moves change the count of slides: by a table, or else by a cost for each vertex.
type term struct {
	lookup *lookup
	costs  []int
}

// reading is what an estimator makes of a state: its count of slides, and for each pattern bit 1 of its depth plus 1.
// With the table's bit after a move, that tells up from down.
type reading struct {
	slides int32
	phases uint32
}

// A search takes the greater of two estimates, its views, whose patterns group the tiles in different ways.
const views = 2

// Views is the estimators towards one end.
type Views [views]*Estimator

// estimate returns a state's bound, in the metric.
func (v Views) estimate(at state) int {
	if v[0].space.multiTile {
		return v[0].pushes(at)
	}
	return int(max(0, v[0].read(at).slides, v[1].read(at).slides))
}

// Plain returns the views that need no table: each tile counts its distance from the nearest home of its class.
func (s *Space) Plain(end int) Views { return s.Tables(nil, end, 0, false).assemble(nil, nil) }

// assemble returns the views on tables that have been filled. There is a lookup for each that counts slides.
func (t *Tables) assemble(lookups []*lookup, tables [][]byte) (all Views) {
	s := t.space
	plain := make([]term, s.blankSlot)
	var shares [][]int
	for i, c := range s.classes {
		nearest := s.nearestHomes(t.end, i, s.distances)
		for slot := c.first; slot < c.end; slot++ {
			plain[slot].costs = nearest
		}
		if s.multiTile {
			shares = append(shares, slices.Repeat([][]int{s.nearestHomes(t.end, i, func(from int) []int { return s.shares[from] })}, c.count())...)
		}
	}
	for v, patterns := range t.views {
		e := &Estimator{space: s, end: t.end, terms: slices.Clone(plain), shares: shares}
		for i, p := range patterns {
			if v == 0 && t.pushed > 0 {
				e.pushed = append(e.pushed, s.newPushed(p))
				e.pushed[i].table = tables[i]
				continue
			}
			at := slices.IndexFunc(t.patterns[t.pushed:], p.equal)
			e.lookups = append(e.lookups, lookups[at].with(tables[t.pushed+at], 1<<i))
			for _, slot := range e.lookups[i].slots {
				e.terms[slot].lookup = e.lookups[i]
			}
		}
		all[v] = e
	}
	return all
}

// nearestHomes returns the distance from each vertex to the nearest on which a tile of a class may end.
func (s *Space) nearestHomes(end, class int, distances func(from int) []int) []int {
	target := &s.ends[end]
	homes := target.homes[class]
	if len(homes) < s.classes[class].count() {
		homes = slices.Concat(homes, target.open)
	}
	if len(homes) == 1 {
		return distances(int(homes[0]))
	}
	nearest := slices.Repeat([]int{math.MaxInt32}, len(s.cells))
	for _, home := range homes {
		for v, steps := range distances(int(home)) {
			nearest[v] = min(nearest[v], steps)
		}
	}
	return nearest
}

// depths returns that of each pattern of a state.
func (e *Estimator) depths(at state) []int {
	depths := make([]int, len(e.lookups))
	for i, l := range e.lookups {
		depths[i] = e.space.depth(l, at, &e.space.ends[e.end])
	}
	return depths
}

// read works out a state's reading afresh.
func (e *Estimator) read(at state) reading { return e.readingOf(at, e.depths(at)) }

func (e *Estimator) readingOf(at state, depths []int) (r reading) {
	for slot, t := range e.terms {
		if t.lookup == nil {
			r.slides += int32(t.costs[at[slot]])
		}
	}
	for i, depth := range depths {
		r.slides += int32(depth - 1)
		r.phases |= e.lookups[i].phase * uint32((depth+1)>>1&1)
	}
	return r
}

// after is [Views.estimate] for a state that has readings. The multi-tile metric needs none.
func (v Views) after(at state, readings []reading) int {
	if v[0].shares != nil {
		return v[0].pushes(at)
	}
	return int(max(readings[0].slides, readings[1].slides))
}

// Guide is the estimates towards both ends of a space. Only a search that starts from the goal needs those towards the start.
type Guide struct {
	*Space
	Ends [2]Views
}

// Bound returns the estimate of the start.
func (g Guide) Bound() int { return g.Ends[Forward].estimate(g.start) }

package insert

import (
	"cmp"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/pieces"
	"github.com/taquin/taquin/internal/general/words"
)

// maxStages bounds the libraries that a puzzle needs. The last stage takes all the orbits that are left.
const maxStages = 12

// Stages divides a puzzle's orbits into stages, to be solved in turn. It returns nil if there would be only one.
//
// A stage's words leave the earlier stages as they are, and may do anything to the later ones. That
// makes them far shorter: once a 4×4×4 cube's corners are right, one inner slice cycles four edges.
// So the orbits come first that use up the fewest axes, and leave the others free.
func Stages(m *model.Model, reducer *words.Reducer) (stages []*Pieces) {
	layout := layoutOf(m, reducer)
	plan := planner{layout: layout, shifts: make([][]int, len(layout.Orbits)), used: make([]bool, len(reducer.Axes))}
	for _, axis := range reducer.Axes {
		onSlots := layout.OnSlots(m.Moves[axis.Moves[0]])
		for i, o := range layout.Orbits {
			shifted := 0
			for slot := o.First; slot < o.First+o.Size; slot++ {
				shifted += min(1, int(onSlots[slot])^slot)
			}
			plan.shifts[i] = append(plan.shifts[i], shifted/o.Turns)
		}
	}
	parts := plan.divide()
	if len(parts) < 2 {
		return nil
	}
	for i, orbits := range parts {
		stages = append(stages, newPieces(m, reducer, layout, orbits, slices.Concat(parts[:i]...)))
	}
	return stages
}

// planner chooses the stages. An axis is free while it shifts no orbit that has been chosen.
type planner struct {
	layout *pieces.Layout
	shifts [][]int // by orbit, then axis: the places that it shifts
	used   []bool  // by axis
}

// divide returns the orbits of each stage.
func (p *planner) divide() (parts [][]int) {
	left := group.Indexes[int](len(p.layout.Orbits))
	take := func(wanted func(orbit int) bool) (taken []int) {
		taken = slices.DeleteFunc(slices.Clone(left), func(orbit int) bool { return !wanted(orbit) })
		left = slices.DeleteFunc(left, wanted)
		return taken
	}
	for len(parts) < maxStages-2 {
		large := slices.DeleteFunc(slices.Clone(left), p.small)
		if len(large) == 0 {
			break
		}
		compare := func(a, b int) int { return cmp.Or(p.axes(a)-p.axes(b), cmp.Compare(p.leastShift(a), p.leastShift(b))) }
		next := slices.MinFunc(large, compare)
		equals := slices.DeleteFunc(large, func(orbit int) bool { return compare(orbit, next) != 0 })
		for axis, shifted := range p.shifts[next] {
			p.used[axis] = p.used[axis] || shifted > 0
		}
		// An orbit with no free axis left joins this stage if it would lack short 3-cycles in a later one.
		parts = append(parts, take(func(orbit int) bool {
			return p.bound(orbit) && (p.small(orbit) || len(parts) == 0 || slices.Contains(equals, orbit))
		}))
		if bound := take(p.bound); len(bound) > 0 {
			parts = append(parts, bound)
		}
	}
	if len(parts) > 0 {
		parts[len(parts)-1] = append(parts[len(parts)-1], left...)
	}
	return parts
}

func (p *planner) small(orbit int) bool {
	o := p.layout.Orbits[orbit]
	return o.Size <= maxRigidPlaces*o.Turns
}

// axes counts those that shift an orbit.
func (p *planner) axes(orbit int) (count int) {
	for _, shifted := range p.shifts[orbit] {
		count += min(1, shifted)
	}
	return count
}

// leastShift returns the fewest places of an orbit that a free axis shifts.
func (p *planner) leastShift(orbit int) int {
	least := math.MaxInt
	for axis, shifted := range p.shifts[orbit] {
		if shifted > 0 && !p.used[axis] {
			least = min(least, shifted)
		}
	}
	return least
}

// bound reports whether no free axis shifts an orbit.
func (p *planner) bound(orbit int) bool { return p.leastShift(orbit) == math.MaxInt }

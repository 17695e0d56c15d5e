package pieces

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

// fitSteps bounds a search for fits, in slots that are tried. All 24 fits of a cube of side 12 take a tenth of that.
const fitSteps = 4_000_000

// Fit is a way in which a state in other colours has the pieces of a reference.
type Fit struct {
	// Colours gives the reference's colour for each of the state's, or −1 for one that it does not use.
	Colours []int
	// Sources takes the reference to the state, in those colours.
	Sources group.Perm
}

// fitter matches the state's pieces with the reference's, by backtracking.
type fitter struct {
	*Layout
	Fit
	state, reference []group.Point
	taken, used      []bool        // the reference's colours, and its places by their first slots
	renamed          []group.Point // the state's colours, in the order in which they were matched
	stepsLeft        int
	visit            func(Fit) bool
}

// Fits visits the fits of a state until visit returns false, and may visit one several times. The first leaves the first
// pieces in their places, if one does. A fit is valid only during its visit. Fits reports whether it has visited them all.
func (l *Layout) Fits(state, reference []group.Point, visit func(Fit) bool) (all bool) {
	n := len(state)
	f := &fitter{Layout: l, state: state, reference: reference, taken: make([]bool, n), used: make([]bool, len(l.Slots)), stepsLeft: fitSteps, visit: visit}
	f.Colours, f.Sources = slices.Repeat([]int{-1}, n), group.Identity(n)
	return !f.match(l.Fixed, l.Fixed) || f.extend(0, 0)
}

// match takes some points of the state for some of the reference, if the colours so far allow that.
func (f *fitter) match(points, sources []group.Point) bool {
	for i, point := range points {
		colour, wanted := f.state[point], f.reference[sources[i]]
		if f.Colours[colour] < 0 && !f.taken[wanted] {
			f.Colours[colour], f.taken[wanted], f.renamed = int(wanted), true, append(f.renamed, colour)
		}
		if f.Colours[colour] != int(wanted) {
			return false
		}
		f.Sources[point] = sources[i]
	}
	return true
}

// extend matches the places from the one with the given first slot on. It returns false to end the search.
func (f *fitter) extend(orbit, slot int) (goOn bool) {
	if slot == len(f.Slots) {
		return f.visit(f.Fit)
	}
	if slot == f.Orbits[orbit].First+f.Orbits[orbit].Size {
		orbit++
	}
	o, known := f.Orbits[orbit], len(f.renamed)
	for i := range o.Size {
		source := (slot - o.First + i) % o.Size
		used := &f.used[o.First+source-source%o.Turns]
		f.stepsLeft--
		if !*used && f.match(f.Slots[slot], f.Slots[o.First+source]) {
			*used = true
			goOn = f.stepsLeft > 0 && f.extend(orbit, slot+o.Turns)
			*used = false
			if !goOn || len(f.renamed) == known { // any other piece that matches looks the same
				return goOn
			}
		}
		for _, colour := range f.renamed[known:] {
			f.taken[f.Colours[colour]], f.Colours[colour] = false, -1
		}
		f.renamed = f.renamed[:known]
	}
	return true
}

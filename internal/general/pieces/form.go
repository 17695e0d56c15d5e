package pieces

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// mostEntries bounds the moves and goals, times the points, of a problem whose pieces are sought. That takes some 30 ns for each.
const mostEntries = 1 << 18

// Form is a problem as pieces. Its moves have the numbers of the written ones, and its states their distances.
// It leaves out what no goal sees: fixed points, orbits of pieces that are all alike, and orientations that look the same.
type Form struct {
	*model.Problem
	layout *Layout
	goal   []group.Point // the first, as it was written
	// orbitOf and pointOf give for each slot its orbit, and the point that stands for it, or −1.
	orbitOf, pointOf []int
	// colours gives the colour of a slot, by its orbit and its look: the written colours of its points.
	colours []map[string]group.Point
	looks   [][]group.Point // by colour
	counts  []int           // the slots of each colour
}

// Of returns a problem as pieces, or nil if that is no simpler. The goals must be exact, and have the same pieces.
func Of(p *model.Problem) *Form {
	open := slices.ContainsFunc(p.Goals, func(goal model.Goal) bool { return goal.Free != nil })
	if p.Wrong > 0 || open || len(p.Moves) == 0 || (len(p.Moves)+len(p.Goals))*p.Points > mostEntries {
		return nil
	}
	f := &Form{Problem: &model.Problem{}, layout: Find(p.Points, p.Moves), goal: p.Goals[0].Colours}
	cells := f.takeStock()
	shifted := slices.DeleteFunc(slices.Clone(p.Cells), func(cell model.Cell) bool {
		_, fixed := slices.BinarySearch(f.layout.Fixed, group.Point(cell.First))
		return fixed
	})
	if len(cells) == 0 || len(cells) >= len(shifted) && pointsIn(cells) >= pointsIn(shifted) {
		return nil
	}
	moves := make([]group.Perm, len(p.Moves))
	for i, move := range p.Moves {
		moves[i] = make(group.Perm, pointsIn(cells))
		for slot, from := range f.layout.OnSlots(move) {
			if f.pointOf[slot] >= 0 {
				moves[i][f.pointOf[slot]] = group.Point(f.pointOf[from])
			}
		}
	}
	f.Model = model.New(cells, moves)
	for i, move := range moves {
		if f.Number(move) != i || len(move.Support()) == 0 { // it differs from another, or from none, only where no goal looks
			return nil
		}
	}
	for _, goal := range p.Goals {
		colours := f.Translate(goal.Colours)
		if colours == nil {
			return nil
		}
		f.Goals = append(f.Goals, model.Goal{Colours: colours, Spare: make([]int, len(f.Palette))})
	}
	return f
}

func pointsIn(cells []model.Cell) (points int) {
	for _, cell := range cells {
		points += cell.Turns
	}
	return points
}

// takeStock sorts the pieces of the goal into kinds, and returns the cells. Each orbit that matters is a set.
func (f *Form) takeStock() (cells []model.Cell) {
	f.colours = make([]map[string]group.Point, len(f.layout.Orbits))
	var plain []int // orbits whose slots all look alike
	for i, o := range f.layout.Orbits {
		f.orbitOf = append(f.orbitOf, slices.Repeat([]int{i}, o.Size)...)
		first := f.look(f.goal, o.First)
		if !slices.ContainsFunc(f.layout.Slots[o.First:][:o.Size], func(slot []group.Point) bool { return !slices.Equal(group.Perm(slot).Apply(f.goal), first) }) {
			plain, f.pointOf = append(plain, i), append(f.pointOf, slices.Repeat([]int{-1}, o.Size)...)
			continue
		}
		set, point := i-len(plain), pointsIn(cells)
		kinds, turns := f.sortPieces(i), 1
		for slices.ContainsFunc(kinds, func(kind model.Kind) bool { return turns%kind.Turns != 0 }) {
			turns++
		}
		for _, kind := range kinds {
			kind.Set = set
			f.Palette = append(f.Palette, kind)
		}
		for slot := range o.Size {
			f.pointOf = append(f.pointOf, point+slot/o.Turns*turns+slot%turns)
			if slot%o.Turns == 0 {
				cells = append(cells, model.Cell{First: f.pointOf[o.First+slot], Turns: turns, Set: set})
			}
		}
	}
	for _, i := range plain { // their colours come after the palette's
		f.sortPieces(i)
	}
	return cells
}

func (f *Form) look(state []group.Point, slot int) []group.Point {
	return group.Perm(f.layout.Slots[slot]).Apply(state)
}

// sortPieces gives a colour to each look in an orbit of the goal, and returns its kinds of pieces.
func (f *Form) sortPieces(orbit int) (kinds []model.Kind) {
	o, colours := f.layout.Orbits[orbit], map[string]group.Point{}
	f.colours[orbit] = colours
	for slot := o.First; slot < o.First+o.Size; slot++ {
		look := f.look(f.goal, slot)
		colour, known := colours[group.Key(look)]
		if !known && (slot-o.First)%o.Turns == 0 {
			kinds = append(kinds, model.Kind{First: len(f.looks)})
		}
		if !known {
			colour = group.Point(len(f.looks))
			colours[group.Key(look)], f.looks, f.counts = colour, append(f.looks, look), append(f.counts, 0)
			kinds[len(kinds)-1].Turns++
		}
		f.counts[colour]++
	}
	for i, kind := range kinds {
		kinds[i].Count = f.counts[kind.First] * kind.Turns / o.Turns
	}
	return kinds
}

// Translate returns a written state as pieces. It returns nil if the state has other pieces than
// the goals, in some orbit or at a fixed point. No moves solve such a state.
func (f *Form) Translate(written []group.Point) []group.Point {
	if slices.ContainsFunc(f.layout.Fixed, func(point group.Point) bool { return written[point] != f.goal[point] }) {
		return nil
	}
	state, left, look := make([]group.Point, f.Points), slices.Clone(f.counts), make([]group.Point, len(written))
	for slot, points := range f.layout.Slots {
		group.Perm(points).Into(look, written)
		colour, known := f.colours[f.orbitOf[slot]][string(group.Raw(look[:len(points)]))]
		if !known || left[colour] == 0 {
			return nil
		}
		left[colour]--
		if f.pointOf[slot] >= 0 {
			state[f.pointOf[slot]] = colour
		}
	}
	return state
}

// Written undoes [Form.Translate].
func (f *Form) Written(state []group.Point) []group.Point {
	written := slices.Clone(f.goal)
	for slot, points := range f.layout.Slots {
		for i := 0; i < len(points) && f.pointOf[slot] >= 0; i++ {
			written[points[i]] = f.looks[state[f.pointOf[slot]]][i]
		}
	}
	return written
}

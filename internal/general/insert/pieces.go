// Package insert solves large puzzles by editing a list of moves. It inserts words that
// change few pieces, such as commutators and 3-cycles, at the points of the list where they put
// most pieces right and cancel most moves. Simulated annealing chooses the edits.
//
// It works on pieces, not points: the stickers of a corner are one piece. Pieces that
// look alike are interchangeable, which gives many more ways to put one right.
package insert

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/pieces"
	"github.com/taquin/taquin/internal/general/words"
)

// transfer says that the content of one slot comes to another.
type transfer struct{ to, from group.Point }

// orbit is a set of pieces that the moves connect.
type orbit struct {
	first, size int // its slots
	turns       int // slots in a piece
}

// Pieces is a model as pieces, or a stage of one. A slot is one way to hold a piece in one place: a corner's place has three.
// It stands for one point, and its colour tells the colours of the whole piece, as read from there. So a piece
// is right if any one of its slots is. The slots of a place, and the places of an orbit, are numbered in a row.
type Pieces struct {
	*words.Reducer
	orbits  []orbit
	orbitOf []int           // by slot
	place   []group.Point   // by slot: the first slot of its place
	places  []group.Point   // the first slot of each
	points  [][]group.Point // by slot: the points of its place, from its own on
	forward [][]transfer    // by move
	undo    []int
	signs   []uint64 // by move: for orbit i, its parity on the places in bit 2i and on the slots in bit 2i+1
	// axes and moves are those that shift the pieces.
	axes, moves []int

	perms []group.Perm  // the moves, on points
	held  []group.Point // a point of each place of the earlier stages
}

// signedOrbits is how many orbits have their parities in one word. Any more are not followed.
const signedOrbits = 32

// NewPieces finds the pieces of a model.
func NewPieces(m *model.Model, reducer *words.Reducer) *Pieces {
	layout := layoutOf(m, reducer)
	return newPieces(m, reducer, layout, group.Indexes[int](len(layout.Orbits)), nil)
}

func layoutOf(m *model.Model, reducer *words.Reducer) *pieces.Layout {
	var generators []group.Perm
	for _, axis := range reducer.Axes {
		generators = append(generators, m.Moves[axis.Moves[0]])
	}
	return pieces.Find(m.Points, generators)
}

// newPieces returns some orbits of a layout, to be solved while others are held.
func newPieces(m *model.Model, reducer *words.Reducer, layout *pieces.Layout, orbits, held []int) *Pieces {
	p := &Pieces{Reducer: reducer, undo: m.Undo, perms: m.Moves}
	var slots group.Perm // of the layout
	numbers := make([]group.Point, len(layout.Slots))
	for i, number := range orbits {
		o := layout.Orbits[number]
		p.orbits = append(p.orbits, orbit{len(slots), o.Size, o.Turns})
		for k := range o.Size {
			slot := group.Point(len(slots))
			if k%o.Turns == 0 {
				p.places = append(p.places, slot)
			}
			p.place, p.orbitOf = append(p.place, p.places[len(p.places)-1]), append(p.orbitOf, i)
			p.points = append(p.points, layout.Slots[o.First+k])
			slots, numbers[o.First+k] = append(slots, group.Point(o.First+k)), slot
		}
	}
	for _, number := range held {
		o := layout.Orbits[number]
		for slot := o.First; slot < o.First+o.Size; slot += o.Turns {
			p.held = append(p.held, layout.Slots[slot][0])
		}
	}
	for move, perm := range m.Moves {
		onSlots := group.Perm(group.Perm(slots.Apply(layout.OnSlots(perm))).Apply(numbers))
		var transfers []transfer
		for _, slot := range onSlots.Support() {
			transfers = append(transfers, transfer{slot, onSlots[slot]})
		}
		p.forward, p.signs = append(p.forward, transfers), append(p.signs, p.signsOf(onSlots))
		if transfers != nil {
			p.moves, p.axes = append(p.moves, move), append(p.axes, int(reducer.Of[move].Axis))
		}
	}
	slices.Sort(p.axes)
	p.axes = slices.Compact(p.axes)
	return p
}

// Places returns how many pieces there are.
func (p *Pieces) Places() int { return len(p.places) }

// keepsHeld reports whether a word leaves the earlier stages as they are.
func (p *Pieces) keepsHeld(moves ...int) bool {
	for _, home := range p.held {
		point := home
		for _, move := range slices.Backward(moves) {
			point = p.perms[move][point]
		}
		if point != home {
			return false
		}
	}
	return true
}

// signsOf returns the parities of a permutation of the slots.
func (p *Pieces) signsOf(onSlots group.Perm) (signs uint64) {
	onPlaces := group.Identity(len(onSlots))
	for _, place := range p.places {
		onPlaces[place] = p.place[onSlots[place]]
	}
	for i, o := range p.orbits[:min(len(p.orbits), signedOrbits)] {
		slots := group.Indexes[int](o.first + o.size)[o.first:]
		for bit, perm := range [...]group.Perm{onPlaces, onSlots} {
			if perm.Odd(slots) {
				signs |= 1 << (2*i + bit)
			}
		}
	}
	return signs
}

// colour returns the colours of the slots of some states. Slots have the same colour if their pieces look the same.
func (p *Pieces) colour(states ...[]group.Point) (coloured [][]group.Point) {
	numbers := map[string]group.Point{}
	for _, state := range states {
		colours := make([]group.Point, len(p.points))
		for slot, points := range p.points {
			key := group.Key(append(group.Perm(points).Apply(state), group.Point(p.orbitOf[slot])))
			if _, known := numbers[key]; !known {
				numbers[key] = group.Point(len(numbers))
			}
			colours[slot] = numbers[key]
		}
		coloured = append(coloured, colours)
	}
	return coloured
}

// play makes a move on the colours of the slots. spare has room for them all.
func (p *Pieces) play(colours []group.Point, move int, spare []group.Point) {
	transfers := p.forward[move]
	spare = spare[:len(transfers)]
	for i, t := range transfers {
		spare[i] = colours[t.from]
	}
	for i, t := range transfers {
		colours[t.to] = spare[i]
	}
}

// unplay undoes play.
func (p *Pieces) unplay(colours []group.Point, move int, spare []group.Point) {
	transfers := p.forward[move]
	spare = spare[:len(transfers)]
	for i, t := range transfers {
		spare[i] = colours[t.to]
	}
	for i, t := range transfers {
		colours[t.from] = spare[i]
	}
}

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

// Pieces is a model as pieces. A slot is one way to hold a piece in one place: a corner's place has three.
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
}

// signedOrbits is how many orbits have their parities in one word. Any more are not followed.
const signedOrbits = 32

// NewPieces finds the pieces of a model.
func NewPieces(m *model.Model, reducer *words.Reducer) *Pieces {
	p := &Pieces{Reducer: reducer, undo: m.Undo}
	var generators []group.Perm
	for _, axis := range reducer.Axes {
		generators = append(generators, m.Moves[axis.Moves[0]])
	}
	layout := pieces.Find(m.Points, generators)
	p.points = layout.Slots
	for i, o := range layout.Orbits {
		p.orbits = append(p.orbits, orbit{o.First, o.Size, o.Turns})
		for first := o.First; first < o.First+o.Size; first += o.Turns {
			p.places = append(p.places, group.Point(first))
			p.place = append(p.place, slices.Repeat([]group.Point{group.Point(first)}, o.Turns)...)
		}
		p.orbitOf = append(p.orbitOf, slices.Repeat([]int{i}, o.Size)...)
	}
	for _, move := range m.Moves {
		onSlots, transfers := layout.OnSlots(move), []transfer(nil)
		for _, slot := range onSlots.Support() {
			transfers = append(transfers, transfer{slot, onSlots[slot]})
		}
		p.forward, p.signs = append(p.forward, transfers), append(p.signs, p.signsOf(onSlots))
	}
	return p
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

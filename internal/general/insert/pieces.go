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
	class, covered, slotOf := companions(m.Points, generators), make([]bool, m.Points), make([]group.Point, m.Points)
	for _, points := range group.Orbits(m.Points, generators) {
		if len(points) == 1 || covered[points[0]] {
			continue
		}
		readings := readPieces(points[0], class, generators)
		o := orbit{first: len(p.points), size: len(points)}
		for _, point := range points {
			if covered[point] {
				continue
			}
			first := group.Point(len(p.points))
			for _, mate := range readings[point] {
				if covered[mate] = true; readings[mate] != nil {
					slotOf[mate] = group.Point(len(p.points))
					p.points, p.place, p.orbitOf = append(p.points, readings[mate]), append(p.place, first), append(p.orbitOf, len(p.orbits))
				}
			}
			p.places, o.turns = append(p.places, first), len(p.points)-int(first)
		}
		p.orbits = append(p.orbits, o)
	}
	for _, move := range m.Moves {
		onSlots, transfers := make(group.Perm, len(p.points)), []transfer(nil)
		for slot, points := range p.points {
			if onSlots[slot] = slotOf[move[points[0]]]; int(onSlots[slot]) != slot {
				transfers = append(transfers, transfer{group.Point(slot), onSlots[slot]})
			}
		}
		p.forward, p.signs = append(p.forward, transfers), append(p.signs, p.signsOf(onSlots))
	}
	return p
}

// companions numbers the points so that those which always move together have one number.
// It starts from the moves that shift each point, and splits until every move keeps the classes.
func companions(n int, generators []group.Perm) []int {
	class := make([]int, n)
	for count, before := 1, 0; count > before; {
		before = count
		for _, g := range generators {
			numbers, next := map[[3]int]int{}, make([]int, n)
			for point, from := range g {
				key := [3]int{class[point], class[from], min(1, int(from)^point)}
				if _, known := numbers[key]; !known {
					numbers[key] = len(numbers)
				}
				next[point] = numbers[key]
			}
			class, count = next, len(numbers)
		}
	}
	return class
}

// readPieces returns, for each point of an orbit, the points of its piece in an order that every move keeps.
// If a piece can be rearranged about one of its points there is no such order, and each point is a piece.
func readPieces(start int, class []int, generators []group.Perm) [][]group.Point {
	readings := make([][]group.Point, len(class))
	readings[start] = []group.Point{group.Point(start)}
	for point, c := range class {
		if c == class[start] && point != start {
			readings[start] = append(readings[start], group.Point(point))
		}
	}
	for queue := []group.Point{group.Point(start)}; len(queue) > 0; queue = queue[1:] {
		for _, g := range generators {
			image := group.Perm(readings[queue[0]]).Apply(g)
			if known := &readings[image[0]]; *known == nil {
				*known, queue = image, append(queue, image[0])
			} else if !slices.Equal(*known, image) {
				return readPieces(start, group.Indexes[int](len(class)), generators)
			}
		}
	}
	return readings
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

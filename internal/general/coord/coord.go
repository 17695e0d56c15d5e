// Package coord finds and numbers the patterns whose tables can be folded by symmetry.
//
// A coordinate is what some orbits of cells look like once colours are merged: say, only how
// a cube's corners are twisted. If a symmetry maps merged colours to merged colours, it
// maps the coordinate's values to each other, and a table needs only one of each class of them.
//
// A pattern is two coordinates on different cells. The outer one is folded, and its classes are the
// blocks of the table. The inner one is small, and numbers the states of a block.
package coord

import (
	"cmp"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/symmetry"
)

// pollClasses is how many classes are linked between looks at the clock.
const pollClasses = 256

// Coordinate says which cells are looked at, and which colours look alike there.
// A value is a number with a digit for each cell: that of the colour of its first point.
type Coordinate struct {
	Cells []int
	// Digits gives the digit of each colour, or −1 if no goal has it in these cells.
	Digits []int
}

func (c Coordinate) radix() uint64 { return uint64(slices.Max(c.Digits) + 1) }

// Value returns the coordinate of a state, unless the state has a foreign colour in its cells.
func (c Coordinate) Value(m *model.Model, state []group.Point) (value uint64, ok bool) {
	radix := c.radix()
	for _, cell := range slices.Backward(c.Cells) {
		colour := int(state[m.Cells[cell].First])
		if colour >= len(c.Digits) || c.Digits[colour] < 0 {
			return 0, false
		}
		value = value*radix + uint64(c.Digits[colour])
	}
	return value, true
}

// Least returns the least value of the images of a state, and the symmetry that gives it.
func (c Coordinate) Least(m *model.Model, state []group.Point, symmetries []symmetry.Symmetry) (least uint64, by int, ok bool) {
	least = math.MaxUint64
	for i := range symmetries {
		value, ok := c.Value(m, symmetries[i].Image(state))
		if !ok {
			return 0, 0, false
		}
		if value < least {
			least, by = value, i
		}
	}
	return least, by, true
}

// stepper works out what each move, followed by each symmetry, makes of a value. That is a sum with a term for each cell.
type stepper struct {
	radix  uint64
	cells  int
	terms  []uint64 // by cell, digit, move and symmetry
	images []uint64 // by move and symmetry
}

func (c Coordinate) stepper(p *model.Problem, symmetries []symmetry.Symmetry) *stepper {
	s := &stepper{radix: c.radix(), cells: len(c.Cells), images: make([]uint64, len(p.Moves)*len(symmetries))}
	s.terms = make([]uint64, s.cells*int(s.radix)*len(s.images))
	state := make([]group.Point, p.Points)
	for i, cell := range c.Cells {
		for _, kind := range p.Palette {
			for orientation := 0; orientation < kind.Turns && c.Digits[kind.First] >= 0; orientation++ {
				kind.Put(state, p.Cells[cell], orientation)
				terms := s.termsOf(i, uint64(c.Digits[state[p.Cells[cell].First]]))
				for step := range terms {
					terms[step] = c.term(p.Model, state, p.Cells[cell], p.Moves[step/len(symmetries)], &symmetries[step%len(symmetries)])
				}
			}
		}
	}
	return s
}

// term returns what the piece in one cell adds to the value of a state after a move and a symmetry.
func (c Coordinate) term(m *model.Model, state []group.Point, from model.Cell, move group.Perm, s *symmetry.Symmetry) uint64 {
	radix, weight := c.radix(), uint64(1)
	for _, cell := range c.Cells {
		source := int(move[s.Points[m.Cells[cell].First]])
		if from.First <= source && source < from.First+from.Turns {
			return weight * uint64(c.Digits[s.Colours[state[source]]])
		}
		weight *= radix
	}
	return 0
}

func (s *stepper) termsOf(cell int, digit uint64) []uint64 {
	return s.terms[(cell*int(s.radix)+int(digit))*len(s.images):][:len(s.images)]
}

// step returns the images of a value, which last until the next call.
func (s *stepper) step(value uint64) []uint64 {
	images := s.images
	clear(images)
	for cell := range s.cells {
		for i, term := range s.termsOf(cell, value%s.radix)[:len(images)] {
			images[i] += term
		}
		value /= s.radix
	}
	return images
}

// Classes is the values that the moves make of the goals, with one for each class of symmetric values.
type Classes struct {
	// Values has the least of each class, in rising order.
	Values []uint64
	// Links tells, by class and move, the next class and the symmetry that leads to its least value: class × symmetries + symmetry.
	Links []uint32
}

// ClassBytes returns the most memory that [Coordinate.Classes] takes for each class.
func ClassBytes(moves int) float64 { return float64(56 + 5*moves) }

// Classes lists the classes, of which so many are expected. It returns [index.ErrTooBig] if there are more than most.
func (c Coordinate) Classes(p *model.Problem, symmetries []symmetry.Symmetry, expected, most int, poll func() error) (Classes, error) {
	count, stepper, numbers := len(symmetries), c.stepper(p, symmetries), make(map[uint64]uint32, expected)
	values, links := make([]uint64, 0, expected), make([]uint32, 0, (expected+expected/8)*len(p.Moves))
	number := func(value uint64) uint32 {
		n, known := numbers[value]
		if !known {
			n = uint32(len(values))
			numbers[value], values = n, append(values, value)
		}
		return n
	}
	for _, goal := range p.Goals {
		least, _, _ := c.Least(p.Model, goal.Colours, symmetries)
		number(least)
	}
	for class := 0; class < len(values); class++ { //nolint:intrange // the list grows
		if len(values) > min(most, math.MaxInt32/count) {
			return Classes{}, index.ErrTooBig
		}
		if class%pollClasses == 0 {
			if err := poll(); err != nil {
				return Classes{}, err
			}
		}
		for images := range slices.Chunk(stepper.step(values[class]), count) {
			least := slices.Min(images)
			links = append(links, number(least)*uint32(count)+uint32(slices.Index(images, least)))
		}
	}
	return sorted(values, links, uint32(count)), nil
}

// sorted numbers the classes anew, in the order of their values.
func sorted(values []uint64, links []uint32, symmetries uint32) Classes {
	order, ranks, moves := group.Indexes[uint32](len(values)), make([]uint32, len(values)), len(links)/len(values)
	slices.SortFunc(order, func(a, b uint32) int { return cmp.Compare(values[a], values[b]) })
	for rank, class := range order {
		ranks[class] = uint32(rank)
	}
	for i, link := range links {
		links[i] = ranks[link/symmetries]*symmetries + link%symmetries
	}
	for class := range ranks {
		for int(ranks[class]) != class {
			rank := int(ranks[class])
			values[class], values[rank] = values[rank], values[class]
			ranks[class], ranks[rank] = ranks[rank], ranks[class]
			for move := range moves {
				links[class*moves+move], links[rank*moves+move] = links[rank*moves+move], links[class*moves+move]
			}
		}
	}
	return Classes{values, links}
}

// EachImage calls visit with the index of each of the values, and of what each move and then each
// symmetry makes of it. The values are all that the moves make of the goals.
func (c Coordinate) EachImage(p *model.Problem, symmetries []symmetry.Symmetry, values []uint64, visit func(from, move, by, to int)) {
	stepper, numbers := c.stepper(p, symmetries), make(map[uint64]int, len(values))
	for i, value := range values {
		numbers[value] = i
	}
	for from, value := range values {
		for step, image := range stepper.step(value) {
			visit(from, step/len(symmetries), step%len(symmetries), numbers[image])
		}
	}
}

package coord

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/symmetry"
)

const (
	// mostPoints bounds a part, whose group must be worked out in some milliseconds.
	mostPoints = 64
	// mostJoins bounds the search for the mergings of one part under one subgroup to some milliseconds. A cube's edges need a third of it.
	mostJoins = 60_000
)

// part is some orbits of cells that the symmetries map to each other. It numbers the colours that the goals have there from 0.
type part struct {
	*model.Problem
	cells   []int
	orbits  []orbit
	colours []group.Point
	numbers []int   // of each colour of the puzzle, or −1
	turn    []uint8 // the next colour round each colour's piece
}

type orbit struct {
	cells []int
	// twist divides the sum of the twists that any move makes: 3 for a cube's corners.
	twist int
}

// partsOf returns the parts in which the moves reach nearly every arrangement. Only there can a coordinate's size be foretold.
func partsOf(p *model.Problem, symmetries []symmetry.Symmetry) (parts []*part) {
	generators := slices.Clone(p.CellMoves)
	for _, s := range symmetries {
		generators = append(generators, p.OnCells(s.Points))
	}
	for _, cells := range group.Orbits(len(p.Cells), generators) {
		if len(cells) == 1 || len(cells)*p.Cells[cells[0]].Turns > mostPoints {
			continue
		}
		pt := &part{Problem: p, cells: cells}
		if pt.findOrbits() && pt.findColours() {
			parts = append(parts, pt)
		}
	}
	return parts
}

func (p *part) findOrbits() bool {
	for _, cells := range p.Orbits {
		if !slices.Contains(p.cells, cells[0]) {
			continue
		}
		turns := p.Cells[cells[0]].Turns
		o := orbit{cells, turns}
		for i, move := range p.Moves {
			sum := 0
			for _, cell := range cells {
				sum += int(move[p.Cells[cell].First]) - p.Cells[p.CellMoves[i][cell]].First
			}
			o.twist = gcd(o.twist, sum)
		}
		order, _ := p.GroupOn(cells).Order().Float64()
		all := math.Gamma(float64(len(cells)+1)) * math.Pow(float64(turns), float64(len(cells))) / float64(o.twist)
		if len(cells) == 1 || 3*order < all { // parity may halve it
			return false
		}
		p.orbits = append(p.orbits, o)
	}
	return true
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (p *part) findColours() bool {
	p.numbers = slices.Repeat([]int{-1}, p.Points)
	for _, goal := range p.Goals {
		for _, cell := range p.cells {
			at, _ := p.Palette.At(goal.Colours, p.Cells[cell])
			kind, first := p.Palette[at], len(p.colours)
			if p.numbers[kind.First] >= 0 {
				continue
			}
			for i := range kind.Turns {
				p.numbers[kind.First+i] = first + i
				p.colours, p.turn = append(p.colours, group.Point(kind.First+i)), append(p.turn, uint8(first+(i+1)%kind.Turns))
			}
		}
	}
	return len(p.colours) <= mostPoints
}

// merging gives for each colour of a part the least that looks like it.
type merging [mostPoints]uint8

func (p *part) unmerged() (m merging) {
	for colour := range p.colours {
		m[colour] = uint8(colour)
	}
	return m
}

// merge makes two colours look alike, and reports whether they did not yet.
func (m *merging) merge(a, b uint8, colours int) bool {
	low, high := min(m[a], m[b]), max(m[a], m[b])
	for colour := int(high); colour < colours && low != high; colour++ {
		if m[colour] == high {
			m[colour] = low
		}
	}
	return low != high
}

// recolourings returns what some symmetries do to the part's colours.
func (p *part) recolourings(symmetries []symmetry.Symmetry) [][]uint8 {
	maps := make([][]uint8, len(symmetries))
	for i, s := range symmetries {
		for _, colour := range p.colours {
			maps[i] = append(maps[i], uint8(p.numbers[s.Colours[colour]]))
		}
	}
	return maps
}

// closure returns the finest merging in which two colours look alike, and each of the maps keeps alike colours alike.
func (p *part) closure(a, b uint8, maps [][]uint8) merging {
	m := p.unmerged()
	m.merge(a, b, len(p.colours))
	for pairs := [][2]uint8{{a, b}}; len(pairs) > 0; pairs = pairs[1:] {
		for _, images := range maps {
			if a, b := images[pairs[0][0]], images[pairs[0][1]]; m.merge(a, b, len(p.colours)) {
				pairs = append(pairs, [2]uint8{a, b})
			}
		}
	}
	return m
}

// mergings lists those that the symmetries and the turning of a piece respect. Each is a join of closures of pairs.
func (p *part) mergings(symmetries []symmetry.Symmetry) []merging {
	maps, colours := append(p.recolourings(symmetries), p.turn), len(p.colours)
	all, seen := []merging{p.unmerged()}, map[merging]bool{}
	add := func(m merging) {
		if !seen[m] {
			all, seen[m] = append(all, m), true
		}
	}
	for a := range uint8(colours) {
		if slices.ContainsFunc(maps, func(images []uint8) bool { return images[a] < a }) {
			continue // its pairs are images of earlier ones
		}
		for b := a + 1; int(b) < colours; b++ {
			add(p.closure(a, b, maps))
		}
	}
	closures := all[1:]
	for i := 1; i < len(all) && i*len(closures) < mostJoins; i++ {
		for _, closure := range closures {
			joined := all[i]
			for colour, least := range closure[:colours] {
				joined.merge(uint8(colour), least, colours)
			}
			add(joined)
		}
	}
	return all
}

// refined returns the merging that tells colours apart if the given one does after any of the maps.
func (p *part) refined(m merging, maps [][]uint8) (finer merging) {
	for a := range p.colours {
		b := 0
		for slices.ContainsFunc(maps, func(images []uint8) bool { return m[images[a]] != m[images[b]] }) {
			b++
		}
		finer[a] = uint8(b)
	}
	return finer
}

func (p *part) look(m *merging, colour group.Point) uint8 { return m[p.numbers[colour]] }

// size returns how many values the moves make of the first goal, or twice that where parity halves them.
func (p *part) size(m merging) float64 {
	size := 1.0
	for _, o := range p.orbits {
		var alike [mostPoints]int
		twist := o.twist
		for i, cell := range o.cells {
			colours := p.Goals[0].Colours[p.Cells[cell].First:][:p.Cells[cell].Turns]
			kind, turns := p.look(&m, colours[0]), 1
			for ; turns < len(colours) && p.look(&m, colours[turns]) != p.look(&m, colours[0]); turns++ {
				kind = min(kind, p.look(&m, colours[turns]))
			}
			alike[kind]++
			size, twist = size*float64((i+1)*turns)/float64(alike[kind]), gcd(twist, turns)
		}
		size /= float64(twist)
	}
	return size
}

// coordinate returns the part's coordinate under a merging.
func (p *part) coordinate(m merging) Coordinate {
	c, digits := Coordinate{Cells: p.cells, Digits: slices.Repeat([]int{-1}, p.Palette.Colours())}, 0
	for i, colour := range p.colours {
		if int(m[i]) == i {
			c.Digits[colour] = digits
			digits++
		} else {
			c.Digits[colour] = c.Digits[p.colours[m[i]]]
		}
	}
	return c
}

// Idle returns a bit for each move that leaves the coordinate of every goal as it is.
func (c Coordinate) Idle(p *model.Problem) (moves uint64) {
	for i, move := range p.Moves {
		changes := func(goal model.Goal) bool {
			return slices.ContainsFunc(c.Cells, func(cell int) bool {
				point := p.Cells[cell].First
				return c.Digits[goal.Colours[move[point]]] != c.Digits[goal.Colours[point]]
			})
		}
		if !slices.ContainsFunc(p.Goals, changes) {
			moves |= 1 << i
		}
	}
	return moves
}

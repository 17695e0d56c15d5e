package phases

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	// maxValues is the most values of a coordinate: enough for the 8! orders of a cube's corners.
	maxValues = 50_000
	// maxUnited is the most colours of an orbit for which every union of them is tried as a coordinate.
	maxUnited = 4
	// A table has at most maxEntries, and a phase's together phaseEntries: about half a second's work.
	maxEntries, phaseEntries = 5_000_000, 8_000_000
	unreached                = math.MaxUint8
	pollEntries              = 1 << 14

	// Memory is more than a chain takes, with the work of finding it.
	Memory = maxPhases*phaseEntries + 16<<20
)

// Coordinate numbers the ways in which some colours can lie on one orbit. The goal is 0.
type Coordinate struct {
	// Points is the orbit, and Marks what the coordinate tells of each of the phase's colours.
	Points, Marks []group.Point
	// Next is the value after each turn, by value.
	Next []uint16
	// Hashes has, in rising order, the hash of the marks for each value, with the value in its low bits.
	Hashes []uint64
}

// Table holds the moves that two coordinates need to be 0 together.
type Table struct {
	A, B, Stride int
	Distances    []byte
}

func hashOf(marks []group.Point) uint64 { return xxh3.Hash(group.Raw(marks)) &^ math.MaxUint16 }

// value returns the coordinate of a state, given each point's colour. spare has room for the orbit.
func (c *Coordinate) value(colours, spare []group.Point) uint16 {
	for i, point := range c.Points {
		spare[i] = c.Marks[colours[point]]
	}
	at, _ := slices.BinarySearch(c.Hashes, hashOf(spare[:len(c.Points)]))
	return uint16(c.Hashes[min(at, len(c.Hashes)-1)])
}

// enumerate returns the coordinate of some marks on an orbit, or nil if it has too many values.
func (p *Phase) enumerate(orbit []int, marks []group.Point) *Coordinate {
	c, n := &Coordinate{Marks: marks}, len(orbit)
	var states []group.Point
	for _, point := range orbit {
		c.Points, states = append(c.Points, group.Point(point)), append(states, marks[p.Colours[point]])
	}
	turns := make([]group.Perm, len(p.Turns))
	for t, turn := range p.Turns {
		for _, point := range orbit {
			from, _ := slices.BinarySearch(c.Points, turn.Perm[point])
			turns[t] = append(turns[t], group.Point(from))
		}
	}
	values, next := map[uint64]uint16{hashOf(states): 0}, make([]group.Point, n)
	for at := 0; at < len(states); at += n {
		for _, turn := range turns {
			turn.Into(next, states[at:])
			hash := hashOf(next)
			value, known := values[hash]
			if !known {
				if len(values) == maxValues {
					return nil
				}
				value, states = uint16(len(values)), append(states, next...)
				values[hash] = value
			}
			c.Next = append(c.Next, value)
		}
	}
	for hash, value := range values {
		c.Hashes = append(c.Hashes, hash|uint64(value))
	}
	slices.Sort(c.Hashes)
	return c
}

// meet returns the marks that tell apart what either does, and whether they tell more than the first.
func meet(a, b []group.Point) (marks []group.Point, finer bool) {
	numbers, firsts := map[[2]group.Point]group.Point{}, map[group.Point]bool{}
	for colour := range a {
		pair := [2]group.Point{a[colour], b[colour]}
		if _, known := numbers[pair]; !known {
			numbers[pair], firsts[a[colour]] = group.Point(len(numbers)), true
		}
		marks = append(marks, numbers[pair])
	}
	return marks, len(numbers) > len(firsts)
}

// coordinates covers an orbit's colours. It starts from the smallest coordinates that
// tell some of them from the rest, and joins those as long as they stay small enough.
func (p *Phase) coordinates(orbit []int, poll func() error) (all []Coordinate) {
	var colours []group.Point
	for _, point := range orbit {
		colours = append(colours, p.Colours[point])
	}
	colours = slices.Compact(slices.Sorted(slices.Values(colours)))
	var parts []*Coordinate
	try := func(chosen func(i int) bool) {
		marks := make([]group.Point, slices.Max(p.Colours)+1)
		for i, colour := range colours {
			if marks[colour] = 2; chosen(i) {
				marks[colour] = 1
			}
		}
		if poll() == nil {
			if c := p.enumerate(orbit, marks); c != nil {
				parts = append(parts, c)
			}
		}
	}
	for k := 0; k < len(colours) && len(colours) > maxUnited; k++ {
		try(func(i int) bool { return i == k })
	}
	for set := uint(1); len(colours) <= maxUnited && bits.Len(set) < len(colours); set++ {
		try(func(i int) bool { return set>>i&1 == 1 })
	}
	if parts == nil {
		return nil
	}
	slices.SortStableFunc(parts, func(a, b *Coordinate) int { return len(a.Hashes) - len(b.Hashes) })
	all, told := []Coordinate{*parts[0]}, parts[0].Marks
	for _, part := range parts[1:] {
		var finer bool
		if told, finer = meet(told, part.Marks); !finer || poll() != nil {
			continue
		}
		joined, _ := meet(all[len(all)-1].Marks, part.Marks)
		if c := p.enumerate(orbit, joined); c != nil {
			all[len(all)-1] = *c
		} else {
			all = append(all, *part)
		}
	}
	return all
}

// determines reports whether another coordinate follows from this one, as that of a corner's second sticker does from the first's.
func (c *Coordinate) determines(other *Coordinate, turns int) bool {
	images, known := make([]uint16, len(c.Hashes)), 1
	for at, value := range c.Next { // values are numbered in the order in which this meets them
		image := other.Next[int(images[at/turns])*turns+at%turns]
		if int(value) == known {
			images[value], known = image, known+1
		} else if images[value] != image {
			return false
		}
	}
	return true
}

// build makes a phase's coordinates, and tables for the largest pairs of them that fit.
func (p *Phase) build(ctx context.Context, cores *budget.Cores) error {
	poll := func() error { return cores.Poll(ctx) }
	orbits := group.Orbits(len(p.Colours), permsOf(p.Turns))
	found := make([][]Coordinate, len(orbits))
	_ = cores.Each(ctx, len(orbits), func(i int) bool { found[i] = p.coordinates(orbits[i], poll); return true }) // checked below
	for _, c := range slices.Concat(found...) {
		if !slices.ContainsFunc(p.Coordinates, func(known Coordinate) bool { return known.determines(&c, len(p.Turns)) }) {
			p.Coordinates = append(p.Coordinates, c)
		}
	}
	var pairs []Table
	for a := range p.Coordinates {
		for b := range a {
			pairs = append(pairs, Table{A: a, B: b, Stride: len(p.Coordinates[b].Hashes)})
		}
	}
	slices.SortStableFunc(pairs, func(a, b Table) int { return cmp.Compare(p.size(b), p.size(a)) })
	room, covered := phaseEntries, make([]bool, len(p.Coordinates))
	for _, t := range pairs {
		if p.size(t) <= min(room, maxEntries) {
			p.Tables, room, covered[t.A], covered[t.B] = append(p.Tables, t), room-p.size(t), true, true
		}
	}
	for a := range p.Coordinates {
		if !covered[a] {
			p.Tables = append(p.Tables, Table{A: a, B: a})
		}
	}
	return cmp.Or(cores.Each(ctx, len(p.Tables), func(i int) bool { p.fill(&p.Tables[i], poll); return true }), ctx.Err())
}

// fill searches backwards from the goal, one distance at a time. A table with no stride is of B alone.
func (p *Phase) fill(t *Table, poll func() error) {
	turns, a, b := len(p.Turns), p.Coordinates[t.A].Next, p.Coordinates[t.B].Next
	values := len(b) / turns
	t.Distances = slices.Repeat([]byte{unreached}, p.size(*t))
	costs := make([]byte, turns) // of the turn that undoes each
	for i, turn := range p.Turns {
		undo := turn.Perm.Inverse()
		costs[i] = byte(p.Turns[slices.IndexFunc(p.Turns, func(other Turn) bool { return slices.Equal(other.Perm, undo) })].Cost)
	}
	t.Distances[0] = 0
	for distance, farthest := 0, 0; distance <= farthest && distance+int(slices.Max(costs)) < unreached; distance++ {
		for at, d := range t.Distances {
			if at%pollEntries == 0 && poll() != nil {
				return
			} else if int(d) != distance {
				continue
			}
			nextA, nextB := a[at/values*turns:][:turns], b[at%values*turns:][:turns]
			for i, cost := range costs {
				if entry := &t.Distances[int(nextA[i])*t.Stride+int(nextB[i])]; *entry > d+cost {
					*entry, farthest = d+cost, max(farthest, distance+int(cost))
				}
			}
		}
	}
}

// size returns the number of a table's entries.
func (p *Phase) size(t Table) int {
	return max(len(p.Coordinates[t.B].Hashes), len(p.Coordinates[t.A].Hashes)*t.Stride)
}

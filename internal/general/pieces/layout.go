// Package pieces finds the pieces that points form: the three stickers of a cube's corner always move
// together, so they are one piece with three orientations. It works from the moves alone.
package pieces

import (
	"cmp"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

// Orbit is a set of places that the moves connect.
type Orbit struct {
	First, Size int // its slots
	Turns       int // slots in a place
}

// Layout is the places of a puzzle's pieces. A slot is one way to hold a piece in one place: a corner's
// place has three. The slots of a place are numbered in a row, each a turn further than the last.
//
// The order does not depend on that of the points, as far as the moves tell places apart. Orbits
// with few places come first, and within an orbit the places that the first moves shift.
type Layout struct {
	Orbits []Orbit
	// Slots lists for each slot the points of its place, from its own on, in an order that every move keeps.
	Slots [][]group.Point
	// Fixed are the points that no move shifts.
	Fixed []group.Point

	slotOf []group.Point // by a slot's own point
}

// Find returns the layout of so many points.
func Find(n int, moves []group.Perm) *Layout {
	l := &Layout{slotOf: make([]group.Point, n)}
	class, covered := companions(n, moves), make([]bool, n)
	var orbits [][]place
	for _, points := range group.Orbits(n, moves) {
		if len(points) == 1 {
			l.Fixed = append(l.Fixed, group.Point(points[0]))
		} else if !covered[points[0]] {
			orbits = append(orbits, placesOf(points, class, moves))
			for _, place := range orbits[len(orbits)-1] {
				for _, point := range place[0] {
					covered[point] = true
				}
			}
		}
	}
	slices.SortStableFunc(orbits, func(a, b []place) int { return cmp.Or(len(a)-len(b), len(b[0][0])-len(a[0][0])) })
	for _, places := range orbits {
		slices.SortStableFunc(places, func(a, b place) int { return compareShifts(a[0][0], b[0][0], moves) })
		l.Orbits = append(l.Orbits, Orbit{First: len(l.Slots), Size: len(places) * len(places[0]), Turns: len(places[0])})
		for _, slot := range slices.Concat(places...) {
			l.slotOf[slot[0]] = group.Point(len(l.Slots))
			l.Slots = append(l.Slots, slot)
		}
	}
	return l
}

// OnSlots returns what a sequence of the moves does to the slots.
func (l *Layout) OnSlots(move group.Perm) group.Perm {
	onSlots := make(group.Perm, len(l.Slots))
	for slot, points := range l.Slots {
		onSlots[slot] = l.slotOf[move[points[0]]]
	}
	return onSlots
}

// compareShifts puts first the point that the earlier move shifts.
func compareShifts(a, b group.Point, moves []group.Perm) int {
	for _, move := range moves {
		switch shiftsA, shiftsB := move[a] != a, move[b] != b; {
		case shiftsA && !shiftsB:
			return -1
		case shiftsB && !shiftsA:
			return 1
		}
	}
	return 0
}

// companions numbers the points so that those which always move together have one number.
// It starts from the moves that shift each point, and splits until every move keeps the classes.
func companions(n int, moves []group.Perm) []int {
	class, numbers := make([]int, n), map[[3]int]int{}
	for count, before := 1, 0; count > before; {
		before = count
		for _, move := range moves {
			if count == n {
				return class
			}
			clear(numbers)
			next := make([]int, n)
			for point, from := range move {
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

// place is the slots of one place.
type place [][]group.Point

// placesOf divides an orbit of points into places. If a piece can be rearranged in other ways than by turning it, each point is a piece.
func placesOf(orbit, class []int, moves []group.Perm) (places []place) {
	readings := readPieces(orbit[0], class, moves)
	turn := turnOf(readings, orbit[0])
	seen := make([]bool, len(class))
	for _, first := range orbit {
		if turn < 0 {
			places = append(places, place{{group.Point(first)}})
		} else if !seen[first] {
			var slots place
			for point := group.Point(first); !seen[point]; point = readings[point][turn] {
				slots, seen[point] = append(slots, readings[point]), true
			}
			places = append(places, slots)
		}
	}
	return places
}

// readPieces returns, for each point of an orbit, the points of its piece in an order that every
// move keeps. It returns nil if there is none, since a piece can be rearranged about one of its points.
func readPieces(start int, class []int, moves []group.Perm) [][]group.Point {
	readings := make([][]group.Point, len(class))
	readings[start] = []group.Point{group.Point(start)}
	for point, c := range class {
		if c == class[start] && point != start {
			readings[start] = append(readings[start], group.Point(point))
		}
	}
	image := make([]group.Point, len(readings[start]))
	for queue := []group.Point{group.Point(start)}; len(queue) > 0; queue = queue[1:] {
		for _, move := range moves {
			group.Perm(readings[queue[0]]).Into(image, move)
			if known := &readings[image[0]]; *known == nil {
				*known, queue = slices.Clone(image), append(queue, image[0])
			} else if !slices.Equal(*known, image) {
				return nil
			}
		}
	}
	return readings
}

// turnOf returns the index in a reading that leads from slot to slot through all those of a place, or −1 if none does.
func turnOf(readings [][]group.Point, start int) int {
	if readings == nil {
		return -1
	}
	mates := slices.DeleteFunc(slices.Clone(readings[start]), func(point group.Point) bool { return readings[point] == nil })
	for turn, point := range readings[start] {
		length := 1
		for ; int(point) != start && readings[point] != nil; length++ {
			point = readings[point][turn]
		}
		if int(point) == start && length == len(mates) {
			return turn
		}
	}
	return -1
}

// Package group computes with groups of permutations of up to 1,024 points:
// their orbits, order and members, and what they do to coloured points.
package group

import (
	"math"
	"slices"
	"unsafe"

	"github.com/taquin/taquin/perm"
)

// MaxPoints is the most points that a Perm moves.
const MaxPoints = 1024

// Point numbers a point, and also a colour: a state is a list of the points' colours.
// There are never more colours than points.
type Point = uint16

// Raw returns the memory of some points, to be hashed or compared.
func Raw(points []Point) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(points))), 2*len(points))
}

// Key returns some points as a key for a map.
func Key(points []Point) string { return string(Raw(points)) }

// Perm is a move: entry i is the point whose content comes to point i.
type Perm []Point

// Identity returns the permutation of n points that moves none.
func Identity(n int) Perm { return Indexes[Point](n) }

// Indexes returns 0, 1, … n−1.
func Indexes[T perm.Integer](n int) []T {
	p := make([]T, n)
	for i := range p {
		p[i] = T(i)
	}
	return p
}

// Bytes returns the memory that p takes, with its slice header.
func (p Perm) Bytes() int64 { return int64(2*len(p) + 24) }

// Into writes the contents after the move to out, which must not overlap them.
func (p Perm) Into(out, contents []Point) {
	out = out[:len(p)]
	for i, from := range p {
		out[i] = contents[from]
	}
}

// Apply returns the contents after the move.
func (p Perm) Apply(contents []Point) []Point {
	out := make([]Point, len(p))
	p.Into(out, contents)
	return out
}

// Then returns the move that is p followed by q.
func (p Perm) Then(q Perm) Perm { return q.Apply(p) }

// Inverse returns the move that undoes p. Its entry i is where p takes the content of i.
func (p Perm) Inverse() Perm {
	inverse := make(Perm, len(p))
	for i, from := range p {
		inverse[from] = Point(i)
	}
	return inverse
}

// Power returns p done k times; a negative k undoes it.
func (p Perm) Power(k int) Perm {
	var seen [MaxPoints]bool
	power := make(Perm, len(p))
	for start := range p {
		length := 0
		for point := Point(start); !seen[point]; point = p[point] {
			seen[point] = true
			length++
		}
		ahead := Point(start)
		if length > 1 {
			for range (k%length + length) % length {
				ahead = p[ahead]
			}
		}
		for point := Point(start); length > 0; length-- {
			power[point] = ahead
			point, ahead = p[point], p[ahead]
		}
	}
	return power
}

// Support returns the points that p moves.
func (p Perm) Support() []Point {
	var points []Point
	for i, from := range p {
		if int(from) != i {
			points = append(points, Point(i))
		}
	}
	return points
}

// CycleLengths returns the lengths of the cycles of two or more points, in rising order.
func (p Perm) CycleLengths() []int {
	var lengths []int
	var seen [MaxPoints]bool
	for start := range p {
		length := 0
		for point := Point(start); !seen[point]; point = p[point] {
			seen[point] = true
			length++
		}
		if length > 1 {
			lengths = append(lengths, length)
		}
	}
	slices.Sort(lengths)
	return lengths
}

// Order returns how often p must be done to change nothing, or math.MaxInt32 if that is more.
func (p Perm) Order() int {
	order := int64(1)
	for _, length := range slices.Compact(p.CycleLengths()) {
		multiple := order
		for multiple%int64(length) != 0 {
			multiple += order
		}
		if order = multiple; order >= math.MaxInt32 {
			return math.MaxInt32
		}
	}
	return int(order)
}

// Odd reports whether p makes an odd number of swaps among the points, which must be an orbit or several.
func (p Perm) Odd(points []int) bool {
	var seen [MaxPoints]bool
	odd := false
	for _, start := range points {
		seen[start] = true
		for i := p[start]; !seen[i]; i = p[i] {
			seen[i], odd = true, !odd
		}
	}
	return odd
}

// partition maps each point to the least point of its class.
type partition []Point

// join merges the classes that p connects.
func (classes partition) join(p Perm) {
	for i, from := range p {
		if low, high := min(classes[i], classes[from]), max(classes[i], classes[from]); low != high {
			for j, class := range classes {
				if class == high {
					classes[j] = low
				}
			}
		}
	}
}

// Orbits returns the sets of points that the moves connect, all in rising order.
func Orbits(n int, moves []Perm) [][]int {
	classes := partition(Identity(n))
	for _, move := range moves {
		classes.join(move)
	}
	orbits := make([][]int, n)
	for point, class := range classes {
		orbits[class] = append(orbits[class], point)
	}
	return slices.DeleteFunc(orbits, func(orbit []int) bool { return orbit == nil })
}

// SignRank returns how many of the orbits' parities the moves can set independently.
func SignRank(orbits [][]int, moves []Perm) int {
	var basis [][]bool
	for _, move := range moves {
		signs := make([]bool, len(orbits))
		for i, orbit := range orbits {
			signs[i] = move.Odd(orbit)
		}
		for _, known := range basis {
			if signs[slices.Index(known, true)] {
				for i := range signs {
					signs[i] = signs[i] != known[i]
				}
			}
		}
		if slices.Contains(signs, true) {
			basis = append(basis, signs)
		}
	}
	return len(basis)
}

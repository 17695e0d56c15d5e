package rigid

// This file gives each place of each class a code. A state's key is the XOR of its pieces' codes, so a
// move changes it in two operations, and it does not depend on which piece of a class stands where.

import (
	"math/bits"
	"slices"
)

// keyBits is the room for the codes. The last bit is set in every key, so that none is 0.
const keyBits = 63

// width returns how many bits tell apart all the ways to place a class.
func (c *class) width() int { return min(len(c.places), c.count*bits.Len(uint(len(c.places)))) }

// keyWidth returns how many bits tell all states apart. If that is over keyBits, a key is only a hash.
func (l *Layout) keyWidth() (total int) {
	for _, c := range l.classes {
		total += c.width()
	}
	return total
}

// code returns the code of a class's i-th place, in c.width() bits. It is a bit for each place, unless this is
// shorter: the first odd powers of i+1 in a binary field, one for each piece. Those are the columns of
// the check matrix of a BCH code, in which no two sets of so many columns have the same sum.
func (c *class) code(i int) (code uint64) {
	if c.width() == len(c.places) {
		return 1 << i
	}
	degree := bits.Len(uint(len(c.places)))
	power := uint(i + 1)
	code = uint64(power)
	for range c.count - 1 {
		power = fieldProduct(fieldProduct(power, uint(i+1), degree), uint(i+1), degree)
		code = code<<degree | uint64(power)
	}
	return code
}

// irreducible has an irreducible polynomial over GF(2) of each degree, as its coefficients.
var irreducible = [...]uint{1: 0x3, 0x7, 0xb, 0x13, 0x25, 0x43, 0x83, 0x11d, 0x211}

// fieldProduct multiplies in the field of 2^degree elements.
func fieldProduct(a, b uint, degree int) (product uint) {
	for ; b != 0; b >>= 1 {
		product ^= a * (b & 1)
		a <<= 1
		a ^= irreducible[degree] * (a >> degree)
	}
	return product
}

// golden is 2^64 divided by the golden ratio. It is odd, so multiplying by it loses nothing, and it mixes a key into its top bits.
const golden = 0x9e3779b97f4a7c15

// hashCode is the code of a class's place when keys are not exact.
func hashCode(class, at int) uint64 {
	x := uint64(class<<8|at+1) * golden
	x = (x ^ x>>32) * golden
	return (x ^ x>>29) * golden >> 1
}

// eachCode calls visit with the code of each place of each class.
func (l *Layout) eachCode(exact bool, visit func(class, at int, code uint64)) {
	shift := 0
	for index, c := range l.classes {
		for i, at := range c.places {
			if exact {
				visit(index, int(at), c.code(i)<<shift)
			} else {
				visit(index, int(at), hashCode(index, int(at)))
			}
		}
		shift += c.width()
	}
}

// reflect returns the cell that is as far from the right edge as this one is from the left.
func (l *Layout) reflect(cell int) int { return cell + l.width - 1 - 2*(cell%l.width) }

// reflectPlace returns the first cell of a piece's mirror image.
func (l *Layout) reflectPlace(c *class, at int) int {
	first := MaxCells
	for _, offset := range c.offsets {
		first = min(first, l.reflect(at+offset))
	}
	return first
}

// mirrorClasses returns the class of each class's mirror image, or nil unless the layout and its goal are their own.
func (l *Layout) mirrorClasses() (images []int) {
	for cell, wanted := range l.goal {
		if l.wall[cell] != l.wall[l.reflect(cell)] || wanted != l.goal[l.reflect(cell)] {
			return nil
		}
	}
	for _, c := range l.classes {
		at := int(c.places[0])
		first := l.reflectPlace(c, at)
		var offsets []int
		for _, offset := range c.offsets {
			offsets = append(offsets, l.reflect(at+offset)-first)
		}
		slices.Sort(offsets)
		image := slices.IndexFunc(l.classes, func(other *class) bool {
			return other.name == c.name && other.count == c.count && other.ways[first] != 0 && slices.Equal(other.offsets, offsets)
		})
		if image < 0 {
			return nil
		}
		images = append(images, image)
	}
	return images
}

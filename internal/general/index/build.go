package index

import (
	"bytes"
	"context"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/resource/budget"
)

type builder struct {
	*Space
	ctx     context.Context
	cores   *budget.Cores
	limit   int64
	allows  func(group.Perm) bool
	carries []group.Perm // into the level that is being filled
}

// limited is the builder's [group.Limit].
func (b *builder) limited(bytes int64) error {
	if bytes > b.limit {
		return ErrTooBig
	}
	return b.cores.Poll(b.ctx)
}

// fill finds a level's digits and table, and the carries into the next level,
// which reads only the relevant points.
func (b *builder) fill(l *level, relevant []bool, last bool) error {
	n := len(b.root)
	root := l.abstraction.Apply(b.root)
	l.states, l.undo = dictionary{width: n}, group.Identity(n)
	l.states.add(root)
	carried := dictionary{width: n}
	abstract, moved, carry := make([]group.Point, n), make(group.Perm, n), make(group.Perm, n)
	before := b.Bytes
	for digit := 0; digit < l.states.count; digit++ { //nolint:intrange // the loop adds digits
		b.Bytes = before + int64(l.states.count+2*carried.count)*int64(digitBytes(n)) + int64(l.states.count)*int64(l.carries)*linkBytes
		if len(l.next) > math.MaxInt32-l.carries {
			return ErrTooBig
		} else if err := b.limited(b.Bytes); err != nil {
			return err
		}
		var reach group.Perm
		if !last {
			reach = l.undoOf(digit).Inverse()
		}
		for _, c := range b.carries {
			c.Into(abstract, l.states.at(digit))
			to, fresh := l.states.add(abstract)
			t := transition{digit: uint32(to)}
			if !last {
				if c.Into(moved, reach); fresh {
					l.undo = append(l.undo, b.representative(root, abstract, moved, relevant).Inverse()...)
				}
				l.undoOf(to).Into(carry, moved)
				restrict(carry, relevant)
				number, _ := carried.add(carry)
				t.carry = uint32(number)
			}
			l.next = append(l.next, t)
		}
	}
	b.carries = nil
	for i := range carried.count {
		b.carries = append(b.carries, carried.at(i))
	}
	return nil
}

// restrict makes p the identity on the points that are not relevant.
func restrict(p group.Perm, relevant []bool) {
	for point, keep := range relevant {
		if !keep {
			p[point] = group.Point(point)
		}
	}
}

// representative returns a permutation from the root to an abstract state. Any would do, such as
// the known one. But one that keeps alike pieces in order makes carries repeat,
// and so keeps the later levels small.
func (b *builder) representative(root, abstract []group.Point, known group.Perm, relevant []bool) group.Perm {
	searched := make([]int, len(root))
	p := make(group.Perm, len(root))
	for point, colour := range abstract {
		from := searched[colour] + slices.Index(root[searched[colour]:], colour)
		p[point], searched[colour] = group.Point(from), from+1
	}
	if b.allows(p) {
		return p
	}
	// Parity may forbid it. Swap two alike pieces, if possible two that no later level reads.
	for _, unread := range []bool{true, false} {
		for i, colour := range slices.Backward(abstract) {
			if j := lastIndex(abstract[:i], colour); j >= 0 && relevant[p[i]] != unread {
				if p[i], p[j] = p[j], p[i]; b.allows(p) {
					return p
				}
				p[i], p[j] = p[j], p[i]
				break
			}
		}
	}
	return known
}

func lastIndex(colours []group.Point, colour group.Point) int {
	i := len(colours) - 1
	for i >= 0 && colours[i] != colour {
		i--
	}
	return i
}

// dictionary numbers lists of points of one width, in the order in which they are added.
type dictionary struct {
	width, count int
	words        []group.Point
	slots        []uint32 // a word's number plus 1, by open addressing
}

func (d *dictionary) at(i int) []group.Point { return d.words[i*d.width:][:d.width:d.width] }

func (d *dictionary) slot(word []group.Point) *uint32 {
	mask := uint64(len(d.slots) - 1)
	for i := xxh3.Hash(group.Raw(word)); ; i++ {
		if slot := &d.slots[i&mask]; *slot == 0 || bytes.Equal(group.Raw(d.at(int(*slot-1))), group.Raw(word)) {
			return slot
		}
	}
}

// find returns a word's number, or −1.
func (d *dictionary) find(word []group.Point) int { return int(*d.slot(word)) - 1 }

func (d *dictionary) add(word []group.Point) (number int, fresh bool) {
	if 2*d.count >= len(d.slots) {
		d.slots = make([]uint32, max(16, 2*len(d.slots)))
		for i := range d.count {
			*d.slot(d.at(i)) = uint32(i + 1)
		}
	}
	slot := d.slot(word)
	if fresh = *slot == 0; fresh {
		d.words, d.count = append(d.words, word...), d.count+1
		*slot = uint32(d.count)
	}
	return int(*slot - 1), fresh
}

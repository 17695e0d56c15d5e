package beam

import (
	"bytes"
	"slices"
)

// leaf is a board in the beam.
type leaf struct {
	hash        uint32
	score, owed int32
	origin      uint32 // the parent's index, and below it the bits of the edge from there
	// For a child that is not chosen yet, fork is its rank: the score with the goal's pull and
	// reward. Then it is how many of its last moves differ from the previous leaf's.
	fork int32
}

// leaves is a run of leaves of one depth, in the order of their tree.
type leaves struct {
	list  []leaf
	first []byte // the moves from the root to the first leaf, whose fork is 0
	last  []byte // the same for the last leaf
	tour  []byte // the forks, end to end
}

func (l *leaves) clear() {
	l.list, l.first, l.last, l.tour = l.list[:0], l.first[:0], l.last[:0], l.tour[:0]
}

// join appends the run that follows l.
func (l *leaves) join(next *leaves) {
	if len(next.list) == 0 {
		return
	}
	at := len(l.list)
	if l.list = append(l.list, next.list...); at == 0 {
		l.first = append(l.first, next.first...)
	} else {
		fork := next.first[commonPrefix(l.last, next.first):]
		l.list[at].fork, l.tour = int32(len(fork)), append(l.tour, fork...)
	}
	l.tour, l.last = append(l.tour, next.tour...), append(l.last[:0], next.last...)
}

// split gives each lane an equal part of the leaves. It spoils l.
func (l *leaves) split(lanes []*lane) {
	depth := len(l.first)
	path, tour, read := spare(l.first), spare(l.tour), 0
	for i, to := range lanes {
		to.clear()
		to.list = append(to.list, l.list[i*len(l.list)/len(lanes):(i+1)*len(l.list)/len(lanes)]...)
		start := read
		for j := range to.list {
			n := int(to.list[j].fork)
			copyMoves(path[depth-n:], tour[read:], n)
			if read += n; j == 0 {
				to.first, to.list[0].fork, start = append(to.first, path[:depth]...), 0, read
			}
		}
		to.tour, to.last = append(to.tour, tour[start:read]...), append(to.last, path[:depth]...)
	}
}

// chunk is how many moves are copied or compared at a time.
const chunk = 32

// spare lengthens moves by a chunk that means nothing.
func spare(moves []byte) []byte { return slices.Grow(moves, chunk)[:len(moves)+chunk] }

// copyMoves copies n moves, and may spoil a chunk after them.
func copyMoves(to, from []byte, n int) {
	if n <= chunk {
		block := [chunk]byte(from)
		*(*[chunk]byte)(to) = block
	} else {
		copy(to[:n], from)
	}
}

// commonPrefix returns the number of moves with which both lists begin.
func commonPrefix(a, b []byte) int {
	n, most := 0, min(len(a), len(b))
	for _, block := range [...]int{16 * chunk, chunk, 1} {
		for n+block <= most && bytes.Equal(a[n:n+block], b[n:n+block]) {
			n += block
		}
	}
	return n
}

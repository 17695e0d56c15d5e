package staged

import (
	"context"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
)

const (
	buckets = 256
	// grain is the logarithm of the ranks in one bucket.
	grain = 2
	// chunk is how many moves are copied at a time. Buffers have that much to spare.
	chunk = 16
)

// choose keeps about width of the best children that were not seen before, in order.
func (b *beam) choose(ctx context.Context, width int, lowest int32) {
	if want := max(4*width, 1<<10); len(b.seen) < want {
		b.seen = make([]uint32, 1<<bits.Len(uint(want)))
	}
	// Children are partly forgiven the lag of the best one with the same blank,
	// which keeps the beam from crowding into one place.
	var counts [buckets]int32
	for i := range b.children {
		c := &b.children[i]
		forgiven := (b.lowestAt[c.blank] - lowest) * b.spread / unit
		c.rank = min((c.rank-lowest-forgiven)>>grain, buckets-1)
		counts[uint8(c.rank)]++
	}
	last, room := int32(0), int32(width)
	for ; last < buckets-1 && counts[last] < room; last++ {
		room -= counts[last]
	}
	n := 0
	for _, c := range b.children {
		b.lowestAt[c.blank], b.children[n] = unranked, c
		n += int(uint32(c.rank-last-1) >> 31) // 1 up to the last bucket, without a branch
	}

	// The last bucket is thinned evenly, so that no branch of the tree is favoured.
	kept, credit := b.children[:0], counts[last]/2
	for i, c := range b.children[:n] {
		if i&pollMask == pollMask && b.cores.Poll(ctx) != nil {
			break
		}
		if c.rank == last {
			if credit += room; credit < counts[last] {
				continue
			}
			credit -= counts[last]
		}
		if slot := &b.seen[uint64(c.hash)*uint64(len(b.seen))>>32]; *slot != c.hash {
			*slot, kept = c.hash, append(kept, c)
		}
	}
	b.children = kept
}

// descend makes the chosen children the leaves. A child's fork reaches back as
// far as the longest fork since the previous child's parent.
func (b *beam) descend(ctx context.Context) {
	depth := b.depth
	path := stretch(b.scratch[:0], depth+1+chunk)
	tour := stretch(b.tour, chunk)
	out := stretch(b.nextTour[:0], len(b.tour)+len(b.children)+depth+chunk)
	leaves := slices.Grow(b.spare[:0], len(b.children))
	read, written, next, lowest := 0, 0, 0, int32(unranked)
	for i, c := range b.children {
		if i&pollMask == pollMask && b.cores.Poll(ctx) != nil {
			break
		}
		fork := 0
		for ; next <= int(c.origin>>2); next++ {
			n := int(b.leaves[next].fork)
			copyMoves(path[depth-n:], tour[read:], n)
			read, fork = read+n, max(fork, n)
		}
		if i == 0 {
			fork = b.reach() // the grid stands on the last leaf
		}
		if c.rank < lowest {
			lowest, b.leader = c.rank, i
		}
		path[depth] = board.Move(c.origin & 3)
		copyMoves(out[written:], path[depth-fork:], fork+1)
		written += fork + 1
		leaves = append(leaves, leaf{c.hash, c.score, int32(fork + 1)})
	}
	b.leaves, b.spare, b.tour, b.nextTour, b.scratch = leaves, b.leaves, out[:written], tour, path
	b.depth++
}

// reach returns the moves since the last board that all leaves passed through.
func (b *beam) reach() (moves int) {
	for _, l := range b.leaves[1:] {
		moves = max(moves, int(l.fork))
	}
	return moves
}

// stretch lengthens moves by n that mean nothing.
func stretch(moves []board.Move, n int) []board.Move {
	return slices.Grow(moves, n)[:len(moves)+n]
}

// copyMoves copies n moves, and may spoil a chunk after them.
func copyMoves(to, from []board.Move, n int) {
	if n <= chunk {
		block := [chunk]board.Move(from)
		*(*[chunk]board.Move)(to) = block
	} else {
		copy(to[:n], from)
	}
}

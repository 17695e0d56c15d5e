package beam

import (
	"math/bits"
	"slices"
)

const (
	buckets = 256
	// grain is the logarithm of the ranks in one bucket.
	grain = 3
	// A lane remembers seenPerLeaf hashes for each leaf. A narrow one needs more to get out of loops.
	seenPerLeaf = 4
	minSeen     = 1 << 14
	// pollEvery is the leaves between two polls: well under a millisecond's.
	pollEvery = 1 << 12
)

// cut says which children are kept: those in the buckets before last, and a share of that one.
type cut struct {
	last        int32
	room, among int32
}

// count sorts the children's ranks into the lane's buckets, which begin at the lowest.
func (l *lane) count(lowest int32) {
	l.counts, l.firstBucket = [buckets]int32{}, lowest>>grain
	for i := range l.children {
		l.counts[uint8(min(l.children[i].fork>>grain-l.firstBucket, buckets-1))]++
	}
}

// cutFor returns the cut that keeps width children of all the lanes, or all that are not far behind.
func cutFor(lanes []*lane, width int) cut {
	first := int32(unranked >> grain)
	for _, l := range lanes {
		first = min(first, l.firstBucket)
	}
	c := cut{last: first, room: int32(width)}
	for ; ; c.last++ {
		c.among = 0
		for _, l := range lanes {
			if c.last >= l.firstBucket {
				c.among += l.counts[c.last-l.firstBucket]
			}
		}
		if c.among >= c.room || c.last == first+buckets-2 {
			return c
		}
		c.room -= c.among
	}
}

// choose leaves the children that make the cut and were not seen before.
func (l *lane) choose(c cut) {
	children, n := l.children, 0
	// The last bucket is thinned evenly, so that no branch of the tree is favoured.
	// The loops have no branches to mispredict.
	share := int32(min(int64(c.room)<<16/int64(max(1, c.among)), 1<<16))
	limit := c.last << grain
	for i := range children {
		children[n] = children[i]
		lot := int32(uint32(i) * 40503 & 0xffff) // spread evenly, as multiples of the golden ratio are
		n += int(uint32(children[i].fork-limit-(lot-share)>>31&(1<<grain)) >> 31)
	}
	if want := max(seenPerLeaf*n, minSeen); len(l.seen) < want {
		l.seen = make([]uint32, 1<<bits.Len(uint(want)))
	}
	children, seen := children[:n], l.seen
	n = 0
	for i := range children {
		hash := children[i].hash
		slot := &seen[uint64(hash)*uint64(len(seen))>>32]
		if children[n] = children[i]; *slot != hash {
			n++
		}
		*slot = hash
	}
	l.children = children[:n]
}

// descend makes the children that make the cut the leaves. A child's fork reaches
// back as far as the longest fork since the previous child's parent.
func (l *lane) descend(c cut, poll func() bool) bool {
	l.choose(c)
	depth, parents, children := len(l.first), l.list, l.children
	path, tour := spare(append(append(l.last[:0], l.first...), 0)), spare(l.tour)
	out := slices.Grow(l.nextTour[:0], len(tour)+len(children))[:len(tour)+len(children)]
	read, written, next := 0, 0, 0
	for i := range children {
		if i%pollEvery == pollEvery-1 && !poll() {
			return false
		}
		child, fork := &children[i], 0
		for ; next <= int(child.origin>>l.edgeBits); next++ {
			n := int(parents[next].fork)
			copyMoves(path[depth-n:], tour[read:], n)
			read, fork = read+n, max(fork, n)
		}
		path[depth] = l.edgeOf(child.origin)
		if i == 0 {
			l.first, child.fork = append(l.first[:0], path[:depth+1]...), 0
			continue
		}
		copyMoves(out[written:], path[depth-fork:], fork+1)
		written += fork + 1
		child.fork = int32(fork + 1)
	}
	l.list, l.children = append(l.list[:0], children...), children[:0]
	l.tour, l.nextTour, l.last = out[:written], tour, path[:depth+1]
	return true
}

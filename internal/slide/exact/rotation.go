package exact

import (
	"slices"

	"github.com/taquin/taquin/perm"
)

// chunkTiles is how many tiles at the end of the order vary within a chunk, the
// unit of work. Its 8!/2 bits are a whole number of words and stay in cache.
const chunkTiles = 8

// rotation is what a move between rows does to ranks. It rotates a window of
// the order, which leaves the digits before and after the window alone.
type rotation struct {
	// For a window that starts before the chunk's tiles, boards move in runs of
	// runBytes: 6!/2 bits or more. from gives the window's digits before the
	// move, by its digits after.
	from     []int
	runBytes int
	// For a later window they move one by one inside their chunk. to gives the
	// new offset by the old, for each parity of the chunk's own tiles.
	to [2][]uint16
}

// newRotation describes turning the width tiles from start on, out of tiles,
// by turn places to the right. odd is [parities] of the chunk's tiles.
func newRotation(tiles, start, width, turn int, odd []uint8) *rotation {
	after := int(factorial(tiles - start - width))
	if tiles-start > chunkTiles {
		return &rotation{from: turned(tiles-start, width, width-turn), runBytes: after / 16}
	}
	r := &rotation{to: [2][]uint16{make([]uint16, len(odd)/2), make([]uint16, len(odd)/2)}}
	windows := turned(tiles-start, width, turn)
	for old := 0; old < len(odd); {
		base := old
		for _, window := range windows {
			for rest := range after {
				r.to[odd[old]][old/2] = uint16((base + window*after + rest) / 2)
				old++
			}
		}
	}
	return r
}

// turned maps the rank of each arrangement of width of n symbols to its rank
// after turning it to the right. Every rank is in range, so nothing can fail.
func turned(n, width, turn int) []int {
	count, _ := perm.Count(n, width)
	ranks, before, after := make([]int, count), make([]int, width), make([]int, width)
	for i := range ranks {
		_ = perm.UnrankPartial(before, n, uint64(i))
		for j, symbol := range before {
			after[(j+turn)%width] = symbol
		}
		rank, _ := perm.RankPartial(after, n)
		ranks[i] = int(rank)
	}
	return ranks
}

// parities returns the parity of the sum of the digits of each rank, for digits
// whose radices run from low (the last digit's) to high.
func parities(low, high int) []uint8 {
	odd, even := []uint8{0}, []uint8{1} // each is the other's complement
	for radix := low; radix <= high; radix++ {
		// The new first digit alternates between even and odd.
		size := radix * len(odd)
		odd, even = slices.Repeat(slices.Concat(odd, even), (radix+1)/2)[:size], slices.Repeat(slices.Concat(even, odd), (radix+1)/2)[:size]
	}
	return odd
}

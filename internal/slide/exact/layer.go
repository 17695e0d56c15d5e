package exact

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
)

// Layer is the boards at one distance from the goal, in a fixed order, so that
// a random index picks one uniformly and reproducibly. It is safe for concurrent use.
type Layer struct {
	layout
	cells  []int // where the blank is, in a single row or column
	chunks []layerChunk
	count  int64
}

type layerChunk struct {
	before int64 // the boards in earlier chunks
	slot   int
	rank   uint64 // of the set's first bit
	set    []byte
}

// BuildLayer finds the boards at a depth. It costs at most what [Build] does.
// The layer is empty if no board is that far away.
func BuildLayer(ctx context.Context, size board.Size, blank, depth, threads int) (*Layer, error) {
	l, err := newLayout(size, blank)
	if err != nil {
		return nil, err
	}
	layer := &Layer{layout: l}
	if isLine(size) {
		layer.cells = l.lineLayer(depth)
		layer.count = int64(len(layer.cells))
		return layer, nil
	}
	s := newSearch(l, threads)
	for s.depth != depth {
		count, err := s.advance(ctx)
		if err != nil {
			return nil, err
		}
		if count == 0 {
			return layer, nil
		}
	}
	for slot, chunks := range s.live {
		for chunk, live := range chunks {
			if !live || l.colour(slot) != depth%2 {
				continue
			}
			closed, set := s.chunk(slot, chunk)
			layer.chunks = append(layer.chunks, layerChunk{layer.count, slot, uint64(chunk) * uint64(s.chunkBytes) * 8, set})
			for i := range set {
				set[i] &^= closed[i]
				layer.count += int64(bits.OnesCount8(set[i]))
			}
		}
	}
	return layer, nil
}

// Len returns the number of boards.
func (l *Layer) Len() int64 { return l.count }

// At returns board i, from 0, for a goal with the layer's size and blank.
func (l *Layer) At(goal board.Board, i int64) (board.Board, error) {
	switch {
	case !l.serves(goal):
		return board.Board{}, fmt.Errorf("the layer is for %v goals with the blank on cell %d", l.size, l.blank)
	case i < 0 || i >= l.count:
		return board.Board{}, fmt.Errorf("there is no board %d in a layer of %d", i, l.count)
	case isLine(l.size):
		return board.New(l.size, slices.Insert(slices.Delete(goal.Tiles(), l.blank, l.blank+1), l.cells[i], 0))
	}
	after, _ := slices.BinarySearchFunc(l.chunks, i, func(c layerChunk, i int64) int {
		if c.before <= i {
			return -1
		}
		return 1
	})
	c := l.chunks[after-1]
	return l.unrank(goal, c.slot, c.rank+uint64(nthBit(c.set, int(i-c.before))))
}

// nthBit returns the offset of the set bit that has n others before it.
func nthBit(set []byte, n int) int {
	i := 0
	for ; n >= bits.OnesCount64(word(set, i)); i += 8 {
		n -= bits.OnesCount64(word(set, i))
	}
	w := word(set, i)
	for range n {
		w &= w - 1
	}
	return i*8 + bits.TrailingZeros64(w)
}

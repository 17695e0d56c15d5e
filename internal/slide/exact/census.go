package exact

import (
	"context"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// Census is a count of the boards at each distance from a goal. The caller checks [Bytes] or [MultiBytes] first.
type Census struct {
	Goal board.Board
	// Multi counts in the multi-tile metric.
	Multi bool
	// Depth is the last to count, and Keep how many boards of the greatest depth are returned.
	Depth, Keep int
	// Threads and Progress are as for [Build].
	Threads  int
	Progress func(done float64)
}

// breadthFirst is a search in either metric.
type breadthFirst interface {
	advance(ctx context.Context) (int64, error)
	word(slot, at int) uint64
}

// word returns 64 bits of the frontier, from a byte on.
func (s *search) word(slot, at int) uint64 {
	if s.colour(slot) != s.depth%2 {
		return 0
	}
	return word(s.marked[slot], at) &^ word(s.closed[slot], at)
}

// Run returns the number of boards at each distance, from 0, and some of those at the last.
func (c Census) Run(ctx context.Context) (depths []int64, last []board.Board, err error) {
	l, err := newLayout(c.Goal.Size(), c.Goal.Blank())
	if err != nil {
		return nil, nil, err
	} else if isLine(l.size) {
		return c.line(l)
	}
	var s breadthFirst
	var setBytes int
	if c.Multi {
		multi := newMultiSearch(l, c.Threads)
		s, setBytes = multi, len(multi.seen[0])
	} else {
		single := newSearch(l, c.Threads)
		s, setBytes = single, len(single.marked[0])
	}
	total := int64(l.orders) * int64(l.size.Cells())
	for count, found := int64(1), int64(0); ; {
		depths, found = append(depths, count), found+count
		if c.Progress != nil {
			c.Progress(float64(found) / float64(total))
		}
		if found == total || len(depths) > c.Depth {
			break
		} else if count, err = s.advance(ctx); err != nil {
			return nil, nil, err
		}
	}
	for slot := range l.slots {
		for at := 0; at < setBytes && len(last) < c.Keep; at += 8 {
			for w := s.word(slot, at); w != 0 && len(last) < c.Keep; w &= w - 1 {
				b, err := l.unrank(c.Goal, slot, uint64(at)*8+uint64(bits.TrailingZeros64(w)))
				if err != nil {
					return nil, nil, err
				}
				last = append(last, b)
			}
		}
	}
	return depths, last, nil
}

// line is Run for a single row or column.
func (c Census) line(l layout) (depths []int64, last []board.Board, err error) {
	layer := Layer{layout: l}
	for depth := 0; depth <= c.Depth && len(l.lineLayer(depth)) > 0; depth++ {
		layer.cells = l.lineLayer(depth)
		depths = append(depths, int64(len(layer.cells)))
	}
	if c.Multi && len(depths) > 1 { // one move takes the blank anywhere
		depths, layer.cells = []int64{1, int64(l.size.Cells() - 1)}, nil
		for depth := range l.size.Cells() {
			layer.cells = append(layer.cells, l.lineLayer(depth+1)...)
		}
	}
	layer.count = int64(len(layer.cells))
	for i := range min(layer.count, int64(c.Keep)) {
		b, err := layer.At(c.Goal, i)
		if err != nil {
			return nil, nil, err
		}
		last = append(last, b)
	}
	return depths, last, nil
}

package multitile

import (
	"context"
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

// beams is how many run in one call: one for each axis of the first move and of the last.
const beams = 4

// BeamBytes returns the memory that one thread needs for each node of a beam's width.
func BeamBytes(longest int) int64 { return int64(longest+2*maxLines) * int64(unsafe.Sizeof(node{})) }

// BeamNodes returns about how many nodes [Search.Beam] expands for each node of its width.
func BeamNodes(length int) float64 { return float64(beams * length) }

// Beam looks for a solution of at most longest moves, keeping at each depth the
// width nodes whose views have the lowest sum. It returns the best that it finds before ctx ends, or nil.
func (s *Search) Beam(ctx context.Context, width, longest int, cores *budget.Cores, report Report) (best []board.Move) {
	var mu sync.Mutex
	_ = cores.Each(ctx, beams, func(i int) bool {
		mu.Lock()
		steps := longest - 1 - (longest-1+i/2)%2
		mu.Unlock()
		moves, length := s.endings[i%2].beam(ctx, cores, width, steps, func(nodes int64, done float64) { report(nodes, (float64(i)+done)/beams) })
		mu.Lock()
		defer mu.Unlock()
		if moves != nil && length <= longest {
			best, longest = moves, length-1
		}
		return longest > 0
	})
	return best
}

func (e *ending) beam(ctx context.Context, cores *budget.Cores, width, steps int, report Report) (moves []board.Move, length int) {
	root, ok := e.root(steps)
	if !ok {
		return nil, 0
	}
	w := walkers.Get().(*walker)
	defer walkers.Put(w)
	depths, last := [][]node{{root}}, []node{root}
	var children []node
	met := make([]uint32, 4<<bits.Len(uint(width)))
	for left := steps; len(last) > 0; left-- {
		for i := 0; left%2 == rows && i < len(last); i++ {
			if e.solved(&last[i]) {
				return e.moves(depths, i), len(depths)
			}
		}
		children = children[:0]
		for first := 0; first < len(last) && left > 0; first += batchNodes {
			if cores.Poll(ctx) != nil {
				return nil, 0
			}
			children = w.expand(children, e.views, last[first:min(first+batchNodes, len(last))], first, left%2, left)
		}
		report(int64(len(last)), float64(steps-left)/float64(steps+1))
		// A node that was met before, at this depth or an earlier one, leads nowhere new.
		children = slices.DeleteFunc(children, func(n node) bool {
			hash := xxh3.HashSeed(n.slots[:e.slots], uint64(2*int(n.line)+left%2))
			slot, mark := &met[hash&uint64(len(met)-1)], uint32(hash>>32)
			known := *slot == mark
			*slot = mark
			return known
		})
		last = bySlack(children, width)
		depths = append(depths, last)
	}
	return nil, 0
}

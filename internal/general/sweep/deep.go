package sweep

import (
	"context"
	"slices"

	"github.com/taquin/taquin/internal/general/index"
)

const (
	// A space is deep if at some depth from deepFrom on, its frontier has grown less than deepGrowth
	// times since half that depth, and all but 1/deepSeen of it is still to come.
	deepFrom, deepGrowth, deepSeen = 16, 8, 16
	// maxDeepMoves bounds the lists of the blocks' links, at 4 bytes a move, by about the blocks' own size.
	maxDeepMoves = 8
)

// isDeep reports whether there will be very many depths, as with a few one-way moves.
// Visiting every block at each of them would take quadratic time.
func (r *run) isDeep(depths []int64) bool {
	n := len(depths)
	return n >= deepFrom && r.Space.Moves <= maxDeepMoves && depths[n-1] < deepGrowth*depths[n/2] && r.total.Load() < r.Space.States()/deepSeen
}

// runDeep goes on with a sweep on one thread, and visits only the blocks at or next to the frontier.
func (r *run) runDeep(ctx context.Context, depths []int64) ([]int64, error) {
	blocks, links := len(r.counts), make([]index.Link, r.Space.Moves)
	eachLink := func(visit func(from int, to uint32)) {
		for b := range blocks {
			r.links(b, links)
			for _, link := range links {
				visit(b, r.source(link).Block)
			}
		}
	}
	// The blocks that have a link into block b are linked[starts[b]:starts[b+1]].
	starts, linked := make([]int, blocks+1), make([]uint32, blocks*len(links))
	eachLink(func(_ int, to uint32) { starts[to]++ })
	for b := range blocks {
		starts[b+1] += starts[b]
	}
	eachLink(func(from int, to uint32) { starts[to]--; linked[starts[to]] = uint32(from) })

	var live, next []uint32
	for b := range blocks {
		live = append(live, uint32(b))
	}
	for {
		before := r.total.Load()
		next = next[:0]
		for _, b := range live {
			if r.advance(len(depths), int(b), int(b)+1); r.counts[b].frontier > 0 {
				next = append(append(next, b), linked[starts[b]:starts[b+1]]...)
			}
		}
		if err := r.Cores.Poll(ctx); err != nil || r.total.Load() == before {
			return depths, err
		}
		slices.Sort(next)
		depths, live, next = append(depths, r.total.Load()-before), slices.Compact(next), live
		if len(depths) == r.Layers {
			return depths, nil
		}
		for _, b := range live {
			r.gather(int(b), int(b)+1)
		}
	}
}

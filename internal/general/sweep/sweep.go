// Package sweep searches a whole space breadth first, in two bits a state.
//
// Each block gathers its new states from the blocks that its links lead to. So
// a thread writes only its own blocks, and all that it reads for one move lies
// in a few cache lines.
package sweep

import (
	"context"
	"iter"
	"math/bits"
	"sync/atomic"

	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// chunk is the number of blocks in a thread's task. Being a multiple of 8, it
// gives each task whole bytes of a packed table.
const chunk = 256

// Sweep finds how many links lead from each state to the nearest seed.
type Sweep struct {
	Space *index.Space
	// Fold, if set, must map the seeds to themselves.
	Fold  *index.Fold
	Seeds iter.Seq[index.Place]
	Cores *budget.Cores
	// Layers, if above 0, ends the sweep once it has found the states of so many depths.
	Layers int
	// Visit, if set, is given the states of each block at each depth, as bits.
	Visit func(depth, block int, states []uint64)
	// Report, if set, is told from any goroutine how many states have been found.
	Report func(found int64)
}

// Goals yields the places of the abstract states that a problem's goals accept, until poll fails.
func Goals(space *index.Space, p *model.Problem, abstraction model.Recolouring, poll func() error) iter.Seq[index.Place] {
	return func(yield func(index.Place) bool) {
		for i := range p.Goals {
			for goal := range p.Fills(&p.Goals[i], abstraction) {
				if place, ok := space.Locate(goal); poll() != nil || ok && !yield(place) {
					return
				}
			}
		}
	}
}

// Bytes returns the memory that a sweep takes for each block that it keeps.
func Bytes(block float64) float64 { return float64(16*((int(block)+63)/64) + 6) }

// pair holds 64 states. One is old if only seen is set, in the frontier if both
// bits are, and just found if only marked is.
type pair struct {
	seen   uint64
	marked atomic.Uint64
}

// counts tells how many of a block's states are seen, in the frontier and just found.
type counts struct{ seen, frontier, found uint16 }

type run struct {
	Sweep
	words            int // in a block
	pairs            []pair
	counts           []counts
	unrows, unfolded []uint16 // the inverses of the space's rows and the fold's
	total            atomic.Int64
}

// Run returns the number of states at each depth.
func (s Sweep) Run(ctx context.Context) ([]int64, error) {
	r := &run{Sweep: s, words: (s.Space.Block + 63) / 64, unrows: invert(s.Space.Rows, s.Space.Block)}
	blocks := s.Space.Blocks
	if s.Fold != nil {
		blocks, r.unfolded = len(s.Fold.Kept), invert(s.Fold.Rows, s.Space.Block)
	}
	memory, err := tablefile.Alloc(16 * blocks * r.words)
	if err != nil {
		return nil, err
	}
	defer memory.Free()
	r.pairs, r.counts = tablefile.View[pair](memory.Bytes), make([]counts, blocks)
	for seed := range s.Seeds {
		r.plant(seed)
	}
	each := func(do func(from, to int)) { // until ctx ends
		_ = s.Cores.Each(ctx, (blocks+chunk-1)/chunk, func(i int) bool {
			do(i*chunk, min(blocks, (i+1)*chunk))
			return true
		})
	}
	var depths []int64
	for {
		before := r.total.Load()
		each(func(from, to int) { r.advance(len(depths), from, to) })
		if err := ctx.Err(); err != nil || r.total.Load() == before {
			return depths, err
		}
		if depths = append(depths, r.total.Load()-before); len(depths) == s.Layers {
			return depths, nil
		} else if r.total.Load() < s.Space.States() {
			each(r.gather)
		}
		if r.isDeep(depths) && ctx.Err() == nil {
			return r.runDeep(ctx, depths)
		}
	}
}

func invert(rows []uint16, width int) []uint16 {
	inverse := make([]uint16, len(rows))
	for start := 0; start < len(rows); start += width {
		for i, to := range rows[start : start+width] {
			inverse[start+int(to)] = uint16(i)
		}
	}
	return inverse
}

func (r *run) plant(seed index.Place) {
	if r.Fold != nil {
		link := r.Fold.Links[seed.Block]
		seed = index.Place{Block: link.Block, Inner: uint32(r.Fold.Rows[link.Row+seed.Inner])}
	}
	bit := uint64(1) << (seed.Inner % 64)
	if r.block(int(seed.Block))[seed.Inner/64].marked.Or(bit)&bit == 0 {
		r.counts[seed.Block].found++
	}
}

func (r *run) block(b int) []pair { return r.pairs[b*r.words:][:r.words] }

// advance makes the states just found the frontier.
func (r *run) advance(depth, from, to int) {
	var states [index.MaxBlock / 64]uint64
	total := int64(0)
	for b := from; b < to; b++ {
		c := &r.counts[b]
		if c.frontier|c.found == 0 {
			continue
		}
		pairs := r.block(b)
		for w := range pairs {
			p := &pairs[w]
			marked := p.marked.Load()
			if states[w] = marked &^ p.seen; states[w] != marked {
				p.marked.Store(states[w])
			}
			p.seen |= marked
		}
		*c = counts{seen: c.seen + c.found, frontier: c.found}
		if r.Fold != nil {
			total += int64(c.frontier) * int64(r.Fold.Weights[b]-1)
		}
		if total += int64(c.frontier); r.Visit != nil && c.frontier > 0 {
			r.Visit(depth, b, states[:r.words])
		}
	}
	r.total.Add(total)
}

// bitset holds the states of a block. Its size spares the inner loops their bounds checks.
type bitset [index.MaxBlock / 64]uint64

const wordMask = index.MaxBlock/64 - 1

// links writes what each move does to a block that is kept.
func (r *run) links(b int, links []index.Link) {
	if r.Fold != nil {
		b = int(r.Fold.Kept[b])
	}
	r.Space.Links(uint32(b), links)
}

// source returns the kept block that stands for the one that a link leads to.
func (r *run) source(link index.Link) index.Link {
	if r.Fold != nil {
		return r.Fold.Links[link.Block]
	}
	return index.Link{Block: link.Block}
}

// gather finds the blocks' unseen states that have a link into the frontier.
func (r *run) gather(from, to int) {
	size, words := r.Space.Block, r.words
	links := make([]index.Link, r.Space.Moves)
	var open, frontier, moved bitset
	for b := from; b < to; b++ {
		unseen := size - int(r.counts[b].seen)
		if unseen == 0 {
			continue
		}
		r.links(b, links)
		own, left, loaded := r.block(b), unseen, false
		for _, link := range links {
			source := r.source(link)
			count := int(r.counts[source.Block].frontier)
			if count == 0 || left == 0 {
				continue
			}
			if !loaded {
				for w := range own {
					open[w] = ^own[w].seen
				}
				open[words-1] &= ^uint64(0) >> (64*words - size)
				loaded = true
			}
			pairs := r.block(int(source.Block))
			for w := range pairs {
				frontier[w] = pairs[w].seen & pairs[w].marked.Load()
			}
			if source.Row != 0 {
				scatter(&moved, frontier[:words], r.unfolded[source.Row:])
				copy(frontier[:words], moved[:])
			}
			// Walk over whichever set is the smaller.
			if count < left {
				scatter(&moved, frontier[:words], r.unrows[link.Row:])
			} else {
				probe(&moved, open[:words], &frontier, r.Space.Rows[link.Row:])
			}
			left = 0
			for w := range words {
				open[w] &^= moved[w]
				left += bits.OnesCount64(open[w])
			}
		}
		if left < unseen {
			open[words-1] |= ^(^uint64(0) >> (64*words - size))
			for w := range own {
				if found := ^(open[w] | own[w].seen); found != 0 {
					own[w].marked.Store(own[w].marked.Load() | found)
				}
			}
			r.counts[b].found = uint16(unseen - left)
		}
	}
	if r.Report != nil {
		r.Report(r.total.Load())
	}
}

// scatter sets out to the images of the states.
func scatter(out *bitset, states []uint64, row []uint16) {
	clear(out[:len(states)])
	for w, word := range states {
		for ; word != 0; word &= word - 1 {
			to := row[w*64+bits.TrailingZeros64(word)]
			out[to/64&wordMask] |= 1 << (to % 64)
		}
	}
}

// probe sets out to those of the states whose image is in the set.
func probe(out *bitset, states []uint64, set *bitset, row []uint16) {
	for w, word := range states {
		hits := uint64(0)
		for ; word != 0; word &= word - 1 {
			to := row[w*64+bits.TrailingZeros64(word)]
			hits |= word & -word & -(set[to/64&wordMask] >> (to % 64) & 1)
		}
		out[w&wordMask] = hits
	}
}

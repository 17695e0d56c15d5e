package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/search/layers"
)

// store counts the first depths by storing their states, in so much memory.
func (c Census) store(ctx context.Context, memory int64) (Counts, error) {
	// A stored state is the colour of the first point of each cell that moves.
	cells := slices.DeleteFunc(slices.Clone(c.Cells), func(cell model.Cell) bool {
		return !slices.ContainsFunc(c.Moves, func(move group.Perm) bool { return int(move[cell.First]) != cell.First })
	})
	colour := func(state []group.Point, stored []int) []group.Point {
		for i, cell := range cells {
			if state[cell.First] = group.Point(stored[i]); cell.Turns > 1 {
				kind, turn := c.Palette.At(state, cell)
				c.Palette[kind].Put(state, cell, turn)
			}
		}
		return state
	}
	s := layers.Search{Values: c.Palette.Colours(), Depth: c.Depths - 1, Keep: c.Hardest, Memory: memory, Cores: c.Cores, Report: c.Report}
	pack := func(state []group.Point) (stored []int) {
		for _, cell := range cells {
			stored = append(stored, int(state[cell.First]))
		}
		return stored
	}
	s.Root = pack(c.Root)
	for _, root := range c.Rotated {
		s.MoreRoots = append(s.MoreRoots, pack(root))
	}
	s.NewExpand = func() layers.Expand {
		state := slices.Clone(c.Root)
		return func(stored []int, visit func([]int)) {
			colour(state, stored)
			for _, move := range c.Moves {
				for i, cell := range cells {
					stored[i] = int(state[move[cell.First]])
				}
				visit(stored)
			}
		}
	}
	result, err := s.Run(ctx)
	counts := Counts{Depths: result.Depths}
	for _, stored := range result.Last {
		counts.Hardest = append(counts.Hardest, colour(slices.Clone(c.Root), stored))
	}
	if errors.Is(err, layers.ErrFull) {
		err = fmt.Errorf("%w: the states at depth %d need more than the cap of %s", ErrMemory, len(result.Depths), humanize.IBytes(uint64(memory)))
	}
	return counts, err
}

// deepest keeps the first places of the greatest depth that a sweep has reached.
type deepest struct {
	most int

	mu     sync.Mutex
	depth  int
	places []index.Place
	sorted bool // the first most places are, so a later block can add nothing
}

func (d *deepest) visit(depth, block int, states []uint64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if depth > d.depth {
		d.depth, d.places, d.sorted = depth, d.places[:0], false
	}
	if d.sorted && uint32(block) > d.places[d.most-1].Block {
		return
	}
	if d.places = appendPlaces(d.places, block, states); len(d.places) >= 2*d.most {
		d.trim()
		d.sorted = true
	}
}

func (d *deepest) trim() {
	slices.SortFunc(d.places, func(a, b index.Place) int {
		return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(a.Inner, b.Inner))
	})
	d.places = d.places[:min(len(d.places), d.most)]
}

// states returns the states at the places. A folded sweep has met only some of each set of symmetric states, so their images follow.
func (d *deepest) states(space *index.Space, fold *index.Fold, symmetries []symmetry.Symmetry) (states [][]group.Point) {
	d.trim()
	seen := map[string]bool{}
	add := func(state []group.Point) {
		if key := group.Key(state); !seen[key] {
			seen[key], states = true, append(states, state)
		}
	}
	for _, place := range d.places {
		if fold != nil {
			place.Block = fold.Kept[place.Block]
		}
		add(space.State(place))
	}
	for i := 0; fold != nil && i < len(d.places); i++ {
		for k := 0; k < len(symmetries) && len(states) < d.most; k++ {
			add(symmetries[k].Image(states[i]))
		}
	}
	return states
}

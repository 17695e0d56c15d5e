package census

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sort"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/sweep"
	"github.com/taquin/taquin/internal/resource/budget"
)

// A space is small if it has at most smallStates states, and its index and its sweep each take at most
// smallBytes. That holds 11 pancakes, whose sweep takes about a second. Neither depends on the
// machine, so a seed deals the same states everywhere.
const smallStates, smallBytes = 1 << 26, 32 << 20

// Distances measures how far from the goals the states of a small space are.
type Distances struct {
	problem *model.Problem
	space   *index.Space
	cores   *budget.Cores
}

// NewDistances indexes the states that moves connect with root. It returns nil unless they are few.
// The problem's group must have been prepared.
func NewDistances(ctx context.Context, cores *budget.Cores, p *model.Problem, root []group.Point, memory int64) (*Distances, error) {
	plan := index.Plan{Model: p.Model, Palette: p.Palette, Root: root}
	e := plan.Estimate()
	order, _ := p.Group.Order().Float64()
	states := min(e.States, order)
	if states > smallStates || min(e.Digits, states)*plan.DigitBytes() > smallBytes {
		return nil, nil
	}
	space, err := plan.Build(ctx, cores, min(smallBytes, memory))
	switch tooBig := errors.Is(err, index.ErrTooBig); {
	case tooBig && memory < smallBytes:
		return nil, fmt.Errorf("%w: the index of the states needs more than the cap of %s", ErrMemory, humanize.IBytes(uint64(memory)))
	case tooBig:
		return nil, nil
	case err != nil:
		return nil, err
	}
	// A layer takes half as much again as the sweep that finds it.
	need := int64(float64(space.Blocks)*sweep.Bytes(float64(space.Block))) * 3 / 2
	if need > smallBytes {
		return nil, nil
	} else if need += space.Bytes; need > memory {
		return nil, fmt.Errorf("%w: measuring %s states needs %s, and the cap is %s", ErrMemory,
			humanize.Comma(space.States()), humanize.IBytes(uint64(need)), humanize.IBytes(uint64(memory)))
	}
	return &Distances{p, space, cores}, nil
}

func (d *Distances) sweep(ctx context.Context) sweep.Sweep {
	seeds := sweep.Goals(d.space, d.problem, model.Unchanged(d.problem.Palette.Colours()), func() error { return d.cores.Poll(ctx) })
	return sweep.Sweep{Space: d.space, Seeds: seeds, Cores: d.cores}
}

// Depths returns the number of states at each distance.
func (d *Distances) Depths(ctx context.Context) ([]int64, error) { return d.sweep(ctx).Run(ctx) }

// Layer is the states at one distance, in a fixed order.
type Layer struct {
	// Depths counts the states at each distance up to the layer's, or to the greatest if that is less.
	Depths []int64

	space  *index.Space
	words  int      // in a block
	set    []uint64 // a bit for each state
	before []int64  // for each block, the layer's states in earlier ones; then all
}

// Layer finds the states at a distance.
func (d *Distances) Layer(ctx context.Context, distance int) (l *Layer, err error) {
	l = &Layer{space: d.space, words: (d.space.Block + 63) / 64, before: make([]int64, d.space.Blocks+1)}
	l.set = make([]uint64, d.space.Blocks*l.words)
	s := d.sweep(ctx)
	s.Layers, s.Visit = distance+1, func(depth, block int, states []uint64) {
		if depth == distance {
			copy(l.set[block*l.words:], states)
		}
	}
	if l.Depths, err = s.Run(ctx); err != nil {
		return nil, err
	}
	for block := range d.space.Blocks {
		l.before[block+1] = l.before[block]
		for _, word := range l.set[block*l.words:][:l.words] {
			l.before[block+1] += int64(bits.OnesCount64(word))
		}
	}
	return l, nil
}

// Len returns the number of states.
func (l *Layer) Len() int64 { return l.before[len(l.before)-1] }

// Bytes returns the memory of any layer of the space.
func (l *Layer) Bytes() int64 { return 8 * int64(len(l.set)+len(l.before)) }

// At returns state i, from 0.
func (l *Layer) At(i int64) []group.Point {
	block := sort.Search(l.space.Blocks, func(block int) bool { return l.before[block+1] > i })
	return l.space.State(appendPlaces(nil, block, l.set[block*l.words:][:l.words])[i-l.before[block]])
}

// appendPlaces appends the places of a block's states, which are given as bits.
func appendPlaces(places []index.Place, block int, states []uint64) []index.Place {
	for w, word := range states {
		for ; word != 0; word &= word - 1 {
			places = append(places, index.Place{Block: uint32(block), Inner: uint32(w*64 + bits.TrailingZeros64(word))})
		}
	}
	return places
}

package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

const (
	// MaxBlock is the most states in a block. The bits of a block and the row
	// that permutes them should stay in the first-level cache.
	MaxBlock = 2048
	// smallLevel is the size up to which steps share a level, to save look-ups.
	smallLevel = 32
)

// Plan describes a space before it is built.
type Plan struct {
	*model.Model
	Palette model.Palette
	// Root is a state of the space, which holds all that the moves make of it.
	Root []group.Point
	Off  model.Reductions
	// Backward makes the space's links undo the moves instead of making them.
	Backward bool
	// Inner, if set, lists kinds that should be told apart last, within a block.
	Inner []int
}

// step refines the abstraction: it tells some more colours apart.
type step struct {
	abstraction model.Recolouring
	radix       float64 // at least the number of digits that it adds
	kind        int
}

// steps goes from the abstraction in which all pieces are alike to the identity. The
// commonest kind comes first, since no later carry need say where its pieces go.
func (p Plan) steps() []step {
	parts, _ := p.Widening(p.Off)
	counts, left := make([][]int, len(p.Palette)), make([]int, len(parts))
	for i := range counts {
		counts[i] = make([]int, len(parts))
	}
	for i, part := range parts {
		left[i] = len(part)
		for _, cell := range part {
			kind, _ := p.Palette.At(p.Root, p.Cells[cell])
			counts[kind][i]++
		}
	}
	order := group.Indexes[int](len(p.Palette))
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(min(0, slices.Index(p.Inner, a))-min(0, slices.Index(p.Inner, b)), p.Palette[b].Count-p.Palette[a].Count)
	})
	abstraction := slices.Repeat(model.Recolouring{group.Point(p.Palette[order[len(order)-1]].First)}, p.Points)
	var steps []step
	for _, i := range order {
		kind, places := p.Palette[i], 1.0
		for part, count := range counts[i] {
			for k := range count {
				places = places * float64(left[part]) / float64(k+1)
				left[part]--
			}
		}
		colours := abstraction[kind.First : kind.First+kind.Turns]
		for turn := range colours {
			colours[turn] = group.Point(kind.First)
		}
		steps = append(steps, step{slices.Clone(abstraction), places, i})
		for turn := range colours {
			colours[turn] = group.Point(kind.First + turn)
		}
		if kind.Turns > 1 {
			steps = append(steps, step{slices.Clone(abstraction), math.Pow(float64(kind.Turns), float64(kind.Count)), i})
		}
	}
	return steps
}

// levels joins the steps into levels. The last is the block, and may hold one state only.
func (p Plan) levels() (levels []step, inner []int) {
	steps := p.steps()
	block := step{abstraction: steps[len(steps)-1].abstraction, radix: 1}
	for len(steps) > 0 && block.radix*steps[len(steps)-1].radix <= MaxBlock {
		last := steps[len(steps)-1]
		block.radix *= last.radix
		steps = steps[:len(steps)-1]
		if !slices.Contains(inner, last.kind) {
			inner = append(inner, last.kind)
		}
	}
	for _, s := range steps {
		if last := len(levels) - 1; last >= 0 && (s.radix == 1 || levels[last].radix*s.radix <= smallLevel) {
			levels[last].abstraction, levels[last].radix = s.abstraction, levels[last].radix*s.radix
		} else {
			levels = append(levels, s)
		}
	}
	return append(levels, block), inner
}

// Estimate is what a space will be like, if orbits are all that limits its moves.
type Estimate struct {
	States, Block float64
	// Digits is the size of the greatest level. Each digit is stored, with a link for each move.
	Digits float64
	// Inner lists the kinds that are told apart within a block.
	Inner []int
}

// Estimate sizes the space without building it.
func (p Plan) Estimate() Estimate {
	levels, inner := p.levels()
	e := Estimate{States: 1, Block: levels[len(levels)-1].radix, Inner: inner}
	for _, l := range levels {
		e.States, e.Digits = e.States*l.radix, max(e.Digits, l.radix)
	}
	return e
}

// DigitBytes returns the memory that one digit of a first level takes.
func (p Plan) DigitBytes() float64 { return float64(digitBytes(p.Points) + linkBytes*len(p.Moves)) }

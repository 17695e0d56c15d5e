// Package census counts the states at each distance from one.
package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/pieces"
	"github.com/taquin/taquin/internal/general/sweep"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrMemory means that a census does not fit.
var ErrMemory = budget.ErrMemory

// The symmetries may take 1/symmetryPart of the memory.
const symmetryPart = 8

// hardestBytes is the memory for each point of a state that is returned: its colour, a key, and its piece as text.
const hardestBytes = 32

// Census is a count to make.
type Census struct {
	*model.Model
	Palette model.Palette
	Root    []group.Point
	// Rotated is the root in its other rotations. Those that the moves reach are at depth 0 too.
	Rotated [][]group.Point
	Off     model.Reductions
	Memory  int64
	Cores   *budget.Cores
	Report  func(done float64)
	// Depths, if above 0, is how many depths to count.
	Depths int
	// Hardest is how many states of the greatest depth are wanted.
	Hardest int
}

// Counts is the outcome of a census.
type Counts struct {
	Depths []int64
	// Indexed is the number of states in the index, and Kept that of the entries left after symmetry.
	// Both are 0 if the count needed no index.
	Indexed, Kept int64
	Hardest       [][]group.Point
}

// Run makes the count. A whole census that does not fit is refused before any long work.
// One to a depth returns, beside [ErrMemory], the depths that did fit.
func (c Census) Run(ctx context.Context) (Counts, error) {
	if len(c.Moves) == 0 {
		return Counts{[]int64{1}, 1, 1, [][]group.Point{c.Root}[:min(1, c.Hardest)]}, nil
	}
	wanted, each := int64(c.Hardest), int64(c.Points)*hardestBytes
	c.Hardest = int(min(wanted, c.Memory/2/each))
	form := c.simplify()
	if err := c.keepReached(ctx); err != nil {
		return Counts{}, err
	}
	counts, err := c.count(ctx)
	for i := 0; form != nil && i < len(counts.Hardest); i++ {
		counts.Hardest[i] = form.Written(counts.Hardest[i])
	}
	if err == nil && int64(len(counts.Hardest)) < min(wanted, counts.Depths[len(counts.Depths)-1]) {
		err = fmt.Errorf("%w: only %d of the hardest states fit half the cap of %s", ErrMemory, c.Hardest, humanize.IBytes(uint64(c.Memory)))
	}
	return counts, err
}

// problem returns the one whose goals are the states at depth 0.
func (c Census) problem() *model.Problem {
	p := &model.Problem{Model: c.Model, Palette: c.Palette, Goals: []model.Goal{{Colours: c.Root}}, Rotated: len(c.Rotated) > 0}
	for _, root := range c.Rotated {
		p.Goals = append(p.Goals, model.Goal{Colours: root})
	}
	return p
}

// simplify drops rotations that are plainly out of reach, and turns to the puzzle's pieces. It returns their form, or nil.
func (c *Census) simplify() (form *pieces.Form) {
	p := model.NewHolds(c.problem()).Problem
	if !c.Off.NoPieces {
		form = pieces.Of(p)
	}
	if form != nil {
		p = form.Problem
	}
	c.Model, c.Palette, c.Root, c.Rotated = p.Model, p.Palette, p.Goals[0].Colours, nil
	for _, goal := range p.Goals[1:] {
		c.Rotated = append(c.Rotated, goal.Colours)
	}
	return form
}

// keepReached keeps the rotations of the root that the moves reach.
func (c *Census) keepReached(ctx context.Context) error {
	if len(c.Rotated) == 0 {
		return nil
	}
	limit := c.limit(ctx)
	matcher, err := c.Group.Matcher(c.Root, nil, limit)
	if err != nil {
		return err
	}
	undecided := false
	c.Rotated = slices.DeleteFunc(c.Rotated, func(root []group.Point) bool {
		member, decided := matcher.Find(root, limit)
		undecided = undecided || !decided
		return member == nil
	})
	if undecided {
		return cmp.Or(limit(0), errors.New("it is undecided which rotations of the start the moves reach, so only the upright puzzle can be counted"))
	}
	return nil
}

func (c Census) limit(ctx context.Context) group.Limit {
	return func(bytes int64) error {
		if bytes > c.Memory {
			return fmt.Errorf("%w: the group of the moves needs more than the cap of %s", ErrMemory, humanize.IBytes(uint64(c.Memory)))
		}
		return c.Cores.Poll(ctx)
	}
}

func (c Census) count(ctx context.Context) (Counts, error) {
	if c.Depths == 0 {
		return c.sweep(ctx)
	}
	// Storing states is quicker until they take as much memory as two bits for every arrangement.
	parts, _ := c.Widening(c.Off)
	all, _ := c.Arrangements(c.Palette, c.Root, parts).Float64()
	memory := int64(min(all/4, float64(c.Memory)))
	counts, err := c.store(ctx, memory)
	if !errors.Is(err, ErrMemory) {
		return counts, err
	} else if counts, err := c.sweep(ctx); !errors.Is(err, ErrMemory) {
		return counts, err
	} else if memory < c.Memory {
		return c.store(ctx, c.Memory)
	}
	return counts, err
}

// sweep counts with two bits for each state of the whole space.
func (c Census) sweep(ctx context.Context) (Counts, error) {
	plan := index.Plan{Model: c.Model, Palette: c.Palette, Root: c.Root, Off: c.Off, Backward: true}
	poll := func() error { return c.Cores.Poll(ctx) }
	states, err := c.size(c.limit(ctx))
	if err != nil {
		return Counts{}, err
	}
	folds := 1
	var symmetries []symmetry.Symmetry
	// Even the most symmetries cannot save a census that is far too big, so none are sought.
	if least, _ := states.Float64(); !c.Off.NoSymmetry && least/4/symmetry.Most < float64(c.Memory) {
		symmetries, _ = symmetry.Find(c.problem(), c.Memory/symmetryPart, poll)
		// With a reduction turned off, a symmetry of the moves need not be one of the larger space.
		if _, extra := c.Widening(c.Off); extra != nil {
			spanned := c.Spanned(c.Off)
			symmetries = slices.DeleteFunc(symmetries, func(s symmetry.Symmetry) bool {
				return slices.ContainsFunc(extra, func(p group.Perm) bool { return !spanned.Contains(s.Points.Inverse().Then(p).Then(s.Points)) })
			})
		}
		plan, folds = plan.Symmetric(symmetries)
	}
	e := plan.Estimate()
	count, _ := states.Float64()
	block := min(e.Block, count)
	if need := sweepBytes(count/block, block, folds) + min(e.Digits, count)*plan.DigitBytes(); need > float64(c.Memory) {
		return Counts{}, c.refuse(states, "", need)
	}
	space, err := plan.Build(ctx, c.Cores, c.Memory)
	if errors.Is(err, index.ErrTooBig) {
		return Counts{}, c.refuse(states, "more than ", float64(c.Memory))
	} else if err != nil {
		return Counts{}, err
	}
	seeds := sweep.Goals(space, c.problem(), model.Unchanged(c.Points), poll)
	s := sweep.Sweep{Space: space, Seeds: seeds, Cores: c.Cores, Layers: c.Depths}
	deepest := deepest{most: c.Hardest}
	if c.Hardest > 0 {
		s.Visit = deepest.visit
	}
	s.Report = func(found int64) { c.Report(float64(found) / float64(space.States())) }
	counts, need := Counts{Indexed: space.States(), Kept: space.States()}, float64(space.Bytes)
	if folds > 1 && need+float64(space.Blocks)*index.FoldBytes < float64(c.Memory) {
		if s.Fold, err = space.Fold(ctx, c.Cores, symmetries); err != nil {
			return Counts{}, err
		} else if s.Fold != nil {
			counts.Kept, need = int64(len(s.Fold.Kept))*int64(space.Block), need+float64(space.Blocks)*index.FoldBytes
		}
	}
	if need += sweepBytes(float64(counts.Kept)/float64(space.Block), float64(space.Block), 1); need > float64(c.Memory) {
		return Counts{}, c.refuse(states, "", need)
	}
	if counts.Depths, err = s.Run(ctx); err != nil {
		return Counts{}, err
	}
	counts.Hardest = deepest.states(space, s.Fold, symmetries)
	return counts, nil
}

// size returns the number of states in the index, or at worst a bound on it.
func (c Census) size(limit group.Limit) (*big.Int, error) {
	parts, extra := c.Widening(c.Off)
	size := c.Arrangements(c.Palette, c.Root, parts)
	if extra != nil {
		return size, nil
	}
	matcher, err := c.Group.Matcher(c.Root, nil, limit)
	if err != nil {
		return nil, err
	} else if count := matcher.Count(limit); count != nil {
		return count, nil
	} else if order := c.Group.Order(); order.Cmp(size) < 0 {
		return order, nil
	}
	return size, nil
}

func sweepBytes(blocks, block float64, folds int) float64 {
	if folds > 1 {
		return blocks * (sweep.Bytes(block)/float64(folds) + index.FoldBytes)
	}
	return blocks * sweep.Bytes(block)
}

func (c Census) refuse(states *big.Int, qualifier string, need float64) error {
	size, amount := humanize.BigComma(states), humanize.IBytes(uint64(min(need, 1<<62)))
	if exact := new(big.Float).SetInt(states); need > 1<<62 {
		size, amount = exact.Text('e', 1), "at least "+exact.Quo(exact, big.NewFloat(4)).Text('e', 1)+" bytes"
	}
	return fmt.Errorf("%w: a census of %s states needs %s%s, and the cap is %s", ErrMemory, size, qualifier, amount, humanize.IBytes(uint64(c.Memory)))
}

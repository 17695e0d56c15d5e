// Package census counts the states at each distance from one.
package census

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/sweep"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrMemory means that a census does not fit.
var ErrMemory = errors.New("not enough memory")

// The symmetries may take 1/symmetryPart of the memory.
const symmetryPart = 8

// Census is a count to make.
type Census struct {
	*model.Model
	Palette model.Palette
	Root    []group.Point
	Off     model.Reductions
	Memory  int64
	Cores   *budget.Cores
	Report  func(done float64)
}

// Counts is the outcome of a census.
type Counts struct {
	Depths []int64
	// Indexed is the number of states in the index, and Kept that of the entries left after symmetry.
	Indexed, Kept int64
}

// Run makes the count, or refuses before any long work.
func (c Census) Run(ctx context.Context) (Counts, error) {
	if len(c.Moves) == 0 {
		return Counts{[]int64{1}, 1, 1}, nil
	}
	plan := index.Plan{Model: c.Model, Palette: c.Palette, Root: c.Root, Off: c.Off, Backward: true}
	poll := func() error { return c.Cores.Poll(ctx) }
	states, err := c.size(func(bytes int64) error {
		if bytes > c.Memory {
			return fmt.Errorf("%w: the group of the moves needs more than the cap of %s", ErrMemory, humanize.IBytes(uint64(c.Memory)))
		}
		return poll()
	})
	if err != nil {
		return Counts{}, err
	}
	folds := 1
	var symmetries []symmetry.Symmetry
	// Even the most symmetries cannot save a census that is far too big, so none are sought.
	if least, _ := states.Float64(); !c.Off.NoSymmetry && least/4/symmetry.Most < float64(c.Memory) {
		symmetries, _ = symmetry.Find(&model.Problem{Model: c.Model, Palette: c.Palette, Goals: []model.Goal{{Colours: c.Root}}}, c.Memory/symmetryPart, poll)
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
	root, _ := space.Locate(c.Root)
	s := sweep.Sweep{Space: space, Seeds: slices.Values([]index.Place{root}), Cores: c.Cores}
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
	counts.Depths, err = s.Run(ctx)
	return counts, err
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

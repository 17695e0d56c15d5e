// Package census counts the sliding-tile boards at each distance from a goal, and finds the hardest.
//
// A whole census takes two bits a board, or three in the multi-tile metric: 57 MiB
// for 12 cells, and 10 GiB for 14. The first distances can be counted on any size,
// and [Hard] searches any size for hard boards.
package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/layers"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/slide/paths"
	"github.com/taquin/taquin/internal/slide/variants"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// ErrMemory means that a census does not fit. The error's text says what it needs.
var ErrMemory = search.ErrMemory

type (
	// Options steers a census. The zero Options counts every board.
	Options = kind.CensusOptions
	// Result is the outcome of a census.
	Result = kind.Census[board.Board]
)

// counter is the options of one census, with their defaults filled in.
type counter Options

// hardestBytes is the memory for each cell of a board that is returned: the board, and its text.
const hardestBytes = 24

// Count takes a census. A whole one that does not fit is refused before any work.
// One of some depths returns, beside [ErrMemory], those that did fit.
//
// With walls, identical tiles or open cells, boards that differ only in identical tiles, or in those
// that the goal ignores, count as one. Each is stored, in some 20 bytes, for as many depths as fit.
func Count(ctx context.Context, goal board.Board, o Options) (r Result, err error) {
	c, err := counter(o).complete(goal.Size())
	if err != nil {
		return r, err
	}
	r, err = c.count(ctx, goal)
	if err == nil && int64(len(r.Hardest)) < min(int64(o.Hardest), r.Depths[len(r.Depths)-1]) {
		err = fmt.Errorf("%w: only %d of the hardest boards fit half the cap of %s", ErrMemory, c.Hardest, humanize.IBytes(uint64(c.Memory)))
	}
	return r, err
}

// complete checks the options, fills in the defaults, and cuts Hardest down to what fits.
func (o counter) complete(size board.Size) (counter, error) {
	if size.Cells() == 0 {
		return o, fmt.Errorf("%w: no cells", board.ErrSize)
	} else if o.Depths < 0 || o.Hardest < 0 {
		return o, errors.New("the numbers of depths and of boards must not be negative")
	}
	if _, err := solve.ParseMetric(string(cmp.Or(o.Metric, solve.SingleTile))); err != nil {
		return o, err
	}
	o.Threads, o.Memory = budget.Threads(o.Threads, budget.Memory(o.Memory))
	if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	o.Hardest = int(min(int64(o.Hardest), o.Memory/2/hardestBytes/int64(size.Cells())))
	return o, nil
}

func (o counter) count(ctx context.Context, goal board.Board) (r Result, err error) {
	if !goal.IsOrdinary() {
		o.Depths = cmp.Or(o.Depths, math.MaxInt)
		return o.store(ctx, goal, o.Memory)
	}
	need, err := o.fits(goal.Size())
	if o.Depths > 0 && err != nil {
		return o.store(ctx, goal, o.Memory)
	} else if err != nil {
		return r, err
	}
	c := exact.Census{Goal: goal, Multi: o.Metric == solve.MultiTile, Depth: math.MaxInt, Keep: o.Hardest, Threads: o.Threads, Progress: o.Progress}
	if o.Depths > 0 {
		// Storing boards is quicker until they take about a tenth of the memory of the bit sets.
		if r, err := o.store(ctx, goal, need/10); !errors.Is(err, ErrMemory) {
			return r, err
		}
		c.Depth = o.Depths - 1
	}
	r.Depths, r.Hardest, err = c.Run(ctx)
	return r, err
}

// fits returns the memory of a whole census, and an error unless there is so much.
func (o counter) fits(size board.Size) (need int64, err error) {
	if need = exact.Bytes(size); o.Metric == solve.MultiTile {
		need = exact.MultiBytes(size)
	}
	amount := humanize.IBytes(uint64(need))
	if need == math.MaxInt64 {
		amount = "more than " + amount
	}
	switch {
	case !exact.Covers(size):
		err = fmt.Errorf("%w: a census of %v would need %s; at most %d cells can be counted whole", ErrMemory, size, amount, exact.MaxCells)
	case need > o.Memory:
		err = fmt.Errorf("%w: a census of %v needs %s, and the cap is %s", ErrMemory, size, amount, humanize.IBytes(uint64(o.Memory)))
	}
	return need, err
}

// store counts the first depths by storing their boards, in so much memory.
func (o counter) store(ctx context.Context, goal board.Board, memory int64) (r Result, err error) {
	cores := budget.NewCores(o.Threads)
	cores.Enter(ctx)
	// Ways are several times as small and as quick as boards, but only short ones fit a word. Few spaces are narrow enough to go deeper.
	byWays := o.Metric != solve.MultiTile && !slices.Contains(goal.Tiles(), board.Open) && o.Depths != math.MaxInt
	if byWays {
		c := paths.Census{Goal: goal, Depth: min(o.Depths-1, paths.MaxDepth), Keep: o.Hardest, Memory: memory, Cores: cores, Report: o.Progress}
		r.Depths, r.Hardest, err = c.Run(ctx)
	}
	if !byWays || err == nil && len(r.Depths) > paths.MaxDepth && len(r.Depths) < o.Depths {
		r, err = o.storeBoards(ctx, goal, memory, cores)
	}
	if errors.Is(err, layers.ErrFull) {
		err = fmt.Errorf("%w: the boards at depth %d need more than the cap of %s", ErrMemory, len(r.Depths), humanize.IBytes(uint64(memory)))
	}
	return r, err
}

func (o counter) storeBoards(ctx context.Context, goal board.Board, memory int64, cores *budget.Cores) (Result, error) {
	search, cellsOf := variants.Layers(goal, o.Metric == solve.MultiTile)
	search.Depth, search.Keep, search.Memory, search.Cores, search.Report = o.Depths-1, o.Hardest, memory, cores, o.Progress
	found, err := search.Run(ctx)
	r := Result{Depths: found.Depths}
	for _, state := range found.Last {
		r.Hardest = append(r.Hardest, variants.Number(cellsOf(state), goal))
	}
	return r, err
}

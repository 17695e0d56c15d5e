// Package staged finds short solutions, without tables or proof, on boards of
// any size. A pass sorts a large board roughly with long sweeps of the blank, and then
// runs one beam over all of it. Where that stalls, and on thin boards, it places one
// outer line after another. Each pass is given more time than the one before.
package staged

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/large/beam"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/search"
)

// Options limits [Improve].
type Options struct {
	// MultiTile counts a push of several tiles as one move.
	MultiTile bool
	// Deadline is when the last pass must be over. If it is zero, passes go on
	// until the context ends.
	Deadline time.Time
	// Cores lends a wide beam the threads that are available.
	Cores *budget.Cores
	// Report, if set, is told of the nodes since its last call.
	Report func(nodes int64)
	// Memory caps the working memory, in bytes; 0 means no cap.
	Memory int64
	// Best is the length to beat; 0 means that there is none.
	Best int
	// LowerBound is a length that ends the search.
	LowerBound int
}

const (
	// maxLaneWidth, for each thread, keeps the steps that cannot be interrupted to milliseconds.
	maxLaneWidth = 1 << 19
	// cellBytes is a pass's memory for each cell of a grid, besides its beam's.
	cellBytes = 33
	// growth is how many times longer a pass is than the one before.
	growth = 8
	// A light shuffle gains more from many tries than from a wide beam, and a try that is cut
	// short is worthless. So its passes have widths, which begin and grow as given, and no times.
	lightWidth, lightGrowth = 40, 1.25
	// marginPart is the part of the time that is left over, in case the last pass runs late.
	marginPart = 32
	// firstPass is the least time planned for a pass.
	firstPass = 2 * time.Millisecond
	// unhurried is a time for a pass that leaves its width as it is set.
	unhurried = 1000 * time.Hour
)

// end is where passes start: the board, or the goal. Where one beam takes the whole board, the score often
// suits one of the two ways better. So each pass is made from both, and the last from the one that has just
// done better. That saved half a move on seeded 6×6 and 7×7 boards, and made no difference on 10×10.
type end struct {
	root     *grid.Grid
	reversed bool // it leads from the goal to the board
	length   int  // of its latest pass
}

// Improve calls better with each solution that is shorter than all before.
// Better may keep the moves. The board must be solvable, with sides of at least 2.
func Improve(ctx context.Context, b, goal board.Board, opt Options, better func(moves []board.Move)) {
	root := grid.New(b, goal)
	root.Trim()
	manhattan := root.Manhattan()
	best, lowerBound := cmp.Or(opt.Best, math.MaxInt), max(opt.LowerBound, int(manhattan))
	metric, room := search.SingleTile, min(best, int(3*manhattan)) // the slides that a pass is likely to need
	if opt.MultiTile {
		metric, room, lowerBound = search.MultiTile, int(3*manhattan), max(opt.LowerBound, int(min(manhattan, 1)))
	}
	s := newSearcher(root, opt, room)
	if s == nil {
		return
	}
	least, light := leastTime(root, opt.MultiTile), lightlyShuffled(root.Open, manhattan)
	ends := []end{{root: root}}
	if !light && !wantsSweeps(root, manhattan) && takesWhole(root.Open) {
		back := grid.New(goal, b)
		if back.Trim(); back.Open == root.Open { // the beam is made for one rectangle
			ends = append(ends, end{root: back, reversed: true})
		}
	}
	span, widest, width := max(firstPass, least), s.pace.maxWidth, float64(lightWidth)
	for pass := 0; best > lowerBound && opt.Cores.Poll(ctx) == nil; pass++ {
		if light {
			span, s.pace.maxWidth = unhurried, min(widest, int(width))
			width = min(width*lightGrowth, float64(widest))
		}
		if !opt.Deadline.IsZero() {
			left := time.Until(opt.Deadline)
			if left -= left/marginPart + time.Millisecond; left <= 0 || pass > 0 && left < least {
				return
			}
			if span = min(span, left); !light {
				span = countBack(left, span)
			}
			if span == left {
				ends = []end{slices.MinFunc(ends, func(a, b end) int { return cmp.Compare(a.length, b.length) })}
			}
		}
		for i := range ends {
			g := ends[i].root.Clone()
			g.Moves, ends[i].length = make([]board.Move, 0, room), math.MaxInt
			if !s.pass(ctx, g, time.Now().Add(span), best) {
				continue
			}
			moves := g.Solution()
			ends[i].length = search.Length(metric, moves)
			if ends[i].length < best {
				best = ends[i].length
				if ends[i].reversed {
					frame.Reverse(moves)
				}
				better(slices.Clip(moves))
			}
		}
		span = min(span*growth/2, time.Hour)
	}
}

// LeastMultiTileTime is about what a pass takes at the narrowest in the multi-tile metric.
func LeastMultiTileTime(b, goal board.Board) time.Duration { return leastTime(grid.New(b, goal), true) }

// Solve makes one pass of the given width on one thread, which does not depend on
// the clock. The board is as for [Improve]. Found is false if ctx ends first.
func Solve(ctx context.Context, b, goal board.Board, width int, report func(nodes int64)) (moves []board.Move, found bool) {
	root := grid.New(b, goal)
	root.Trim()
	s, g := newSearcher(root, Options{Report: report}, 0), root.Clone()
	s.pace.maxWidth = width
	if !s.pass(ctx, g, time.Now().Add(unhurried), math.MaxInt) {
		return nil, false
	}
	return g.Solution(), true
}

// countBack returns the time for the next pass, which is at least least. It
// is counted back from the deadline, so that the last pass has most of what is left.
func countBack(left, least time.Duration) time.Duration {
	for left/growth >= least {
		left /= growth
	}
	return left
}

// newSearcher shares out the memory among threads and width. It returns nil if there is too little.
func newSearcher(root *grid.Grid, opt Options, room int) *searcher {
	cells := int64(len(root.Tile))
	memory := cmp.Or(opt.Memory, math.MaxInt64) - (cellBytes+beam.SharedCellBytes)*cells - 2*int64(room)
	laneBytes := beam.LaneCellBytes * cells
	leafBytes := int64(beam.LeafBytes)
	if opt.MultiTile {
		leafBytes += beam.ChildBytes * int64(max(root.Open.Width(), root.Open.Height()))
	}
	if memory < laneBytes+blindWidth*leafBytes {
		return nil
	}
	// More lanes than processors would only wait for each other. Their grids may take half the memory.
	threads := max(1, min(int64(opt.Cores.Available()), int64(runtime.GOMAXPROCS(0)), memory/2/laneBytes))
	s := &searcher{
		cores: opt.Cores, report: opt.Report, multiTile: opt.MultiTile,
		pace: newPacer(int(min(maxLaneWidth*threads, (memory-threads*laneBytes)/leafBytes))),
	}
	s.beam = sync.OnceValue(func() *beam.Beam { return beam.New(root, opt.MultiTile, opt.Cores, int(threads)) })
	if opt.MultiTile {
		s.pace.nodeTime, s.pace.levelsPerWork = pushNodeTime(root.Open), pushesPerWork
	}
	if s.report == nil {
		s.report = func(int64) {}
	}
	return s
}

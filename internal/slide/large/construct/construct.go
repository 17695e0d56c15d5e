// Package construct writes a solution at once, without search, for a board of
// any size. It carries the tiles home one by one, a line at a time, along routes
// that also push other tiles the right way.
package construct

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// minGatherEstimate is the estimated length below which a [gathering] could save too little to plan one.
const minGatherEstimate = 1 << 14

var errTooLong = errors.New("too many moves")

// Solve returns a solution of a solvable board whose sides are at least 2.
// It fails only when ctx ends.
func Solve(ctx context.Context, cores *budget.Cores, b, goal board.Board) ([]board.Move, error) {
	g := prepare(b, goal)
	if err := Finish(ctx, cores, g); err != nil {
		return nil, err
	}
	return g.Solution(), nil
}

// Estimate returns a length that the solution from [Solve] stays under. It is
// about 1.8 times the length on a random board, and takes time in proportion
// to the cells.
func Estimate(b, goal board.Board) int64 {
	g := prepare(b, goal)
	manhattan := g.Manhattan()
	_, plan := alternative(g, manhattan)
	return min(plan.length, int64(len(g.Moves))+lineByLineEstimate(manhattan, int64(g.Open.Width()), int64(g.Open.Height())))
}

// lineByLineEstimate is an empirical limit on the moves that solve a rectangle. Even
// slight disorder can grow as it is pushed from line to line.
func lineByLineEstimate(manhattan, w, h int64) int64 {
	return 3*manhattan + w*h*(20+2*max(w, h)-min(w, h)*3/4)
}

// prepare returns the grid after every opening move that puts a tile on its home.
func prepare(b, goal board.Board) *grid.Grid {
	g := grid.New(b, goal)
	for g.Blank != g.Home && g.Distance(g.Blank, g.Place[g.Blank]) == 1 {
		g.Slide(g.Place[g.Blank])
	}
	g.Trim()
	return g
}

// alternative returns a gathering with its own copy of the grid, or one of
// the greatest length if the board is too small or too disordered for it.
func alternative(g *grid.Grid, manhattan int64) (*grid.Grid, gathering) {
	w, h := int64(g.Open.Width()), int64(g.Open.Height())
	if lineByLineEstimate(manhattan, w, h) >= minGatherEstimate && manhattan < w*h*(w+h)/16 {
		clone := g.Clone()
		if plan, ok := planGathering(clone); ok {
			return clone, plan
		}
	}
	return nil, gathering{length: math.MaxInt64}
}

// Finish solves what is left of a grid, line by line unless a [gathering] is shorter.
// It fails only when ctx ends.
func Finish(ctx context.Context, cores *budget.Cores, g *grid.Grid) error {
	manhattan, area := g.Manhattan(), int64(g.Open.Area())
	clone, plan := alternative(g, manhattan)
	likely := 3*manhattan + 10*min(area, manhattan)
	g.Moves = slices.Grow(g.Moves, int(max(0, min(likely, plan.length-int64(len(g.Moves))))))
	err := lineByLine(ctx, cores, g, plan.length)
	if errors.Is(err, errTooLong) {
		*g = *clone
		if err = plan.gather(ctx, cores, g); err == nil {
			err = lineByLine(ctx, cores, g, math.MaxInt64)
		}
	}
	return err
}

// lineByLine returns errTooLong once the grid has more moves than limit.
func lineByLine(ctx context.Context, cores *budget.Cores, g *grid.Grid, limit int64) error {
	for !g.Trim() {
		l, ok := g.Next()
		if !ok {
			solveSquare(g)
			continue
		}
		for done := 0; done < l.Len; {
			if err := cores.Poll(ctx); err != nil {
				return err
			}
			if done = Advance(g, l, done); int64(len(g.Moves)+len(g.Tail)) > limit {
				return errTooLong
			}
		}
		g.Unlock(l)
	}
	return nil
}

// Advance places the first tile of a line that is not at home, or the last two
// together, and returns how many are then placed. The caller knows that the
// first done are locked. It locks the others that it need not move again.
func Advance(g *grid.Grid, l grid.Line, done int) int {
	if done = g.Lock(l, done); done == l.Len-2 {
		finishLine(g, l)
		return l.Len
	}
	carry(g, l.At(done), l.At(done), nil)
	return g.Lock(l, done)
}

// solveSquare solves the last 2×2 square. Its 12 states form one cycle, so the
// goal is at most 6 moves one way; if not, the way back cancels those moves.
func solveSquare(g *grid.Grid) {
	step, other := grid.Cell(1), g.Stride
	for moves := 0; moves < 18 && g.Manhattan() > 0; moves++ {
		if moves == 6 {
			step, other = other, step
		}
		if g.Locked[g.Blank+step] {
			step = -step
		}
		g.Slide(g.Blank + step)
		step, other = other, step
	}
}

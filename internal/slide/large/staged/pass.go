package staged

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/large/beam"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

// These constants were tuned on seeded random boards, by the mean length at fixed widths.
const (
	// lightDistance is the tiles' mean distance below which a shuffle leaves a trail.
	lightDistance = 2
	// strayDistance is the mean distance below which what a stalled beam has left is untangled.
	strayDistance = 0.5
	// One beam takes all of a rectangle that is more than thinSide cells across. In a thinner one
	// it would leave tangles behind, unless the width and height add up to thinSides at most.
	thinSide, thinSides = 3, 13
	// On a rectangle of roomyArea cells or more, the tiles that are astray can lie far apart.
	roomyArea = 90
	// A line of more than longLine tiles is placed linePart tiles at a time.
	longLine = 20
	linePart = 10
	// lineUrgency is added to the score for each step that a line's tiles are from home,
	// and linePull for each step from the blank to the first of them that is astray.
	lineUrgency, linePull = 32, 38
	// patience is the levels without a better score after which a beam gives up. One that takes
	// a well shuffled board whole waits longer, since it may have to cross solved ground.
	patience, wholePatience = 20, 60
	// lookAhead is the levels that a beam goes on after placing a line, to learn
	// which way of placing it leads on best.
	lookAhead = 12
	// blindWidth is enough for a search that tells apart only a few tiles.
	blindWidth = 200
	// At maxDepth a search starts afresh from its best board, since each level copies a few paths.
	maxDepth = 1 << 13
	// undoable is the last moves of a pass that its construction may take back.
	undoable = 64
)

// searcher is the means of making passes.
type searcher struct {
	*grid.Grid // of the pass
	sweeper
	beam   func() *beam.Beam // made on first use, which a huge board may never reach
	cores  *budget.Cores
	pace   pacer
	report func(nodes int64)

	multiTile bool
}

// pass solves g by about end, unless ctx ends first or the moves reach limit.
// What is left when the time is up is finished without search.
func (s *searcher) pass(ctx context.Context, g *grid.Grid, end time.Time, limit int) (solved bool) {
	s.Grid = g
	manhattan := g.Manhattan()
	if s.multiTile {
		limit = math.MaxInt // it counts pushes
	} else if wantsSweeps(g, manhattan) {
		s.sortRoughly(ctx, end)
	}
	s.pace.start(g, end)
	if lightlyShuffled(g.Open, manhattan) {
		s.untangle(ctx)
	}
	for untangled := false; !g.Trim() && !s.pace.late; {
		if s.cores.Poll(ctx) != nil || len(g.Moves) >= limit {
			return false
		}
		l, ok := g.Next()
		if !ok {
			break
		}
		switch whole := takesWhole(g.Open); {
		case whole && s.solveWhole(ctx):
		case whole && !untangled && s.leftBehind():
			s.pace.useSpare(g, func() { s.untangle(ctx) })
			untangled = true
		default:
			s.solveLine(ctx, l)
		}
	}
	s.pace.finish()
	// Finishing may copy the grid, which then need not hold millions of moves.
	settled := g.Moves[:max(0, len(g.Moves)-undoable)]
	g.Moves = slices.Clone(g.Moves[len(settled):])
	err := construct.Finish(ctx, s.cores, g)
	g.Moves = append(settled, g.Moves...)
	return err == nil
}

// lightlyShuffled reports whether the tiles that are astray lie along a trail, with room between its bends.
func lightlyShuffled(r grid.Rect, manhattan int64) bool {
	return r.Area() >= roomyArea && manhattan < int64(lightDistance*r.Area())
}

// takesWhole reports whether one beam should take all of a rectangle.
func takesWhole(r grid.Rect) bool {
	width, height := r.Width(), r.Height()
	return min(width, height) > thinSide || width+height <= thinSides
}

// leftBehind reports whether the tiles that are astray are few, on a board with room between them.
func (s *searcher) leftBehind() bool {
	return s.Open.Area() >= roomyArea && float64(s.Manhattan()) < strayDistance*float64(s.Open.Area())
}

// solveLine places a line's tiles. A beam that stalls, most often at the last
// corner, is followed by a blind one, which cannot lose itself among the other
// tiles; and if that fails too, one more tile is placed by construction.
func (s *searcher) solveLine(ctx context.Context, l grid.Line) {
	defer s.Unlock(l)
	phase := score.SetFor(s.Open, s.Manhattan(), s.multiTile)
	place := func(part grid.Line, blind bool) bool {
		goal := beam.Goal{Line: part, Blind: blind, Urgency: lineUrgency, Pull: linePull}
		return s.search(ctx, goal, patience, func() score.Set { return phase })
	}
	for done := 0; s.Prefix(l) < l.Len && s.cores.Poll(ctx) == nil && !s.pace.late; {
		if l.Len > longLine {
			done = s.Lock(l, done)
		}
		part := l
		if part.First, part.Len = l.At(done), l.Len-done; l.Len > longLine && part.Len > linePart+2 {
			part.Len = linePart
		}
		if !place(part, false) && !place(part, true) {
			done = construct.Advance(s.Grid, l, done)
		}
	}
}

// solveWhole runs one beam over all that is open, and reports whether it solves it.
func (s *searcher) solveWhole(ctx context.Context) bool {
	phase := score.Sets
	return s.search(ctx, beam.Goal{}, wholePatience, func() score.Set {
		phase = min(phase, score.SetFor(s.Open, int64(s.beam().Leader.Owed), s.multiTile))
		return phase
	})
}

// search runs the beam until its targets are placed, or about wait levels bring no better score. It takes
// the weights that set names for each level. It plays the best moves, and reports whether they succeed.
func (s *searcher) search(ctx context.Context, goal beam.Goal, wait int, set func() score.Set) bool {
	b := s.beam()
	b.Start(s.Grid, goal)
	look := 0
	if l := goal.Line; l.Len > 0 {
		wait += l.Len + int(s.Distance(s.Blank, s.Place[l.At(min(s.Prefix(l), l.Len-1))]))
	}
	if goal.Blind {
		wait += patience
	} else if goal.Line.Len > 0 {
		look = lookAhead
	}
	for s.cores.Poll(ctx) == nil && !s.pace.late {
		if b.Leader.Depth >= maxDepth && b.Best.Owed > 0 {
			b.Commit()
			b.Start(s.Grid, goal)
		}
		if b.Best.Owed == 0 {
			look--
		}
		if look < 0 || b.Best.Owed > 0 && b.Leader.Depth-b.Best.Depth > wait {
			break
		}
		width := s.pace.width
		if goal.Blind {
			width = blindWidth
		}
		nodes := b.Step(ctx, width, set().Table())
		if nodes == 0 {
			break
		}
		s.report(int64(nodes))
		s.pace.level(b.Sample(), nodes)
	}
	b.Commit()
	return b.Best.Owed == 0
}

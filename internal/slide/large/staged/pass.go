package staged

import (
	"context"
	"time"

	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

const (
	// lightDistance is the tiles' mean distance below which a shuffle leaves a trail.
	lightDistance = 2
	// A line of more than longLine tiles is placed linePart tiles at a time.
	longLine, linePart = 20, 10
	// patience is the levels without a better score after which a beam gives up.
	patience = 20
	// lookAhead is the levels that a beam goes on after placing a line, to learn
	// which way of placing it leads on best.
	lookAhead = 12
	// blindWidth is enough for a search that tells apart only a few tiles.
	blindWidth = 200
)

// searcher is one thread's means of making passes.
type searcher struct {
	beam
	sweeper
	pace   pacer
	style  style
	report func(nodes int64)
}

// pass solves g by about end, unless ctx ends first or the moves reach limit.
// What is left when the time is up is finished without search.
func (s *searcher) pass(ctx context.Context, g *grid.Grid, end time.Time, limit int) (solved bool) {
	s.attach(g)
	manhattan := g.Manhattan()
	if wantsSweeps(g, manhattan) {
		s.sortRoughly(ctx, end)
	}
	s.pace.start(g, end)
	if !s.takesWhole() && manhattan < int64(lightDistance*g.Open.Area()) {
		s.untangle(ctx)
	}
	for !g.Trim() && !s.pace.late {
		if s.cores.Poll(ctx) != nil || len(g.Moves) >= limit {
			return false
		}
		l, ok := g.Next()
		if !ok {
			break
		}
		if !s.takesWhole() || !s.search(ctx, s.style.whole, grid.Line{}, false) {
			s.solveLine(ctx, l)
		}
	}
	s.pace.finish()
	return construct.Finish(ctx, s.cores, g) == nil
}

// takesWhole reports whether one beam is likely to solve all that is open. On a
// larger or longer rectangle it leaves tangles behind, and stalls.
func (s *searcher) takesWhole() bool {
	sides := s.Open.Width() + s.Open.Height()
	return sides <= 12 || sides <= 14 && s.pace.width >= 300 || sides <= 16 && s.pace.width >= 1500
}

// solveLine places a line's tiles. A beam that stalls, most often at the last
// corner, is followed by a blind one, which cannot lose itself among the other
// tiles; and if that fails too, one more tile is placed by construction.
func (s *searcher) solveLine(ctx context.Context, l grid.Line) {
	defer s.Unlock(l)
	for done := 0; s.Prefix(l) < l.Len && s.cores.Poll(ctx) == nil && !s.pace.late; {
		if l.Len > longLine {
			done = s.Lock(l, done)
		}
		part := l
		if part.First, part.Len = l.At(done), l.Len-done; l.Len > longLine && part.Len > linePart+2 {
			part.Len = linePart
		}
		if !s.search(ctx, s.style.line, part, false) && !s.search(ctx, s.style.line, part, true) {
			done = construct.Advance(s.Grid, l, done)
		}
	}
}

// search runs the beam until a line is placed, or the whole rectangle if the line
// has no length. It plays the best moves, and reports whether they succeed.
func (s *searcher) search(ctx context.Context, w weights, l grid.Line, blind bool) bool {
	s.weigh(w)
	s.stage(l, blind)
	s.reset()
	wait, look := patience, 0
	if l.Len > 0 {
		wait += l.Len + int(s.Distance(s.Blank, s.Place[s.focus]))
	}
	if blind {
		wait += patience
	} else if l.Len > 0 {
		look = lookAhead
	}
	for len(s.leaves) > 0 && s.cores.Poll(ctx) == nil && !s.pace.late {
		lowest := s.expand(ctx)
		s.report(int64(len(s.leaves)))
		s.pace.level(s.Grid, len(s.leaves))
		if s.best.finished {
			look--
		}
		if look < 0 || !s.best.finished && s.depth-len(s.best.moves) > wait || s.depth > s.maxDepth() || ctx.Err() != nil {
			break
		}
		width := s.pace.width
		if blind {
			width = blindWidth
		}
		s.choose(ctx, width, lowest)
		s.descend(ctx)
	}
	s.rewind()
	s.commit()
	return s.best.finished
}

// maxDepth ends a search whose score falls for ever, as it can where conflicts
// are counted only within their reach.
func (s *searcher) maxDepth() int { return 16 * s.Open.Area() * int(s.side) }

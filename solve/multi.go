package solve

import (
	"context"
	"math"
	"time"

	"github.com/taquin/taquin/internal/slide/multitile"
)

// multiGlanceNodes is the work without tables that an easy board is given first.
const multiGlanceNodes = 1 << 13

// runMulti searches an unsolved board in the multi-tile metric.
func (s *search) runMulti() error {
	near := multitile.NewNear(s.board, s.goal)
	s.raise(near.Bound())
	if err := s.pushNear(s.clock.Context(), near, multiGlanceNodes); err != nil || s.settled() {
		return err
	}
	if multitile.Tabled(s.board.Size()) {
		if err := s.withMultiTables(); err != nil || s.over() {
			return err
		}
	}
	if s.options.MaxLength != s.best.LowerBound { // else one iteration answers the question
		if err := s.shortenMulti(near); err != nil || !s.best.Found {
			return err
		}
	}
	return s.pushNear(s.clock.Context(), near, math.MaxInt64)
}

// pushNear runs iterations without tables until the search is settled, ctx ends or the nodes are spent.
func (s *search) pushNear(ctx context.Context, near *multitile.Near, nodes int64) error {
	s.begin(Proving)
	defer s.tick(time.Time{})()
	for nodes > 0 && !s.settled() && ctx.Err() == nil {
		moves, complete, spent := near.Iterate(ctx, s.best.LowerBound, nodes)
		s.work(spent, 0)
		if nodes -= spent; moves != nil {
			return s.offer(moves)
		} else if !complete {
			break
		}
		s.raise(s.best.LowerBound + 1)
	}
	return nil
}

// shortenMulti spends most of the time on a short solution, and a little on the bound.
func (s *search) shortenMulti(near *multitile.Near) error {
	span := DefaultTime
	if _, timed := s.clock.Context().Deadline(); timed {
		span = s.clock.Left()
	}
	end := time.Now().Add(span)
	ctx, cancel := context.WithTimeout(s.clock.Context(), span/16)
	defer cancel()
	if err := s.pushNear(ctx, near, math.MaxInt64); err != nil || s.settled() {
		return err
	}
	if !peelable(s.board.Size(), span) {
		return s.borrowSingle(max(1, time.Until(end)))
	}
	// This is the better way for a board that is nearly solved.
	if err := s.borrowSingle(max(1, span/16)); err != nil || !s.best.Found {
		return err
	}
	return s.peelUntil(end)
}

// borrowSingle offers the solution that a search in the single-tile metric finds in the given time.
func (s *search) borrowSingle(limit time.Duration) error {
	single := s.newSearch(s.clock.Untimed(), s.board, s.goal, Options{Time: limit})
	defer single.clock.Stop()
	s.begin(Improving)
	stop := s.tick(time.Now().Add(limit))
	r, err := single.solve()
	stop()
	if s.work(r.Nodes, 1); err != nil {
		return err
	} else if r.Found {
		return s.offer(r.Moves)
	}
	if !s.best.Found {
		s.best.Stopped, s.best.Advice = r.Stopped, r.Advice
	}
	return nil
}

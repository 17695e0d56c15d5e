package solve

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/multitile"
)

const (
	firstPeelWidth = 8
	// peelTime, times the cube of a square board's side, is about twice the time of the first pass.
	peelTime = 20 * time.Microsecond
	// peelBytes is more working memory than a pass can put to use.
	peelBytes = 256 << 20
)

// peelable reports whether there is time to solve a large board line by line in the multi-tile metric.
func peelable(size board.Size, span time.Duration) bool {
	work := float64(size.Cells() * max(size.Width(), size.Height()))
	return size.Cells() > multitile.MaxCells && size.Cells() <= multitile.MaxPeeledCells && float64(span) > work*float64(peelTime)
}

// peelUntil makes passes of ever wider beams, one on each core, while there is time for them.
func (s *search) peelUntil(end time.Time) error {
	memory, release := s.reserve(peelBytes)
	defer release()
	s.begin(Improving)
	defer s.tick(end)()
	threads := s.cores.Available()
	restTime := min(time.Until(end), DefaultTime) / 50
	ctx, cancel := context.WithDeadline(s.clock.Context(), end.Add(-2*restTime))
	defer cancel()
	widest := float64(memory / int64(threads) / multitile.PeelBytes(s.board.Size()))
	for width, pass := float64(firstPeelWidth), 0; !s.over() && ctx.Err() == nil && width <= widest; {
		began, peeled := time.Now(), make([]multitile.Peeled, threads)
		s.cores.Each(threads, func(i int) bool {
			// Beams of slightly different widths soon part ways.
			peeled[i], _ = multitile.Peel(ctx, s.board, s.goal, int(width)+(pass+i)%int(width), func(nodes int64, _ float64) { s.nodes.Add(nodes) })
			return true
		})
		took := max(time.Since(began), time.Millisecond)
		for _, p := range peeled {
			if err := s.finishPeeled(p, restTime); err != nil {
				return err
			}
		}
		fits := 0.7 * float64(time.Until(end)-2*restTime) / float64(took)
		width, pass = max(firstPeelWidth, math.Floor(min(widest, width*min(fits, 6)))), pass+threads
	}
	return nil
}

// finishPeeled solves the part that a pass has left, if it may lead to a shorter solution.
func (s *search) finishPeeled(p multitile.Peeled, limit time.Duration) error {
	if p.Goal.Size().Cells() == 0 {
		return nil
	}
	// The last move before the part may merge with its first.
	longest := s.best.Length() - multitile.Length(p.Moves)
	if longest <= 0 {
		return nil
	}
	rest := s.newSearch(s.clock.Context(), p.Rest, p.Goal, Options{Metric: MultiTile, Time: max(1, limit), MaxLength: longest})
	defer rest.clock.Stop()
	r, err := rest.solve()
	if s.nodes.Add(r.Nodes); err != nil || !r.Found {
		return err
	}
	return s.offer(slices.Concat(p.Moves, r.Moves))
}

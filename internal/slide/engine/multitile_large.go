package engine

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/search"
)

const (
	firstReduceWidth = 8
	// reduceTime, times the cube of a square board's side, is about twice the time of the first pass.
	reduceTime = 20 * time.Microsecond
	// reduceBytes is more working memory than a pass can put to use.
	reduceBytes = 256 << 20
	// restPart is the part of the time for the small board that a pass leaves.
	restPart = 50
	// A pass is planned for passShare of the time left, as wide beams are slower than
	// their width says, and is at most maxWidening times as wide as the last.
	passShare, maxWidening = 0.7, 6
)

// reducible reports whether there is time to solve a large board line by line in the multi-tile metric.
func reducible(size board.Size, span time.Duration) bool {
	work := float64(size.Cells() * max(size.Width(), size.Height()))
	return size.Cells() > multitile.MaxCells && size.Cells() <= multitile.MaxReducedCells && float64(span) > work*float64(reduceTime)
}

// reduceUntil makes passes of ever wider beams, one on each core, while there is time for them.
func (j *job) reduceUntil(end time.Time) error {
	memory, release := j.Reserve(reduceBytes)
	defer release()
	j.Begin(search.Improving, end)
	threads, restTime := j.Cores.Available(), min(time.Until(end), DefaultTime)/restPart
	ctx, cancel := context.WithDeadline(j.Context(), end.Add(-2*restTime))
	defer cancel()
	widest := float64(memory / int64(threads) / multitile.ReduceBytes(j.Board.Size()))
	for width, pass := float64(firstReduceWidth), 0; !j.Over() && ctx.Err() == nil && width <= widest; {
		began, reduced := time.Now(), make([]multitile.Reduced, threads)
		_ = j.Cores.Each(ctx, threads, func(i int) bool { // a pass that is cut short leaves nothing
			// Beams of slightly different widths soon part ways.
			reduced[i], _ = multitile.Reduce(ctx, j.Cores, j.Board, j.Goal, int(width)+(pass+i)%int(width), j.Work)
			return true
		})
		took := max(time.Since(began), time.Millisecond)
		for _, r := range reduced {
			if err := j.finishReduced(r, restTime); err != nil {
				return err
			}
		}
		fits := passShare * float64(time.Until(end)-2*restTime) / float64(took)
		width, pass = max(firstReduceWidth, math.Floor(min(widest, width*min(fits, maxWidening)))), pass+threads
	}
	return nil
}

// finishReduced solves the part that a pass has left, if it may lead to a shorter solution.
func (j *job) finishReduced(r multitile.Reduced, limit time.Duration) error {
	// The last move before the part may merge with its first.
	longest := j.Best.Length - search.Length(search.MultiTile, r.Moves)
	if r.Goal.Size().Cells() == 0 || longest <= 0 {
		return nil
	}
	options := Options{Time: max(1, limit), MaxLength: longest}
	rest, err := j.nested(j.Context(), Problem{r.Rest, r.Goal, true}, options, (*job).solveNested)
	if err != nil || !rest.Best.Found {
		return err
	}
	return j.Offer(slices.Concat(r.Moves, rest.Best.Moves))
}

package engine

import (
	"time"

	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/large/staged"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/search"
)

const (
	// quickMultiTileNodes is the work without tables that an easy board is given first.
	quickMultiTileNodes = 1 << 13
	// singleTilePart is the part of the time for a solution in the other metric, which is
	// the better way for a board that is nearly solved, when the rest goes to beams of pushes.
	singleTilePart = 16
)

// tablelessGrowth is wide, since a move has as many forms as a line has cells.
var tablelessGrowth = anytime.Growth{Least: 1.5, Typical: 5, Most: 100}

// runMultiTile searches an unsolved board in the multi-tile metric.
func (j *job) runMultiTile() error {
	s := multitile.NewTableless(j.Board, j.Goal)
	p := &anytime.Prover{Pruning: byPlaces, Forecast: anytime.Forecast{Growth: tablelessGrowth}}
	p.Tree = func(bound int) proof.Tree { return multitile.TablelessTree{Of: s, Length: bound, Shared: p.Shared} }
	if err := j.Raise(s.Bound()); err != nil {
		return err
	}
	if err := anytime.UnlessStopped(j.Prove(j.Context(), p, quickMultiTileNodes)); err != nil || j.Settled() {
		return err
	}
	if multitile.Tabled(j.Board.Size()) {
		if err := j.withMultiTileTables(); err != nil || j.Over() {
			return err
		}
	}
	if j.Bounded() {
		return j.Prove(j.Context(), p, 0)
	}
	err := anytime.UnlessStopped(j.ImproveThenProve(p, DefaultTime, j.Optimal, j.shortenMultiTile))
	if err == nil && !j.Best.Found && !j.Settled() && j.Best.Stopped == search.NotStopped {
		return j.borrowSingleTile(0) // the first solution is always finished
	}
	return err
}

// shortenMultiTile looks for shorter solutions until the deadline.
func (j *job) shortenMultiTile(end time.Time) error {
	span := time.Until(end)
	if min(j.Board.Size().Width(), j.Board.Size().Height()) < 2 || span < staged.LeastMultiTileTime(j.Board, j.Goal) {
		return j.borrowSingleTile(span)
	}
	if err := j.borrowSingleTile(span / singleTilePart); err != nil || !j.Best.Found {
		return err
	}
	return j.improveInStages(end)
}

// borrowSingleTile offers the solution that a search in the single-tile metric finds in the given time.
func (j *job) borrowSingleTile(limit time.Duration) error {
	j.Begin(search.Improving, time.Now().Add(limit))
	options := Options{Time: max(1, limit)}
	single, err := j.nested(j.Clock.Untimed(), Problem{Board: j.Board, Goal: j.Goal}, options, (*job).solveNested)
	if err == nil && single.Best.Found {
		return j.Offer(single.Best.Moves)
	} else if !j.Best.Found {
		j.Best.Stopped, j.Best.Advice = single.Best.Stopped, single.Best.Advice
	}
	return err
}

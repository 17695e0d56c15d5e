package variants

import (
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// numberedShare is the part of the time for the engine of ordinary boards, when this one can use the rest.
const numberedShare = 1.0 / 4

// solveNumbered gives each tile of a large board without walls a near home, and has the engine of ordinary
// boards take them there. Its lower bounds do not hold here, since other homes may be better.
func (j *job) solveNumbered(allTime bool) (err error) {
	cells, goal, size := j.Board.Tiles(), j.Goal.Tiles(), j.Board.Size()
	if len(cells) <= pdb.MaxCells || slices.Contains(cells, board.Wall) {
		return nil
	}
	route, _ := j.planner.Route(cells, goal)
	// A tile's number is its home, and the blank's home stands in for 0.
	numbers, homes := make([]int, len(cells)), make([]int, len(cells))
	for cell := range homes {
		homes[cell] = (cell + len(cells) - route.Blank) % len(cells)
	}
	for cell, home := range route.Home {
		numbers[cell] = homes[home]
	}
	route.Undo(numbers, j.Board.Blank())
	p := engine.Problem{MultiTile: j.MultiTile}
	if p.Board, err = board.New(size, numbers); err != nil {
		return err
	} else if p.Goal, err = board.New(size, homes); err != nil {
		return err
	}
	span := min(j.Clock.Left(), engine.DefaultTime)
	if allTime && j.Time > 0 {
		span = j.Clock.Left()
	} else if !allTime {
		span = time.Duration(float64(span) * numberedShare)
	}
	var options engine.Options
	var result engine.Result
	options.Time = max(1, span)
	j.Cores.Idle(j.Context(), func() { result, err = j.engine.ordinary.Solve(j.Clock.Untimed(), p, options) })
	if j.Work(result.Nodes, 0); err != nil || !result.Found {
		return err
	}
	return j.Offer(j.planner.Cut(cells, goal, result.Moves))
}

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

// mostNumberings covers four identical tiles, or four open cells. Only half of the numberings are solvable.
const mostNumberings = 24

// solveNumbered gives each tile of a large board without walls a near home, and has the engine of ordinary
// boards take them there. Its lower bounds do not hold here, since other homes may be better.
func (j *job) solveNumbered(allTime bool) (err error) {
	cells, goal, size := j.Board.Tiles(), j.Goal.Tiles(), j.Board.Size()
	if len(cells) <= pdb.MaxCells || j.hasWalls() {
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
	_, err = j.solveOrdinary(p, engine.Options{Time: max(1, span)})
	return err
}

// solveOrdinary offers the solution of an ordinary problem whose goal meets this one's.
func (j *job) solveOrdinary(p engine.Problem, options engine.Options) (result engine.Result, err error) {
	j.Cores.Idle(j.Context(), func() { result, err = j.engine.ordinary.Solve(j.Clock.Untimed(), p, options) })
	j.Work(result.Nodes, 0)
	if err != nil || !result.Found {
		return result, err
	}
	return result, j.Offer(j.planner.Cut(j.Board.Tiles(), j.Goal.Tiles(), result.Moves))
}

// solveEachNumbering solves a small board that is nearly ordinary as one ordinary problem for each way to
// give its tiles homes. In the multi-tile metric that engine's tables are several times quicker.
func (j *job) solveEachNumbering() error {
	size := j.Board.Size()
	if !j.MultiTile || size.Cells() > engine.ProvenCells || j.hasWalls() {
		return nil
	}
	numberings := numberings(j.Board.Tiles(), j.Goal.Tiles())
	if len(numberings) > mostNumberings {
		return nil
	}
	// A tile's number is the cell on which it starts, counted from the blank's.
	number := func(cell int) int { return (cell + size.Cells() - j.Board.Blank()) % size.Cells() }
	bound := j.Best.Length
	for _, sources := range numberings {
		start, goal := make([]int, len(sources)), make([]int, len(sources))
		for cell, source := range sources {
			start[cell], goal[cell] = number(cell), number(source)
		}
		p := engine.Problem{MultiTile: true}
		p.Board, _ = board.New(size, start) // each has every number once
		p.Goal, _ = board.New(size, goal)
		options := engine.Options{LowerBound: j.Best.LowerBound, MaxLength: j.limit(), Checkpoints: j.Checkpoints}
		if j.Time > 0 {
			options.Time = max(1, j.Clock.Left())
		}
		result, err := j.solveOrdinary(p, options)
		if err != nil || j.Settled() {
			return err
		}
		if result.Solvable {
			bound = min(bound, result.LowerBound)
		}
	}
	return j.Raise(min(bound, j.Best.Length))
}

// numberings returns the ways to meet a goal, each as the cell from which each cell gets its tile. It stops when it has more than mostNumberings.
func numberings(cells, goal []int) [][]int {
	all := [][]int{slices.Repeat([]int{-1}, len(cells))}
	for _, open := range []bool{false, true} { // open cells take what is left, so every way that is begun can be finished
		for home, tile := range goal {
			if open != (tile == board.Open) {
				continue
			}
			var longer [][]int
			for _, sources := range all {
				for source := range cells {
					if (open || cells[source] == tile) && !slices.Contains(sources, source) && len(longer) <= mostNumberings {
						longer = append(longer, slices.Clone(sources))
						longer[len(longer)-1][home] = source
					}
				}
			}
			all = longer
		}
	}
	return all
}

// Package variants solves boards with walls, identical tiles or open cells, on the anytime core.
// It constructs a first solution, shortens it by beams, and proves it by a search from both ends.
package variants

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/variants/construct"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
)

// The prunings of [kernel.Tree]. It leaves out only an edge that undoes the last, or a push along the same line as the last.
const byJunctions, byPushes checkpoint.Pruning = "junctions 1", "pushes 1"

// Engine is safe for concurrent use. It shares the threads and the memory of an engine for ordinary boards.
type Engine struct {
	ordinary *engine.Engine
	// lastGoal is that of the search that began last. Tables are worth keeping only for a goal that comes again.
	lastGoal atomic.Pointer[board.Board]
}

// New returns an engine.
func New(ordinary *engine.Engine) *Engine { return &Engine{ordinary: ordinary} }

// problem is a board and its goal, in one metric.
type problem struct {
	engine.Problem
}

// Possible goes by the colours of the blank's cells, if the goal places it.
func (p problem) Possible(length int) bool {
	return p.Goal.Blank() < 0 || p.Problem.Possible(length)
}

func (p problem) Identity() (string, []checkpoint.Pruning) {
	const format = "variant %v\ngoal %v\nmetric %s"
	if p.MultiTile {
		return fmt.Sprintf(format, p.Board, p.Goal, "multi"), []checkpoint.Pruning{byPushes, byMoves}
	}
	return fmt.Sprintf(format, p.Board, p.Goal, "single"), []checkpoint.Pruning{byJunctions, byMoves}
}

// mostSlides returns the most tiles that one move can slide.
func (p problem) mostSlides() int {
	if p.MultiTile {
		return max(p.Board.Size().Width(), p.Board.Size().Height(), 2) - 1
	}
	return 1
}

// job is the search of one board.
type job struct {
	*anytime.Run[board.Move]
	problem
	engine  *Engine
	planner *construct.Planner
	// sameGoal tells whether the search before this one had the same goal.
	sameGoal bool
	// distance is the sum of the tiles' distances from their homes.
	distance int
}

// Solve searches for the shortest solution. The boards must fit. The end of ctx or of the time is no error.
func (e *Engine) Solve(ctx context.Context, p engine.Problem, options engine.Options) (engine.Result, error) {
	b, goal := p.Board, p.Goal
	options.Ahead = nil // the tables serve no later board, so those owe them no time
	last := e.lastGoal.Swap(&goal)
	j := job{problem: problem{p}, engine: e, planner: construct.NewPlanner(b), sameGoal: last != nil && last.Equal(goal)}
	j.Run = e.ordinary.Start(ctx, p, j.problem, options)
	defer j.Stop()
	j.Cores.Enter(j.Context())
	defer j.Cores.Leave()
	first, solvable := j.planner.Solve(b.Tiles(), goal.Tiles())
	if !solvable {
		return j.Unsolvable(""), nil
	}
	return j.Finish(j.run(first))
}

func (j *job) run(first []board.Move) error {
	cells, goal := j.Board.Tiles(), j.Goal.Tiles()
	j.distance = j.planner.Bound(cells, goal)
	bound := max((j.distance+j.mostSlides()-1)/j.mostSlides(), min(1, len(first)))
	if err := errors.Join(j.TakeKnown(bound), j.Offer(first)); err != nil {
		return err
	}
	if err := j.Recall(); err != nil || j.Over() {
		return err
	}
	if err := j.solveEachNumbering(); err != nil || j.Over() {
		return err
	}
	space := kernel.NewSpace(j.Board.Size(), cells, goal, j.MultiTile)
	if space == nil {
		return j.withoutTables(j.Optimal)
	}
	if err := j.solveNumbered(false); err != nil {
		return err
	}
	t := j.newTabled(space)
	defer t.close()
	return j.Alternate(t)
}

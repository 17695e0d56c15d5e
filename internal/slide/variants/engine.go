// Package variants solves boards with walls, identical tiles or open cells, on the anytime core.
// It constructs a first solution, shortens it by beams, and proves it by a search from both ends.
package variants

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cellgraph"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/variants/construct"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
)

// byJunctions is the pruning of [kernel.Tree]: it leaves out only an edge that undoes the last.
const byJunctions checkpoint.Pruning = "junctions 1"

// Engine is safe for concurrent use. It shares the threads and the memory of an engine for ordinary boards.
type Engine struct {
	ordinary *engine.Engine
	// lastGoal is that of the search that began last. Tables are worth keeping only for a goal that comes again.
	lastGoal atomic.Pointer[board.Board]
}

// New returns an engine.
func New(ordinary *engine.Engine) *Engine { return &Engine{ordinary: ordinary} }

// Ordinary returns the engine for ordinary boards.
func (e *Engine) Ordinary() *engine.Engine { return e.ordinary }

// problem is a board and its goal.
type problem struct {
	board, goal board.Board
	graph       cellgraph.Graph
}

func (p problem) Replay(moves []board.Move) error { return board.Replay(p.board, p.goal, moves) }

func (p problem) Length(moves []board.Move) int { return len(moves) }

// Possible goes by the colours of the blank's cells, if the goal places it.
func (p problem) Possible(length int) bool {
	return p.goal.Blank() < 0 || length&1 == p.graph.Colour(p.board.Blank())^p.graph.Colour(p.goal.Blank())
}

func (p problem) Identity() (string, []checkpoint.Pruning) {
	return fmt.Sprintf("variant %v\ngoal %v\nmetric single", p.board, p.goal), []checkpoint.Pruning{byJunctions, byMoves}
}

// job is the search of one board.
type job struct {
	*anytime.Run[board.Move]
	problem
	engine  *Engine
	planner *construct.Planner
	// sameGoal tells whether the search before this one had the same goal.
	sameGoal bool
}

// Solve searches for the shortest solution. The end of ctx or of the time is no error.
func (e *Engine) Solve(ctx context.Context, b, goal board.Board, options engine.Options) (engine.Result, error) {
	if err := board.Fit(b, goal); err != nil {
		return engine.Result{}, err
	} else if options.Time < 0 {
		return engine.Result{}, fmt.Errorf("the time limit %v is negative", options.Time)
	}
	cells := b.Tiles()
	if options.Time == 0 && !options.Optimal && b.FreeCells() > engine.ProvenCells {
		options.Time = engine.DefaultTime
	}
	options.Ahead = nil // the tables serve no later board, so those owe them no time
	p, last := problem{b, goal, cellgraph.New(b.Size().Width(), cells)}, e.lastGoal.Swap(&goal)
	j := job{anytime.Start(ctx, e.ordinary.Resources, p, options.Options), p, e, construct.NewPlanner(b), last != nil && last.Equal(goal)}
	defer j.Stop()
	j.Cores.Enter(j.Context())
	defer j.Cores.Leave()
	first, solvable := j.planner.Solve(cells, goal.Tiles())
	if !solvable {
		return engine.Result{Status: j.Status()}, nil
	}
	status, err := j.Finish(j.run(first, options))
	if err != nil {
		return engine.Result{}, err
	}
	return engine.Result{Status: status, Solvable: true}, nil
}

func (j *job) run(first []board.Move, options engine.Options) error {
	cells, goal := j.board.Tiles(), j.goal.Tiles()
	bound := max(j.planner.Bound(cells, goal), min(1, len(first)), options.LowerBound)
	if err := errors.Join(j.Raise(bound), j.Offer(first)); err != nil {
		return err
	}
	if len(options.Known) > 0 {
		if err := j.Offer(slices.Clone(options.Known)); err != nil {
			return fmt.Errorf("the known solution: %w", err)
		}
	}
	if err := j.Recall(); err != nil || j.Over() {
		return err
	}
	space := kernel.NewSpace(j.board.Size(), cells, goal)
	if space == nil {
		return j.withoutTables(options.Optimal)
	}
	if err := j.solveNumbered(false); err != nil {
		return err
	}
	t := j.newTabled(space)
	defer t.close()
	return j.Alternate(t)
}

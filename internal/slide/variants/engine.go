// Package variants solves boards with walls, identical tiles or open cells, on the anytime core.
// It constructs a first solution, shortens it by beams, and proves it on tables that are built for the layout.
package variants

import (
	"context"
	"errors"
	"fmt"
	"math"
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

// The prunings of [kernel.Tree]. In slides it keeps at least the alphabetically first shortest solution, as package
// fsm does. In pushes it leaves out only one along the same line as the last.
const byJunctions, byPushes checkpoint.Pruning = "junctions 1", "pushes 1"

// Engine is safe for concurrent use. It shares the threads and the memory of an engine for ordinary boards.
type Engine struct {
	ordinary *engine.Engine
	levels   levels
	answers  answers
	// layout is that of the search that began last. Its graph keeps the distances between the cells.
	layout atomic.Pointer[layout]
}

type layout struct {
	cellgraph.Graph
	walls []int
}

func (e *Engine) graphOf(b board.Board) cellgraph.Graph {
	walls := b.Tiles()
	for cell, tile := range walls {
		walls[cell] = min(tile, board.Blank)
	}
	l := e.layout.Load()
	if l == nil || l.Width != b.Size().Width() || !slices.Equal(l.walls, walls) {
		l = &layout{cellgraph.New(b.Size().Width(), walls), walls}
		e.layout.Store(l)
	}
	return l.Graph
}

// New returns an engine. The ordinary one then has it prove boards that are too large for its own tables.
func New(ordinary *engine.Engine) *Engine {
	e := &Engine{ordinary: ordinary}
	ordinary.ProveNear = func(ctx context.Context, p engine.Problem, options engine.Options) (engine.Result, error) {
		return e.solve(ctx, p, options, true)
	}
	return e
}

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
	// onlyProof ends the search as soon as its proof is out of reach.
	onlyProof bool
	// distance is the sum of the tiles' distances from their homes.
	distance int
	// proof is about the nanoseconds that the rest of the proof would take.
	proof float64
}

// Solve searches for the shortest solution. The boards must fit. The end of ctx or of the time is no error.
func (e *Engine) Solve(ctx context.Context, p engine.Problem, options engine.Options) (engine.Result, error) {
	return e.solve(ctx, p, options, false)
}

func (e *Engine) solve(ctx context.Context, p engine.Problem, options engine.Options, onlyProof bool) (engine.Result, error) {
	known := e.answers.recall(p)
	brief := !options.Optimal && known.exhausts(options.Time)
	if brief {
		options.Time = max(1, options.Time/briefPart)
	}
	j := job{problem: problem{p}, engine: e, onlyProof: onlyProof, planner: construct.PlannerOn(e.graphOf(p.Board), p.Board.Size()), proof: math.Inf(1)}
	j.Run = e.ordinary.Start(ctx, p, j.problem, options)
	defer j.Stop()
	j.Cores.Enter(j.Context())
	defer j.Cores.Leave()
	first, solvable := j.firstSolution(known)
	if !solvable {
		return j.Unsolvable(""), nil
	}
	j.distance = j.planner.Bound(p.Board.Tiles(), p.Goal.Tiles())
	known.bound = max(known.bound, (j.distance+j.mostSlides()-1)/j.mostSlides(), min(1, len(first)))
	result, err := j.Finish(j.run(first, known.bound))
	if err == nil {
		e.answers.add(j.answer(known, brief))
	}
	return result, err
}

// firstSolution returns one that is known, or else constructs one. It reports false if there is none.
func (j *job) firstSolution(known answer) ([]board.Move, bool) {
	if known.moves == nil && len(j.Known) > 0 && j.Replay(j.Known) == nil {
		known.moves = j.Known
	}
	if known.moves != nil {
		return slices.Clone(j.planner.Cut(j.Board.Tiles(), j.Goal.Tiles(), known.moves)), true
	}
	return j.planner.Solve(j.Board.Tiles(), j.Goal.Tiles())
}

// answer returns what a search has added to what was known.
func (j *job) answer(a answer, brief bool) answer {
	a.moves = j.Best.Moves
	if j.LowerBound <= a.bound || j.LowerBound == a.bound+1 && !j.Possible(a.bound) {
		a.bound = j.Best.LowerBound
	}
	if spent := j.Clock.Elapsed(); !brief && !j.Settled() && spent >= a.spent-a.spent/briefPart {
		a.spent, a.proof = spent, max(j.proof, failedProof*float64(spent))
	}
	return a
}

func (j *job) run(first []board.Move, bound int) error {
	cells, goal := j.Board.Tiles(), j.Goal.Tiles()
	if err := errors.Join(j.TakeKnown(bound), j.Offer(first)); err != nil {
		return err
	}
	if err := j.Recall(); err != nil || j.Over() {
		return err
	}
	if err := j.solveEachNumbering(); err != nil || j.Over() {
		return err
	}
	if err := j.glance(); err != nil || j.Over() {
		return err
	}
	space := kernel.NewSpace(j.planner.Graph, j.Board.Size(), cells, goal, j.MultiTile)
	if space == nil {
		return j.withoutTables(j.Optimal)
	}
	t := j.newTabled(space)
	defer t.close()
	return j.Alternate(t)
}

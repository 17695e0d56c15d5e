// Package solve finds short solutions of sliding-tile boards of any size, for
// any goal, and proves them shortest where time allows.
//
// A [Solver] chooses the tables and the search. It starts with small tables,
// and builds bigger ones when the work ahead would cost more than they do, so
// make one Solver and keep it.
//
// [Options] can also ask for every shortest solution, for every best first move, and for the [MultiTile] metric.
package solve

import (
	"cmp"
	"context"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/variants"
)

// ErrMemory means that not even the smallest tables fit [Config]'s Memory. A search does
// without them, so only what asks for tables returns it, such as [Solver.Prepare].
var ErrMemory = tablecache.ErrMemory

// Solver solves boards. It is safe for concurrent use, and its searches share
// its tables and threads. No search waits for another to end.
type Solver variants.Engine

func (s *Solver) variants() *variants.Engine { return (*variants.Engine)(s) }
func (s *Solver) engine() *engine.Engine     { return s.variants().Ordinary() }

// New returns a solver. It builds nothing until a board needs it.
func New(config Config) *Solver {
	return (*Solver)(variants.New(engine.New(config)))
}

// Close frees the solver's tables, and stops building those that a search asked
// for and did not stay for. Later searches must do without tables.
// The tables of a [Config]'s Pool stay until that is closed.
func (s *Solver) Close() error {
	s.engine().Close()
	return nil
}

// Solve searches for the shortest way from b to goal.
//
// An unsolvable board is an answer, not an error. So is the end of ctx or of
// the time: the result is then the best so far, and says what stopped it.
func (s *Solver) Solve(ctx context.Context, b, goal board.Board, options Options) (Result, error) {
	if err := cmp.Or(options.Metric.check(), board.Fit(b, goal)); err != nil {
		return Result{}, err
	}
	p := engine.Problem{Board: b, Goal: goal, MultiTile: options.Metric == MultiTile}
	var r engine.Result
	var err error
	switch {
	case goal.IsOrdinary():
		r, err = s.engine().Solve(ctx, p, options.forEngine())
	case options.MaxSolutions > 0:
		err = goal.Unsupported("a list")
	default:
		r, err = s.variants().Solve(ctx, p, options.forEngine())
	}
	if err != nil {
		return Result{}, err
	}
	return withNextMoves(options.Metric.result(r), b, b.FreeCells(), options, func(next board.Board, options Options) (Result, error) {
		return s.Solve(ctx, next, goal, options)
	})
}

func (o Options) forEngine() engine.Options {
	return engine.Options{
		Options: anytime.Options[board.Move]{
			Time: o.Time, MaxLength: o.MaxLength, Ahead: o.Ahead,
			Progress: o.Metric.reporter(o.Progress), Keeper: (*proof.Keeper)(o.Checkpoints),
		},
		Optimal: o.Optimal, MaxSolutions: o.MaxSolutions, Known: o.Known, LowerBound: o.LowerBound,
	}
}

// Prepare reads or builds the best tables for a goal that fit the memory cap,
// so that no later search waits for them. Searches need no preparing, and goals
// of over 25 cells (16 in the [MultiTile] metric) have no tables. progress may be nil.
func (s *Solver) Prepare(ctx context.Context, goal board.Board, metric Metric, progress func(Progress)) error {
	if err := metric.check(); err != nil {
		return err
	}
	return s.engine().Prepare(ctx, goal, metric == MultiTile, metric.reporter(progress))
}

func (m Metric) result(r engine.Result) Result {
	return Result{
		Solvable: r.Solvable, Found: r.Found, Moves: r.Moves, Metric: m, LowerBound: r.LowerBound, Optimal: r.Optimal,
		Solutions: r.Solutions, AllListed: r.AllListed, Stopped: r.Stopped, Nodes: r.Nodes, Elapsed: r.Elapsed, Advice: r.Advice,
		ProofTime: r.ProofTime,
	}
}

func (m Metric) reporter(report func(Progress)) func(anytime.Progress[board.Move]) {
	if report == nil {
		return nil
	}
	return func(p anytime.Progress[board.Move]) {
		report(Progress{Best: m.result(engine.Result{Status: p.Best, Solvable: true}), Stage: p.Stage, Done: p.Done, Left: p.Left})
	}
}

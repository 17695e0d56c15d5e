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
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/variants"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// ProvenCells is the size, not counting walls, up to which a board is searched until the proof, and
// DefaultTime how long a larger one is searched, when [Options] sets neither Time nor Optimal.
const (
	ProvenCells = engine.ProvenCells // 16
	DefaultTime = engine.DefaultTime // 2 s
)

// The metrics of sliding boards.
const (
	SingleTile = search.SingleTile
	MultiTile  = search.MultiTile
)

// ParseMetric reads "single" or "multi".
func ParseMetric(name string) (search.Metric, error) {
	if metric := search.Metric(name); metric == SingleTile || metric == MultiTile {
		return metric, nil
	}
	return "", fmt.Errorf("unknown metric %.20q: the metrics are single and multi", name)
}

// The types of package search, for the moves of a board.
type (
	Config   = search.Config
	Options  = search.Options[board.Move]
	Result   = search.Result[board.Move]
	Progress = search.Progress[board.Move]
)

// ErrMemory is [search.ErrMemory]. A search does without tables that do not fit, so only [Solver.Prepare] returns it.
var ErrMemory = search.ErrMemory

// Solver solves boards, with the engine that suits each. It is safe for concurrent use,
// and its searches share its tables and threads. No search waits for another to end.
type Solver struct {
	ordinary *engine.Engine
	variants *variants.Engine
}

// New returns a solver. It builds nothing until a board needs it.
func New(config Config) *Solver {
	ordinary := engine.New(config)
	return &Solver{ordinary, variants.New(ordinary)}
}

// Pool returns the solver's threads, memory and tables, for other solvers to share while this one is open.
func (s *Solver) Pool() *search.Pool { return s.ordinary.Pool }

// Close frees the solver's tables, and stops building those that a search asked
// for and did not stay for. Later searches must do without tables.
// The tables of a [Config]'s Pool stay until that is closed.
func (s *Solver) Close() error {
	s.ordinary.Close()
	return nil
}

// Solve searches for the shortest way from b to a board that meets goal. They must pass [board.Fit].
//
// An unsolvable board is an answer, not an error. So is the end of ctx or of
// the time: the result is then the best so far, and says what stopped it.
func (s *Solver) Solve(ctx context.Context, b, goal board.Board, options Options) (Result, error) {
	return kind.Solve(ctx, s.Kind(goal, options.Metric), b, options)
}

// Prepare reads or builds the best tables for a goal that fit the memory cap, so that no later search
// waits for them. Searches need no preparing. Only ordinary goals of up to 25 cells
// (16 in the [MultiTile] metric) have such tables. progress may be nil.
func (s *Solver) Prepare(ctx context.Context, goal board.Board, metric search.Metric, progress func(Progress)) error {
	metric, err := ParseMetric(string(cmp.Or(metric, SingleTile)))
	if err != nil {
		return err
	}
	return s.ordinary.Prepare(ctx, goal, metric == MultiTile, progress)
}

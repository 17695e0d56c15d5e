package blocks

import (
	"context"
	"time"

	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/rigid"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// DefaultTime is how long a board is searched when [Options] sets neither Time nor Optimal.
const DefaultTime = 30 * time.Second

// The types of package search, for the moves of blocks.
type (
	Options  = search.Options[Move]
	Result   = search.Result[Move]
	Progress = search.Progress[Move]
)

// Solver solves boards. It is safe for concurrent use, and its searches share its threads and memory.
type Solver struct {
	resources *anytime.Resources
	engine    *rigid.Engine
}

// NewSolver returns a solver. The caller must close it.
func NewSolver(config search.Config) *Solver {
	resources := anytime.NewResources(config)
	return &Solver{resources: resources, engine: &rigid.Engine{Resources: resources}}
}

// Close frees the solver's tables. Those of a [search.Config]'s Pool stay until that is closed.
func (s *Solver) Close() error {
	s.resources.Close()
	return nil
}

// Solve searches for the shortest way from b to a board that meets goal.
//
// An unsolvable board is an answer, not an error. So is the end of ctx, of the
// time or of the memory: the result is then the best so far, and says what stopped it.
func (s *Solver) Solve(ctx context.Context, b Board, goal Goal, options Options) (Result, error) {
	return kind.Solve(ctx, s.Kind(b, goal, options.Metric), b, options)
}

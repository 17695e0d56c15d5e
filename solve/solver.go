// Package solve finds short solutions of sliding-tile boards of any size, for
// any goal, and proves them shortest where time allows.
//
// A [Solver] chooses the tables and the search. It starts with small tables,
// and builds bigger ones when the work ahead would cost more than they do, so
// make one Solver and keep it.
//
// [Options] can also ask for every shortest solution, and for the [MultiTile] metric.
package solve

import (
	"context"
	"fmt"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// provenCells is the size up to which the default is to search until the proof.
const provenCells = 16

// Solver solves boards. It is safe for concurrent use, and its searches share
// its tables and threads. No search waits for another to end.
type Solver struct {
	memory   int64
	cores    *budget.Cores
	pool     budget.Pool
	library  *pdb.Library
	complete sync.Map // from completeKey to func() (*exact.Table, error)
	families sync.Map // from frame.Case to *family
	multi    *multitile.Library
	ledgers  sync.Map // from multitile.Plan to *multiLedger
}

// New returns a solver. It builds nothing until a board needs it.
func New(config Config) *Solver {
	s := &Solver{memory: budget.Memory(config.Memory), cores: budget.NewCores(config.Threads)}
	var store *tablefile.Store
	if !config.NoCache {
		store = tablefile.NewStore(config.CacheDir, config.Warn)
	}
	s.library = pdb.NewLibrary(store, s.memory, s.cores.Total())
	s.multi = multitile.NewLibrary(store, s.library.Reserve, s.cores.Total())
	return s
}

// Close frees the solver's tables, and stops building those that a search asked
// for and did not stay for. Later searches must do without tables.
func (s *Solver) Close() error {
	s.multi.Close()
	s.library.Close()
	return nil
}

// Solve searches for the shortest way from b to goal.
//
// An unsolvable board is an answer, not an error. So is the end of ctx or of
// the time: the result is then the best so far, and says what stopped it.
func (s *Solver) Solve(ctx context.Context, b, goal board.Board, options Options) (Result, error) {
	if b.Size().Cells() == 0 {
		return Result{}, fmt.Errorf("%w: no cells", board.ErrSize)
	}
	if b.Size() != goal.Size() {
		return Result{}, fmt.Errorf("%w: %v and %v", board.ErrMismatch, b.Size(), goal.Size())
	}
	if options.Time < 0 {
		return Result{}, fmt.Errorf("the time limit %v is negative", options.Time)
	}
	if err := options.Metric.check(); err != nil {
		return Result{}, err
	}
	search := s.newSearch(ctx, b, goal, options)
	defer search.clock.Stop()
	if !board.Solvable(b, goal) {
		return Result{Metric: options.Metric, AllListed: options.MaxSolutions > 0, Elapsed: search.clock.Elapsed()}, nil
	}
	s.cores.Enter()
	defer s.cores.Leave()
	return search.solve()
}

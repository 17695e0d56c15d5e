package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// search is one call of Solve: what is known so far, and who is told of it.
type search struct {
	*Solver
	board, goal board.Board
	options     Options
	clock       *budget.Clock
	nodes       atomic.Int64

	mu         sync.Mutex // guards the rest against the threads that report
	best       Result
	stage      Stage
	stageBegan time.Time
	reported   time.Time
}

func (s *Solver) newSearch(ctx context.Context, b, goal board.Board, options Options) *search {
	limit := options.Time
	if limit == 0 && !options.Optimal && b.Size().Cells() > provenCells {
		limit = DefaultTime
	}
	var pool *budget.Pool
	if options.Ahead != nil {
		pool = &s.pool
	}
	return &search{
		Solver: s, board: b, goal: goal, options: options,
		clock: budget.NewClock(ctx, limit, pool), best: Result{Solvable: true, Metric: options.Metric}, stage: Improving,
	}
}

// solve is the whole search of a solvable board, on a core that it has entered.
func (s *search) solve() (Result, error) {
	if err := unlessStopped(s.run()); err != nil {
		return Result{}, err
	}
	r, err := s.finish()
	if err != nil || !r.Optimal || s.options.MaxSolutions <= 0 {
		return r, err
	}
	return s.listSolutions(r)
}

// unlessStopped drops the error of a context that has ended: that is an answer.
func unlessStopped(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

// run searches a solvable board by the method that suits its size.
func (s *search) run() error {
	size := s.board.Size()
	manhattan := board.Manhattan(s.board, s.goal)
	s.best.LowerBound = max(min(manhattan, 1), s.options.LowerBound)
	if s.options.Metric == SingleTile { // where every solution has one parity
		s.best.LowerBound = max(manhattan, s.options.LowerBound+(s.options.LowerBound^manhattan)&1)
	}
	if manhattan == 0 {
		return s.offer([]board.Move{})
	}
	if len(s.options.Known) > 0 {
		if err := s.offer(slices.Clone(s.options.Known)); err != nil {
			return fmt.Errorf("the known solution: %w", err)
		}
	}
	switch {
	case s.settled():
		return nil
	case min(size.Width(), size.Height()) == 1:
		return s.lookUp()
	case s.options.Metric == MultiTile:
		return s.runMulti()
	case size.Cells() <= completeCells:
		return s.lookUp()
	case size.Cells() <= pdb.MaxCells:
		return s.withTables()
	}
	return s.withoutTables()
}

// settled reports whether the caller's question is answered.
func (s *search) settled() bool {
	return s.best.Optimal || s.options.MaxLength > 0 && s.best.LowerBound > s.options.MaxLength
}

// over reports whether there is no reason or no time to go on.
func (s *search) over() bool { return s.settled() || s.clock.Context().Err() != nil }

// ahead returns the number of boards that wait.
func (s *search) ahead() int {
	if s.options.Ahead == nil {
		return 0
	}
	return max(0, s.options.Ahead())
}

// offer replays a solution, and keeps it if it is the shortest so far.
func (s *search) offer(moves []board.Move) error {
	length := s.options.Metric.Length(moves)
	if s.best.Found && length >= s.best.Length() {
		return nil
	}
	if end, err := s.board.Apply(moves...); err != nil {
		return err
	} else if !end.Equal(s.goal) {
		return errors.New("the moves do not reach the goal")
	}
	if length < s.best.LowerBound {
		return fmt.Errorf("a solution of %d moves is below the lower bound %d", length, s.best.LowerBound)
	}
	s.learn(func() { s.best.Found, s.best.Moves = true, moves })
	return nil
}

// raise records that no solution is shorter than bound.
func (s *search) raise(bound int) {
	if bound > s.best.LowerBound {
		s.learn(func() { s.best.LowerBound = bound })
	}
}

func (s *search) learn(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.best.Optimal = s.best.Found && s.best.Length() == s.best.LowerBound
	s.report(0)
}

// reserve claims up to the wanted working memory, but leaves room for searches on the other cores.
func (s *search) reserve(want int64) (got int64, release func()) {
	return s.library.Reserve(min(want, s.memory/int64(2*s.cores.Total())*int64(s.cores.Available())))
}

func (s *search) result() Result {
	r := s.best
	r.Nodes, r.Elapsed = s.nodes.Load(), s.clock.Elapsed()
	return r
}

// finish makes sure of a first solution, and names what stopped the search.
func (s *search) finish() (Result, error) {
	if s.settled() {
		s.best.Advice, s.best.Stopped = "", NotStopped
		return s.result(), nil
	}
	if s.best.Stopped != NotStopped {
		return s.result(), nil
	}
	if s.board.Size().Cells() <= pdb.MaxCells {
		if err := s.firstSolution(); err != nil {
			return Result{}, err
		}
	}
	if !s.best.Optimal {
		s.best.Stopped = s.clockStop()
	}
	return s.result(), nil
}

// clockStop names the cause for which the clock has ended.
func (s *search) clockStop() Stop {
	if errors.Is(s.clock.Context().Err(), context.Canceled) {
		return StoppedInterrupt
	}
	return StoppedTime
}

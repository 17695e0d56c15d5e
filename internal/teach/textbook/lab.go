package textbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/opaque"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	limits "github.com/taquin/taquin/search"
)

// MaxCells is the size of the largest board: a state has one byte a cell.
const MaxCells = 256

// Lab runs searches, and keeps their heuristics' tables. It runs one at a time,
// so that each has all the memory, and a time that is its own.
type Lab struct {
	memory        int64
	tables        *tablecache.Cache
	turn          chan struct{}
	walkingTables map[walkingKey]map[string]uint8
}

// NewLab returns a lab with so many bytes of memory. Pattern databases are built
// on the given number of threads, and kept in store, which may be nil.
func NewLab(store *tablefile.Store, memory int64, threads int) *Lab {
	return NewLabOn(tablecache.New(store, memory, budget.NewCores(threads), nil))
}

// NewLabOn returns a lab that has a cache of tables to itself, and its memory.
func NewLabOn(tables *tablecache.Cache) *Lab {
	return &Lab{memory: tables.Memory(), tables: tables, turn: make(chan struct{}, 1), walkingTables: map[walkingKey]map[string]uint8{}}
}

// NewLabIn returns a lab whose searches take up to so much of a pool's memory. The pool is closed in its place.
func NewLabIn(pool *limits.Pool, memory int64) *Lab {
	l := NewLabOn(opaque.Open(pool))
	l.memory = min(l.memory, memory)
	return l
}

// Close frees the tables.
func (l *Lab) Close() { l.tables.Close() }

// Task is one search.
type Task struct {
	Method
	Board, Goal board.Board
	Time        time.Duration   // if above 0, limits the search and the making of its tables
	Trace       *Trace          // if set, is filled in
	Report      func(Stats)     // if set, is called often
	Expand      func(Expansion) // if set, is told of each expansion
	// Own, if set, takes the place of the named heuristic. The result's bound holds only if it is admissible.
	Own func(board.Board) int
}

// Result is the outcome of a search.
type Result struct {
	Stats
	Solvable bool
	Moves    []board.Move // nil if there is no solution
	// LowerBound is what the search, its heuristic and the Manhattan distance prove.
	LowerBound int
	// StartH is the heuristic's value for the board. It is nil for a blind search, and if the tables were not ready.
	StartH *int
	// Stopped is [ErrMemory], [ErrNodes] or the context's error, if a limit came first.
	Stopped error
	// Elapsed is the time of the search, and Setup that of its tables.
	Elapsed, Setup time.Duration
}

// Optimal reports whether the solution is proven shortest.
func (r *Result) Optimal() bool { return r.Moves != nil && len(r.Moves) == r.LowerBound }

// Stop names the limit that came first, if one did.
func (r *Result) Stop() limits.Stop {
	if errors.Is(r.Stopped, ErrMemory) || errors.Is(r.Stopped, ErrNodes) {
		return limits.StoppedMemory
	}
	return anytime.StopOf(r.Stopped)
}

// Check returns an error if the method cannot search the boards of a goal.
func (m Method) Check(goal board.Board) error {
	if goal.Size().Cells() > MaxCells {
		return fmt.Errorf("the textbook searches take boards of up to %d cells, not %v", MaxCells, goal.Size())
	}
	return m.Heuristic.Check(goal)
}

// Check returns a [board.ErrSize] or an [errors.ErrUnsupported] if the heuristic does not suit a goal.
func (h Heuristic) Check(goal board.Board) error {
	switch h {
	case Walking:
		return cmp.Or(checkWalking(goal.Size()), checkOneHome(h, goal))
	case PDB:
		return cmp.Or(checkPatterns(goal.Size()), checkOneHome(h, goal))
	}
	return nil
}

// alone calls work once it has the lab to itself.
func (l *Lab) alone(ctx context.Context, work func() error) error {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Run does a task. A limit is no error, and nor is an unsolvable board, which
// [board.Check] knows without a search.
func (l *Lab) Run(ctx context.Context, task Task) (result Result, err error) {
	task.Method, err = task.Complete()
	if err := cmp.Or(err, task.Check(task.Goal), board.Fit(task.Board, task.Goal)); err != nil {
		return result, err
	}
	if !board.Solvable(task.Board, task.Goal) {
		return result, nil
	}
	result.Solvable, result.LowerBound = true, board.Manhattan(task.Board, task.Goal)
	err = l.alone(ctx, func() error { return l.run(ctx, task, &result) })
	for _, limit := range []error{ErrMemory, ErrNodes, context.Canceled, context.DeadlineExceeded} {
		if errors.Is(err, limit) {
			result.Stopped, err = limit, nil
		}
	}
	return result, err
}

func (l *Lab) run(ctx context.Context, task Task, result *Result) error {
	began := time.Now()
	if task.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, task.Time)
		defer cancel()
	}
	s := newSearch(ctx, task)
	estimator, releaseTables, err := l.estimator(ctx, s.Heuristic, s.goal, func(err error) { s.stopped = err })
	result.Setup = time.Since(began)
	if err != nil {
		return err
	}
	defer releaseTables()
	s.estimator = estimator
	if task.Own != nil {
		s.estimator, s.ownEstimate = own(task.Own, s.goal.Size()), true
	}
	startH := s.estimate(s.alphabet.pack(s.start))
	if s.Algorithm.Informed() {
		result.StartH = &startH
	}
	memory, release := l.tables.Reserve(l.memory)
	defer release()
	capacity := func(bytes int64) int { return int(min(math.MaxInt32, bytes/nodeBytes(task.Board.Size()))) }
	s.capacity = capacity(memory)
	// Idle tables make way only for a search that would otherwise run out of memory.
	releaseMore := func() {}
	defer func() { releaseMore() }()
	s.fullCapacity = sync.OnceValue(func() int {
		var more int64
		more, releaseMore = l.tables.Demand(l.memory - memory)
		return capacity(memory + more)
	})

	moves := s.run()
	result.Stats, result.Elapsed = s.Stats, time.Since(began)-result.Setup
	result.LowerBound = max(result.LowerBound, s.lowerBound, startH)
	if home := task.Goal.Blank(); home >= 0 { // every solution has the parity of the blank's way
		result.LowerBound += (result.LowerBound ^ task.Goal.Size().Between(task.Board.Blank(), home)) & 1
	}
	if s.kept > s.capacity/4 {
		runtime.GC() // or the next search would pile its nodes on these
	}
	if moves == nil || s.stopped != nil {
		return s.stopped
	}
	if board.Replay(task.Board, task.Goal, moves) != nil {
		return fmt.Errorf("%v returned moves that do not solve the board", task.Method)
	}
	result.Moves = moves
	return nil
}

// nodeBytes is the memory for each node that is kept: itself, its places in a
// map and a frontier that grow, its state, and those of its duplicates.
func nodeBytes(size board.Size) int64 { return int64(160 + 2*size.Cells()) }

// Estimator returns a heuristic for any goal that it suits, until it is released. Its boards must pass [board.Fit].
// If its tables have no entry for a board, as for some unsolvable ones, it tells fail.
func (l *Lab) Estimator(ctx context.Context, name Heuristic, goal board.Board, fail func(error)) (estimate Estimator, release func(), err error) {
	if !name.Tabled() {
		return l.estimator(ctx, name, goal, fail)
	}
	err = l.alone(ctx, func() error {
		estimate, release, err = l.estimator(ctx, name, goal, fail)
		return err
	})
	return estimate, release, err
}

func (l *Lab) estimator(ctx context.Context, name Heuristic, goal board.Board, fail func(error)) (_ Estimator, release func(), err error) {
	if err := name.Check(goal); err != nil {
		return nil, nil, err
	}
	if !name.Tabled() {
		return Untabled(name, goal), func() {}, nil
	}
	goal, renumber := withoutWalls(goal)
	if name == Walking {
		estimate, err := l.walking(ctx, goal)
		return func(tiles []int) int { return estimate(renumber(tiles)) }, func() {}, err
	}
	set, err := l.patternTables(ctx, goal)
	if err != nil {
		return nil, nil, err
	}
	estimate := patterns(set.Value.(*pdb.Set), goal, fail)
	return func(tiles []int) int { return estimate(renumber(tiles)) }, set.Release, nil
}

func newSearch(ctx context.Context, task Task) *search {
	s := &search{
		Method: task.Method, start: task.Board, goal: task.Goal,
		ctx: ctx, pollMask: 255, trace: task.Trace, report: task.Report, onExpand: task.Expand,
	}
	if !task.Goal.IsOrdinary() {
		s.pollMask = 7 // matching identical tiles is slow
	}
	if task.Algorithm == Bidirectional {
		s.start = blurred(task.Board, task.Goal)
	}
	s.alphabet = alphabetOf(s.start)
	s.target = s.alphabet.target(s.goal)
	return s
}

func (s *search) run() []board.Move {
	switch s.Algorithm {
	case BreadthFirst:
		return s.breadthFirst()
	case DepthFirst:
		return s.depthFirst()
	case IterativeDeepening, IDAStar:
		return s.deepen()
	case Bidirectional:
		return s.bidirectional()
	}
	return s.bestFirst()
}

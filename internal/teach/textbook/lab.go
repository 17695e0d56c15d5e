package textbook

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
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
	return &Lab{
		memory: memory, tables: tablecache.New(store, memory, budget.NewCores(threads), nil),
		turn: make(chan struct{}, 1), walkingTables: map[walkingKey]map[string]uint8{},
	}
}

// Close frees the tables.
func (l *Lab) Close() { l.tables.Close() }

// Task is one search.
type Task struct {
	Method
	Board, Goal board.Board
	Time        time.Duration // if above 0, limits the search and the making of its tables
	Trace       *Trace        // if set, is filled in
	Report      func(Stats)   // if set, is called often
}

// Result is the outcome of a search.
type Result struct {
	Stats
	Solvable bool
	Moves    []board.Move // nil if there is no solution
	// LowerBound is what the search, its heuristic and the Manhattan distance prove.
	LowerBound int
	// Stopped is [ErrMemory], [ErrNodes] or the context's error, if a limit came first.
	Stopped error
	// Elapsed is the time of the search, and Setup that of its tables.
	Elapsed, Setup time.Duration
}

// Optimal reports whether the solution is proven shortest.
func (r *Result) Optimal() bool { return r.Moves != nil && len(r.Moves) == r.LowerBound }

// Check returns an error if the method cannot search boards of a size.
func (m Method) Check(size board.Size) error {
	switch {
	case size.Cells() > MaxCells:
		return fmt.Errorf("the textbook searches take boards of up to %d cells, not %v", MaxCells, size)
	case m.Heuristic == Walking:
		return checkWalking(size)
	case m.Heuristic == PDB:
		return checkPatterns(size)
	}
	return nil
}

// Run does a task. A limit is no error, and nor is an unsolvable board, which
// its parity shows without a search.
func (l *Lab) Run(ctx context.Context, task Task) (result Result, err error) {
	if task.Method, err = task.Complete(); err != nil {
		return result, err
	}
	if err := task.Check(task.Board.Size()); err != nil {
		return result, err
	}
	if verdict, err := board.Check(task.Board, task.Goal); !verdict.Solvable {
		return result, err
	}
	result.Solvable, result.LowerBound = true, board.Manhattan(task.Board, task.Goal)
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
		err = l.run(ctx, task, &result)
	case <-ctx.Done():
		err = ctx.Err()
	}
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
	s := &search{
		Method: task.Method, start: task.Board, goal: task.Goal, target: stateOf(task.Goal),
		ctx: ctx, trace: task.Trace, report: task.Report,
	}
	releaseTables, err := l.equip(s)
	if result.Setup = time.Since(began); err != nil {
		return err
	}
	defer releaseTables()
	memory, release := l.tables.Reserve(l.memory)
	defer release()
	s.capacity = int(min(math.MaxInt32, memory/nodeBytes(task.Board.Size())))

	moves := s.run()
	result.Stats, result.Elapsed = s.Stats, time.Since(began)-result.Setup
	bound := max(result.LowerBound, s.lowerBound, s.estimate(stateOf(task.Board)))
	result.LowerBound = bound + (bound^result.LowerBound)&1 // every solution has the Manhattan distance's parity
	if s.kept > s.capacity/4 && s.Algorithm != IterativeDeepening && s.Algorithm != IDAStar {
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

// equip gives a search its heuristic.
func (l *Lab) equip(s *search) (release func(), err error) {
	release = func() {}
	switch s.Heuristic {
	case "":
		s.estimate = func(state) int { return 0 }
	case Misplaced:
		s.estimate = misplaced(s.goal)
	case Manhattan:
		s.estimate = manhattan(s.goal)
	case LinearConflict:
		s.estimate = linearConflict(s.goal)
	case Walking:
		s.estimate, err = l.walking(s.ctx, s.goal)
	case PDB:
		var set *tablecache.Set
		if set, err = l.patternTables(s.ctx, s.goal); err == nil {
			s.estimate, release = patterns(set.Value.(*pdb.Set), s.goal, func(err error) { s.stopped = err }), set.Release
		}
	default:
		err = fmt.Errorf("there is no heuristic %.30q", s.Heuristic)
	}
	return release, err
}

func (s *search) run() []board.Move {
	switch s.Algorithm {
	case BreadthFirst:
		return s.breadthFirst()
	case DepthFirst:
		return s.depthFirst()
	case IterativeDeepening:
		return s.iterativeDeepening()
	case Bidirectional:
		return s.bidirectional()
	case IDAStar:
		return s.idaStar()
	}
	return s.bestFirst()
}

package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/census"
	"github.com/taquin/taquin/internal/general/engine"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/solve"
)

// DefaultTime is how long a state is searched when [Options] sets neither Time nor Optimal.
const DefaultTime = 10 * time.Second

// ErrMemory means that a census does not fit. The error's text says what it needs.
var ErrMemory = census.ErrMemory

// Options steers one search.
type Options struct {
	// Time, if above 0, ends the search, table building included.
	Time time.Duration
	// Optimal searches until the proof, or until Time.
	Optimal bool
	// Fix lists the labels of pieces to keep in place in a first, smaller search.
	// Its solution is only a bound for the full search, which may move them.
	Fix []string
	// Explain fills in the result's Savings.
	Explain bool
	// Ahead, if set, tells how many states wait after this one. Their work and
	// their time count when the solver weighs building bigger tables.
	Ahead func() int
	// Progress, if set, is called with each better solution, and a few times a
	// second during long work. Calls do not overlap.
	Progress func(Progress)
}

// Progress is a report from a search under way.
type Progress struct {
	// Best is the result so far.
	Best Result
	// Stage is the work in hand.
	Stage solve.Stage
	// Done is the share of that work that is finished, from 0 to 1.
	Done float64
}

// Result is what a search knows of one state.
type Result struct {
	// Decided tells whether Solvable is known. Only repeated labels and a limit together leave it unknown.
	Decided, Solvable bool
	// Reason says why the state is unsolvable.
	Reason string
	// Found tells whether Moves is a solution; a solved state's has no moves.
	Found bool
	// Moves names the shortest solution found. It has been replayed.
	Moves []string
	// LowerBound is proven: no solution is shorter.
	LowerBound int
	// Optimal tells whether Moves is proven to be a shortest solution.
	Optimal bool
	// Restricted is the best solution that keeps the pieces of Options.Fix in place, or nil.
	Restricted []string
	// Stopped is the limit that ended the search, if one did.
	Stopped solve.Stop
	Nodes   int64
	Elapsed time.Duration
	Savings []Saving
}

// Solver solves the states of one puzzle, and keeps its tables from one to the
// next. It is safe for concurrent use: calls take turns, each on all the threads.
type Solver struct {
	puzzle    *Puzzle
	off       model.Reductions
	resources engine.Resources
	sizes     func() sizes
	pool      budget.Pool

	mu         sync.Mutex
	engine     *engine.Engine
	restricted *Solver // for the cells that were last fixed
}

// NewSolver returns a solver that does without the given reductions. It builds nothing until a state needs it.
func NewSolver(p *Puzzle, config solve.Config, without ...Reduction) (*Solver, error) {
	off, err := turnOff(without)
	if err != nil {
		return nil, err
	}
	resources := engine.Resources{Memory: budget.Memory(config.Memory), Cores: budget.NewCores(config.Threads)}
	if !config.NoCache {
		resources.Store = tablefile.NewStore(config.CacheDir, config.Warn)
	}
	return newSolver(p, off, resources), nil
}

func newSolver(p *Puzzle, off model.Reductions, r engine.Resources) *Solver {
	return &Solver{puzzle: p, off: off, resources: r, sizes: sync.OnceValue(p.sizes), engine: engine.New(p.problem(), off, r)}
}

// Close frees the solver's tables.
func (s *Solver) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.engine.Close(); s.restricted != nil {
		return s.restricted.Close()
	}
	return nil
}

// Solve searches for the shortest way from a state to a goal.
//
// An unsolvable state is an answer, not an error. So is the end of ctx or of
// the time: the result is then the best so far, and says what stopped it.
func (s *Solver) Solve(ctx context.Context, state State, options Options) (Result, error) {
	colours, err := s.puzzle.spec.Encode(state, s.puzzle.spec.Solving)
	if err != nil {
		return Result{}, err
	} else if options.Time < 0 {
		return Result{}, fmt.Errorf("the time limit %v is negative", options.Time)
	} else if !options.Optimal {
		options.Time = cmp.Or(options.Time, DefaultTime)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resources.Cores.Enter()
	defer s.resources.Cores.Leave()
	request := engine.Request{State: colours, Clock: budget.NewClock(ctx, options.Time, &s.pool)}
	defer request.Clock.Stop()
	if options.Ahead != nil {
		request.Ahead = options.Ahead()
	}
	var first engine.Outcome
	if len(options.Fix) > 0 {
		if first, err = s.restrict(state, request, options.Fix); err != nil {
			return Result{}, err
		}
		request.Known = first.Moves
	}
	result := func(o engine.Outcome) Result {
		r := Result{
			Decided: o.Solvable != nil, Solvable: o.Solvable != nil && *o.Solvable, Reason: o.Reason, Found: o.Moves != nil,
			LowerBound: o.LowerBound, Optimal: o.Optimal(), Nodes: o.Nodes + first.Nodes, Elapsed: request.Clock.Elapsed(),
		}
		if r.Found {
			r.Moves = s.puzzle.named(o.Moves)
		}
		if first.Moves != nil {
			r.Restricted = s.puzzle.named(first.Moves)
		}
		return r
	}
	if options.Progress != nil {
		request.Progress = func(best engine.Outcome, stage solve.Stage, done float64) {
			options.Progress(Progress{Best: result(best), Stage: stage, Done: done})
		}
	}
	outcome, err := s.engine.Solve(request)
	r := result(outcome)
	if r.Stopped, err = stopOf(err); r.Optimal {
		r.Stopped = solve.NotStopped
	}
	if options.Explain {
		r.Savings = s.searchSavings(outcome)
	}
	return r, err
}

func stopOf(err error) (solve.Stop, error) {
	switch {
	case errors.Is(err, context.Canceled):
		return solve.StoppedInterrupt, nil
	case errors.Is(err, context.DeadlineExceeded):
		return solve.StoppedTime, nil
	}
	return solve.NotStopped, err
}

// restrict solves a state with some pieces kept in place, in a part of the time
// and the memory. The outcome's moves are those of the whole puzzle.
func (s *Solver) restrict(state State, request engine.Request, labels []string) (engine.Outcome, error) {
	cells, err := s.puzzle.spec.Holding(state, labels)
	if err != nil {
		return engine.Outcome{}, err
	}
	if s.restricted == nil || !slices.Equal(s.restricted.puzzle.still[len(s.puzzle.still):], cells) {
		p, err := s.puzzle.Fix(state, labels...)
		if err != nil {
			return engine.Outcome{}, err
		} else if s.restricted != nil {
			s.restricted.engine.Close()
		}
		resources := s.resources
		resources.Memory /= 8
		s.restricted = newSolver(p, s.off, resources)
	}
	request.Clock = budget.NewClock(request.Clock.Context(), max(1, min(request.Clock.Left()/3, DefaultTime)), nil)
	defer request.Clock.Stop()
	outcome, err := s.restricted.engine.Solve(request)
	for i, move := range outcome.Moves {
		outcome.Moves[i] = s.puzzle.model.Number(s.restricted.puzzle.model.Moves[move])
	}
	_, err = stopOf(err)
	return outcome, err
}

// Census is the number of states at each distance from a puzzle's start.
type Census struct {
	Depths  []int64 // from distance 0
	Savings []Saving
}

// Census visits every state that the start reaches, in two bits a state or
// fewer. If that does not fit, it returns [ErrMemory] before any long work.
// progress, if set, is told from any goroutine what share is done.
func (s *Solver) Census(ctx context.Context, progress func(done float64)) (Census, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resources.Cores.Enter()
	defer s.resources.Cores.Leave()
	s.engine.Close() // the census may need all the memory
	p := s.puzzle
	counts, err := census.Census{
		Model: p.model, Palette: p.spec.Full.Palette, Root: p.origin(p.spec.Full),
		Off: s.off, Memory: s.resources.Memory, Cores: s.resources.Cores, Report: progress,
	}.Run(ctx)
	if err != nil {
		return Census{}, err
	}
	list := s.spaceSavings()
	list.add(Symmetry, s.off.NoSymmetry, "%s entries of 2 bits become %s", humanize.Comma(counts.Indexed), humanize.Comma(counts.Kept))
	return Census{counts.Depths, list}, nil
}

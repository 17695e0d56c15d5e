package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin/internal/general/engine"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// DefaultTime is how long a state is searched when [Options] sets neither Time nor Optimal.
const DefaultTime = 10 * time.Second

// A solver plans 1/workingPart of its memory for beams, and for what it keeps of the puzzle beside tables.
const workingPart = 4

// ErrMemory is [search.ErrMemory]. It means that a census, or the group of the moves, does not fit.
var ErrMemory = search.ErrMemory

// The types of package search, for the moves of a puzzle. Known and Scramble may be written as for
// [Puzzle.ParseMoves], and may come to 1,048,576 moves of the metric.
type (
	Options  = search.Options[string]
	Result   = search.Result[string]
	Progress = search.Progress[string]
)

// Solver solves the states of one puzzle, and keeps its tables from one to the
// next. It is safe for concurrent use: calls take turns, each on all the threads.
type Solver struct {
	puzzle    *Puzzle
	off       model.Reductions
	resources *anytime.Resources
	memory    int64
	sizes     *sizes // once they are known in full

	pooled    bool   // the resources are shared with other solvers
	leavePool func() // nil until joinPool

	turn       chan struct{} // holds a value while a call has the solver
	engine     *engine.Engine
	lenient    *engine.Engine // for the last Options.Wrong above 0
	restricted *Solver        // for the cells that were last fixed
	toStart    *Solver        // for scrambles, where the start is not the one goal
}

// NewSolver returns a solver that does without the given reductions. It builds nothing until a state needs it.
func NewSolver(p *Puzzle, config search.Config, without ...search.Reduction) (*Solver, error) {
	off, err := turnOff(without)
	if err != nil {
		return nil, err
	}
	resources := anytime.NewResources(config)
	memory := resources.Tables.Memory()
	if config.Pool != nil && config.Memory > 0 {
		memory = min(memory, config.Memory)
	}
	s := newSolver(p, off, resources, memory)
	s.pooled = config.Pool != nil
	return s, nil
}

// joinPool has a shared pool count the solver's working memory, and lets
// it take that and the solver's tables between calls. The caller has the turn.
func (s *Solver) joinPool() {
	if !s.pooled || s.leavePool != nil {
		return
	}
	_, release := s.resources.Tables.Reserve(s.memory / workingPart)
	cancel := s.resources.Tables.WhenShort(func() {
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
			s.releaseEngines()
			if s.leavePool != nil { // another caller may have come first
				s.leavePool()
			}
		default:
		}
	})
	s.leavePool = func() {
		cancel()
		release()
		s.leavePool = nil
	}
}

func newSolver(p *Puzzle, off model.Reductions, r *anytime.Resources, memory int64) *Solver {
	return &Solver{puzzle: p, off: off, resources: r, memory: memory, turn: make(chan struct{}, 1), engine: engine.New(p.problem(), off, r, memory)}
}

// Close frees the solver's tables.
func (s *Solver) Close() error {
	s.turn <- struct{}{}
	s.release()
	<-s.turn
	return nil
}

// enter waits for the solver's turn, and then for a thread. If it returns no error, leave must follow.
func (s *Solver) enter(ctx context.Context) error {
	select {
	case s.turn <- struct{}{}:
	default: // a call that need not wait gives what it can, even after ctx has ended
		select {
		case s.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	s.joinPool()
	s.resources.Cores.Enter(ctx)
	return nil
}

// leave is deferred. After a panic the solver forgets what it has learnt, which may be half written.
func (s *Solver) leave() {
	defer func() { <-s.turn }()
	defer s.resources.Cores.Leave()
	if value := recover(); value != nil {
		s.releaseEngines()
		s.puzzle.model.Group.Forget()
		s.engine = engine.New(s.puzzle.problem(), s.off, s.resources, s.memory)
		s.lenient, s.restricted, s.sizes = nil, nil, nil
		panic(budget.Recovered(value))
	}
}

func (s *Solver) release() {
	s.releaseEngines()
	s.resources.Reset()
	if s.leavePool != nil {
		s.leavePool()
	}
}

func (s *Solver) releaseEngines() {
	if s.engine.Release(); s.lenient != nil {
		s.lenient.Release()
	}
	if s.restricted != nil {
		s.restricted.releaseEngines()
	}
	if s.toStart != nil {
		s.toStart.releaseEngines()
	}
}

// Solve searches for the shortest way from a state to a goal.
//
// An unsolvable state is an answer, not an error. So is the end of ctx or of
// the time: the result is then the best so far, and says what stopped it.
func (s *Solver) Solve(ctx context.Context, state State, options Options) (Result, error) {
	return kind.Solve(ctx, s.Kind(options.Wrong), state, options)
}

func (s *Solver) search(ctx context.Context, state State, options Options) (Result, error) {
	colours, err := s.puzzle.spec.Encode(state, s.puzzle.spec.Solving)
	if err != nil {
		return Result{}, err
	}
	if options.Wrong < 0 {
		return Result{}, fmt.Errorf("the number of wrong cells, %d, is negative", options.Wrong)
	}
	if !options.Optimal {
		options.Time = cmp.Or(options.Time, DefaultTime)
	}
	if err := s.enter(ctx); err != nil {
		return Result{Metric: s.puzzle.metric, Stopped: anytime.StopOf(err)}, nil
	}
	defer s.leave()
	job := s.engineFor(options.Wrong).Start(ctx, colours, search.Options[int]{
		Time: options.Time, MaxLength: options.MaxLength, Ahead: options.Ahead, Checkpoints: options.Checkpoints,
	})
	defer job.Stop()
	restricted, err := s.prepare(job, state, colours, &options)
	if err != nil {
		return Result{}, err
	}
	result := func(best search.Result[int]) Result {
		r := Result{
			Solvable: best.Found || job.Solvable, Reason: job.Reason, ErrorChance: job.ErrorChance, Found: best.Found, Metric: s.puzzle.metric,
			LowerBound: best.LowerBound, Optimal: best.Optimal, Stopped: best.Stopped, Nodes: best.Nodes, Elapsed: best.Elapsed,
		}
		r.Decided = r.Solvable || r.Reason != ""
		if r.Found {
			r.Moves = s.puzzle.named(best.Moves)
		}
		if restricted != nil {
			r.Restricted = s.puzzle.named(restricted)
		}
		return r
	}
	if options.Progress != nil {
		job.Progress = func(p search.Progress[int]) {
			options.Progress(Progress{Best: result(p.Best), Stage: p.Stage, Done: p.Done})
		}
	}
	best, err := job.Solve()
	r := result(best)
	if options.Explain {
		r.Savings = s.searchSavings(ctx, job.Explain())
	}
	return r, err
}

// engineFor returns the engine for which so many cells may be wrong.
func (s *Solver) engineFor(wrong int) *engine.Engine {
	if wrong == 0 {
		return s.engine
	} else if s.lenient == nil || s.lenient.Wrong != wrong {
		if s.lenient != nil {
			s.lenient.Release()
		}
		s.lenient = engine.New(s.puzzle.problem().Lenient(wrong), s.off, s.resources, s.memory)
	}
	return s.lenient
}

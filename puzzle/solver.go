package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin/internal/general/census"
	"github.com/taquin/taquin/internal/general/engine"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// DefaultTime is how long a state is searched when [Options] sets neither Time nor Optimal.
const DefaultTime = 10 * time.Second

// A solver plans 1/workingPart of its memory for beams, and for what it keeps of the puzzle beside tables.
const workingPart = 4

// ErrMemory means that a census, or the group of the moves, does not fit. The error's text says what it needs.
var ErrMemory = census.ErrMemory

// Options steers one search.
type Options struct {
	// Time, if above 0, ends the search, table building included.
	Time time.Duration
	// Optimal searches until the proof, or until Time.
	Optimal bool
	// Wrong is how many cells may differ from a goal at the end.
	Wrong int
	// Known is a solution that the caller has, for the search to beat. It may use any power of a move.
	Known []string
	// Scramble is the moves that made the state, one by one or as written for [Puzzle.ParseMoves].
	// If undoing them solves it, in up to 1,048,576 moves, the result is no longer than that.
	Scramble []string
	// LowerBound is a length that the caller has proven no solution to be
	// below. The search starts there, and the result's own bound rests on it.
	LowerBound int
	// MaxSolutions, if above 0, asks for every shortest solution, up to so many.
	// They are listed after the proof, within the same time.
	MaxSolutions int
	// Fix lists the labels of pieces to keep in place in a first, smaller search.
	// Its solution is only a bound for the full search, which may move them.
	Fix []string
	// Explain fills in the result's Savings.
	Explain bool
	// Ahead, if set, tells how many states wait after this one. Their work and
	// their time count when the solver weighs building bigger tables.
	Ahead func() int
	// Progress, if set, is called with each better solution, each higher lower bound, and a few
	// times a second during long work. Calls do not overlap.
	Progress func(Progress)
	// Checkpoints, if set, saves a long proof, and resumes one that it has.
	Checkpoints *search.Checkpoints
}

// Progress is a report from a search under way.
type Progress struct {
	// Best is the result so far.
	Best Result
	// Stage is the work in hand.
	Stage search.Stage
	// Done is the share of that work that is finished, from 0 to 1.
	Done float64
}

// Result is what a search knows of one state.
type Result struct {
	// Decided tells whether Solvable is known. Only repeated labels and a limit together leave it unknown.
	Decided, Solvable bool
	// Reason says why the state is unsolvable.
	Reason string
	// ErrorChance is 0 unless "unsolvable" rests on a random test, whose proof did not fit the limits.
	// That takes over 256 cells, each counted once for every orientation. Reason then says so too.
	ErrorChance float64
	// Found tells whether Moves is a solution; a solved state's has no moves.
	Found bool
	// Moves names the shortest solution found. It has been replayed.
	Moves []string
	// LowerBound is proven: no solution is shorter.
	LowerBound int
	// Optimal tells whether Moves is proven to be a shortest solution.
	Optimal bool
	// Solutions lists the shortest solutions, if Options.MaxSolutions asked for them and one is proven
	// shortest. They are in the order of [Puzzle.Moves], and Moves is the first. Moves that
	// commute make different solutions in each order. AllListed tells that there are no more.
	Solutions [][]string
	AllListed bool
	// Restricted is the best solution that keeps the pieces of Options.Fix in place, or nil.
	Restricted []string
	// Stopped is the limit that ended the search, if one did.
	Stopped search.Stop
	Nodes   int64
	Elapsed time.Duration
	Savings []Saving
}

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
}

// NewSolver returns a solver that does without the given reductions. It builds nothing until a state needs it.
func NewSolver(p *Puzzle, config search.Config, without ...Reduction) (*Solver, error) {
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
// it take the solver's tables between calls. The caller has the turn.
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
		default:
		}
	})
	s.leavePool = func() {
		cancel()
		release()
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
		s.leavePool = nil
	}
}

func (s *Solver) releaseEngines() {
	if s.engine.Release(); s.lenient != nil {
		s.lenient.Release()
	}
	if s.restricted != nil {
		s.restricted.releaseEngines()
	}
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
	} else if options.Wrong < 0 {
		return Result{}, fmt.Errorf("the number of wrong cells, %d, is negative", options.Wrong)
	} else if !options.Optimal {
		options.Time = cmp.Or(options.Time, DefaultTime)
	}
	if err := s.enter(ctx); err != nil {
		return Result{Stopped: anytime.StopOf(err)}, nil
	}
	defer s.leave()
	job := s.engineFor(options.Wrong).Start(ctx, colours, anytime.Options[int]{Time: options.Time, Ahead: options.Ahead, Keeper: (*proof.Keeper)(options.Checkpoints)})
	defer job.Stop()
	restricted, err := s.prepare(job, state, colours, &options)
	if err != nil {
		return Result{}, err
	}
	result := func(best anytime.Status[int]) Result {
		r := Result{
			Decided: best.Found || job.Solvable || job.Reason != "", Solvable: best.Found || job.Solvable, Reason: job.Reason, ErrorChance: job.ErrorChance, Found: best.Found,
			LowerBound: best.LowerBound, Optimal: best.Optimal, Stopped: best.Stopped, Nodes: best.Nodes, Elapsed: best.Elapsed,
		}
		if r.Found {
			r.Moves = s.puzzle.named(best.Moves)
		}
		if restricted != nil {
			r.Restricted = s.puzzle.named(restricted)
		}
		return r
	}
	if options.Progress != nil {
		job.Progress = func(p anytime.Progress[int]) { options.Progress(Progress{result(p.Best), p.Stage, p.Done}) }
	}
	best, err := job.Solve()
	r := result(best)
	if r.AllListed = options.MaxSolutions > 0 && r.Decided && !r.Solvable; options.MaxSolutions > 0 && r.Optimal && err == nil {
		list, all := job.List(options.MaxSolutions)
		r = result(job.Status())
		for _, moves := range list {
			if err := job.Replay(moves); err != nil {
				return Result{}, err
			}
			r.Solutions = append(r.Solutions, s.puzzle.named(moves))
		}
		r.Moves, r.AllListed = r.Solutions[0], all
	}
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

package engine

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/solve"
)

// Request is a state to solve.
type Request struct {
	State []byte
	Clock *budget.Clock
	// Known is a solution to beat, or nil.
	Known []int
	// Ahead is the number of similar states that wait.
	Ahead int
	// Progress may be nil. Calls do not overlap.
	Progress func(best Outcome, stage solve.Stage, done float64)
}

// Outcome is what is known of a state.
type Outcome struct {
	// Solvable is nil while undecided. Reason says why it is false.
	Solvable *bool
	Reason   string
	// Moves is the best solution, which has been replayed, or nil.
	Moves      []int
	LowerBound int
	Nodes      int64

	// What the reductions gave, for an explanation.
	Whole                        bool  // the tables are one of whole states
	Entries                      int64 // in the tables
	Tables, Views, Openings      int
	TableBound, SumBound, Greedy int  // Greedy is the best length that no proof found, or 0
	Decided                      bool // solvability was known before any search
	EvenSteps                    bool
}

// Optimal reports whether the solution is proven shortest.
func (o *Outcome) Optimal() bool { return o.Moves != nil && len(o.Moves) <= o.LowerBound }

// job is one search.
type job struct {
	*Engine
	Request
	best Outcome

	goal   int        // one that can perhaps be reached
	member group.Perm // takes the state there, if that is known
	root   []byte     // a state of the same orbit, for tables: a goal if possible

	proof
	greed

	reporting  sync.Mutex
	nextReport time.Time
}

// Solve searches until the proof or the end of the clock. With its context's error, the outcome is the best so far.
func (e *Engine) Solve(r Request) (Outcome, error) {
	j := &job{Engine: e, Request: r, root: r.State}
	err := j.run()
	if errors.Is(err, table.ErrNoGoal) {
		return Outcome{Solvable: new(false), Reason: e.whyNot(r.State), Nodes: j.best.Nodes, Decided: j.best.Decided}, nil
	}
	return j.best, err
}

func (j *job) run() error {
	if j.Solved(j.State) {
		j.best.Decided = true
		return j.offer([]int{})
	} else if len(j.Moves) == 0 {
		return table.ErrNoGoal
	}
	j.best.LowerBound = 1
	if j.Known != nil {
		if err := j.offer(j.Known); err != nil {
			return err
		}
	}
	if !j.off.NoMembership {
		j.goal, j.member = j.reach(j.Clock.Context(), j.State)
		if j.best.Decided = j.goal < 0 || j.member != nil; j.goal < 0 {
			return table.ErrNoGoal
		} else if j.member != nil {
			j.best.Solvable, j.root = new(true), j.member.Apply(j.State)
		}
	}
	err := j.aim()
	for err == nil && !j.best.Optimal() {
		if err = j.Clock.Context().Err(); err == nil {
			err = j.step()
		}
	}
	return err
}

// Shares of the time that is left.
const (
	fallbackShare = 1.0 / 20 // no longer step is begun without a solution in hand
	boundShare    = 1.0 / 12 // the longest step for a lower bound, if the proof is out of reach
	tableShare    = 1.0 / 2
)

// step does the next piece of work. Work is planned in estimated nanoseconds of
// one thread, so that a search with no time limit does the same on every machine.
func (j *job) step() error {
	left, next := j.left(), j.forecast*j.nodeCost()
	// So near the bound, forecasts say little, and a beam has little left to gain.
	near := len(j.best.Moves)-j.best.LowerBound <= 2
	hopeless := j.beamSolves && !near && j.proofNodes()*j.nodeCost() > 4*left
	allowance := left*tableShare + float64(j.Clock.Credit(j.Ahead))
	if hopeless {
		allowance = left * boundShare
	}
	tier, cost := j.worthwhileTier(next, allowance)
	if tier >= 0 {
		next = cost
	}
	if !j.off.NoGreedy {
		if j.best.Moves == nil && !j.spelled && j.width > 0 && next > min(left*fallbackShare, 3e8) {
			return j.spell()
		} else if width := j.nextWidth(next, left, hopeless && next > allowance); width > 0 {
			return j.runBeam(width)
		}
	}
	if tier < 0 {
		return j.iterate()
	}
	if cost > left*tableShare {
		j.Clock.Borrow(time.Duration(cost))
	}
	return j.grow(tier)
}

// left returns the work that there is time for.
func (j *job) left() float64 {
	if left := j.Clock.Left(); left < budget.Forever {
		return float64(left) * (1 + 0.7*float64(j.Cores.Available()-1))
	}
	return math.Inf(1)
}

// offer replays a solution, and keeps it if it is the best.
func (j *job) offer(moves []int) error {
	if !j.Solved(j.Play(j.State, moves)) || len(moves) < j.best.LowerBound {
		return fmt.Errorf("internal error: %d moves were taken for a solution, and are not one or beat the lower bound %d", len(moves), j.best.LowerBound)
	}
	if j.best.Moves == nil || len(moves) < len(j.best.Moves) {
		j.best.Moves, j.best.Solvable = moves, new(true)
		j.nextReport = time.Time{}
		j.reporter(solve.Improving)(1)
	}
	return nil
}

// reporter returns a function that any goroutine may call, as often as it likes.
func (j *job) reporter(stage solve.Stage) func(done float64) {
	return func(done float64) {
		if j.Progress == nil || !j.reporting.TryLock() {
			return
		}
		defer j.reporting.Unlock()
		if now := time.Now(); now.After(j.nextReport) {
			j.nextReport = now.Add(100 * time.Millisecond)
			j.Progress(j.best, stage, done)
		}
	}
}

package rigid

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/search"
)

const (
	// A layout that is asked about again gets a table if that has at most tableGain times the states that its searches
	// have expanded. A table costs about three expansions a state, so a failed try wastes a bounded share of the work.
	tableGain = 4
	// A table may take 1/tableShare of the memory cap, and making it that share of a search's time.
	tableShare = 4
	// maxLayouts is how many layouts are remembered, and maxTables how many tables of each: its states may fall apart into many sets.
	maxLayouts, maxTables = 4096, 8
)

// Engine answers for states of any layout, and keeps the tables of those that are asked about again. It is safe for concurrent use.
type Engine struct {
	*anytime.Resources

	mu      sync.Mutex
	layouts map[string]*history // by signature
}

// history is what is known of a layout. The engine's lock guards it.
type history struct {
	// spent counts the states that searches have expanded since the last table was made. The next is tried once that is above due.
	spent, due int64
	building   bool
	tables     []tableKey
}

// tableKey names the table that was made from a canonical state.
type tableKey struct{ signature, state string }

// Problem is one state to solve.
type Problem struct {
	Layout *Layout
	Start  State

	spec      Spec
	signature string
	ranks     []uint8
}

// NewProblem returns the problem of a valid spec.
func NewProblem(spec Spec) *Problem {
	p := &Problem{spec: spec}
	p.Layout, p.Start = New(spec)
	p.signature, p.ranks = p.Layout.signature()
	return p
}

// ErrUnsolvable ends a search which has proven that there is no solution.
var ErrUnsolvable = errors.New("no position that can be reached meets the goal")

// note calls change with a layout's history, under the lock.
func (e *Engine) note(p *Problem, change func(*history)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.layouts[p.signature] == nil {
		if e.layouts == nil || len(e.layouts) == maxLayouts {
			e.layouts = map[string]*history{}
		}
		e.layouts[p.signature] = new(history)
	}
	change(e.layouts[p.signature])
}

// LookUp settles a run from its layout's table, which it makes if that is due. Without a table it does nothing.
func (e *Engine) LookUp(run *anytime.Run[Move], p *Problem) error {
	var keys []tableKey
	e.note(p, func(h *history) { keys = h.tables })
	for _, key := range keys {
		if set := e.Tables.Held(key); set != nil {
			answered, err := answer(run, p, set.Value.(*table))
			set.Release()
			if answered {
				return err
			}
		}
	}
	var spent int64
	e.note(p, func(h *history) {
		if !h.building && h.spent > h.due {
			h.building, spent = true, h.spent
		}
	})
	if spent == 0 {
		return nil
	}
	defer e.note(p, func(h *history) { h.building = false })
	t, err := e.build(run, p, spent)
	if errors.Is(err, ErrStates) || errors.Is(err, budget.ErrMemory) || anytime.StopOf(err) != search.NotStopped {
		e.note(p, func(h *history) { h.due = tableGain * spent })
		return nil
	} else if err != nil {
		return err
	}
	_, err = answer(run, p, t)
	return err
}

// answer settles a run if a table has its state.
func answer(run *anytime.Run[Move], p *Problem, t *table) (answered bool, err error) {
	o := newOrder(p.Layout, p.ranks)
	distance := t.distance(o.sort(p.Start))
	if distance < 0 {
		return false, nil
	}
	if !t.solvable {
		return true, ErrUnsolvable
	}
	if err := run.Raise(distance); err != nil || run.Settled() {
		return true, err
	}
	moves, err := t.descend(p.Layout, o, p.Start)
	if err != nil {
		return true, err
	}
	return true, run.Offer(moves)
}

// build makes the table of the states that a problem's can reach, and gives it to the cache.
func (e *Engine) build(run *anytime.Run[Move], p *Problem, spent int64) (*table, error) {
	ctx, cancel := Share(run, 1.0/tableShare)
	defer cancel()
	limits := e.limits(run)
	fitting := e.Tables.Memory() / tableShare / tableBytes(3, len(p.Start)) * 3
	limits.States = int(max(1, min(tableGain*spent, fitting, 1<<30)))
	all, solvable, err := Explore(ctx, p.Layout, p.Start, limits)
	if err != nil {
		return nil, err
	}
	defer all.Close()
	bytes := tableBytes(all.Len(), len(p.Start))
	got, release := e.Tables.Reserve(bytes)
	o := newOrder(p.Layout, p.ranks)
	var t *table
	err = budget.ErrMemory
	if got == bytes {
		t, err = newTable(ctx, e.Cores, all, solvable, o)
	}
	all.Close()
	release()
	if err != nil {
		return nil, err
	}
	key := tableKey{p.signature, string(o.sort(p.Start))}
	set := e.Tables.Load(tablecache.Plan{Key: key, Extra: bytes, Assemble: func([][]byte) any { return t }})
	<-set.Done // there is nothing to build, so this needs no thread
	set.Release()
	e.note(p, func(h *history) {
		h.spent, h.due = 0, 0
		h.tables = append([]tableKey{key}, h.tables[:min(len(h.tables), maxTables-1)]...)
	})
	return t, nil
}

// Share returns a context that ends after a share of the time that a run has left.
func Share(run *anytime.Run[Move], share float64) (context.Context, context.CancelFunc) {
	if end := run.After(share); !end.IsZero() {
		return context.WithDeadline(run.Context(), end)
	}
	return context.WithCancel(run.Context())
}

// limits leaves half of the memory to other searches.
func (e *Engine) limits(run *anytime.Run[Move]) Limits {
	return Limits{Pool: e.Tables, Memory: e.Tables.Memory() / 2, Report: run.Work}
}

// tuning is when a proof takes up what only a large puzzle needs.
type tuning struct {
	forgetAt int
	// It first tries for a pattern database once it has expanded outlinesAt states, and again at each outlineGrowth times
	// as many. That may have an entry for every outlineShare of those states, which takes about a third as long as they did.
	outlinesAt, outlineShare int
}

const outlineGrowth = 8

// Prove raises the lower bound, one distance at a time, until the run is settled or the bound meets a rival's solution.
// Otherwise it returns [ErrUnsolvable], or the error of the run's context, or one of memory.
//
// rival is called about once a millisecond. It returns the length of the best solution that others have found, or 0.
func (e *Engine) Prove(run *anytime.Run[Move], p *Problem, rival func() int) error {
	return e.prove(run, p, rival, tuning{forgetAt: 1 << forgetSlots, outlinesAt: 1 << 21, outlineShare: 32})
}

func (e *Engine) prove(run *anytime.Run[Move], p *Problem, rival func() int, t tuning) error {
	run.BeginProving(anytime.Part{})
	limits, known := e.limits(run), 0
	limits.Report = func(nodes int64, done float64) {
		run.Work(nodes, done)
		known = rival()
	}
	s, err := Shortest(p.Layout, p.Start, limits)
	defer func() {
		e.note(p, func(h *history) { h.spent += int64(s.Expanded()) })
		s.outlines.close()
		s.Close()
	}()
	s.ceiling, s.forgetAt = never, t.forgetAt
	for bound := 0; err == nil && !run.Settled(); {
		switch {
		case s.Goal() >= 0:
			moves := s.Path(s.Goal())
			if err := run.Offer(moves); err != nil {
				return err
			}
			return run.Raise(len(moves))
		case s.Exhausted() && s.ceiling == never:
			return ErrUnsolvable
		case s.Exhausted():
			return run.Raise(s.ceiling)
		}
		err = run.Raise(min(max(bound, s.Depths()), s.ceiling))
		if err == nil && !run.Settled() && s.Expanded() >= t.outlinesAt {
			t.outlinesAt = outlineGrowth * s.Expanded()
			limits := Limits{Pool: e.Tables, Memory: e.Tables.Memory() / tableShare, States: s.Expanded() / t.outlineShare}
			s.outlines, err = s.outlines.enlarged(run.Context(), p, limits)
		}
		if s.outlines != nil {
			s.ceiling, s.nearest = cmp.Or(known, never), never
		}
		if err == nil && !run.Settled() {
			depth := max(0, s.Depths()-1)
			err = s.Run(run.Context(), depth+2, true)
			bound = depth + s.nearest
		}
	}
	return err
}

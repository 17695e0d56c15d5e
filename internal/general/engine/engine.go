// Package engine solves states. It decides whether a goal can be reached, then
// lets beams and other methods bring the best solution down and iterations of IDA*
// push the lower bound up, on tables that grow as the work ahead justifies them.
package engine

import (
	"context"
	"slices"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/pieces"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/internal/search/anytime"
)

// The symmetries and the automaton may each take 1/aidMemory of the memory, and the group's chains 1/groupMemory.
const aidMemory, groupMemory = 8, 2

// Engine solves one state at a time, and keeps what it has learnt of its problem.
type Engine struct {
	// Problem is the one that is searched. It is the given one, held in one way, and as pieces if it has a form.
	*model.Problem
	given *model.Problem
	holds *model.Holds
	form  *pieces.Form

	*anytime.Resources
	off      model.Reductions
	share    int64 // of the cap
	overhead int64 // the memory that the group's chains hold

	// These are found when a job first needs them, as far as its time allows.
	symmetryList []symmetry.Symmetry
	pruner       prune.Automaton
	branching    float64
	boundList    []bound.Bound          // the bonds if they hold, then the travel
	matchers     map[int]*group.Matcher // by goal
	measures     map[int]bound.Measure  // by goal
	orbitGroups  map[int]*group.Group   // by the first cell of an orbit
	reducerMade  *words.Reducer
	book         *words.Book
	identity     string // of the problem, in a checkpoint
	insertion
	phasing

	tableSet
}

// New returns an engine that plans for so much of the memory.
func New(p *model.Problem, off model.Reductions, r *anytime.Resources, memory int64) *Engine {
	if p.Wrong > 0 { // these all rest on exact goals
		off.NoTable, off.NoPatterns, off.NoParity, off.NoSymmetry = true, true, true, true
	}
	e := &Engine{given: p, holds: model.NewHolds(p), Resources: r, share: memory, off: off}
	e.matchers, e.measures, e.orbitGroups = map[int]*group.Matcher{}, map[int]bound.Measure{}, map[int]*group.Group{}
	e.Problem = e.holds.Problem
	if !off.NoPieces {
		e.form = pieces.Of(e.Problem)
	}
	if e.form != nil {
		e.Problem = e.form.Problem
	}
	return e
}

// translate returns a state of the given problem as one of the searched, or nil if it has other pieces than the goals.
func (e *Engine) translate(state []group.Point) []group.Point {
	state = e.holds.First(state)
	if e.form != nil {
		return e.form.Translate(state)
	}
	return state
}

// Release gives the tables back to the cache. The engine can still be used.
func (e *Engine) Release() {
	e.drop()
	e.releasePhases()
}

// memory returns what is left for tables and searches.
func (e *Engine) memory() int64 { return e.share - e.overhead }

// aside runs work that only helps the search. Its poll fails after a side share of the time.
func (j *Job) aside(work func(ctx context.Context, poll func() error)) {
	ctx, cancel := j.SideContext()
	defer cancel()
	work(ctx, func() error { return j.Cores.Poll(ctx) })
}

// Reducer returns the reducer of the problem's moves.
func (e *Engine) Reducer() *words.Reducer {
	if e.reducerMade == nil {
		e.reducerMade = words.NewReducer(e.Model)
	}
	return e.reducerMade
}

func (j *Job) symmetries() []symmetry.Symmetry {
	if j.symmetryList == nil && j.off.NoSymmetry {
		j.symmetryList = []symmetry.Symmetry{symmetry.Identity(j.Model)}
	} else if j.symmetryList == nil {
		j.aside(func(_ context.Context, poll func() error) {
			j.symmetryList, _ = symmetry.Find(j.Problem, j.memory()/aidMemory, poll)
		})
	}
	return j.symmetryList
}

func (j *Job) automaton() prune.Automaton {
	if j.pruner == nil {
		if j.pruner = prune.None(len(j.Moves)); !j.off.NoPruning {
			j.aside(func(_ context.Context, poll func() error) {
				j.pruner = prune.Learn(j.Points, j.Moves, j.memory()/aidMemory, poll)
			})
		}
		j.branching = j.pruner.Branching()
	}
	return j.pruner
}

func (j *Job) bounds() []bound.Bound {
	if j.boundList == nil && !j.off.NoBounds {
		j.aside(func(_ context.Context, poll func() error) {
			if j.boundList = []bound.Bound{bound.Travel(j.Problem)}; j.Problem.Wrong == 0 {
				j.boundList = slices.Insert(j.boundList, 0, bound.Bonds(j.Problem, poll))
			}
		})
	}
	return j.boundList
}

// Explain returns what the reductions gave.
func (j *Job) Explain() Facts {
	j.Facts.Cells, j.Facts.Pieces = len(j.given.Cells), 0
	if j.form != nil {
		j.Facts.Pieces = len(j.Cells)
	}
	if f := &j.Facts; f.Openings > 0 || f.Whole {
		j.automaton()
		f.Symmetries, f.Branching = len(j.symmetries()), j.branching
	}
	if j.solver != nil {
		j.Facts.Phases = nil
		for _, p := range j.solver.Phases {
			j.Facts.Phases = append(j.Facts.Phases, Phase{p.States, p.Generators(j.Reducer())})
		}
	}
	return j.Facts
}

// Package engine solves states. It decides whether a goal can be reached, then
// lets beams bring the best solution down and iterations of IDA* push the lower
// bound up, on tables that grow as the work ahead justifies them.
package engine

import (
	"sync"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/internal/search/anytime"
)

// Engine solves one state at a time, and keeps what it has learnt of its problem.
type Engine struct {
	*model.Problem
	*anytime.Resources
	memory int64 // its share of the cap
	off    model.Reductions

	// Symmetries and Automaton are found when first asked for.
	Symmetries func() []symmetry.Symmetry
	Automaton  func() prune.Automaton
	branching  func() float64
	bounds     func() []bound.Bound // the bonds, then the travel
	book       func() *words.Book
	matchers   map[int]*group.Matcher // by goal

	tableSet
}

// New returns an engine that plans for so much of the memory.
func New(p *model.Problem, off model.Reductions, r *anytime.Resources, memory int64) *Engine {
	e := &Engine{Problem: p, Resources: r, memory: memory, off: off, matchers: map[int]*group.Matcher{}}
	e.Symmetries = sync.OnceValue(func() []symmetry.Symmetry {
		if off.NoSymmetry {
			return []symmetry.Symmetry{symmetry.Identity(p.Model)}
		}
		found, _ := symmetry.Find(p)
		return found
	})
	e.Automaton = sync.OnceValue(func() prune.Automaton {
		if off.NoPruning {
			return prune.None(len(p.Moves))
		}
		return prune.Learn(p.Points, p.Moves)
	})
	e.bounds = sync.OnceValue(func() []bound.Bound {
		if off.NoBounds {
			return nil
		}
		return []bound.Bound{bound.Bonds(p), bound.Travel(p)}
	})
	e.branching = sync.OnceValue(func() float64 { return e.Automaton().Branching() })
	e.book = sync.OnceValue(func() *words.Book { return words.New(p.Model) })
	return e
}

// Release gives the tables back to the cache. The engine can still be used.
func (e *Engine) Release() { e.drop() }

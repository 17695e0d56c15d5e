// Package ida is the search tree of one iteration of IDA*, which looks for a solution of a given length.
package ida

import (
	"math"
	"sync"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/search/proof"
)

// cutUnits is the number of parts into which an iteration is cut, for threads and for progress.
const cutUnits = 200

// View is a table, as seen through a symmetry.
type View struct {
	Table *table.Table
	// Moves gives the move in the table for each move of the puzzle.
	Moves []int
	// Place and Distance are those of the root.
	Place    index.Place
	Distance int
}

// Tree is the search for a solution of exactly Length moves, as package proof shares it out. A path is moves.
type Tree struct {
	*model.Problem
	Root      []group.Point
	Length    int
	Views     []View // at most MostViews; all of folded tables, or none
	Bounds    []bound.Bound
	Automaton prune.Automaton
	// Openings are those of the automaton's first steps that need trying.
	Openings []prune.Step
	// Whole makes a short iteration one unit, whose nodes are expanded one by one.
	Whole bool

	walkers sync.Pool
}

// at calls visit at the end of a path unless the path is refuted.
func (t *Tree) at(path proof.Path, visit func(*walker)) {
	w, ok := t.walkers.Get().(*walker)
	if !ok {
		w = newWalker(t)
	}
	defer t.walkers.Put(w)
	if w.follow(path) {
		visit(w)
	}
}

// Cut returns units that cover the iteration.
func (t *Tree) Cut(named bool) ([]proof.Unit, int64) {
	if t.Whole && !named {
		return []proof.Unit{{}}, 0
	}
	return proof.CutLevels(t, nil, cutUnits)
}

// Children returns the paths that are one move longer and still promise a solution.
func (t *Tree) Children(path proof.Path) (children []proof.Path, ok bool) {
	if len(path) >= t.Length-1 {
		return nil, false
	}
	t.at(path, func(w *walker) {
		for _, child := range w.expand(len(path)) {
			children = append(children, proof.Extend(path, int(child.Move)))
		}
	})
	return children, true
}

// Weigh takes each move to divide a unit evenly. The limit keeps the weight above 0.
func (t *Tree) Weigh(path proof.Path) (weight float64) {
	t.at(path, func(*walker) {
		weight = max(1e-100, math.Pow(float64(len(t.Moves)), -float64(len(path))))
	})
	return weight
}

// Search returns a solution that begins with path, or nil if there is none.
func (t *Tree) Search(path proof.Path, poll proof.Poll) (solution []int, err error) {
	t.at(path, func(w *walker) {
		w.poll, w.nodes, w.solution, w.err = poll, 0, nil, nil
		w.visit(len(path))
		solution, err, _ = w.solution, w.err, poll(w.nodes) // too late to stop anything
	})
	return solution, err
}

// Package ida runs one iteration of IDA*: it finds a solution of a given length,
// or proves that there is none.
package ida

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrTooLong means that an iteration passed its allowance of nodes.
var ErrTooLong = errors.New("the iteration is longer than allowed")

// tasks is the number of parts into which an iteration is cut, for threads and for progress.
const tasks = 200

// View is a table, as seen through a symmetry.
type View struct {
	Table *table.Table
	// Moves gives the move in the table for each move of the puzzle.
	Moves []int
	// Place and Distance are those of the root.
	Place    index.Place
	Distance int
}

// Iteration is a search for a solution of exactly Length moves.
type Iteration struct {
	*model.Problem
	Root      []byte
	Length    int
	Views     []View
	Bounds    []bound.Bound
	Automaton prune.Automaton
	// Openings are those of the automaton's first steps that need trying.
	Openings []prune.Step
	// Most is the number of nodes after which the iteration gives up.
	Most   int64
	Cores  *budget.Cores
	Report func(done float64)
}

type run struct {
	Iteration
	ctx             context.Context
	nodes, finished atomic.Int64
	tasks           int
	solution        atomic.Pointer[[]int]
}

// Run returns the solution, or nil, and the number of nodes that it expanded.
func (it Iteration) Run(ctx context.Context) (moves []int, nodes int64, err error) {
	r := &run{Iteration: it, ctx: ctx, tasks: 1}
	walkers := sync.Pool{New: func() any { return newWalker(r) }}
	w := newWalker(r)
	prefixes := [][]int{nil}
	for depth := 1; depth < min(it.Length, 40) && len(prefixes) < tasks; depth++ {
		var longer [][]int
		for _, prefix := range prefixes {
			longer = append(longer, w.extend(prefix)...)
		}
		prefixes = longer
	}
	walkers.Put(w)
	r.tasks = len(prefixes)
	if r.tasks > 0 {
		it.Cores.Each(r.tasks, func(i int) bool {
			w := walkers.Get().(*walker)
			defer walkers.Put(w)
			w.search(prefixes[i])
			r.finished.Add(1)
			return r.going()
		})
	}
	if solution := r.solution.Load(); solution != nil {
		return *solution, r.nodes.Load(), nil
	}
	if err = ctx.Err(); err == nil && r.nodes.Load() > it.Most {
		err = ErrTooLong
	}
	return nil, r.nodes.Load(), err
}

// going reports whether to go on. Once false, it stays so.
func (r *run) going() bool {
	r.Report(float64(r.finished.Load()) / float64(r.tasks))
	return r.solution.Load() == nil && r.nodes.Load() <= r.Most && r.ctx.Err() == nil
}

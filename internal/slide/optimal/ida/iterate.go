package ida

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// unitNodes is the mean size of a unit: large enough to fill the batches,
	// and small enough to keep all threads busy to the end.
	unitNodes = 1 << 14
	maxUnits  = 1 << 15
	maxDepth  = 31 // so that a unit's path names it
)

// Iteration is one search for a solution within the root's budget.
type Iteration struct {
	Engine expand.Engine
	Root   expand.Node
	// Forecast is about how many nodes it will take. It decides only how the work is cut.
	Forecast float64
	Cores    *budget.Cores
	// Report, if set, is called often, from any thread, with the nodes
	// expanded since the last call and the share of units that are done.
	Report func(nodes int64, done float64)
}

// Run returns a solution if there is one within the budget. If ctx ends
// first, it returns ctx's error; otherwise no solution means that there is none.
func (it Iteration) Run(ctx context.Context) (moves []board.Move, found bool, err error) {
	units, nodes := Cut(it.Engine, it.Root, unitsFor(it.Forecast))
	var (
		done  atomic.Int64
		ended atomic.Bool
		first sync.Once
		goal  expand.Node
	)
	poll := func(nodes int64) bool {
		if it.Report != nil {
			it.Report(nodes, float64(done.Load())/float64(max(1, len(units))))
		}
		if ctx.Err() != nil {
			ended.Store(true)
		}
		return !ended.Load()
	}
	poll(nodes)
	it.Cores.Each(len(units), func(i int) bool {
		if node, ok := Search(it.Engine, units[i:i+1], poll); ok {
			first.Do(func() { goal, found = node, true })
			ended.Store(true)
		}
		done.Add(1)
		return !ended.Load()
	})
	if !found {
		if ended.Load() {
			return nil, false, ctx.Err()
		}
		return nil, false, nil
	}
	moves, err = Moves(it.Engine, it.Root, goal)
	return moves, err == nil, err
}

func unitsFor(forecast float64) int { return int(min(forecast/unitNodes, maxUnits)) }

// Cut splits the tree below root into independent subtrees, its units: the
// nodes of the first depth that has the wanted number, or that holds the goal.
// Those with the most slack come first. They are the largest, which evens out
// the threads' loads, and the likeliest to hold a solution.
func Cut(e expand.Engine, root expand.Node, want int) (units []expand.Node, nodes int64) {
	units = []expand.Node{root}
	if want <= 1 || root.Solved() {
		return units, 0
	}
	s := searchers.Get().(*searcher)
	defer searchers.Put(s)
	s.batch.Use(e)
	for depth, found := 0, false; depth < maxDepth && len(units) < want && !found; depth++ {
		next := make([]expand.Node, 0, 4*len(units))
		for parents := range slices.Chunk(units, expand.MaxParents) {
			children, goal := s.batch.Expand(copy(s.batch.Parents[:], parents), next[len(next):cap(next)])
			next, found = next[:len(next)+children], found || goal
		}
		nodes, units = nodes+int64(len(units)), next
	}
	slices.SortFunc(units, func(a, b expand.Node) int {
		return cmp.Or(b.Slack(0)+b.Slack(1)-a.Slack(0)-a.Slack(1), cmp.Compare(a.Path, b.Path))
	})
	return units, nodes
}

// Package tableless finds shortest solutions without tables, on a board of any size
// that is a few dozen moves from its goal. It is IDA* with the Manhattan
// distance and linear conflicts.
package tableless

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
)

const (
	// Subtrees differ greatly in size, so each thread needs many to keep busy.
	subtreesPerThread = 512
	// soloNodes is the size of a tree that is not worth cutting up.
	soloNodes = 1 << 13
	// maxPrefix ends the cutting of a tree that is deep and hardly branches.
	maxPrefix = 128
	// batchNodes is how often a thread looks up from its search.
	batchNodes = 1 << 11
)

// Search is the search of one board. It is safe for concurrent use.
type Search struct {
	root *walker // never moved

	mu   sync.Mutex
	idle []*walker
}

// New prepares the search of a board whose sides are at least 2.
func New(b, goal board.Board) *Search { return &Search{root: newWalker(b, goal)} }

// Bound returns a length that no solution is below. Every solution has its
// parity, so iterations go up from it by 2.
func (s *Search) Bound() int { return int(s.root.estimate) }

// Iterate looks for a solution of at most bound moves. It reports complete if it
// found one or proved that there is none; otherwise ctx ended, or it expanded
// about maxNodes nodes (0 means no cap).
func (s *Search) Iterate(ctx context.Context, bound, threads int, maxNodes int64) (moves []board.Move, found, complete bool, nodes int64) {
	return s.IterateBelow(ctx, nil, bound, threads, maxNodes)
}

// IterateBelow is [Search.Iterate] among the solutions that begin with prefix
// and do not then undo its last move. The bound and the moves include prefix.
func (s *Search) IterateBelow(ctx context.Context, prefix []board.Move, bound, threads int, maxNodes int64) (moves []board.Move, found, complete bool, nodes int64) {
	if maxNodes <= 0 {
		maxNodes = math.MaxInt64
	}
	prefixes, solo := [][]board.Move{prefix}, maxNodes
	if threads > 1 {
		solo = min(solo, soloNodes)
	}
	run := s.run(ctx, prefixes, bound, 1, solo)
	nodes = run.nodes.Load()
	if !run.complete() && solo < maxNodes && nodes < maxNodes {
		run = s.run(ctx, s.split(prefixes, bound, threads*subtreesPerThread), bound, threads, maxNodes-nodes)
		nodes += run.nodes.Load()
	}
	if solution := run.solution.Load(); solution != nil {
		return *solution, true, true, nodes
	}
	return nil, false, run.complete(), nodes
}

// Prefixes cuts an iteration into at least count parts for [Search.IterateBelow],
// or fewer if its tree is too small. Together they cover the iteration.
func (s *Search) Prefixes(bound, count int) [][]board.Move {
	return s.split([][]board.Move{nil}, bound, count)
}

func (s *Search) split(prefixes [][]board.Move, bound, count int) [][]board.Move {
	w := s.take()
	defer s.give(w)
	for depth := 0; len(prefixes) < count && depth < min(bound, maxPrefix); depth++ {
		var longer [][]board.Move
		for _, prefix := range prefixes {
			w.below(prefix, clamp(bound), func(left int32) {
				if w.estimate == 0 {
					longer = append(longer, prefix)
					return
				}
				for m := board.Up; m <= board.Down; m++ {
					if w.open(m) {
						w.below([]board.Move{m}, left, func(int32) { longer = append(longer, slices.Clone(w.path)) })
					}
				}
			})
		}
		prefixes = longer
	}
	return prefixes
}

func clamp(bound int) int32 { return int32(min(max(bound, -1), math.MaxInt32)) }

// run searches below each prefix.
func (s *Search) run(ctx context.Context, prefixes [][]board.Move, bound, threads int, maxNodes int64) *iteration {
	run := &iteration{ctx: ctx, maxNodes: maxNodes, batch: min(batchNodes, maxNodes)}
	var next atomic.Int64
	work := func() {
		w := s.take()
		defer s.give(w)
		w.run = run
		for i, over := next.Add(1)-1, false; i < int64(len(prefixes)) && !over; i = next.Add(1) - 1 {
			w.below(prefixes[i], clamp(bound), func(left int32) { over = w.descend(left) })
		}
		run.nodes.Add(w.nodes)
		w.nodes, w.run = 0, nil
	}
	var group sync.WaitGroup
	for range min(threads, len(prefixes)) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	return run
}

// take returns a walker at the root. They are kept, since a huge board is slow to copy.
func (s *Search) take() *walker {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return s.root.clone()
	}
	w := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return w
}

func (s *Search) give(w *walker) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, w)
}

// iteration is what the threads of one iteration share.
type iteration struct {
	ctx             context.Context
	maxNodes, batch int64
	nodes           atomic.Int64
	cut             atomic.Bool // some part of the tree was left out
	solution        atomic.Pointer[[]board.Move]
}

func (it *iteration) complete() bool { return it.solution.Load() != nil || !it.cut.Load() }

func (it *iteration) solved(path []board.Move) {
	moves := append([]board.Move{}, path...)
	it.solution.CompareAndSwap(nil, &moves)
}

// charge takes over a thread's count of nodes, and reports whether it must stop.
func (it *iteration) charge(nodes *int64) bool {
	total := it.nodes.Add(*nodes)
	*nodes = 0
	if total >= it.maxNodes || it.ctx.Err() != nil || it.solution.Load() != nil {
		it.cut.Store(true)
	}
	return it.cut.Load()
}

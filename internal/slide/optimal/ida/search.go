// Package ida runs the iterations of IDA* on pattern databases.
package ida

import (
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// pollEvery is how many nodes are expanded between looks at the clock.
	pollEvery = 1 << 13
	// narrowest is the first batch's size. A wide batch overlaps more cache misses,
	// but strays from depth first, which a small tree with a solution pays for.
	// It grows by one node in widenEvery batches.
	narrowest, widenEvery = 20, 16
)

// searcher is the working memory of one thread.
type searcher struct {
	batch expand.Batch
	stack []expand.Node
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

// Search looks for the goal below a node, and returns the goal's node if it is
// there. poll is told of all the nodes that are expanded, and its error ends the search.
func Search(e expand.Engine, root expand.Node, poll proof.Poll) (goal expand.Node, found bool, err error) {
	if root.Solved() {
		return root, true, nil
	}
	s := searchers.Get().(*searcher)
	defer searchers.Put(s)
	s.batch.Use(e)
	stack, nodes := append(s.stack[:0], root), 0
	for steps := 0; len(stack) > 0 && !found && err == nil; steps++ {
		width := min(narrowest+steps/widenEvery, expand.MaxParents)
		top := max(0, len(stack)-width)
		n := copy(s.batch.Parents[:], stack[top:])
		stack = slices.Grow(stack[:top], 4*n)
		var children int
		children, found = s.batch.Expand(n, stack[top:top+4*n])
		if stack = stack[:top+children]; found {
			goal = stack[top+slices.IndexFunc(stack[top:], solved)]
		}
		if nodes += n; nodes >= pollEvery && !found {
			err, nodes = poll(int64(nodes)), 0
		}
	}
	_ = poll(int64(nodes)) // too late to stop anything
	s.stack = stack
	return goal, found, err
}

func solved(n expand.Node) bool { return n.Solved() }

// movesTo returns the moves from root to a goal that Search found below it. A node
// remembers only its first 31 moves, so the rest are found by searching again
// from there, which costs next to nothing.
func movesTo(e expand.Engine, root, goal expand.Node) ([]board.Move, error) {
	moves := make([]board.Move, 0, root.Left)
	for {
		known := len(moves)
		moves = appendWholePath(moves, goal)
		var ok bool
		for _, m := range moves[known:] {
			if root, ok = e.Child(root, m); !ok {
				return nil, errLost
			}
		}
		if root.Solved() {
			return moves, nil
		}
		root = root.Within(int(root.Left - goal.Left))
		root.Path = 1
		if goal, ok, _ = Search(e, root, func(int64) error { return nil }); !ok {
			return nil, errLost
		}
	}
}

// appendWholePath appends all the moves that a node remembers.
func appendWholePath(moves []board.Move, n expand.Node) []board.Move {
	return expand.AppendPath(moves, n.Path, (bits.Len64(n.Path)-1)/2)
}

var errLost = errors.New("the search cannot find its solution again")

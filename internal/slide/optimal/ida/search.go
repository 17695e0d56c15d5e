// Package ida runs the iterations of IDA* on pattern databases.
package ida

import (
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// pollEvery is how many nodes are expanded between looks at the clock.
	pollEvery = 1 << 13
	// narrowest is the first batch's size. A wide batch overlaps more cache misses,
	// but strays from depth first, which a small tree with a solution pays for.
	narrowest = 20
)

// searcher is the working memory of one thread.
type searcher struct {
	batch expand.Batch
	stack []expand.Node
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

// Search looks for the goal below the given nodes, the last first. It returns
// the goal's node, if it finds it before poll returns false. poll is told of
// all the nodes that are expanded.
func Search(e expand.Engine, roots []expand.Node, poll func(nodes int64) bool) (goal expand.Node, found bool) {
	if i := slices.IndexFunc(roots, solved); i >= 0 {
		return roots[i], true
	}
	s := searchers.Get().(*searcher)
	defer searchers.Put(s)
	s.batch.Use(e)
	stack, nodes := append(s.stack[:0], roots...), 0
	for steps := 0; len(stack) > 0 && !found; steps++ {
		width := min(narrowest+steps/16, expand.MaxParents)
		top := max(0, len(stack)-width)
		n := copy(s.batch.Parents[:], stack[top:])
		stack = slices.Grow(stack[:top], 4*n)
		var children int
		children, found = s.batch.Expand(n, stack[top:top+4*n])
		if stack = stack[:top+children]; found {
			goal = stack[top+slices.IndexFunc(stack[top:], solved)]
		}
		if nodes += n; nodes >= pollEvery {
			goOn := poll(int64(nodes))
			if nodes = 0; !goOn {
				break
			}
		}
	}
	poll(int64(nodes))
	s.stack = stack
	return goal, found
}

func solved(n expand.Node) bool { return n.Solved() }

// Moves returns the moves from root to a goal that Search found below it. A node
// remembers only its first 31 moves, so the rest are found by searching again
// from there, which costs next to nothing.
func Moves(e expand.Engine, root, goal expand.Node) ([]board.Move, error) {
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
		if goal, ok = Search(e, []expand.Node{root}, func(int64) bool { return true }); !ok {
			return nil, errLost
		}
	}
}

// appendWholePath appends all the moves that a node remembers.
func appendWholePath(moves []board.Move, n expand.Node) []board.Move {
	return expand.AppendPath(moves, n.Path, (bits.Len64(n.Path)-1)/2)
}

var errLost = errors.New("the search cannot find its solution again")

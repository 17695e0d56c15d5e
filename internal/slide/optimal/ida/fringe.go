package ida

import (
	"slices"
	"unsafe"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// FringeBytes is the memory for each node that a fringe may hold: in two iterations, with their order and room to grow.
	FringeBytes = 3 * int64(unsafe.Sizeof(expand.Node{}))
	// ranks is above the rank of every node that is worth sorting.
	ranks = 256
)

// Fringe is IDA* that remembers where the bound cut each iteration off, and begins the next one there.
// It takes the nodes nearest the goal first, as A* does. On random 15-puzzles the iteration that has
// the solution then takes a third of the nodes. It is for one thread.
type Fringe struct {
	*searcher
	engine expand.Engine
	root   expand.Node
	bound  int // of the next iteration
}

// NewFringe returns the search from a bound on, which holds up to about so many nodes. It must be released.
func NewFringe(e expand.Engine, root expand.Node, bound, room int) *Fringe {
	s := newSearcher(e, root.Within(bound))
	s.room = room
	return &Fringe{s, e, root, bound}
}

// Release frees the fringe, which may be nil.
func (f *Fringe) Release() {
	if f != nil {
		searchers.Put(f.searcher)
	}
}

// Serves reports whether the next iteration can be that of a bound. The fringe may be nil.
func (f *Fringe) Serves(bound int) bool {
	return f != nil && f.room > 0 && f.bound == bound
}

// Iterate runs the next iteration, which the fringe must serve. It returns the moves on the goal's case, if there is a solution.
func (f *Fringe) Iterate(poll proof.Poll) (moves []board.Move, found bool, err error) {
	f.earlier, f.cutOff = f.cutOff, f.earlier[:0]
	f.sortEarlier()
	goal, found, err := f.run(poll)
	if found {
		moves, err = movesTo(f.engine, f.root.Within(f.bound), goal)
	}
	if found || err != nil {
		f.room = 0
	}
	f.bound += 2
	return moves, found, err
}

// rank is low for a node that is near the goal. One view has no slack here, and the other's counts half.
func rank(n *expand.Node) int {
	return min(max(int(n.Left)-n.Slack(0)-n.Slack(1), 0), ranks-1)
}

// sortEarlier is a counting sort.
func (s *searcher) sortEarlier() {
	var starts [ranks + 1]int32
	for i := range s.earlier {
		starts[rank(&s.earlier[i])+1]++
	}
	for r := range ranks {
		starts[r+1] += starts[r]
	}
	s.order = slices.Grow(s.order[:0], len(s.earlier))[:len(s.earlier)]
	for i := range s.earlier {
		r := rank(&s.earlier[i])
		s.order[starts[r]] = int32(i)
		starts[r]++
	}
}

// Package tableless finds shortest solutions without tables, on a board of any size
// that is a few dozen moves from its goal. It is IDA* with the Manhattan
// distance and linear conflicts.
package tableless

import (
	"cmp"
	"context"
	"math"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/proof"
)

// pollEvery is how many nodes are expanded between looks at the clock.
const pollEvery = 1 << 11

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

// Iterate looks for a solution of at most bound moves, on the caller's thread alone. It
// returns nil and no error if there is none, and gives up after about maxNodes if that is above 0.
func (s *Search) Iterate(ctx context.Context, bound int, maxNodes int64) (moves []board.Move, nodes int64, err error) {
	moves, err = s.below(nil, bound, min(pollEvery, cmp.Or(maxNodes, pollEvery)), func(more int64) error {
		if nodes += more; maxNodes > 0 && nodes >= maxNodes {
			return proof.ErrNodes
		}
		return budget.Poll(ctx)
	})
	return moves, nodes, err
}

// below searches the solutions that begin with prefix and do not then undo its last move.
func (s *Search) below(prefix proof.Path, bound int, every int64, poll proof.Poll) ([]board.Move, error) {
	w := s.take()
	defer s.give(w)
	w.every, w.poll, w.nodes, w.solution, w.err = every, poll, 0, nil, nil
	w.below(prefix, clamp(bound), func(left int32) { w.descend(left) })
	_ = poll(w.nodes) // too late to stop anything
	return w.solution, w.err
}

func clamp(bound int) int32 { return int32(min(max(bound, -1), math.MaxInt32)) }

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

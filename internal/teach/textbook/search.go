// Package textbook holds the searches that courses teach, written to be read.
// They share nothing with the fast solver but the pattern databases, and the matching of identical tiles.
//
// Start with blind.go, informed.go and deepening.go. All the searches count alike:
//
//   - A node is expanded when the search begins to make its children. A goal is
//     recognised when its turn to be expanded comes, and is not counted.
//   - Each child is generated, even one that is then dropped as a duplicate. The
//     start is not, and the move that undoes the last one is never tried.
//   - The frontier is the nodes that wait their turn. Iterative deepening and
//     IDA* keep only the current path, so that is their frontier.
package textbook

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
)

// The limits, besides a context's, that may stop a search.
var (
	ErrMemory = tablecache.ErrMemory
	ErrNodes  = errors.New("too many nodes")
)

// node is a board, and the way by which the search came to it.
type node struct {
	state  state
	parent *node
	id     int        // counts the nodes that were kept, from 0
	g, h   int32      // moves so far, and the estimate of those left
	move   board.Move // from the parent
	blank  uint8
	closed bool // it has left the frontier
}

// path returns the moves from the root to n.
func (n *node) path() []board.Move {
	moves := make([]board.Move, 0, n.g)
	for ; n.parent != nil; n = n.parent {
		moves = append(moves, n.move)
	}
	slices.Reverse(moves)
	return moves
}

// Stats is the effort of a search.
type Stats struct {
	Expanded, Generated int64
	PeakFrontier        int
	MaxDepth            int // of a node that was no duplicate
}

// search is what all the algorithms share: the puzzle, the counts and the limits.
type search struct {
	Method
	Stats
	start, goal board.Board
	alphabet    alphabet
	target      target
	estimator   Estimator
	ownEstimate bool  // it is the caller's, which need not be 0 at the goal
	tiles       []int // scratch for it
	lowerBound  int   // no solution is shorter

	ctx      context.Context
	pollMask int64 // the clock is read once in so many expansions, plus 1
	kept     int   // nodes so far
	capacity int   // of the memory, in nodes
	trace    *Trace
	report   func(Stats)
	onExpand func(Expansion)
	backward bool // the search is in its half from the goal
	stopped  error

	fullCapacity func() int // claims all the memory that the search may have, and returns its capacity then
}

// estimate returns h.
func (s *search) estimate(of state) int {
	if !s.Algorithm.Informed() {
		return 0
	}
	s.tiles = s.alphabet.unpack(of, s.tiles[:0])
	return s.estimator(s.tiles)
}

// root returns the node from which a tree grows.
func (s *search) root(b board.Board) *node {
	n := s.keep(node{state: s.alphabet.pack(b), blank: uint8(b.Blank())})
	s.trace.root(b)
	return n
}

// slidesFrom yields the legal moves of a blank, in the search's order.
func (s *search) slidesFrom(blank int) iter.Seq[slide] {
	return func(yield func(slide) bool) {
		for _, move := range s.Order {
			cell, legal := s.start.Size().Step(blank, move)
			if legal && s.start.Tile(cell) != board.Wall && !yield(slide{move, cell}) {
				return
			}
		}
	}
}

// countExpansion is told of each expansion. The node may be nil if nobody watches the search.
func (s *search) countExpansion(n *node) {
	s.Expanded++
	if n != nil {
		s.tellOf(n)
	}
}

// expand yields the children of n, in the order of the moves.
func (s *search) expand(n *node) iter.Seq[node] {
	s.countExpansion(n)
	return func(yield func(node) bool) {
		for slide := range s.slidesFrom(int(n.blank)) {
			if n.parent != nil && slide.move == n.move.Reverse() {
				continue
			}
			tiles := []byte(n.state)
			tiles[n.blank], tiles[slide.cell] = tiles[slide.cell], 0
			s.Generated++
			if !yield(node{state: state(tiles), parent: n, g: n.g + 1, move: slide.move, blank: uint8(slide.cell)}) {
				return
			}
		}
	}
}

// keep adds a node to the search tree. Duplicates never get here, so they cost no estimate.
func (s *search) keep(n node) *node {
	n.id, n.h = s.kept, int32(s.estimate(n.state))
	s.kept++
	s.MaxDepth = max(s.MaxDepth, int(n.g))
	s.trace.keep(&n, s.f(&n))
	return &n
}

// noteFrontier is told the frontier's size whenever that may have grown.
func (s *search) noteFrontier(size int) { s.PeakFrontier = max(s.PeakFrontier, size) }

// mayGoOn reports whether a search that holds so many nodes is within its limits.
func (s *search) mayGoOn(held int) bool {
	if held > s.capacity {
		s.capacity = s.fullCapacity()
	}
	switch {
	case s.stopped != nil:
	case held > s.capacity:
		s.stopped = ErrMemory
	case s.trace.full():
		s.stopped = ErrNodes
	case s.Expanded&s.pollMask == s.pollMask:
		s.stopped = budget.Poll(s.ctx)
		if s.report != nil {
			s.report(s.Stats)
		}
	}
	return s.stopped == nil
}

// found returns the solution that ends at n.
func (s *search) found(n *node) []board.Move {
	s.trace.end(n)
	return n.path()
}

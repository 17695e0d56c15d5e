package engine

import (
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/search"
)

const (
	// rememberedCells is the size up to which a lister remembers the boards that it has asked about.
	rememberedCells = 100
	// The list may take 1/listMemory of the cap.
	listMemory = 4
	// The memory for a board's cell, and for keeping anything at all.
	cellBytes, keptBytes = 8, 96
)

// lister walks the shortest solutions in order. It enters a board only once a
// search has found a way on from there that is short enough, so it meets no dead
// end, and those searches may prune all but one of their own shortest solutions.
type lister struct {
	*job
	path  []board.Move
	known map[question][]board.Move // nil where the answer is no
	spent int64                     // bytes
	list  [][]board.Move
	err   error
}

// question asks for a solution of a board in so many moves.
type question struct {
	board string
	left  int
}

// listSolutions lists the solutions as short as the best, which is proven shortest.
func (j *job) listSolutions(r Result) (Result, error) {
	l := &lister{job: j, known: map[question][]board.Move{}}
	j.Begin(search.Listing, time.Time{})
	complete := l.extend(j.Board, r.Moves, r.Length)
	if l.err != nil {
		return Result{}, l.err
	}
	r.Status = j.Status()
	if len(l.list) == 0 {
		l.list = append(l.list, r.Moves)
	}
	r.Moves, r.Solutions, r.AllListed = l.list[0], l.list, complete
	return r, nil
}

// extend lists the solutions that go on from the path, which has led to b. One
// of them is rest, with left moves. It reports whether it came to their end.
func (l *lister) extend(b board.Board, rest []board.Move, left int) bool {
	size := b.Size()
	if left <= 1 || min(size.Width(), size.Height()) == 1 { // there is only one way on
		if len(l.list) == l.options.MaxSolutions || !l.afford(len(l.path)+len(rest)) {
			return false
		}
		l.list = append(l.list, append(append([]board.Move{}, l.path...), rest...))
		return true
	}
	before, spent := len(l.path), cellBytes*size.Cells()
	defer func() { l.path, l.spent = l.path[:before], l.spent-int64(spent+keptBytes) }()
	if !l.afford(spent) {
		return false
	}
	for m := range board.Down + 1 {
		if l.path = l.path[:before]; before > 0 && l.wasteful(l.path[before-1], m) {
			continue
		}
		for next, more := b, true; more; more = l.MultiTile {
			var illegal error
			if next, illegal = next.Apply(m); illegal != nil {
				break
			}
			l.path = append(l.path, m)
			after, ok := l.wayOn(next, l.path[before:], rest, left-1)
			if !ok || after != nil && !l.extend(next, after, left-1) {
				return false
			}
		}
	}
	return true
}

// wasteful reports whether no shortest solution has a move towards m after one towards last.
func (l *lister) wasteful(last, m board.Move) bool {
	return m == last.Reverse() || m == last && l.MultiTile
}

// wayOn returns a solution of left moves for the board that a move has led to, or
// nil if there is none. rest solves the board before. It reports false if it was stopped.
func (l *lister) wayOn(b board.Board, move, rest []board.Move, left int) (after []board.Move, ok bool) {
	if len(rest) >= len(move) && slices.Equal(rest[:len(move)], move) && l.Length(rest[len(move):]) == left {
		return rest[len(move):], true
	}
	if b.Size().Cells() > rememberedCells {
		return l.ask(b, left)
	}
	q := question{b.String(), left}
	if after, ok = l.known[q]; !ok {
		after, ok = l.ask(b, left)
		l.known[q], ok = after, ok && l.afford(len(q.board)+len(after))
	}
	return after, ok
}

// ask searches a board that is known to have no solution below left moves.
func (l *lister) ask(b board.Board, left int) (moves []board.Move, ok bool) {
	options := Options{Options: anytime.Options[board.Move]{MaxLength: left}, Optimal: true, LowerBound: left}
	var inner *job
	inner, l.err = l.nested(l.Context(), Problem{b, l.Goal, l.MultiTile}, options, func(j *job) error {
		if err := j.Cores.Poll(j.Context()); err != nil {
			return err
		} else if j.MultiTile || b.Size().Cells() <= pdb.MaxCells {
			return j.run()
		} else if err := j.Raise(left); err != nil {
			return err
		}
		_, err := j.tryProof(0) // a proof alone: a search would first spend its time on a longer solution
		return err
	})
	if !inner.Settled() {
		l.Best.Stopped = anytime.StopOf(l.Context().Err())
		return nil, false
	} else if inner.Best.Found && inner.Best.Length == left {
		return inner.Best.Moves, true
	}
	return nil, true
}

// afford counts the memory of one more thing that is kept, and reports whether it fits.
func (l *lister) afford(bytes int) bool {
	if l.spent += int64(bytes) + keptBytes; l.spent > l.Tables.Memory()/listMemory {
		l.Best.Stopped = search.StoppedMemory
	}
	return l.Best.Stopped == search.NotStopped
}

package kind

// This file lists best first moves and solutions. It enters a state only once a search has
// found a way on from there that is short enough, so a list of shortest solutions meets no dead
// end, and those searches may prune all but one of their own shortest solutions.

import (
	"context"
	"errors"
	"slices"
	"time"
	"unsafe"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/search"
)

const (
	// The list may take 1/listMemory of the cap, and so may the distances that are remembered.
	listMemory = 8
	// keptBytes is the memory for keeping anything at all, and stateCopies the size of a state in lengths of its text.
	keptBytes, stateCopies = 96, 8
)

// errFull ends a list that is as long as was asked.
var errFull = errors.New("the list is full")

// distance is what is proven of a state.
type distance[M comparable] struct {
	lower int
	way   []M // a solution of that length, or nil if none is known
}

// lister works out what follows from a proven result.
type lister[S any, M comparable] struct {
	Kind[S, M]
	ctx      context.Context
	options  search.Options[M]
	result   search.Result[M]
	throttle budget.Throttle

	known      map[string]distance[M]
	knownBytes int64

	path      []M
	onPath    map[string]bool
	list      [][]M
	listBytes int64
	// tooShort is set once a move has been left out only because too few are left after it.
	tooShort bool
}

// addLists adds what the options ask for to a result that is proven.
func addLists[S any, M comparable](ctx context.Context, k Kind[S, M], state S, options search.Options[M], r search.Result[M]) (search.Result[M], error) {
	l := &lister[S, M]{Kind: k, ctx: ctx, options: options, result: r, known: map[string]distance[M]{}, onPath: map[string]bool{}}
	began, root := time.Now(), distance[M]{r.LowerBound, r.Moves}
	var err error
	if options.MaxSolutions > 0 || options.Repeatable {
		err = l.listSolutions(state, root)
	}
	if options.Next && err == nil {
		err = l.listNextMoves(state, root)
	}
	l.result.Elapsed += time.Since(began)
	if errors.Is(err, search.ErrMemory) {
		l.result.Stopped = search.StoppedMemory
	} else if stop := anytime.StopOf(err); stop != search.NotStopped {
		l.result.Stopped = stop
	} else if err != nil {
		return search.Result[M]{}, err
	}
	return l.result, nil
}

func (l *lister[S, M]) listNextMoves(state S, root distance[M]) error {
	best := [][]M{}
	for move, next := range l.Moves(state) {
		_, ok, err := l.after(root, move, next, l.Format(next), root.lower-1)
		if err != nil {
			return err
		}
		if ok {
			best = append(best, move)
		}
	}
	l.result.NextMoves = best
	return nil
}

func (l *lister[S, M]) listSolutions(state S, root distance[M]) (err error) {
	l.onPath[l.Format(state)] = true
	l.tooShort = true
	for extra := 0; extra <= l.options.Slack && l.tooShort && err == nil; extra++ {
		length := root.lower + extra
		if l.Bound(state, length) == length {
			l.tooShort = false
			err = l.extend(state, root, length)
		}
	}
	r := &l.result
	if len(l.list) > 0 {
		r.Moves = l.list[0]
	} else {
		l.list, r.Optimal = [][]M{r.Moves}, !l.options.Repeatable
	}
	if l.options.MaxSolutions > 0 {
		r.Solutions, r.AllListed = l.list, err == nil
	}
	if errors.Is(err, errFull) {
		return nil
	}
	return err
}

// extend lists the solutions that go on from the path, which has led to a state, with just so many moves.
// A solution ends at the first state that is solved.
func (l *lister[S, M]) extend(state S, d distance[M], left int) error {
	if d.lower == 0 && left == 0 {
		return l.add()
	}
	if d.lower == 0 {
		return nil
	}
	for move, next := range l.Moves(state) {
		key := l.Format(next)
		if l.onPath[key] || l.continuesLast(move) {
			continue
		}
		onward, ok, err := l.after(d, move, next, key, left-1)
		if ok {
			err = l.enter(move, key, func() error { return l.extend(next, onward, left-1) })
		} else {
			l.tooShort = true
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// continuesLast reports whether a move would merge with the path's last, or begin by undoing its last step.
func (l *lister[S, M]) continuesLast(move []M) bool {
	if len(l.path) == 0 {
		return false
	}
	last := l.path[len(l.path)-1]
	if merger, ok := l.Kind.(Merger[M]); ok {
		return merger.Continues(last, move[0])
	}
	inverse, ok := l.Inverse(last)
	return ok && inverse == move[0] || search.Length(l.Metric(), []M{last, move[0]}) == 1
}

// enter puts a move on the path while visit runs.
func (l *lister[S, M]) enter(move []M, key string, visit func() error) error {
	before, bytes := len(l.path), int64(stateCopies*len(key)+keptBytes)
	l.path, l.onPath[key] = append(l.path, move...), true
	err := l.afford(bytes)
	if err == nil {
		err = visit()
	}
	l.path, l.listBytes = l.path[:before], l.listBytes-bytes
	delete(l.onPath, key)
	return err
}

// add lists the path. One solution past the limit is sought, which shows that there are more.
func (l *lister[S, M]) add() error {
	if len(l.list) == max(1, l.options.MaxSolutions) {
		return errFull
	}
	l.list = append(l.list, append([]M{}, l.path...))
	if l.options.MaxSolutions == 0 {
		return errFull
	}
	return l.afford(sizeOf(l.path))
}

func sizeOf[M any](steps []M) int64 {
	var step M
	return int64(len(steps))*int64(unsafe.Sizeof(step)) + keptBytes
}

func (l *lister[S, M]) afford(bytes int64) error {
	l.listBytes += bytes
	if l.listBytes > l.Limits().Memory/listMemory {
		return search.ErrMemory
	}
	return nil
}

// after reports whether the state that a move has made is at most so many moves from
// the goal, and then gives its distance. before is that of the state which the move left.
func (l *lister[S, M]) after(before distance[M], move []M, state S, key string, most int) (d distance[M], ok bool, err error) {
	if err := budget.Poll(l.ctx); err != nil || most < 0 {
		return d, false, err
	}
	if len(before.way) >= len(move) && slices.Equal(before.way[:len(move)], move) {
		rest := before.way[len(move):]
		if search.Length(l.Metric(), rest) < before.lower {
			return distance[M]{before.lower - 1, rest}, true, nil
		}
	}
	if l.Solved(state) {
		return distance[M]{}, true, nil
	}
	d = l.known[key]
	if d.way == nil {
		d.lower = l.Bound(state, max(1, d.lower, before.lower-1))
	}
	if d.way == nil && d.lower <= most {
		d, err = l.ask(state, d.lower, most)
		l.remember(key, d)
	}
	return d, err == nil && d.way != nil && d.lower <= most, err
}

// ask searches until a state's distance is proven, or is proven to be above most.
func (l *lister[S, M]) ask(state S, lower, most int) (distance[M], error) {
	if l.options.Progress != nil && l.throttle.Due() {
		l.options.Progress(search.Progress[M]{Best: l.result, Stage: search.Listing})
	}
	r, err := l.Search(l.ctx, state, search.Options[M]{Optimal: true, LowerBound: lower, MaxLength: most, Ahead: l.options.Ahead})
	l.result.Nodes += r.Nodes
	switch {
	case err != nil:
		return distance[M]{}, err
	case r.Optimal:
		return distance[M]{r.LowerBound, r.Moves}, nil
	case r.LowerBound > most:
		return distance[M]{lower: r.LowerBound}, nil
	case r.Decided && !r.Solvable: // after a one-way move
		return distance[M]{lower: most + 1}, nil
	case l.ctx.Err() != nil:
		return distance[M]{}, l.ctx.Err()
	case r.Stopped == search.StoppedMemory:
		return distance[M]{}, search.ErrMemory
	}
	return distance[M]{}, context.DeadlineExceeded // the proof is out of reach in the time that is left
}

// remember keeps a distance. When there are too many, all are forgotten.
func (l *lister[S, M]) remember(key string, d distance[M]) {
	l.knownBytes += int64(len(key)) + sizeOf(d.way)
	if l.knownBytes > l.Limits().Memory/listMemory {
		clear(l.known)
		l.knownBytes = 0
		return
	}
	l.known[key] = d
}

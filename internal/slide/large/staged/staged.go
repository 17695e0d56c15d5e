// Package staged finds short solutions, without tables or proof, on boards of
// any size. A pass sorts a large board roughly with long sweeps of the blank,
// then places one outer line after another by beam search, and ends with one
// beam over the last few lines. Each pass is given more time than the one before.
package staged

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// Options limits [Improve].
type Options struct {
	// Deadline is when the last pass must be over. If it is zero, passes go on
	// until the context ends.
	Deadline time.Time
	// Cores runs a pass on each thread that is available.
	Cores *budget.Cores
	// Report, if set, is told from any thread of the nodes since its last call.
	Report func(nodes int64)
	// Memory caps the working memory, in bytes; 0 means no cap.
	Memory int64
	// Best is the length to beat; 0 means that there is none.
	Best int
	// LowerBound is a length that ends the search.
	LowerBound int
}

const (
	// maxWidth keeps the steps that cannot be interrupted to milliseconds.
	maxWidth = 1 << 19
	// cellBytes is a thread's memory for each cell of a grid.
	cellBytes = 40
	// growth is how many times longer a pass is than the one before.
	growth = 8
	// firstPass is the least time planned for a pass.
	firstPass = 2 * time.Millisecond
)

// Improve calls better with each solution that is shorter than all before.
// The calls do not overlap, and better may keep the moves.
// The board must be solvable, with sides of at least 2.
func Improve(ctx context.Context, b, goal board.Board, opt Options, better func(moves []board.Move)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &race{root: grid.New(b, goal), best: opt.Best, better: better, cancel: cancel}
	r.root.Trim()
	manhattan := r.root.Manhattan()
	r.lowerBound = max(opt.LowerBound, int(manhattan))
	if r.best <= 0 {
		r.best = math.MaxInt
	}
	if r.best <= r.lowerBound {
		return
	}
	if opt.Memory <= 0 {
		opt.Memory = math.MaxInt64
	}
	r.room = min(r.best, int(3*manhattan))
	fixed := cellBytes*int64(len(r.root.Tile)) + 2*int64(r.room)
	threads := min(int64(opt.Cores.Available()), opt.Memory/(fixed+blindWidth*leafBytes))

	if opt.Report == nil {
		opt.Report = func(int64) {}
	}
	_ = opt.Cores.Each(ctx, int(threads), func(thread int) bool { // the end of ctx is the usual way to stop
		s := &searcher{pace: newPacer(int(min(maxWidth, (opt.Memory/threads-fixed)/leafBytes))), report: opt.Report}
		s.cores = opt.Cores
		r.run(ctx, s, uint64(thread), opt.Deadline)
		return true
	})
}

// race is what the threads share.
type race struct {
	root       *grid.Grid
	lowerBound int
	room       int // the moves that a pass is likely to need
	cancel     context.CancelFunc

	mu     sync.Mutex
	best   int
	better func([]board.Move)
}

// run makes one thread's passes.
func (r *race) run(ctx context.Context, s *searcher, thread uint64, deadline time.Time) {
	least := leastTime(r.root)
	span := max(firstPass, least)
	limit, random := r.offer(nil), rand.New(rand.NewPCG(thread, 0))
	for pass := 0; s.cores.Poll(ctx) == nil; pass++ {
		if !deadline.IsZero() {
			left := time.Until(deadline)
			if left -= left/32 + time.Millisecond; left <= 0 || pass > 0 && left < least {
				return
			}
			// Spans are counted back from the deadline, so the last pass has most of the time.
			planned := left
			for planned/growth >= span {
				planned /= growth
			}
			span = planned
		}
		g := r.root.Clone()
		g.Moves = make([]board.Move, 0, r.room)
		s.style = baseStyle.varied(random)
		var moves []board.Move
		if s.pass(ctx, g, time.Now().Add(span), limit) {
			moves = g.Solution()
		}
		limit = r.offer(moves)
		span = min(span*growth/2, time.Hour)
	}
}

// offer passes on a solution, if it is the best. It returns the length to beat.
func (r *race) offer(moves []board.Move) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if moves != nil && len(moves) < r.best {
		r.best = len(moves)
		r.better(slices.Clip(moves))
	}
	if r.best <= r.lowerBound {
		r.cancel()
	}
	return r.best
}

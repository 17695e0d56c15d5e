package scramble

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/pipeline"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/solve"
)

// AtDistance yields distinct boards whose shortest solutions have a length in
// span. Each distance of the span is equally likely while it has boards left,
// and so is each board at that distance. A span is cut short where its far end
// is out of reach: past 70 on 4×4, and past 120 on more than 16 cells.
//
// An error is the last thing yielded. What is known to be impossible gives
// [ErrImpossible] at once; what is only hard goes on until ctx ends.
func AtDistance(ctx context.Context, solver *solve.Solver, goal board.Board, span Range, options Options) iter.Seq2[Scramble, error] {
	if !goal.IsOrdinary() {
		return variantAtDistance(ctx, solver, goal, span, options)
	}
	return func(yield func(Scramble, error) bool) {
		if err := dealAt(ctx, solver, goal, span, options, func(s Scramble) bool { return yield(s, nil) }); err != nil {
			yield(Scramble{}, err)
		}
	}
}

func dealAt(ctx context.Context, solver *solve.Solver, goal board.Board, span Range, options Options, yield func(Scramble) bool) error {
	if err := options.check(goal); err != nil {
		return err
	}
	if err := options.fits(walkBytes(goal, span.Max), "counting the walks of %d moves", min(span.Max, longestWalk)); err != nil {
		return err
	}
	least := options.count()
	if options.Each {
		least = 1
	}
	p, err := newPlan(goal, span, least)
	if err != nil {
		return err
	}
	total, checker := float64(options.count()), checker{solver: solver, goal: goal}
	if options.Each {
		total *= float64(p.span.Max - p.span.Min + 1)
	}
	if p.paysForTables(total) {
		var release func()
		checker.tabled, release = newTabledChecker(ctx, solver, goal)
		defer release()
	}
	if !options.Each {
		return newDealer(p, checker, options).deal(ctx, yield)
	}
	more, tried := true, int64(0)
	for distance := p.span.Min; distance <= p.span.Max && more && err == nil; distance++ {
		one, own := *p, options
		one.span = Exactly(distance)
		most, _ := one.capacity(options.count())
		own.Count = int(min(most, float64(options.count())))
		d := newDealer(&one, checker, own)
		d.before = tried
		err = d.deal(ctx, func(s Scramble) bool { more = yield(s); return more })
		tried += d.tried.Load()
	}
	return err
}

// request asks for one board. The requests of a seed come in a fixed sequence, and
// each has its own stream, so they may be filled in any order on any thread.
type request struct {
	number, distance int
	index            int // in the distance's list, if it has one
}

type outcome struct {
	Scramble
	err error
}

// dealer is one call of [AtDistance], or with [Options.Each] one of its distances.
type dealer struct {
	*plan
	options Options
	checker checker
	lists   *lists
	cores   *budget.Cores

	stream    *stream
	requests  int
	distances []int // that have boards left
	urns      map[int]*urn

	wanted, tried atomic.Int64
	before        int64 // tried at nearer distances
	reporting     sync.Mutex
	throttle      budget.Throttle
}

func newDealer(p *plan, checker checker, options Options) *dealer {
	goal := p.goal
	d := &dealer{
		plan: p, options: options, lists: &lists{goal: goal, options: options, made: map[int]list{}}, cores: budget.NewCores(options.threads(goal.Size())),
		stream: newStream(options.Seed, forPlan, 0, 0), urns: map[int]*urn{},
	}
	d.checker = checker
	d.checker.ahead = d.ahead
	for i := range p.span.Max - p.span.Min + 1 {
		distance := p.span.Min + i
		if d.distances = append(d.distances, distance); p.method(distance) == byList {
			d.urns[distance] = &urn{left: int(p.counts[distance]), moved: map[int]int{}}
		}
	}
	return d
}

func (d *dealer) deal(ctx context.Context, yield func(Scramble) bool) error {
	// A solver that sees a deadline gives up proofs for short solutions, which are of no use here.
	work, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer context.AfterFunc(ctx, stop)()
	fill := func(o request, _ func() int) (out outcome) {
		out.err = budget.Guard(func() error {
			out = d.fill(work, o)
			return out.err
		})
		return out
	}
	weight := pipeline.Weight(int64(d.goal.Size().Cells())*bits.UintSize/8, budget.Memory(d.options.Memory))
	limits := pipeline.Limits[request]{Workers: d.cores.Total(), Weigh: func(request) int { return weight }}
	seen := boardSet{}
	// A board that comes twice is skipped, and made up for in another round.
	for d.wanted.Store(int64(d.options.count())); d.wanted.Load() > 0; {
		for out := range pipeline.Ordered(d.nextRequests(int(d.wanted.Load())), limits, fill) {
			if err := cmp.Or(ctx.Err(), seen.room(d.options)); err != nil {
				out.err = err
			}
			if out.err == nil && !seen.add(out.Board) {
				continue
			}
			if d.wanted.Add(-1); out.err != nil || !yield(out.Scramble) {
				stop()
				return out.err
			}
		}
	}
	return nil
}

func (d *dealer) nextRequests(count int) iter.Seq[request] {
	return func(yield func(request) bool) {
		for range count {
			i := d.stream.below(len(d.distances))
			o := request{number: d.requests, distance: d.distances[i]}
			d.requests++
			if u := d.urns[o.distance]; u != nil {
				if o.index = u.draw(d.stream); u.left == 0 {
					d.distances = slices.Delete(d.distances, i, i+1)
				}
			}
			if !yield(o) {
				return
			}
		}
	}
}

// ahead estimates the searches to come, by which the solver chooses its tables.
func (d *dealer) ahead() int {
	wanted := float64(d.wanted.Load())
	triesPerBoard := max(10, float64(d.tried.Load())/(float64(d.options.count())-wanted+1)) // at least 10, as few are tried at first
	return int(min(triesPerBoard*wanted, math.MaxInt32))
}

func (d *dealer) fill(ctx context.Context, o request) outcome {
	d.cores.Enter(ctx)
	defer d.cores.Leave()
	if d.method(o.distance) == byList {
		return d.pick(ctx, o)
	}
	// The first attempt that succeeds is the answer, whichever ends first.
	var (
		mu      sync.Mutex
		first   = math.MaxInt
		out     outcome
		running = map[int]context.CancelFunc{}
	)
	err := d.cores.Each(ctx, math.MaxInt32, func(attempt int) bool {
		trying, stop := context.WithCancel(ctx)
		defer stop()
		mu.Lock()
		if running[attempt] = stop; attempt > first {
			stop()
		}
		mu.Unlock()
		s, ok, err := d.attempt(trying, o, attempt)
		mu.Lock()
		defer mu.Unlock()
		if delete(running, attempt); (ok || err != nil) && attempt < first {
			first, out = attempt, outcome{s, err}
			for other, stop := range running {
				if other > first {
					stop()
				}
			}
		}
		return first == math.MaxInt
	})
	if first == math.MaxInt {
		out.err = cmp.Or(err, fmt.Errorf("no board at distance %d came up in %d attempts", o.distance, math.MaxInt32))
	}
	return out
}

// attempt draws one candidate, and reports whether it is accepted.
func (d *dealer) attempt(ctx context.Context, o request, attempt int) (s Scramble, ok bool, err error) {
	defer d.countAttempt()
	stream := newStream(d.options.Seed, forAttempt, o.number, attempt)
	if d.method(o.distance) == byWalk {
		var firsts fsm.Machine
		if d.checker.tabled != nil {
			firsts = d.checker.tabled.firsts
		}
		if s.Moves = d.walks.draw(o.distance, stream, firsts); s.Moves != nil {
			s.Board, ok, err = d.checker.walk(ctx, s.Moves)
		}
	} else {
		s.Board = shuffled(d.goal, stream)
		s.Moves, ok, err = d.checker.shuffle(ctx, s.Board, o.distance)
	}
	return s, ok, err
}

func (d *dealer) pick(ctx context.Context, o request) outcome {
	b, err := d.lists.at(ctx, o.distance, o.index)
	if err != nil {
		return outcome{err: err}
	}
	result, err := d.checker.search(ctx, b, o.distance, 0)
	if err == nil && (!result.Optimal || len(result.Moves) != o.distance) {
		err = fmt.Errorf("%v is listed at distance %d, and the solver disagrees", b, o.distance)
	}
	return outcome{Scramble{b, result.Moves}, err}
}

func (d *dealer) countAttempt() {
	tried := d.tried.Add(1)
	if d.options.Progress != nil && d.throttle.Due() && d.reporting.TryLock() {
		defer d.reporting.Unlock()
		d.options.Progress(d.before + tried)
	}
}

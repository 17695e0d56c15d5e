package scramble

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/solve"
)

// attemptBytes is the memory of one attempt, for each cell: a few boards, and a search on one.
const attemptBytes = 64

// attemptThreads returns how many attempts at once fit half the memory.
func attemptThreads(o Options, size board.Size) int {
	threads, left := budget.Threads(o.Threads, o.Memory)
	return int(max(1, min(int64(threads), left/2/attemptBytes/int64(size.Cells()))))
}

// ordinary draws the boards of an ordinary goal.
type ordinary struct {
	*plan
	run     *dealing
	checker checker
	lists   *lists
	cores   *budget.Cores
}

// request asks for one board. The requests of a seed come in a fixed sequence, and
// each has its own stream, so they may be filled in any order on any thread.
type request struct {
	number, distance int
	index            int // in the distance's list, if it has one
}

func (d dealer) ordinaryDecks(ctx context.Context, run *dealing, span Range) (decks, error) {
	if err := run.Fits(walkBytes(d.goal, span.Max), "counting the walks of %d moves", min(span.Max, longestWalk)); err != nil {
		return decks{}, err
	}
	least := run.Count
	if run.Each {
		least = 1
	}
	p, err := newPlan(d.goal, span, least)
	if err != nil {
		return decks{}, err
	}
	o := d.newOrdinary(run, p)
	all := decks{Span: p.span, Deck: o.deck}
	total := float64(run.Count)
	if run.Each {
		total *= float64(p.span.Max - p.span.Min + 1)
	}
	if tiles := p.tablesFor(total); tiles > 0 {
		o.checker.tabled, all.Close = newTabledChecker(ctx, d.solver, d.goal, tiles)
	}
	return all, nil
}

func (d dealer) newOrdinary(run *dealing, p *plan) *ordinary {
	return &ordinary{
		plan: p, run: run, checker: checker{solver: d.solver, goal: d.goal, ahead: run.Ahead},
		lists: &lists{dealing: run, madeLists: d.lists, goal: d.goal}, cores: budget.NewCores(attemptThreads(run.DealOptions, d.goal.Size())),
	}
}

func (d *ordinary) deck(span Range) deck {
	part := *d.plan
	part.span = span
	most, _ := part.capacity(d.run.Count)
	d.lists.makeRoom()
	stream, urns, requests := deal.NewStream(d.run.Seed, deal.ForPlan, 0, 0), map[int]*deal.Urn{}, 0
	return deck{
		Size: int(min(most, math.MaxInt32)), Pick: stream.Below, Key: key,
		Threads: d.cores.Total(), Bytes: int64(d.goal.Size().Cells()) * bits.UintSize / 8,
		Order: func(distance int) (_ func(context.Context) (dealt, error), last bool) {
			o := request{number: requests, distance: distance}
			requests++
			if d.method(distance) == byList {
				if urns[distance] == nil {
					urns[distance] = deal.NewUrn(int(d.counts[distance]))
				}
				o.index = urns[distance].Draw(stream.Below)
				last = urns[distance].Left == 0
			}
			return func(ctx context.Context) (dealt, error) { return d.fill(ctx, o) }, last
		},
	}
}

// fill returns the board of a request, with its first shortest solution.
func (d *ordinary) fill(ctx context.Context, o request) (s dealt, err error) {
	d.cores.Enter(ctx)
	defer d.cores.Leave()
	method := d.method(o.distance)
	if method == byList {
		s, err = d.pick(ctx, o)
	} else {
		s, err = d.sample(ctx, o)
	}
	switch {
	case err != nil, method == byWalk, listed(d.goal.Size()), d.run.AnySolution:
	case d.checker.tablesSuffice():
		s.Moves, err = d.checker.tabled.first(ctx, s)
	default:
		s.Moves, err = d.run.First(ctx, s, d.run.Ahead)
	}
	return s, err
}

// sample makes attempts until one is accepted.
func (d *ordinary) sample(ctx context.Context, o request) (dealt, error) {
	// The first attempt that succeeds is the answer, whichever ends first.
	var (
		mu      sync.Mutex
		first   = math.MaxInt
		out     dealt
		failure error
		running = map[int]context.CancelFunc{}
	)
	err := d.cores.Each(ctx, math.MaxInt32, func(attempt int) bool {
		trying, stop := context.WithCancel(ctx)
		defer stop()
		mu.Lock()
		running[attempt] = stop
		if attempt > first {
			stop()
		}
		mu.Unlock()
		s, ok, err := d.attempt(trying, o, attempt)
		mu.Lock()
		defer mu.Unlock()
		delete(running, attempt)
		if (ok || err != nil) && attempt < first {
			first, out, failure = attempt, s, err
			for other, stop := range running {
				if other > first {
					stop()
				}
			}
		}
		return first == math.MaxInt
	})
	if first == math.MaxInt {
		failure = cmp.Or(err, fmt.Errorf("no board at distance %d came up in %d attempts", o.distance, math.MaxInt32))
	}
	return out, failure
}

// attempt draws one candidate, and reports whether it is accepted.
func (d *ordinary) attempt(ctx context.Context, o request, attempt int) (s dealt, ok bool, err error) {
	defer d.run.Tried()
	stream := deal.NewStream(d.run.Seed, deal.ForAttempt, o.number, attempt)
	if d.method(o.distance) == byWalk {
		var firsts fsm.Machine
		if d.checker.tabled != nil {
			firsts = d.checker.tabled.firsts
		}
		if s.Moves = d.walks.draw(o.distance, stream, firsts); s.Moves != nil {
			s.State, ok, err = d.checker.walk(ctx, s.Moves)
		}
	} else {
		s.State = shuffled(d.goal, stream)
		s.Moves, ok, err = d.checker.shuffle(ctx, s.State, o.distance)
	}
	return s, ok, err
}

func (d *ordinary) pick(ctx context.Context, o request) (dealt, error) {
	s, err := d.lists.at(ctx, o.distance, o.index)
	if err == nil && s.Moves == nil {
		s.Moves, err = d.run.Prove(ctx, s.State, solve.Options{Ahead: d.run.Ahead})
	}
	if err == nil && len(s.Moves) != o.distance {
		err = fmt.Errorf("%v is listed at distance %d, and the solver disagrees", s.State, o.distance)
	}
	return s, err
}

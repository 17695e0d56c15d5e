// Package anytime is the core that every engine's search runs on. An anytime search
// can be stopped at any time with an answer: the incumbent, which is the best solution
// so far, and a proven lower bound. The core keeps those two, replays each solution,
// reports progress, waits for tables, saves long proofs, and shares out the time.
package anytime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/opaque"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/memo"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// Resources is what the searches of one solver share.
type Resources struct {
	Pool   *search.Pool
	Cores  *budget.Cores
	Tables *tablecache.Cache
	// Store is nil if tables are not stored.
	Store *tablefile.Store

	shared  bool
	warn    func(error)
	debt    budget.Debt
	ledgers memo.Map[Tier, *Ledger]
}

// NewResources returns the resources that a configuration allows. The caller must close them.
func NewResources(config search.Config) *Resources {
	pool := config.Pool
	if pool == nil {
		pool = search.NewPool(config)
	}
	tables := opaque.Open(pool)
	return &Resources{Pool: pool, Cores: tables.Cores(), Tables: tables, Store: tables.Store(), shared: config.Pool != nil, warn: config.Warn}
}

// Close frees all tables and stops building them, unless they are those of a pool that others share.
func (r *Resources) Close() {
	if !r.shared {
		r.Tables.Close()
	}
}

// Reset is Close, but leaves the resources fit for use. No search may be running.
func (r *Resources) Reset() {
	if !r.shared {
		r.Tables.Close()
		r.Tables = tablecache.New(r.Store, r.Tables.Memory(), r.Cores, r.warn)
	}
}

// Warn tells the caller of trouble that a search gets round.
func (r *Resources) Warn(err error) {
	if r.warn != nil {
		r.warn(err)
	}
}

// Reserve claims up to the wanted working memory. It takes at most half the cap
// for all threads together, so that other searches and their tables have room.
func (r *Resources) Reserve(want int64) (got int64, release func()) {
	return r.Tables.Reserve(min(want, r.Tables.Memory()/int64(2*r.Cores.Total())*int64(r.Cores.Available())))
}

// Problem is what the core must know of the thing to solve.
type Problem[M proof.Move] interface {
	// Replay returns an error unless the moves are a solution.
	Replay(moves []M) error
	// Length counts moves in the problem's metric.
	Length(moves []M) int
	// Possible reports whether a solution could have this length, as far as parity tells.
	Possible(length int) bool
	// Identity says in full what is solved, and lists the prunings that its proofs may use.
	Identity() (problem string, prunings []checkpoint.Pruning)
}

// Incumbent is the best that a search knows.
type Incumbent[M proof.Move] struct {
	// Moves is a solution, which has been replayed, if Found is set. Length counts it.
	Found  bool
	Moves  []M
	Length int
	// LowerBound is proven. Optimal tells whether it has met Length.
	LowerBound int
	Optimal    bool
	// These go into the result as they are, unless the search is settled.
	Stopped   search.Stop
	ProofTime time.Duration
	Advice    string
}

// Run is one search. Its goroutine has entered the cores. Only that one may call
// its methods, unless a method says otherwise.
type Run[M proof.Move] struct {
	*Resources
	search.Options[M]
	// Keeper, if set, saves a long proof.
	Keeper *proof.Keeper
	Clock  *budget.Clock
	// Best's solution and bound change only through Offer and Raise. [Run.Result] adds the nodes and the time.
	Best Incumbent[M]
	// Width is that of the widest beam so far.
	Width int
	// TableFault is why tables last failed to load, unless that was a limit.
	TableFault error

	problem  Problem[M]
	nodes    atomic.Int64
	reliance reliance

	mu       sync.Mutex // guards Best and the rest against the threads that report
	progress progress
	long     longProof
}

// Start begins a search. The caller must stop it.
func Start[M proof.Move](ctx context.Context, resources *Resources, problem Problem[M], options search.Options[M]) *Run[M] {
	var debt *budget.Debt
	if options.Ahead != nil {
		debt = &resources.debt
	}
	r := &Run[M]{Resources: resources, Options: options, Keeper: KeeperOf(options.Checkpoints), Clock: budget.NewClock(ctx, options.Time, debt), problem: problem}
	r.progress.stage = search.Improving
	return r
}

// Stop saves a long proof for the last time, and releases the clock.
func (r *Run[M]) Stop() {
	r.saveAll()
	r.Clock.Stop()
}

// Context ends when the time is up.
func (r *Run[M]) Context() context.Context { return r.Clock.Context() }

// Settled reports whether the caller's question is answered.
func (r *Run[M]) Settled() bool {
	return r.Best.Optimal || r.MaxLength > 0 && r.Best.LowerBound > r.MaxLength
}

// Over reports whether there is no reason or no time to go on.
func (r *Run[M]) Over() bool { return r.Settled() || r.Cores.Poll(r.Context()) != nil }

// Waiting returns the number of problems that wait after this one.
func (r *Run[M]) Waiting() int {
	if r.Ahead == nil {
		return 0
	}
	return max(0, r.Ahead())
}

// Offer replays a solution, and keeps it if it is the shortest so far. Any thread may call it.
func (r *Run[M]) Offer(moves []M) error {
	length := r.problem.Length(moves)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Best.Found && length >= r.Best.Length {
		return nil
	} else if err := r.problem.Replay(moves); err != nil {
		return err
	} else if length < r.Best.LowerBound {
		return belowBound(length, r.Best.LowerBound)
	}
	r.Best.Found, r.Best.Moves, r.Best.Length = true, moves, length
	r.changed()
	return nil
}

// Raise records that no solution is shorter than bound.
func (r *Run[M]) Raise(bound int) error {
	if !r.problem.Possible(bound) {
		bound++
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Best.Found && bound > r.Best.Length {
		return belowBound(r.Best.Length, bound)
	} else if bound > r.Best.LowerBound {
		r.Best.LowerBound = bound
		r.changed()
	}
	return nil
}

func belowBound(length, bound int) error {
	return fmt.Errorf("a solution of %d moves is below the lower bound %d", length, bound)
}

func (r *Run[M]) changed() {
	r.Best.Optimal = r.Best.Found && r.Best.Length == r.Best.LowerBound
	r.report(0, 0)
}

// Nodes returns the nodes so far.
func (r *Run[M]) Nodes() int64 { return r.nodes.Load() }

// Result returns what is known so far, of a problem that can be solved.
func (r *Run[M]) Result() search.Result[M] {
	b := &r.Best
	return search.Result[M]{
		Decided: true, Solvable: true, Found: b.Found, Moves: b.Moves, Metric: r.Metric, LowerBound: b.LowerBound, Optimal: b.Optimal,
		Stopped: b.Stopped, Nodes: r.Nodes(), Elapsed: r.Clock.Elapsed(), ProofTime: b.ProofTime, Advice: b.Advice,
	}
}

// Unsolvable returns the result of a problem that has no solution.
func (r *Run[M]) Unsolvable(reason string) search.Result[M] {
	return search.Result[M]{Decided: true, Reason: reason, Metric: r.Metric, Nodes: r.Nodes(), Elapsed: r.Clock.Elapsed()}
}

// TakeKnown raises the lower bound to the caller's, or to a higher one, and offers the caller's solution.
func (r *Run[M]) TakeKnown(bound int) error {
	if err := r.Raise(max(bound, r.LowerBound)); err != nil || len(r.Known) == 0 {
		return err
	}
	if err := r.Offer(slices.Clone(r.Known)); err != nil {
		return fmt.Errorf("the known solution: %w", err)
	}
	return nil
}

// Finish returns the result, given the error that the search ended with.
// The end of a context is no error, but the limit that stopped the search.
func (r *Run[M]) Finish(err error) (search.Result[M], error) {
	if r.Settled() {
		r.Best.Stopped, r.Best.Advice = search.NotStopped, ""
	} else if r.Best.Stopped == search.NotStopped {
		r.Best.Stopped = StopOf(r.Context().Err())
	}
	if r.Best.Stopped != search.StoppedTime {
		r.Best.ProofTime = 0
	}
	return r.Result(), UnlessStopped(err)
}

// StopOf names the limit that a context's error stands for, if it does.
func StopOf(err error) search.Stop {
	if errors.Is(err, context.Canceled) {
		return search.StoppedInterrupt
	} else if errors.Is(err, context.DeadlineExceeded) {
		return search.StoppedTime
	}
	return search.NotStopped
}

// UnlessStopped drops the error of a context that has ended.
func UnlessStopped(err error) error {
	if StopOf(err) != search.NotStopped {
		return nil
	}
	return err
}

// KeeperOf returns the keeper of some checkpoints, which may be nil.
func KeeperOf(c *search.Checkpoints) *proof.Keeper {
	if c == nil {
		return nil
	}
	return opaque.Open(c)
}

// CheckpointsOf is the inverse of [KeeperOf].
func CheckpointsOf(k *proof.Keeper) *search.Checkpoints {
	c := new(search.Checkpoints)
	opaque.Fill(c, k)
	return c
}

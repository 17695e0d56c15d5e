package proof

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrNodes means that an iteration has used up its allowance of nodes.
var ErrNodes = errors.New("the iteration is longer than allowed")

// Why a task stops early, beside the end of its context.
var (
	errOverdue = errors.New("the task is overdue")
	errEnded   = errors.New("another task has ended the iteration")
)

// Outcome is what came of a task: a list of units that is searched in order.
type Outcome struct {
	// Refuted counts the units, from the first, that hold no solution.
	Refuted int
	// Solution, if not nil, was found in the next.
	Solution []int
	Nodes    int64
	// Marks is what a task of a filling side has listed for the store.
	Marks Blob
	// Lack says why another machine did not keep to the task's route. It has then searched
	// the units with tables of its own, or, if they were of a filling side, left them.
	Lack Lack
}

// Work searches units until one has a solution, or until they are overdue.
// The outcome holds even if there is an error.
func Work(tree Tree, paths []Path, poll Poll) (Outcome, error) {
	units := make([]Unit, len(paths))
	for i, path := range paths {
		units[i].Path = path
	}
	return work(tree, units, DefaultPace().Overdue, poll)
}

func work(tree Tree, units []Unit, patience time.Duration, poll Poll) (out Outcome, err error) {
	began := time.Now()
	var stop error // outlasts a unit that ends just then
	count := func(nodes int64) error {
		out.Nodes += nodes
		if stop = poll(nodes); stop == nil && patience > 0 && time.Since(began) > patience {
			stop = errOverdue
		}
		return stop
	}
	for _, u := range units {
		if err = stop; err == nil && u.Search != nil {
			out.Solution, err = u.Search(count)
		} else if err == nil {
			out.Solution, err = tree.Search(u.Path, count)
		}
		if errors.Is(err, errOverdue) {
			return out, nil
		} else if err != nil || out.Solution != nil {
			return out, err
		}
		out.Refuted++
	}
	return out, nil
}

// Iteration is the search of a frontier. Only one of its methods is called, once.
type Iteration struct {
	*Frontier
	// Cores has been entered by the caller.
	Cores *budget.Cores
	// Threads, if above 0, is the most that search at once.
	Threads int
	// MaxNodes, if above 0, ends the search with [ErrNodes] soon after so many.
	MaxNodes int64
	// Report is told, from any thread, of the nodes since its last call and the share that is done.
	Report func(nodes int64, done float64)

	nodes    atomic.Int64
	solution atomic.Pointer[[]int]
	failure  atomic.Pointer[error]
}

// Run searches on this machine's threads. It returns a solution, or nil and no error only if every unit is refuted.
func (it *Iteration) Run(ctx context.Context) ([]int, error) {
	poll := func(nodes int64) error {
		it.count(nodes)
		if it.MaxNodes > 0 && it.nodes.Load() >= it.MaxNodes {
			return ErrNodes
		} else if it.ended() {
			return errEnded
		}
		return it.Cores.Poll(ctx)
	}
	var patience time.Duration
	it.count(it.cut)
	// An overdue task can come back after the others are done.
	for tasks, refuted := it.open(); !refuted && !it.ended(); tasks, refuted = it.open() {
		if it.long {
			tasks, patience = math.MaxInt, it.pace.Overdue
		}
		it.fail(it.Cores.EachOn(ctx, cmp.Or(it.Threads, it.Cores.Total()), tasks, func(int) bool {
			defer it.endOnPanic()
			t := it.lend(it.Cores.Total())
			if t != nil {
				out, err := work(it.tree, t.units, patience, poll)
				it.accept(t, out, err)
			}
			if waiting, _ := it.open(); waiting > 0 && it.MaxNodes > 0 && it.nodes.Load() >= it.MaxNodes {
				it.fail(ErrNodes)
			}
			return t != nil && !it.ended()
		}))
	}
	return it.result()
}

// Spread is Run on other machines, for a long iteration. It keeps two tasks out for
// each of their threads, so that none waits for its next.
func (it *Iteration) Spread(ctx context.Context, remote Remote, subject Subject) ([]int, error) {
	it.Cores.Leave()
	defer it.Cores.Enter(ctx)
	sent, recall := context.WithCancel(ctx)
	defer recall()
	var tasks budget.Group
	tasks.Do(func() {
		defer it.endOnPanic()
		it.send(sent, &tasks, remote, subject)
	})
	recall()
	tasks.Wait()
	return it.result()
}

// send keeps tasks out until none is left, or the iteration has ended.
func (it *Iteration) send(ctx context.Context, tasks *budget.Group, remote Remote, subject Subject) {
	var busy atomic.Int64
	back := make(chan struct{}, 1)
	for it.count(it.cut); ; it.count(0) {
		it.fail(ctx.Err())
		if _, refuted := it.open(); refuted || it.ended() {
			return
		}
		for threads := max(1, remote.Threads()); int(busy.Load()) < 2*threads && !it.ended(); {
			t := it.lend(threads)
			if t == nil {
				break
			}
			busy.Add(1)
			tasks.Go(func() {
				defer it.endOnPanic()
				out, err := remote.Work(ctx, subject, pathsOf(t.units))
				it.count(out.Nodes)
				it.accept(t, out, err)
				busy.Add(-1)
				select {
				case back <- struct{}{}:
				default:
				}
			})
		}
		select {
		case <-back:
		case <-time.After(budget.ReportEvery):
		}
	}
}

// endOnPanic is deferred by each task, so that the others need not finish before its panic is raised.
func (it *Iteration) endOnPanic() {
	if value := recover(); value != nil {
		it.fail(errEnded)
		panic(budget.Recovered(value))
	}
}

func (it *Iteration) count(nodes int64) {
	it.nodes.Add(nodes)
	if it.Report != nil {
		done, _ := it.Progress()
		it.Report(nodes, done)
	}
}

// accept books a task's outcome. A solution or an error ends the iteration.
func (it *Iteration) accept(t *task, out Outcome, err error) {
	it.settle(t, out, err == nil && out.Solution == nil)
	if out.Solution != nil {
		it.solution.CompareAndSwap(nil, &out.Solution)
	}
	it.fail(err)
}

func (it *Iteration) fail(err error) {
	if err != nil {
		it.failure.CompareAndSwap(nil, new(err))
	}
}

func (it *Iteration) ended() bool { return it.solution.Load() != nil || it.failure.Load() != nil }

func (it *Iteration) result() ([]int, error) {
	if solution := it.solution.Load(); solution != nil {
		return *solution, nil
	} else if _, refuted := it.open(); refuted {
		return nil, nil
	}
	return nil, *it.failure.Load() // nothing else leaves a unit open
}

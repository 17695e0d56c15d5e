// Package pipeline runs a stream of jobs on several goroutines and returns
// their results in order, in bounded memory.
package pipeline

import (
	"iter"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/internal/resource/budget"
)

// window is how many jobs may be read and not yet yielded. It is wide so that
// one slow job does not idle the other workers, and so that a job can see how
// much work follows it.
const window = 4096

// The jobs in the window take at most maxWindowBytes, and 1/windowShare of a memory cap.
const maxWindowBytes, windowShare = 64 << 20, 4

// Weight returns the share of the window, under a memory cap, for a job that holds so many bytes.
func Weight(bytes, memory int64) int {
	return int(1 + min(window, bytes*window/max(1, min(maxWindowBytes, memory/windowShare))))
}

// Limits bounds a run.
type Limits[In any] struct {
	Workers int
	// Weigh gives a job's share of the window, in which a small job weighs 1.
	// Nil weighs every job so.
	Weigh func(In) int
	// Drained, if set, is called by the consumer whenever it has yielded every job that has been read.
	Drained func()
}

type slot[In, Out any] struct {
	in     In
	out    Out
	err    error // a panic
	weight int
	done   bool
	next   *slot[In, Out]
}

// queue is the jobs that have been read and not yielded, as a list. One lock guards it, and each party takes
// that about once for a job: a job may take only a microsecond, which channels would double.
type queue[In, Out any] struct {
	Limits[In]
	sync.Mutex
	// The reader waits for room, the workers for work, and the consumer for a result.
	room, work, result sync.Cond

	first, unstarted, last *slot[In, Out]
	spare                  *slot[In, Out] // a list of slots to use again
	weight                 int
	waiting                atomic.Int64
	allRead, stopped       bool
}

// Ordered yields do(job) for each job, in order, each as soon as it and those
// before it are done. do is given a function that tells how many jobs have been
// read and wait their turn.
//
// When the consumer stops early, Ordered returns once the running jobs have,
// so cancel their context first. It does not wait for a blocked read of jobs.
//
// A panic of do or of jobs is raised in the consumer, after the results before it.
// To fail only one job, do uses [budget.Guard].
func Ordered[In, Out any](jobs iter.Seq[In], limits Limits[In], do func(job In, waiting func() int) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		q := &queue[In, Out]{Limits: limits}
		q.room.L, q.work.L, q.result.L = q, q, q
		var readErr error
		budget.Go(func() error {
			jobs(q.add)
			return nil
		}, func(err error) {
			readErr = err
			q.announce(&q.allRead)
		})
		var workers budget.Group
		for range max(1, limits.Workers) {
			workers.Go(func() { q.serve(do) })
		}
		defer workers.Wait()
		defer q.announce(&q.stopped)
		for first, count := q.ready(0); count > 0; first, count = q.ready(count) {
			for i := range count {
				if i > 0 {
					first = first.next
				}
				if first.err != nil {
					panic(first.err)
				}
				if !yield(first.out) {
					return
				}
			}
		}
		if readErr != nil {
			panic(readErr)
		}
	}
}

// announce sets a flag that ends everybody's waiting.
func (q *queue[In, Out]) announce(flag *bool) {
	q.Lock()
	defer q.Unlock()
	*flag = true
	q.room.Broadcast()
	q.work.Broadcast()
	q.result.Broadcast()
}

// add waits for room, appends a job, and reports whether more are wanted.
func (q *queue[In, Out]) add(job In) bool {
	weight := 1
	if q.Weigh != nil {
		weight = min(max(1, q.Weigh(job)), window)
	}
	q.Lock()
	defer q.Unlock()
	for q.weight+weight > window && !q.stopped {
		q.room.Wait()
	}
	if q.stopped {
		return false
	}
	s := q.spare
	if s == nil {
		s = new(slot[In, Out])
	}
	q.spare = s.next
	s.in, s.weight, s.next = job, weight, nil
	if q.first == nil {
		q.first = s
	} else {
		q.last.next = s
	}
	if q.unstarted == nil {
		q.unstarted = s
	}
	q.last = s
	q.weight += weight
	q.waiting.Add(1)
	q.work.Signal()
	return true
}

// serve is a worker.
func (q *queue[In, Out]) serve(do func(job In, waiting func() int) Out) {
	waiting := func() int { return int(q.waiting.Load()) }
	for s := q.start(nil); s != nil; s = q.start(s) {
		s.err = budget.Guard(func() error {
			s.out = do(s.in, waiting)
			return nil
		})
	}
}

// start marks a worker's last job as done, and waits for its next. It returns nil once the consumer has stopped.
func (q *queue[In, Out]) start(finished *slot[In, Out]) *slot[In, Out] {
	q.Lock()
	defer q.Unlock()
	if finished != nil {
		finished.done = true
		if finished == q.first {
			q.result.Signal()
		}
	}
	for q.unstarted == nil && !q.stopped {
		q.work.Wait()
	}
	if q.stopped {
		return nil
	}
	s := q.unstarted
	q.unstarted = s.next
	q.waiting.Add(-1)
	return s
}

// ready frees the slots that have been yielded, and waits for the next results. It counts none once all have been yielded.
func (q *queue[In, Out]) ready(yielded int) (first *slot[In, Out], count int) {
	q.Lock()
	defer q.Unlock()
	for range yielded {
		s := q.first
		q.first = s.next
		q.weight -= s.weight
		*s = slot[In, Out]{next: q.spare}
		q.spare = s
	}
	q.room.Signal()
	if q.first == nil && q.Drained != nil {
		q.Unlock()
		q.Drained()
		q.Lock()
	}
	for q.first == nil && !q.allRead || q.first != nil && !q.first.done {
		q.result.Wait()
	}
	for s := q.first; s != nil && s.done; s = s.next {
		count++
	}
	return q.first, count
}

// Package pipeline runs a stream of jobs on several goroutines and returns
// their results in order, in bounded memory.
package pipeline

import (
	"iter"
	"sync"
)

// window is how many jobs may be read and not yet yielded. It is wide so that
// one slow job does not idle the other workers, and so that a job can see how
// much work follows it.
const window = 4096

// Limits bounds a run.
type Limits[In any] struct {
	Workers int
	// Weigh gives a job's share of the window, in which a small job weighs 1.
	// Nil weighs every job so.
	Weigh func(In) int
}

type slot[In, Out any] struct {
	in     In
	out    Out
	weight int
	done   bool
}

// run is the state that the reader, the workers and the consumer share.
type run[In, Out any] struct {
	mu              sync.Mutex
	room, work, out sync.Cond
	slots           []*slot[In, Out] // read and not yet yielded
	started, weight int
	ended, stopped  bool
}

// Ordered yields do(job) for each job, in order, each as soon as it and those
// before it are done. do is given a function that tells how many jobs have been
// read and wait their turn.
//
// When the consumer stops early, Ordered returns once the running jobs have,
// so cancel their context first. It does not wait for a blocked read of jobs.
func Ordered[In, Out any](jobs iter.Seq[In], limits Limits[In], do func(job In, waiting func() int) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		r := &run[In, Out]{}
		r.room.L, r.work.L, r.out.L = &r.mu, &r.mu, &r.mu
		go r.read(jobs, limits.Weigh)
		var workers sync.WaitGroup
		for range max(1, limits.Workers) {
			workers.Go(func() {
				for s := r.take(); s != nil; s = r.take() {
					s.out = do(s.in, r.waiting)
					r.change(func() { s.done = true })
				}
			})
		}
		defer workers.Wait()
		defer r.change(func() { r.stopped = true })
		for s := r.next(); s != nil && yield(s.out); s = r.next() {
		}
	}
}

// change makes a change to the state, and wakes those whom it lets go on.
func (r *run[In, Out]) change(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
	if r.stopped || r.ended {
		r.room.Broadcast()
		r.work.Broadcast()
	}
	if len(r.slots) == 0 || r.slots[0].done {
		r.out.Signal()
	}
}

func (r *run[In, Out]) read(jobs iter.Seq[In], weigh func(In) int) {
	defer r.change(func() { r.ended = true })
	for job := range jobs {
		s := &slot[In, Out]{in: job, weight: 1}
		if weigh != nil {
			s.weight = max(1, weigh(job))
		}
		r.mu.Lock()
		r.slots, r.weight = append(r.slots, s), r.weight+s.weight
		r.work.Signal()
		for r.weight >= window && !r.stopped {
			r.room.Wait()
		}
		stopped := r.stopped
		r.mu.Unlock()
		if stopped {
			return
		}
	}
}

// take returns the next job to start, or nil if there will be none.
func (r *run[In, Out]) take() *slot[In, Out] {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.started == len(r.slots) && !r.ended && !r.stopped {
		r.work.Wait()
	}
	if r.stopped || r.started == len(r.slots) {
		return nil
	}
	r.started++
	return r.slots[r.started-1]
}

// next returns the oldest job once it is done, or nil after the last.
func (r *run[In, Out]) next() *slot[In, Out] {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.slots) == 0 || !r.slots[0].done {
		if len(r.slots) == 0 && r.ended {
			return nil
		}
		r.out.Wait()
	}
	s := r.slots[0]
	r.slots[0] = nil
	r.slots, r.started, r.weight = r.slots[1:], r.started-1, r.weight-s.weight
	if r.weight < window*3/4 {
		r.room.Signal()
	}
	return s
}

func (r *run[In, Out]) waiting() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.slots) - r.started
}

// Package pipeline runs a stream of jobs on several goroutines and returns
// their results in order, in bounded memory.
package pipeline

import (
	"context"
	"iter"

	"golang.org/x/sync/semaphore"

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
}

type slot[In, Out any] struct {
	in     In
	out    Out
	err    error // a panic
	weight int64
	done   chan struct{}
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
		stopped, stop := context.WithCancel(context.Background())
		room := semaphore.NewWeighted(window)
		// Each job weighs at least 1, so neither queue is ever full.
		unstarted, unyielded := make(chan *slot[In, Out], window), make(chan *slot[In, Out], window)
		var readErr error
		budget.Go(func() error {
			for job := range jobs {
				s := &slot[In, Out]{in: job, weight: 1, done: make(chan struct{})}
				if limits.Weigh != nil {
					s.weight = int64(min(max(1, limits.Weigh(job)), window))
				}
				if room.Acquire(stopped, s.weight) != nil {
					break
				}
				unstarted <- s
				unyielded <- s
			}
			return nil
		}, func(err error) {
			readErr = err
			close(unyielded)
		})
		var workers budget.Group
		for range max(1, limits.Workers) {
			workers.Go(func() {
				for stopped.Err() == nil {
					select {
					case s := <-unstarted:
						s.err = budget.Guard(func() error {
							s.out = do(s.in, func() int { return len(unstarted) })
							return nil
						})
						close(s.done)
					case <-stopped.Done():
					}
				}
			})
		}
		defer workers.Wait()
		defer stop()
		for s := range unyielded {
			<-s.done
			if s.err != nil {
				panic(s.err)
			}
			room.Release(s.weight)
			if !yield(s.out) {
				return
			}
		}
		if readErr != nil {
			panic(readErr)
		}
	}
}

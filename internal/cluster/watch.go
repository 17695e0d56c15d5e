package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	countEvery = 250 * time.Millisecond
	// quietFor is how long a wait lasts before the user is told. A hub's restart makes a shorter one.
	quietFor = 2 * time.Second
	// answerBytes is about the room that an answer takes in the bucket.
	answerBytes = 1 << 10
)

// wait is why a job does not go forward.
type wait int

const (
	noWait wait = iota
	noHub       // of which the connection tells
	noWorkers
	noQueue
	noRoom
	otherJobs
)

func (s *Submitter) explain(w wait) string {
	return map[wait]string{
		noWorkers: "there are no workers yet, so long work waits; start some with: taquin worker --cluster " + s.address,
		noQueue:   silentQueue(errors.New("at "+s.address)).Error() + "; waiting for it",
		noRoom:    "the bucket " + bucketName + " is full, so the workers cannot store their answers; raise its max_bytes",
		otherJobs: "the workers are busy with the tasks of other jobs, so this one waits its turn",
	}[w]
}

// watch counts the workers until the link ends, and names the cause of each wait that lasts.
func (s *Submitter) watch(told wait) {
	last, since := told, time.Now()
	for sleep(s.ctx, countEvery); s.ctx.Err() == nil; sleep(s.ctx, countEvery) {
		now := s.count()
		if now != last {
			last, since = now, time.Now()
		}
		switch {
		case now == told || now == noHub || s.ctx.Err() != nil:
		case now == noWait && told == noWorkers:
			told = now
			s.note("a worker has joined")
		case now == noWait:
			told = now
			s.note("the work goes on")
		case time.Since(since) > quietFor:
			told = now
			s.note(s.explain(now))
		}
	}
}

// count asks the server how many threads pull or hold a task, and returns what holds the work up.
// A dead worker's task still counts as held, so only the subscribers can tell whether there is any worker.
func (s *Submitter) count() wait {
	ctx, cancel := context.WithTimeout(s.ctx, quietFor)
	defer cancel()
	if !s.nc.IsConnected() {
		return noHub
	} else if _, err := s.nc.RequestWithContext(ctx, rollSubject, nil); errors.Is(err, nats.ErrNoResponders) {
		s.threads.Store(0)
		return noWorkers
	}
	// Handles of its own, since asking changes the handle.
	ctx, cancel = context.WithTimeout(s.ctx, quietFor)
	defer cancel()
	queue, err := s.js.Consumer(ctx, streamName, consumerName)
	if err != nil {
		return noQueue
	}
	info := queue.CachedInfo()
	s.threads.Store(int64(max(1, info.NumWaiting+info.NumAckPending)))
	records, err := s.js.Stream(ctx, "KV_"+bucketName)
	if err != nil {
		return noQueue
	}
	s.seen.Store(new(time.Now()))
	s.bucketBytes.Store(records.CachedInfo().Config.MaxBytes)
	if r := records.CachedInfo(); r.Config.MaxBytes > 0 && r.Config.MaxBytes-int64(r.State.Bytes) < answerBytes {
		return noRoom
	} else if info.NumWaiting == 0 && info.NumPending > 0 && info.Delivered.Stream < s.firstTask.Load() {
		return otherJobs
	}
	return noWait
}

// unattended returns how long there has been no worker, or no queue.
func (s *Submitter) unattended() time.Duration { return time.Since(*s.seen.Load()) }

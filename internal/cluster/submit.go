package cluster

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
)

// Submitter hands searches to the workers of a hub. It is safe for concurrent use.
type Submitter struct {
	*link
	local       chan struct{} // a token for each state that is searched from here
	counting    budget.Group
	threads     atomic.Int64
	bucketBytes atomic.Int64              // its limit, if above 0
	seen        atomic.Pointer[time.Time] // when there last was a worker
	batch       batch
	told        sync.Map
}

// Connect returns a submitter. It runs up to so many searches at once on this machine.
func Connect(ctx context.Context, access Access, threads int, note func(string)) (*Submitter, error) {
	l, err := connect(ctx, access, "solve", note)
	if err != nil {
		return nil, err
	}
	s := &Submitter{link: l, local: make(chan struct{}, threads)}
	s.batch.decided, s.batch.freed = make(chan struct{}), make(chan struct{}, 1)
	s.seen.Store(new(time.Now()))
	told := s.count()
	if told == noWorkers {
		note(s.explain(told))
	} else {
		told = noWait
	}
	s.counting.Go(func() { s.watch(told) })
	return s, nil
}

// Close ends the batch, if there was one, and the connection.
func (s *Submitter) Close() {
	if job := s.batch.name(); job != "" {
		s.remove(s.ctx, job)
	}
	s.close()
	s.counting.Wait()
}

// noteOnce gives the user a sentence, unless it has been given.
func (s *Submitter) noteOnce(sentence string) {
	if _, told := s.told.LoadOrStore(sentence, true); !told {
		s.note(sentence)
	}
}

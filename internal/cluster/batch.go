package cluster

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// LargeBatch is the number of entries from which even an ordinary board goes to a worker whole.
	LargeBatch = 16
	// MaxEntries is the most entries that are under way at once.
	MaxEntries = 4096
	// inputPause is how long an entry waits to learn whether a large batch follows it.
	inputPause = time.Second
)

// batch is the input so far. Its first entries name its job, so that the same input finds it again.
type batch struct {
	mu      sync.Mutex
	count   int
	head    string // a digest of the first entries
	job     string // empty unless the batch is large
	decided chan struct{}
	decide  sync.Once

	busy  atomic.Int64
	freed chan struct{}
}

// Admit waits until the workers have room for the input's next entry, and reports false if ctx ends first.
// Holding the rest back keeps the queue in the input's order, and leaves room in it for other jobs.
// describe tells the entry apart from those of other jobs. [Submitter.Leave] must follow.
func (s *Submitter) Admit(ctx context.Context, describe func() string) bool {
	for s.batch.busy.Load() >= min(MaxEntries, max(LargeBatch, 2*s.threads.Load())) && ctx.Err() == nil {
		select {
		case <-s.batch.freed:
		case <-time.After(countEvery):
		case <-ctx.Done():
		}
	}
	s.batch.enter(describe)
	return ctx.Err() == nil
}

// EndInput tells that no more entries follow.
func (s *Submitter) EndInput() { s.batch.settle() }

func (b *batch) enter(describe func() string) {
	b.busy.Add(1)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.count++
	if b.count == 1 {
		time.AfterFunc(inputPause, b.settle)
	}
	if b.count <= LargeBatch {
		b.head = digest([]byte(b.head + describe()))
	}
	if b.count == LargeBatch {
		b.job = b.head
		b.settle()
	}
}

// Leave tells that an entry has its answer, or will get none.
func (s *Submitter) Leave() {
	s.batch.busy.Add(-1)
	select {
	case s.batch.freed <- struct{}{}:
	default:
	}
}

func (b *batch) settle() { b.decide.Do(func() { close(b.decided) }) }

// await returns the job's name, once it is known whether the batch is large.
func (b *batch) await(ctx context.Context) string {
	select {
	case <-b.decided:
	case <-ctx.Done():
	}
	return b.name()
}

func (b *batch) name() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.job
}

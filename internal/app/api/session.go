package api

import (
	"cmp"
	"context"
	"sync"

	"github.com/taquin/taquin/internal/resource/budget"
)

// Session runs the requests of a client that numbers them, and may cancel them by number.
// Packages wasm and pipe each carry one.
type Session struct {
	mu      sync.Mutex
	cancels map[int]context.CancelFunc // of the requests under way
}

// Begin enters a request, so that it can be cancelled. It returns what runs it, and gives its problem or that of its panic.
func (s *Session) Begin(ctx context.Context, id int, handle func(context.Context) *Problem) (run func() *Problem) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancels == nil {
		s.cancels = map[int]context.CancelFunc{}
	}
	s.cancels[id] = cancel
	return func() (problem *Problem) {
		defer s.Cancel(id)
		err := budget.Guard(func() error {
			problem = handle(ctx)
			return nil
		})
		return cmp.Or(NewProblem(err), problem)
	}
}

// Start runs a request on a goroutine of its own, and then calls end there with its problem.
func (s *Session) Start(ctx context.Context, id int, handle func(context.Context) *Problem, end func(*Problem)) {
	run := s.Begin(ctx, id, handle)
	var problem *Problem
	budget.Go(func() error {
		problem = run()
		return nil
	}, func(error) { end(problem) })
}

// Cancel ends the context of a request, if that is still under way.
func (s *Session) Cancel(id int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
		delete(s.cancels, id)
	}
}

package api

import (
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

// Start runs handle on a goroutine of its own, and then calls end there with its problem, or with that of its panic.
func (s *Session) Start(ctx context.Context, id int, handle func(context.Context) *Problem, end func(*Problem)) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancels == nil {
		s.cancels = map[int]context.CancelFunc{}
	}
	s.cancels[id] = cancel
	var problem *Problem
	budget.Go(func() error {
		problem = handle(ctx)
		return nil
	}, func(err error) {
		s.Cancel(id)
		if err != nil {
			problem = NewProblem(err)
		}
		end(problem)
	})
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

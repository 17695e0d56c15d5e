// Package pipe carries the requests of package api over a process's standard input and output, for the Python package.
//
// Each message is a line of JSON, and the arrays that it announces follow as bytes:
//
//	{"id":1,"route":"solve","request":{"board":"1 2/0 3"}}
//	{"id":2,"route":"arrays/ask","request":{"space":{"size":"2x2"},"distances":true},"arrays":[{"name":"states","bytes":8}]}
//
// Requests run at once, and each gets one reply with its id and an "answer", "arrays" or a "problem".
// The wheel holds both ends, so the protocol may change with any release.
package pipe

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/search"
)

const (
	// bufferBytes is what a pipe of Linux holds.
	bufferBytes = 64 << 10
	// A request is answered on the goroutine that has read it, since waking another costs as much as solving a small
	// board. After relief, another goroutine takes over the reading.
	relief = time.Millisecond
	// An empty line is sent every heartbeat during a long request. On Windows, Python sees Ctrl-C only between two reads.
	heartbeat = 100 * time.Millisecond
	// windUp is how long the requests get to end once their owner has gone. Some work, such as drawing, looks at no context.
	windUp = time.Second
)

type server struct {
	config  search.Config
	routes  map[string]api.Route
	arrays  map[string]api.ArrayRoute
	session api.Session
	running sync.RWMutex // each request holds it for reading

	in    *bufio.Reader
	ended chan error // tells why the reading has ended

	mu  sync.Mutex
	out *bufio.Writer
}

// Serve answers requests until the input or ctx ends, which cancels those under way. It does not wait for a blocked read.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config search.Config) (err error) {
	config.Memory = budget.Memory(config.Memory)
	config.Pool = search.NewPool(config)
	service, puzzles := api.New(config, api.Private()), api.NewPuzzles(config, api.Private())
	s := &server{
		config: config, routes: map[string]api.Route{}, arrays: api.NewArrays(service, puzzles).Routes(),
		in: bufio.NewReaderSize(in, bufferBytes), ended: make(chan error, 1), out: bufio.NewWriterSize(out, bufferBytes),
	}
	for _, route := range append(service.Routes(), puzzles.Routes()...) {
		s.routes[route.Name] = route
	}

	work, cancel := context.WithCancel(ctx)
	s.startReading(work)
	select {
	case err = <-s.ended:
	case <-ctx.Done():
	}
	cancel()
	if errors.Is(err, io.EOF) {
		err = nil
	}

	closed := make(chan error, 1)
	budget.Go(func() error {
		s.running.Lock()
		defer config.Pool.Close()
		puzzles.Close()
		return service.Close()
	}, func(err error) { closed <- err })
	select {
	case closeErr := <-closed:
		return errors.Join(err, closeErr)
	case <-time.After(windUp):
		return err
	}
}

func (s *server) startReading(ctx context.Context) {
	budget.Go(func() error { return s.read(ctx) }, func(err error) {
		if err != nil {
			s.ended <- err
		}
	})
}

// read answers one request after another. It returns nil once another goroutine has relieved it.
func (s *server) read(ctx context.Context) error {
	left := make(chan struct{})
	defer close(left)
	relieve := time.AfterFunc(time.Hour, func() {
		s.startReading(ctx)
		s.beatUntil(left)
	})
	relieve.Stop()
	for {
		r, err := readRequest(s.in, s.config.Memory)
		if err != nil {
			return err
		}
		if r.Route == "" {
			s.session.Cancel(r.ID)
			continue
		}
		respond := s.begin(ctx, r)
		relieve.Reset(relief)
		respond()
		if !relieve.Stop() {
			return nil
		}
	}
}

func (s *server) beatUntil(done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-time.After(heartbeat):
			s.write([][]byte{{'\n'}})
		}
	}
}

// begin enters a request, and returns what responds to it.
// The reply is written once the session has let go of its id, which the owner may then use again.
func (s *server) begin(ctx context.Context, r request) (respond func()) {
	var parts [][]byte
	s.running.RLock()
	run := s.session.Begin(ctx, r.ID, func(ctx context.Context) (problem *api.Problem) {
		parts, problem = s.answer(ctx, r)
		return problem
	})
	return func() {
		problem := run()
		s.running.RUnlock()
		if problem != nil {
			parts = reply{ID: r.ID, Problem: problem}.encode(nil, api.Payload{})
		}
		if problem != nil && problem.Bug() != nil && s.config.Warn != nil {
			s.config.Warn(problem.Bug())
		}
		s.write(parts)
	}
}

// answer returns the reply to a request, or else its problem. Of a stream it has the last answer.
func (s *server) answer(ctx context.Context, r request) ([][]byte, *api.Problem) {
	if r.refusal != nil {
		return nil, api.NewProblem(r.refusal)
	}
	if route, ok := s.routes[r.Route]; ok {
		var answer any
		problem := route.Handle(ctx, r.Request, time.Now(), func(latest any) { answer = latest })
		return reply{ID: r.ID}.encode(answer, api.Payload{}), problem
	}
	route, ok := s.arrays[r.Route]
	if !ok {
		return nil, api.NewProblem(fmt.Errorf("there is no route %.40q", r.Route))
	}
	answer, payload, err := route(ctx, r.Request, r.payload, func(done, total int) {
		s.write(reply{ID: r.ID, Progress: []int{done, total}}.encode(nil, api.Payload{}))
	})
	return reply{ID: r.ID}.encode(answer, payload), api.NewProblem(err)
}

// write sends a reply. That fails only if the owner has gone, and then the input ends too.
func (s *server) write(parts [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, part := range parts {
		_, _ = s.out.Write(part)
	}
	_ = s.out.Flush()
}

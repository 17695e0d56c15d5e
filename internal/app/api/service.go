// Package api answers the JSON requests of the page, of HTTP clients, and of the npm and Python
// packages. It knows no transport: package server carries it over HTTP, package wasm over a worker's
// messages, and package pipe over standard input and output. Each request spells out its board and goal.
package api

import (
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Service answers the requests about sliding boards, and holds the solver and the tables that they share.
type Service struct {
	config  solve.Config
	solver  *solve.Solver
	solvers task.Solvers
	engine  *game.Engine
	lab     *textbook.Lab
	// benchLab is apart from lab, so that a long comparison holds up no trace.
	benchLab *textbook.Lab
	lanes    *Lanes

	prepare    sync.Once
	background context.Context
	stop       context.CancelFunc
	closePool  func()
}

// New returns a service. It builds no table until a board needs it. lanes may be nil.
func New(config solve.Config, lanes *Lanes) *Service {
	closePool := ensurePool(&config)
	s := &Service{config: config, solvers: task.NewSolvers(config), lanes: lanes, closePool: closePool}
	s.solver = s.solvers.Boards
	s.lab = textbook.NewLabIn(config.Pool, lanes.memory(labMemory, config))
	s.benchLab = textbook.NewLabIn(config.Pool, lanes.memory(benchMemory, config))
	s.engine = game.New(s.solver, config)
	s.background, s.stop = context.WithCancel(context.Background())
	return s
}

// ensurePool gives a configuration a pool unless it has one, and returns what closes a new one.
func ensurePool(config *solve.Config) (closePool func()) {
	if config.Pool != nil {
		return func() {}
	}
	config.Pool = search.NewPool(*config)
	return config.Pool.Close
}

// Prepare reads or builds the best tables for a goal.
func (s *Service) Prepare(goal board.Board) error {
	return s.solver.Prepare(s.background, goal, solve.SingleTile, nil)
}

// Close frees the tables, and stops building any.
func (s *Service) Close() error {
	s.stop()
	defer s.closePool()
	return s.solvers.Close()
}

// Route is one kind of request.
type Route struct {
	// Name is the path below the API's root, such as "game/deal".
	Name, Summary   string
	Request, Answer reflect.Type
	// Streams tells whether there may be several answers.
	Streams bool
	// Handle reads a request's JSON, and calls send with each answer. If it returns a problem, it has
	// sent nothing, unless a panic cut a stream short. The time that the request asks for runs from sent.
	Handle func(ctx context.Context, request []byte, sent time.Time, send func(answer any)) *Problem
}

// Routes lists what the service answers, on every transport.
func (s *Service) Routes() []Route {
	// The OpenAPI document knows these requests by these names.
	type (
		Puzzle Begun
		Target Planned
	)
	open := func(ctx context.Context, in *Puzzle, c *Claim) (position, error) { return s.open(ctx, (*Begun)(in), c) }
	slider := func(ctx context.Context, in *Target, c *Claim) (Slider, error) {
		return s.slider(ctx, (*Planned)(in), c)
	}
	return []Route{
		answering[solution](s.lanes, "solve", "Find a short solution, and prove it shortest where time allows", s.solve),
		single(s.lanes, "check", "Tell whether a board can reach its goal, and why", s.check),
		answering[report](s.lanes, "verify", "Replay moves, and compare them with the shortest solution", s.verify),
		answering[improvement](s.lanes, "improve", "Shorten a solution, and show where its moves were lost", s.improve),
		claiming(s.lanes, "scramble", "Deal solvable boards, at random or at a proven distance", s.scramble),
		claiming(s.lanes, "census", "Count the boards at each distance from a goal", s.census),
		claiming(s.lanes, "search", "Trace a textbook search, step by step", s.search),
		claiming(s.lanes, "estimate", "Give the value of each standard heuristic, without a search", s.estimate),
		claiming(s.lanes, "compare", "Run several textbook searches on one board, and count their work", s.compare),
		claiming(s.lanes, "convert", "Write a board in another program's format, or for another goal", s.convert),
		claiming(s.lanes, "render", "Draw a board, or a solution", s.render),
		single(s.lanes, "perm/rank", "Give the rank of a permutation", s.permRank),
		single(s.lanes, "perm/unrank", "Give the permutation that has a rank", s.permUnrank),
		claiming(s.lanes, "perm/list", "List permutations in order", s.permList),
		single(s.lanes, "perm/count", "Count permutations", s.permCount),
		single(s.lanes, "perm/info", "Give the parity, inversions, digits, cycles and inverse of a permutation", s.permInfo),
		claiming(s.lanes, "game/open", "Begin a game from a given board", open),
		claiming(s.lanes, "game/slider", "Tell how far from a goal its games are dealt", slider),
		claiming(s.lanes, "game/deal", "Begin a game at a distance from the goal", s.deal),
		single(s.lanes, "game/goal", "Press a cell of the goal", s.pressGoal),
		single(s.lanes, "game/partition", "Move board and goal to the other partition", s.switchPartition),
		claiming(s.lanes, "game/review", "Judge each move of a game that was won", s.review),
		streamed(s.lanes, "game/gauge", "Stream the bounds on a board's distance as they narrow", s.gauge),
	}
}

// newRoute returns a route whose requests each hold a claim on the memory, until their last answer is sent.
func newRoute[In, Out any](lanes *Lanes, name, summary string, handle func(context.Context, *In, *Claim, func(Out)) error) Route {
	answer := func(ctx context.Context, request []byte, sent time.Time, send func(any)) error {
		claim, in := lanes.newClaim(), new(In)
		defer claim.Release()
		if err := claim.add(bodyFactor * int64(len(request))); err != nil {
			return err
		}
		if err := lanes.decode(request, in); err != nil {
			return err
		}
		if timed, ok := any(in).(interface{ spend(time.Duration) }); ok {
			timed.spend(time.Since(sent))
		}
		return handle(ctx, in, claim, func(out Out) { send(out) })
	}
	return Route{
		Name: name, Summary: summary, Request: reflect.TypeFor[In](), Answer: reflect.TypeFor[Out](),
		Handle: func(ctx context.Context, request []byte, sent time.Time, send func(any)) *Problem {
			return NewProblem(budget.Guard(func() error { return answer(ctx, request, sent, send) }))
		},
	}
}

func streamed[In, Out any](lanes *Lanes, name, summary string, handle func(context.Context, *In, func(Out)) error) Route {
	route := newRoute(lanes, name, summary, func(ctx context.Context, in *In, _ *Claim, send func(Out)) error { return handle(ctx, in, send) })
	route.Streams = true
	return route
}

func single[In, Out any](lanes *Lanes, name, summary string, handle func(context.Context, *In) (Out, error)) Route {
	return claiming(lanes, name, summary, func(ctx context.Context, in *In, _ *Claim) (Out, error) { return handle(ctx, in) })
}

// claiming is [single] for a route that may need far more memory than the size of its request suggests.
func claiming[In, Out any](lanes *Lanes, name, summary string, handle func(context.Context, *In, *Claim) (Out, error)) Route {
	return newRoute(lanes, name, summary, func(ctx context.Context, in *In, claim *Claim, send func(Out)) error {
		out, err := handle(ctx, in, claim)
		if err == nil {
			send(out)
		}
		return err
	})
}

// answering is [claiming] for an answer that writes its own JSON, with the fields of Out.
func answering[Out, In any](lanes *Lanes, name, summary string, handle func(context.Context, *In, *Claim) (json.Marshaler, error)) Route {
	route := claiming(lanes, name, summary, handle)
	route.Answer = reflect.TypeFor[Out]()
	return route
}

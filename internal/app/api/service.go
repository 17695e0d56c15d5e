// Package api answers the JSON requests of the page, of HTTP clients and of the npm
// package. It knows no transport: package server carries it over HTTP, and package wasm
// over a worker's messages. It holds no sessions: each request spells out its board and goal.
package api

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/solve"
)

// Service answers the requests about sliding boards, and holds the solver and the tables that they share.
type Service struct {
	config solve.Config
	solver *solve.Solver
	engine *game.Engine
	lab    *textbook.Lab
	lanes  *Lanes

	prepare    sync.Once
	background context.Context
	stop       context.CancelFunc
}

// New returns a service. It builds no table until a board needs it. lanes may be nil.
func New(config solve.Config, lanes *Lanes) *Service {
	s := &Service{config: config, solver: solve.New(config), lab: textbook.NewLab(nil, labMemory, 1), lanes: lanes}
	s.engine = game.New(s.solver, config)
	s.background, s.stop = context.WithCancel(context.Background())
	return s
}

// Prepare reads or builds the best tables for a goal.
func (s *Service) Prepare(goal board.Board) error {
	return s.solver.Prepare(s.background, goal, solve.SingleTile, nil)
}

// Close frees the tables, and stops building any.
func (s *Service) Close() error {
	s.stop()
	s.lab.Close()
	return s.solver.Close()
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

// Routes lists what the service answers on every transport. A server adds [Service.ImproveRoute].
func (s *Service) Routes() []Route {
	return []Route{
		single("solve", "Find a short solution, and prove it shortest where time allows", s.solve),
		single("check", "Tell whether a board can reach its goal, and why", s.check),
		single("verify", "Replay moves, and compare them with the shortest solution", s.verify),
		single("scramble", "Deal solvable boards, at random or at a proven distance", s.scramble),
		single("search", "Trace a textbook search, step by step", s.search),
		single("game/open", "Begin a game from a given board", s.open),
		single("game/slider", "Tell how far from a goal its games are dealt", s.slider),
		single("game/deal", "Begin a game at a distance from the goal", s.deal),
		single("game/goal", "Press a cell of the goal", s.pressGoal),
		single("game/partition", "Move board and goal to the other partition", s.switchPartition),
		single("game/review", "Judge each move of a game that was won", s.review),
		streamed("game/gauge", "Stream the bounds on a board's distance as they narrow", s.gauge),
	}
}

func streamed[In, Out any](name, summary string, handle func(context.Context, *In, func(Out)) error) Route {
	return Route{
		Name: name, Summary: summary, Request: reflect.TypeFor[In](), Answer: reflect.TypeFor[Out](), Streams: true,
		Handle: func(ctx context.Context, request []byte, sent time.Time, send func(any)) *Problem {
			return NewProblem(budget.Guard(func() error {
				in := new(In)
				if err := decode(request, in); err != nil {
					return err
				}
				if timed, ok := any(in).(interface{ spend(time.Duration) }); ok {
					timed.spend(time.Since(sent))
				}
				return handle(ctx, in, func(out Out) { send(out) })
			}))
		},
	}
}

func single[In, Out any](name, summary string, handle func(context.Context, *In) (Out, error)) Route {
	route := streamed(name, summary, func(ctx context.Context, in *In, send func(Out)) error {
		out, err := handle(ctx, in)
		if err == nil {
			send(out)
		}
		return err
	})
	route.Streams = false
	return route
}

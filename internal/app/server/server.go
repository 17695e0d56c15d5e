// Package server serves the game's page and the HTTP API. It holds no puzzle
// logic and no sessions: each request spells out its board and goal.
package server

import (
	"cmp"
	"context"
	"net/http"
	"runtime"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/solve"
)

const apiRoot = "/api/v1"

// Config says what a server may use, and who may use it.
type Config struct {
	Solver solve.Config
	// Hosts are names, from [ParseHost], that a request's Host and Origin may have
	// besides this machine's own.
	Hosts []string
	// Public is for a server that listens beyond loopback. Any IP address may then
	// be the Host, and so may any name unless there are Hosts.
	Public bool
}

// Server is the handler of the page and the API.
type Server struct {
	http.Handler
	config solve.Config
	solver *solve.Solver
	engine *game.Engine
	lanes  *lanes

	prepare    sync.Once
	background context.Context
	stop       context.CancelFunc
}

// New returns a server. It builds no table until a board needs it.
func New(config Config) *Server {
	s := &Server{config: config.Solver, solver: solve.New(config.Solver)}
	s.engine = game.New(s.solver, s.config)
	s.lanes = newLanes(maxSearches, longSearches(cmp.Or(s.config.Threads, runtime.GOMAXPROCS(0))))
	s.background, s.stop = context.WithCancel(context.Background())
	mux := http.NewServeMux()
	s.addAPI(mux)
	addPage(mux)
	s.Handler = guard(config, untypedAsJSON(mux))
	return s
}

// Close frees the tables, and stops building any.
func (s *Server) Close() error {
	s.stop()
	return s.solver.Close()
}

func (s *Server) addAPI(mux *http.ServeMux) {
	config := huma.DefaultConfig("taquin", "1")
	config.Info.Description = "Solve, check, verify and deal sliding-tile puzzles."
	config.OpenAPIPath = apiRoot + "/openapi"
	// The viewer of the document would load from another site, and links to
	// schemas would add a field that the command line's answers lack.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	api := humago.New(mux, config)

	post(api, "/solve", "Find a short solution, and prove it shortest where time allows", s.solve)
	post(api, "/check", "Tell whether a board can reach its goal, and why", s.check)
	post(api, "/verify", "Replay moves, and compare them with the shortest solution", s.verify)
	post(api, "/scramble", "Deal solvable boards, at random or at a proven distance", s.scramble)
	post(api, "/game/open", "Begin a game from a given board", s.open)
	post(api, "/game/deal", "Begin a game at a distance from the goal", s.deal)
	post(api, "/game/goal", "Press a cell of the goal", s.pressGoal)
	post(api, "/game/partition", "Move board and goal to the other partition", s.switchPartition)
	post(api, "/game/review", "Judge each move of a game that was won", s.review)
	s.addGauge(api)
	s.addSearch(api)
}

// body is a request or an answer that has nothing but its JSON.
type body[T any] struct{ Body T }

func post[In, Out any](api huma.API, path, summary string, answer func(context.Context, *In) (Out, error)) {
	huma.Register(api, operation(path, summary), func(ctx context.Context, in *body[In]) (*body[Out], error) {
		out, err := answer(ctx, &in.Body)
		if err != nil {
			return nil, problem(err)
		}
		return &body[Out]{out}, nil
	})
}

func operation(path, summary string) huma.Operation {
	return huma.Operation{
		Method: http.MethodPost, Path: apiRoot + path, Summary: summary,
		OperationID:  strings.ReplaceAll(path[1:], "/", "-"),
		MaxBodyBytes: maxBody,
		Errors: []int{
			http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge,
			http.StatusTooManyRequests, http.StatusServiceUnavailable,
		},
	}
}

// untypedAsJSON takes the types that curl -d and fetch send by default for JSON.
// Forms on other sites can send those too, but the guard knows them by their Origin.
func untypedAsJSON(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch kind, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";"); kind {
		case "application/x-www-form-urlencoded", "text/plain":
			r.Header.Set("Content-Type", "application/json")
		}
		next.ServeHTTP(w, r)
	})
}

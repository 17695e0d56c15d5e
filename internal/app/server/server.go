// Package server serves the game's page, and the routes of package api over HTTP.
package server

import (
	"cmp"
	"net/http"
	"runtime"

	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

const (
	// maxSearches is the most searches that run at once.
	maxSearches = 128
	// Requests themselves get 1/requestShare of the memory, but enough for the largest body. The searches get the rest.
	requestShare, leastRequestMemory = 4, 4 * api.MaxBody
)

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
	service *api.Service
	puzzles *api.Puzzles
	pool    *search.Pool
	lanes   *api.Lanes
	warn    func(error) // may be nil
}

// New returns a server. It builds no table until a board needs it.
func New(config Config) *Server {
	long := longSearches(cmp.Or(config.Solver.Threads, runtime.GOMAXPROCS(0)))
	memory := budget.Memory(config.Solver.Memory)
	config.Solver.Memory = memory - memory/requestShare
	return newWithLanes(config, api.NewLanes(maxSearches, long, max(leastRequestMemory, memory/requestShare)))
}

func newWithLanes(config Config, lanes *api.Lanes) *Server {
	config.Solver.Pool = search.NewPool(config.Solver)
	s := &Server{
		service: api.New(config.Solver, lanes), puzzles: api.NewPuzzles(config.Solver, lanes),
		pool: config.Solver.Pool, lanes: lanes, warn: config.Solver.Warn,
	}
	mux := http.NewServeMux()
	s.addAPI(mux, s.routes())
	addPage(mux)
	s.Handler = guard(config, s.admit(mux))
	return s
}

func (s *Server) routes() []api.Route {
	return append(s.service.Routes(), s.puzzles.Routes()...)
}

// Close frees the tables, and stops building any.
func (s *Server) Close() error {
	defer s.pool.Close()
	s.puzzles.Close()
	return s.service.Close()
}

func longSearches(threads int) int { return min(max(8, 2*threads), maxSearches/2) }

// Procs returns the GOMAXPROCS that suits a server whose solver has so many threads.
// Go gives each busy goroutine 10 ms in turn, so a brief request would wait behind
// every long search; the system's scheduler lets a thread that wakes go first.
func Procs(threads int) int { return 2*threads + longSearches(threads) }

package server

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/solve"
)

func TestLargeRequestsAreRefusedWhileTheirMemoryIsTaken(t *testing.T) {
	const memory = 8 << 20
	lanes := api.NewLanes(8, 4, memory)
	s := serverWith(t, Config{}, lanes)
	large := map[string]object{
		"puzzle/solve":    {"puzzle": "cube:2", "scramble": "((R U F)500)200", "time": 0.1},
		"puzzle/scramble": {"puzzle": "pancake:5", "count": 200, "walk": 1000},
		"scramble":        {"size": "30x30", "count": 200},
		"search":          {"board": last3, "max_nodes": 20000},
		"check":           {"board": last3 + strings.Repeat(" ", 100_000)},
	}
	other, problem := lanes.ClaimBody(memory / 2)
	if problem != nil {
		t.Fatal(problem)
	}
	for route, request := range large {
		ask(t, s, route, request).has(429).says("memory")
	}
	ask(t, s, "game/gauge", object{"board": "1 2/0 3"}).has(200, "length", 1)
	other.Release()
	for route, request := range large {
		ask(t, s, route, request).has(200)
	}
}

func TestABodyIsNotReadWithoutMemoryForIt(t *testing.T) {
	lanes := api.NewLanes(8, 4, leastRequestMemory)
	for problem := (*api.Problem)(nil); problem == nil; {
		_, problem = lanes.ClaimBody(api.MaxBody / 2)
	}
	body := strings.NewReader(strings.Repeat(" ", api.MaxBody))
	send(t, serverWith(t, Config{}, lanes), httptest.NewRequest(http.MethodPost, "http://localhost/api/v1/check", body)).has(429)
	if body.Len() != api.MaxBody {
		t.Error("the body was read")
	}
}

// brokenStorage panics wherever the solver looks for a stored table.
type brokenStorage struct{}

func (brokenStorage) Open(string) (io.ReadCloser, int64, error) { panic("a secret") }
func (brokenStorage) Write(string, ...[]byte) error             { return nil }
func (brokenStorage) Remove(string) error                       { return nil }

func TestAPanicIsReportedToTheHostAlone(t *testing.T) {
	var mu sync.Mutex
	var log []error
	warn := func(err error) {
		mu.Lock()
		defer mu.Unlock()
		log = append(log, err)
	}
	s := New(Config{Solver: solve.Config{Threads: 2, Memory: 256 << 20, Storage: brokenStorage{}, Warn: warn}})
	r := ask(t, s, "solve", object{"board": "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0"}).has(500)
	ask(t, s, "solve", object{"board": "1 2/0 3"}).has(200, "length", 1)
	s.Close()
	if strings.Contains(r.text, "secret") || len(log) == 0 || !strings.Contains(budget.Report(errors.Join(log...)), "brokenStorage") {
		t.Errorf("the client got %s, and the log %v", r.text, log)
	}
}

package server

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/taquin/taquin/internal/app/api"
)

var endless = object{"board": hard, "optimal": true}

func TestHardBoardsLeaveRoomForNeedlesAndEndWithTheirClients(t *testing.T) {
	lanes := api.NewLanes(4, 1, requestMemory)
	s := serverWith(t, Config{}, lanes)
	site := httptest.NewServer(s)
	defer site.Close()
	client, leave := context.WithCancel(t.Context())
	defer leave()
	go dial(client, t, site.Client(), site.URL, "solve", endless)
	eventually(t, "the search began", func() bool { _, long := lanes.Taken(); return long == 1 })

	if r := ask(t, s, "solve", endless).has(429).says("too many searches"); r.header.Get("Retry-After") != "1" {
		t.Errorf("the headers are %v", r.header)
	}
	ask(t, s, "game/gauge", object{"board": "1 2/0 3"}).has(200, "length", 1, "done", true)
	if r := ask(t, s, "game/gauge", object{"board": hard}).has(200, "done", false); r.number("length") == 0 {
		t.Errorf("a large board got no band: %s", r.text)
	}

	leave()
	eventually(t, "the search ended with its client", func() bool { all, long := lanes.Taken(); return all+long == 0 })
}

func TestStoppingAnswersTheSearchesUnderWay(t *testing.T) {
	lanes := api.NewLanes(4, 1, requestMemory)
	s := serverWith(t, Config{}, lanes)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	served, answered := make(chan error, 1), make(chan reply, 1)
	go func() { served <- s.Serve(ctx, listener) }()
	go func() {
		answered <- dial(t.Context(), t, &http.Client{}, "http://"+listener.Addr().String(), "solve", endless)
	}()
	eventually(t, "the search began", func() bool { _, long := lanes.Taken(); return long == 1 })
	stop()
	if r := (<-answered).has(200, "stopped", "interrupt", "optimal", false); r.number("length") == 0 {
		t.Errorf("no solution in %s", r.text)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}

// pipeListener accepts one connection in memory, so that a test's clock can be fake.
type pipeListener struct {
	net.Listener
	conns chan net.Conn
}

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l.conns); return nil }

func TestASlowBodyHasTheTimeThatTheManualStates(t *testing.T) {
	for delay, status := range map[time.Duration]int{19 * time.Second: 200, 21 * time.Second: 408} {
		synctest.Test(t, func(t *testing.T) {
			s, listener := newServer(t, Config{}), pipeListener{conns: make(chan net.Conn, 1)}
			client, accepted := net.Pipe()
			listener.conns <- accepted
			var serving sync.WaitGroup
			serving.Go(func() { _ = s.Serve(t.Context(), listener) })
			t.Cleanup(serving.Wait)
			defer client.Close()
			const body = `{"board": "1 2/3 0"}`
			fmt.Fprintf(client, "POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", len(body))
			defer time.AfterFunc(delay, func() { fmt.Fprint(client, body) }).Stop()
			response, err := http.ReadResponse(bufio.NewReader(client), nil)
			if err != nil {
				t.Fatal(err)
			}
			decode(t, response).has(status)
		})
	}
}

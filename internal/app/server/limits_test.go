package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

var endless = object{"board": hard, "optimal": true}

func TestHardBoardsLeaveRoomForNeedlesAndEndWithTheirClients(t *testing.T) {
	s := newServer(t, Config{})
	s.lanes = newLanes(4, 1)
	site := httptest.NewServer(s)
	defer site.Close()
	client, leave := context.WithCancel(t.Context())
	defer leave()
	go dial(client, t, site.Client(), site.URL, "solve", endless)
	eventually(t, "the search began", func() bool { return len(s.lanes.long) == 1 })

	if r := ask(t, s, "solve", endless).has(429).says("too many searches"); r.header.Get("Retry-After") != "1" {
		t.Errorf("the headers are %v", r.header)
	}
	ask(t, s, "game/gauge", object{"board": "1 2/0 3"}).has(200, "length", 1, "done", true)
	if r := ask(t, s, "game/gauge", object{"board": hard}).has(200, "done", false); r.number("length") == 0 {
		t.Errorf("a large board got no band: %s", r.text)
	}

	leave()
	eventually(t, "the search ended with its client", func() bool { return len(s.lanes.all)+len(s.lanes.long) == 0 })
}

func TestLanes(t *testing.T) {
	l := newLanes(2, 1)
	run := func(brief time.Duration, inside func(context.Context)) error {
		return l.run(t.Context(), brief, func(ctx context.Context) error { inside(ctx); return nil })
	}
	err := run(time.Millisecond, func(context.Context) {
		eventually(t, "the search became long", func() bool { return len(l.long) == 1 })
		if err := run(time.Millisecond, func(ctx context.Context) { <-ctx.Done() }); !errors.Is(err, errBusy) {
			t.Errorf("a second long search gave %v", err)
		}
		if err := run(time.Hour, func(context.Context) {
			if err := run(time.Hour, func(context.Context) { t.Error("a third search began") }); !errors.Is(err, errBusy) {
				t.Errorf("a third search gave %v", err)
			}
		}); err != nil {
			t.Errorf("a brief search gave %v", err)
		}
	})
	if err != nil || len(l.all)+len(l.long) > 0 {
		t.Errorf("error %v, and %d and %d places are still taken", err, len(l.all), len(l.long))
	}
}

func TestStoppingAnswersTheSearchesUnderWay(t *testing.T) {
	s := newServer(t, Config{})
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
	eventually(t, "the search began", func() bool { return len(s.lanes.long) == 1 })
	stop()
	if r := (<-answered).has(200, "stopped", "interrupt", "optimal", false); r.number("length") == 0 {
		t.Errorf("no solution in %s", r.text)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}

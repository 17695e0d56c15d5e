package server

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

// These requests go straight to the handler: no name in them is ever looked up or dialled.
func TestHostAndOrigin(t *testing.T) {
	local, proxied := newServer(t, Config{}), newServer(t, Config{Hosts: []string{"puzzle.example"}})
	public, named := newServer(t, Config{Public: true}), newServer(t, Config{Public: true, Hosts: []string{"puzzle.example"}})
	for _, c := range []struct {
		server       *Server
		host, origin string
		status       int
	}{
		{local, "127.0.0.1:8080", "", 200},
		{local, "[::1]:8080", "http://[::1]:8080", 200},
		{local, "LocalHost.:8080", "", 200},
		{local, "other.example:8080", "", 403},
		{local, "localhost.other.example", "", 403},
		{local, "192.0.2.7:8080", "", 403},
		{local, "", "", 403},
		{local, "localhost:8080", "http://other.example", 403},
		{local, "localhost:8080", "http://localhost:3000", 403},
		{local, "localhost:8080", "null", 403},
		{proxied, "puzzle.example", "https://puzzle.example", 200},
		{proxied, "127.0.0.1:8080", "https://puzzle.example:8443", 200},
		{proxied, "other.example", "", 403},
		{public, "laptop.example:8080", "http://laptop.example:8080", 200},
		{public, "192.0.2.7:8080", "http://other.example", 403},
		{named, "192.0.2.7:8080", "", 200},
		{named, "other.example", "", 403},
	} {
		for _, request := range []*http.Request{
			httptest.NewRequest(http.MethodGet, "/", nil),
			httptest.NewRequest(http.MethodPost, "/api/v1/check", encode(object{"board": last3})),
		} {
			request.Host = c.host
			request.Header.Set("Origin", c.origin)
			if r := send(t, c.server, request); r.status != c.status {
				t.Errorf("%s with host %q and origin %q: %d, want %d", request.URL, c.host, c.origin, r.status, c.status)
			}
		}
	}
}

func TestParseHost(t *testing.T) {
	for text, want := range map[string]string{
		"Puzzle.Example": "puzzle.example", "https://puzzle.example:8443/": "puzzle.example",
		"::1": "::1", "[::1]:80": "::1", "": "", "*": "", "puzzle.example/game": "",
	} {
		if got, err := ParseHost(text); got != want || (err != nil) != (want == "") {
			t.Errorf("ParseHost(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestPageFiles(t *testing.T) {
	s := newServer(t, Config{})
	get := func(path, tag string) reply {
		request := httptest.NewRequest(http.MethodGet, "http://localhost"+path, nil)
		request.Header.Set("If-None-Match", tag)
		return send(t, s, request)
	}
	if page := get("/", "").has(200).says("<title>Taquin"); page.header.Get("Content-Security-Policy") != contentPolicy {
		t.Errorf("the page's headers are %v", page.header)
	}
	script := get("/js/main.js", "").has(200)
	if kind := script.header.Get("Content-Type"); kind != "text/javascript; charset=utf-8" {
		t.Errorf("a script has the type %q", kind)
	}
	get("/js/main.js", script.header.Get("ETag")).has(304)
	get("/js/api.js", script.header.Get("ETag")).has(200)
	get("/js/", "").has(404)
	get("/api/v1/solve", "").has(405)
}

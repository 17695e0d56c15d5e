//go:build js

// Command wasm is the engine of the static site and of the npm package: the routes of
// package api, reached by a worker's messages. engine/host.js runs it, and tools/web builds it.
// A worker answers either the routes of sliding boards or those of permutation puzzles.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/solve"
)

const (
	// The caps are for tables and working memory. A phone's browser gives a page a few hundred MiB, for both workers.
	slidingMemory, puzzlesMemory = 128 << 20, 96 << 20
	// heapMargin is what the collector may leave beyond a cap. WebAssembly never gives memory back.
	heapMargin = 32 << 20
)

// worker answers the messages of engine/client.js.
type worker struct {
	host    js.Value
	routes  map[string]api.Route
	session api.Session
}

func main() {
	w := &worker{host: js.Global().Get("taquinHost"), routes: map[string]api.Route{}}
	config := solve.Config{Threads: 1, Memory: slidingMemory, NoCache: true, Warn: logBug}
	if tables := w.host.Get("tables"); tables.Truthy() {
		config.Storage, config.NoCache = storage{tables}, false
	}
	var routes []api.Route
	if hasPuzzles && w.host.Get("kind").String() == "puzzles" {
		config.Memory = puzzlesMemory
		routes = api.NewPuzzles(config, nil).Routes()
	} else if hasSliding {
		routes = api.New(config, nil).Routes()
	}
	debug.SetMemoryLimit(config.Memory + heapMargin)
	for _, route := range routes {
		w.routes[route.Name] = route
	}
	w.host.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		for i := range args[0].Length() {
			w.receive(args[0].Index(i))
		}
		return nil
	}))
	select {}
}

// receive starts a request, or cancels the one with the message's id if it has no route.
func (w *worker) receive(message js.Value) {
	id := message.Get("id").Int()
	if message.Get("route").IsUndefined() {
		w.session.Cancel(id)
		return
	}
	w.session.Start(context.Background(), id, func(ctx context.Context) *api.Problem {
		route, body := w.routes[message.Get("route").String()], []byte(message.Get("body").String())
		sent := time.UnixMilli(int64(message.Get("sent").Float()))
		return route.Handle(ctx, body, sent, func(answer any) { w.host.Call("answer", id, encode(answer)) })
	}, func(problem *api.Problem) {
		if problem != nil {
			logBug(problem.Bug())
		}
		w.host.Call("end", id, encode(problem))
	})
}

// logBug writes the report of a panic to the console, and drops any other error.
func logBug(err error) {
	if errors.As(err, new(*budget.Panic)) {
		js.Global().Get("console").Call("error", budget.Report(err))
	}
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // answers hold only what JSON can
	}
	return string(text)
}

package server

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/taquin/taquin/internal/app/api"
)

const (
	// bodyTime is how long a request's body may take to arrive.
	bodyTime = 20 * time.Second
	// stopGrace is how long searches may go on once the server is told to stop.
	stopGrace = 2 * time.Second
)

// Serve answers requests until ctx ends. It then takes no more, and lets those
// under way finish: a search that is not done after stopGrace gives its best so far.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	work, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	defer interrupt()
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return work },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       bodyTime,
		WriteTimeout:      bodyTime + api.MaxTime + 30*time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	defer time.AfterFunc(stopGrace, interrupt).Stop()
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*stopGrace)
	defer cancel()
	_ = server.Shutdown(patience) // whoever is still connected is not listening
	return server.Close()
}

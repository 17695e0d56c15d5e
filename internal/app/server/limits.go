package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/scramble"
)

// The limits that docs/api.md states. Those of single fields are in the fields' tags.
const (
	maxBody     = 1 << 20
	maxSide     = 50
	maxTime     = 30 * time.Second
	maxSearches = 128
	reviewTime  = 8 * time.Second

	// A search counts as long once it has run for this time.
	briefSearch = time.Second
	briefGauge  = 250 * time.Millisecond
)

// errBusy ends a search for which there is no room.
var errBusy = errors.New("the server has too many searches under way; try again in a moment")

func longSearches(threads int) int { return min(max(8, 2*threads), maxSearches/2) }

// Procs returns the GOMAXPROCS that suits a server whose solver has so many threads.
// Go gives each busy goroutine 10 ms in turn, so a brief request would wait behind
// every long search; the system's scheduler lets a thread that wakes go first.
func Procs(threads int) int { return 2*threads + longSearches(threads) }

// lanes admits searches. Whether a board is hard shows only once it is searched,
// so many may begin but few may last. Hard boards then never fill the room that
// the needles' brief searches need.
type lanes struct{ all, long chan struct{} }

func newLanes(all, long int) *lanes {
	return &lanes{all: make(chan struct{}, all), long: make(chan struct{}, long)}
}

func take(lane chan struct{}) bool {
	select {
	case lane <- struct{}{}:
		return true
	default:
		return false
	}
}

// run calls search, with a context that ends after maxTime, or after brief if the
// long lane is then full. It returns errBusy if there was no room to begin or to last.
func (l *lanes) run(ctx context.Context, brief time.Duration, search func(context.Context) error) error {
	if !take(l.all) {
		return errBusy
	}
	defer func() { <-l.all }()
	ctx, stop := context.WithTimeout(ctx, maxTime)
	defer stop()
	if brief == 0 {
		if !take(l.long) {
			return errBusy
		}
		defer func() { <-l.long }()
		return search(ctx)
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	lasted := make(chan bool, 1)
	timer := time.AfterFunc(brief, func() {
		room := take(l.long)
		if !room {
			cancel(errBusy)
		}
		lasted <- room
	})
	defer func() {
		if !timer.Stop() && <-lasted {
			<-l.long
		}
	}()
	err := search(ctx)
	if errors.Is(context.Cause(ctx), errBusy) {
		return errBusy
	}
	return err
}

// problem gives an error its HTTP status. What is not a limit is the request's fault.
func problem(err error) error {
	retry := http.Header{"Retry-After": {"1"}}
	switch {
	case errors.Is(err, errBusy):
		return huma.ErrorWithHeaders(huma.Error429TooManyRequests(err.Error()), retry)
	case errors.Is(err, context.DeadlineExceeded):
		return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable("the time ran out before the answer"), retry)
	case errors.Is(err, scramble.ErrMemory):
		return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable(err.Error()), retry)
	case errors.Is(err, context.Canceled):
		return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable("the server is stopping"), retry)
	}
	return huma.Error422UnprocessableEntity(strings.TrimPrefix(err.Error(), game.ErrRules.Error()+": "))
}

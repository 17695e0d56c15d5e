package api

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
)

// gaugeEvery spaces the lines of a gauge, so that most have only their last.
const gaugeEvery = 40 * time.Millisecond

// Known is what a client has of a distance already.
type Known struct {
	LowerBound int    `json:"lower_bound,omitempty" minimum:"0" maximum:"100000" doc:"A bound that follows from earlier answers. It is trusted: this answer, and no other, rests on it."`
	Solution   string `json:"known,omitempty" maxLength:"100000" doc:"A solution to beat. On a sliding board U slides a tile up."`
}

type gaugeLine struct {
	Reading
	Done       bool `json:"done" doc:"True on the last line, unless the server was too busy to finish; asking again may then narrow the bounds."`
	Unsolvable bool `json:"unsolvable,omitempty" doc:"Set for a variant of a sliding board, blocks, or a state of a permutation puzzle, that reaches no goal."`
}

// gauge sends a state's readings as they narrow. Until the first, the search may still be refused.
func (h host[S, M]) gauge(ctx context.Context, state S, in Known, limit time.Duration, send func(gaugeLine)) error {
	g := &gaugeSearch{latest: make(chan Reading, 1), done: make(chan struct{})}
	search := func(ctx context.Context, rules game.Rules[S, M]) error {
		solution, err := rules.ParseMoves(state, in.Solution)
		if err != nil {
			return &FieldError{"known", err}
		}
		known := game.Reading[M]{Lower: in.LowerBound, Found: in.Solution != "", Solution: solution}
		reading, err := game.Gauge(ctx, rules, state, known, limit, func(r game.Reading[M]) { g.report(newReading(rules, state, r)) })
		g.result = newReading(rules, state, reading)
		return err
	}
	budget.Go(func() error { return h(ctx, briefGauge, search) }, func(err error) {
		g.err = cmp.Or(err, ctx.Err())
		close(g.done)
	})
	// If the client has left, ctx ends the search, and with it this loop.
	sent := false
	for reading, ok := g.next(); ok; reading, ok = g.next() {
		send(gaugeLine{Reading: reading})
		sent = true
	}
	switch {
	case errors.Is(g.err, game.ErrUnsolvable):
		send(gaugeLine{Done: true, Unsolvable: true})
	case errors.As(g.err, new(*budget.Panic)), g.err != nil && !sent && g.result.Length == nil:
		return g.err
	default:
		send(gaugeLine{Reading: g.result, Done: g.err == nil})
	}
	return nil
}

// gaugeSearch keeps only the latest reading, so that a slow client never holds the search up.
type gaugeSearch struct {
	latest chan Reading
	done   chan struct{}
	result Reading // with err, set before done is closed
	err    error
}

func (g *gaugeSearch) report(r Reading) {
	select {
	case <-g.latest:
	default:
	}
	g.latest <- r
}

// next waits for a narrower reading once gaugeEvery has passed. It reports false when the search is done.
func (g *gaugeSearch) next() (r Reading, ok bool) {
	select {
	case <-g.done:
	case <-time.After(gaugeEvery):
		select {
		case <-g.done:
		case r, ok = <-g.latest:
		}
	}
	return r, ok
}

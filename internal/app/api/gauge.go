package api

import (
	"cmp"
	"context"
	"time"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

// gaugeEvery spaces the lines of a gauge, so that most have only their last.
const gaugeEvery = 40 * time.Millisecond

type gaugeRequest struct {
	Puzzle
	LowerBound int    `json:"lower_bound,omitempty" minimum:"0" maximum:"100000" doc:"A bound that follows from earlier answers. It is trusted: this answer, and no other, rests on it."`
	Known      string `json:"known,omitempty" maxLength:"100000" doc:"A solution to beat; U slides a tile up."`
}

type gaugeLine struct {
	Reading
	Done bool `json:"done" doc:"True on the last line, unless the server was too busy to finish; asking again may then narrow the bounds."`
}

// gauge sends readings as they narrow. Until the first, the search may still be refused.
func (s *Service) gauge(ctx context.Context, in *gaugeRequest, send func(gaugeLine)) error {
	p, err := in.position()
	if err != nil {
		return err
	}
	known := game.Reading{Lower: in.LowerBound, Found: in.Known != ""}
	if known.Solution, err = notation.ParseMoves(in.Known, p.Board, notation.Tile); err != nil {
		return &FieldError{"known", err}
	}
	defer s.expect(p.Goal)
	search := s.startGauge(ctx, p, known)
	reading, last := search.next()
	if last && search.err != nil && !reading.Found {
		return search.err
	}
	// If the client has left, ctx ends the search, and with it this loop.
	for ; !last; reading, last = search.next() {
		send(gaugeLine{Reading: newReading(p.Board, reading)})
	}
	send(gaugeLine{newReading(p.Board, reading), search.err == nil})
	return nil
}

// gaugeSearch keeps only the latest reading, so that a slow client never holds the search up.
type gaugeSearch struct {
	latest chan game.Reading
	done   chan struct{}
	result game.Reading // with err, set before done is closed
	err    error
}

func (s *Service) startGauge(ctx context.Context, p game.Position, known game.Reading) *gaugeSearch {
	g := &gaugeSearch{latest: make(chan game.Reading, 1), done: make(chan struct{})}
	go func() {
		defer close(g.done)
		g.err = s.lanes.run(ctx, briefGauge, func(ctx context.Context) (err error) {
			g.result, err = s.engine.Gauge(ctx, p, known, g.report)
			return err
		})
		g.err = cmp.Or(g.err, ctx.Err())
	}()
	return g
}

func (g *gaugeSearch) report(r game.Reading) {
	select {
	case <-g.latest:
	default:
	}
	g.latest <- r
}

// next waits for the result, or for a narrower reading once gaugeEvery has passed.
func (g *gaugeSearch) next() (r game.Reading, last bool) {
	select {
	case <-g.done:
	case <-time.After(gaugeEvery):
		select {
		case <-g.done:
		case r = <-g.latest:
			return r, false
		}
	}
	return g.result, true
}

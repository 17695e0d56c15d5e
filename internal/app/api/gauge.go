package api

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/notation"
)

// gaugeEvery spaces the lines of a gauge, so that most have only their last.
const gaugeEvery = 40 * time.Millisecond

// Known is what a client has of a distance already.
type Known struct {
	LowerBound int    `json:"lower_bound,omitempty" minimum:"0" maximum:"100000" doc:"A bound that follows from earlier answers. It is trusted: this answer, and no other, rests on it."`
	Solution   string `json:"known,omitempty" maxLength:"100000" doc:"A solution to beat. On a sliding board U slides a tile up."`
}

type gaugeRequest struct {
	Puzzle
	Known
}

type gaugeLine struct {
	Reading
	Done       bool `json:"done" doc:"True on the last line, unless the server was too busy to finish; asking again may then narrow the bounds."`
	Unsolvable bool `json:"unsolvable,omitempty" doc:"Set for a variant of a sliding board, or a state of a permutation puzzle, that reaches no goal."`
}

func (s *Service) gauge(ctx context.Context, in *gaugeRequest, send func(gaugeLine)) error {
	p, err := in.position(ctx)
	// Parity tells a client whether an ordinary board can be solved. For a variant it has to ask.
	if v, isVariant := p.(game.Variant); isVariant && err != nil {
		if verdict, err := board.Check(v.Board, v.Goal); err == nil && !verdict.Solvable {
			send(gaugeLine{Done: true, Unsolvable: true})
			return nil
		}
	}
	if err != nil {
		return err
	}
	b, goal := p.Boards()
	known := game.Reading{Lower: in.LowerBound, Found: in.Solution != ""}
	if known.Solution, err = notation.Tile.Parse(in.Solution, b); err != nil {
		return &FieldError{"known", err}
	}
	defer s.expect(goal)
	line := func(r game.Reading) gaugeLine { return gaugeLine{Reading: newReading(b, r)} }
	return streamGauge(ctx, line, send, func(report func(game.Reading)) (reading game.Reading, err error) {
		err = s.lanes.run(ctx, briefGauge, func(ctx context.Context) (err error) {
			reading, err = s.engine.Gauge(ctx, p, known, report)
			return err
		})
		return reading, err
	})
}

// streamGauge sends a search's readings as they narrow. Until the first, the search may still be refused.
func streamGauge[R any](ctx context.Context, line func(R) gaugeLine, send func(gaugeLine), search func(report func(R)) (R, error)) error {
	g := &gaugeSearch[R]{latest: make(chan R, 1), done: make(chan struct{})}
	budget.Go(func() (err error) {
		g.result, err = search(g.report)
		return err
	}, func(err error) {
		g.err = cmp.Or(err, ctx.Err())
		close(g.done)
	})
	reading, last := g.next()
	if last && g.err != nil && line(reading).Length == nil {
		return g.err
	}
	// If the client has left, ctx ends the search, and with it this loop.
	for ; !last; reading, last = g.next() {
		send(line(reading))
	}
	if errors.As(g.err, new(*budget.Panic)) {
		return g.err
	}
	final := line(reading)
	final.Done = g.err == nil
	send(final)
	return nil
}

// gaugeSearch keeps only the latest reading, so that a slow client never holds the search up.
type gaugeSearch[R any] struct {
	latest chan R
	done   chan struct{}
	result R // with err, set before done is closed
	err    error
}

func (g *gaugeSearch[R]) report(r R) {
	select {
	case <-g.latest:
	default:
	}
	g.latest <- r
}

// next waits for the result, or for a narrower reading once gaugeEvery has passed.
func (g *gaugeSearch[R]) next() (r R, last bool) {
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

package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

const (
	jsonLines = "application/x-ndjson"
	// gaugeEvery spaces the lines of a gauge, so that most have only their last.
	gaugeEvery = 40 * time.Millisecond
)

type gaugeRequest struct {
	Puzzle
	LowerBound int    `json:"lower_bound,omitempty" minimum:"0" maximum:"100000" doc:"A bound that follows from earlier answers. It is trusted: this answer, and no other, rests on it."`
	Known      string `json:"known,omitempty" maxLength:"100000" doc:"A solution to beat; U slides a tile up."`
}

type gaugeLine struct {
	Reading
	Done bool `json:"done" doc:"True on the last line, unless the server was too busy to finish; asking again may then narrow the bounds."`
}

func (s *Server) addGauge(api huma.API) {
	op := operation("/game/gauge", "Stream the bounds on a board's distance as they narrow")
	line := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[gaugeLine](), true, "")
	op.Responses = map[string]*huma.Response{
		"200": {Description: "One JSON object a line.", Content: map[string]*huma.MediaType{jsonLines: {Schema: line}}},
	}
	huma.Register(api, op, func(ctx context.Context, in *body[gaugeRequest]) (*huma.StreamResponse, error) {
		stream, err := s.gauge(ctx, &in.Body)
		if err != nil {
			return nil, problem(err)
		}
		return &huma.StreamResponse{Body: func(c huma.Context) {
			_, w := humago.Unwrap(c)
			stream(w)
		}}, nil
	})
}

// gauge starts the search, and waits for its first line, since until then it may
// still be refused. The stream that it returns writes that line and the rest.
func (s *Server) gauge(ctx context.Context, in *gaugeRequest) (stream func(http.ResponseWriter), err error) {
	p, err := in.position()
	if err != nil {
		return nil, err
	}
	known := game.Reading{Lower: in.LowerBound, Found: in.Known != ""}
	if known.Solution, err = notation.ParseMoves(in.Known, p.Board, notation.Tile); err != nil {
		return nil, fmt.Errorf("known: %w", err)
	}
	search := s.startGauge(ctx, p, known)
	reading, last := search.next()
	if last && search.err != nil && !reading.Found {
		return nil, search.err
	}
	return func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", jsonLines)
		w.Header().Set("X-Accel-Buffering", "no") // asks a proxy to pass each line on
		for {
			// If the client has left, ctx ends the search, and with it this loop.
			_ = json.NewEncoder(w).Encode(gaugeLine{newReading(p.Board, reading), last && search.err == nil})
			if last {
				return
			}
			_ = http.NewResponseController(w).Flush()
			reading, last = search.next()
		}
	}, nil
}

// gaugeSearch keeps only the latest reading, so that a slow client never holds the search up.
type gaugeSearch struct {
	latest chan game.Reading
	done   chan struct{}
	result game.Reading // with err, set before done is closed
	err    error
}

func (s *Server) startGauge(ctx context.Context, p game.Position, known game.Reading) *gaugeSearch {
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

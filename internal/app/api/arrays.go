//go:build !js

package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/app/arrays"
)

// mostSpaces is how many spaces are kept. Each may have a table of up to 22 MiB.
const mostSpaces = 16

// Arrays answers the requests that have arrays beside their JSON, in either direction. Only the pipe carries those.
// Such a request takes no [Claim], so the services must be [Private].
type Arrays struct {
	service *Service
	puzzles *Puzzles

	mu     sync.Mutex
	spaces map[string]openSpace // by the JSON of their fields
}

// NewArrays returns the routes for arrays of two services.
func NewArrays(service *Service, puzzles *Puzzles) *Arrays {
	return &Arrays{service: service, puzzles: puzzles, spaces: map[string]openSpace{}}
}

// Payload is the arrays of a request, and those of its answer, by their names.
type Payload struct {
	States    []int16
	Actions   []int32
	Ranks     []int64
	Table     []int16
	Distances []int32
	// These hold 0 or 1.
	Moved, Solved, Legal, Best []byte
	// Pixels holds red, green and blue for each, row by row.
	Pixels []byte
}

// ArrayRoute answers with a value for JSON, which may be nil, and with arrays.
type ArrayRoute func(ctx context.Context, request []byte, in Payload, progress arrays.Progress) (answer any, out Payload, err error)

// Routes returns them by name.
func (a *Arrays) Routes() map[string]ArrayRoute {
	return map[string]ArrayRoute{
		"arrays/space": inSpace(a, describeSpace), "arrays/parse": inSpace(a, parseStates), "arrays/format": inSpace(a, formatStates),
		"arrays/ask": inSpace(a, askStates), "arrays/deal": inSpace(a, dealStates), "arrays/table": inSpace(a, wholeTable),
		"arrays/table/rank": inSpace(a, rankStates), "arrays/table/unrank": inSpace(a, unrankStates),
		"arrays/rank": rankRows, "arrays/unrank": unrankRows, "arrays/pixels": readPixels,
	}
}

// Spaced begins each request about the states of one puzzle.
type Spaced struct {
	// Space has the fields of census that give a sliding puzzle, or those of puzzle/solve that give a state.
	Space json.RawMessage `json:"space"`
}

func (s Spaced) spaceFields() []byte { return s.Space }

// arrayCall is what a route of [inSpace] is given.
type arrayCall struct {
	openSpace
	given    Payload
	lanes    *Lanes
	progress arrays.Progress
}

func inSpace[In interface{ spaceFields() []byte }](a *Arrays, handle func(context.Context, In, arrayCall) (any, Payload, error)) ArrayRoute {
	return func(ctx context.Context, request []byte, payload Payload, progress arrays.Progress) (any, Payload, error) {
		var in In
		if err := a.service.lanes.decode(request, &in); err != nil {
			return nil, Payload{}, err
		}
		space, err := a.space(ctx, in.spaceFields())
		if err != nil {
			return nil, Payload{}, err
		}
		return handle(ctx, in, arrayCall{space, payload, a.service.lanes, progress})
	}
}

// space returns one that is kept, or else opens it. When there are too many, all are forgotten.
func (a *Arrays) space(ctx context.Context, fields []byte) (openSpace, error) {
	a.mu.Lock()
	space, kept := a.spaces[string(fields)]
	a.mu.Unlock()
	if kept {
		return space, nil
	}
	space, err := a.open(ctx, fields)
	if err != nil {
		return space, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.spaces) == mostSpaces {
		clear(a.spaces)
	}
	a.spaces[string(fields)] = space
	return space, nil
}

func (a *Arrays) open(ctx context.Context, fields []byte) (openSpace, error) {
	var source Source
	_ = json.Unmarshal(fields, &source) // decode words any fault
	if source == (Source{}) {
		var in spaceRequest
		if err := a.service.lanes.decode(fields, &in); err != nil {
			return openSpace{}, err
		}
		return a.service.space(ctx, &in)
	}
	var in PosedState
	if err := a.service.lanes.decode(fields, &in); err != nil {
		return openSpace{}, err
	}
	return a.puzzles.space(ctx, &in)
}

func describeSpace(_ context.Context, _ Spaced, c arrayCall) (any, Payload, error) {
	return c.Description, Payload{}, nil
}

type parseRequest struct {
	Spaced
	Texts []string `json:"texts"`
}

func parseStates(ctx context.Context, in parseRequest, c arrayCall) (_ any, out Payload, err error) {
	out.States, err = c.Parse(ctx, in.Texts)
	return nil, out, err
}

func formatStates(_ context.Context, _ Spaced, c arrayCall) (any, Payload, error) {
	texts, err := c.Format(c.given.States)
	return texts, Payload{}, err
}

type askRequest struct {
	Spaced
	Legal     bool    `json:"legal,omitempty"`
	Distances bool    `json:"distances,omitempty"`
	Best      bool    `json:"best,omitempty"`
	Time      float64 `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30"`
}

func askStates(ctx context.Context, in askRequest, c arrayCall) (any, Payload, error) {
	a, err := c.Ask(ctx, arrays.Batch{
		States: c.given.States, Actions: c.given.Actions, Legal: in.Legal, Distances: in.Distances, Best: in.Best, Time: seconds(in.Time), Progress: c.progress,
	})
	out := Payload{Distances: a.Distances, Moved: a.Moved, Solved: a.Solved, Legal: a.Legal, Best: a.Best}
	if c.given.Actions != nil {
		out.States = c.given.States
	}
	return nil, out, err
}

type arrayDealRequest struct {
	Spaced
	Dealing
}

func dealStates(ctx context.Context, in arrayDealRequest, c arrayCall) (_ any, out Payload, err error) {
	if c.noDeal != nil {
		return nil, out, c.noDeal
	}
	order, err := in.order(c.lanes)
	if err != nil {
		return nil, out, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.lanes.time(in.Time))
	defer cancel()
	out.States, out.Distances, err = c.Deal(ctx, order, c.progress)
	return nil, out, err
}

func wholeTable(ctx context.Context, _ Spaced, c arrayCall) (_ any, out Payload, err error) {
	out.Table, err = c.Table(ctx, c.progress)
	return nil, out, err
}

func rankStates(_ context.Context, _ Spaced, c arrayCall) (_ any, out Payload, err error) {
	out.Ranks, err = c.Rank(c.given.States)
	return nil, out, err
}

func unrankStates(_ context.Context, _ Spaced, c arrayCall) (_ any, out Payload, err error) {
	out.States, err = c.Unrank(c.given.Ranks)
	return nil, out, err
}

// readPixels decodes a PNG of the route render, for which Python has no library. It answers with the height and the width.
func readPixels(_ context.Context, request []byte, _ Payload, _ arrays.Progress) (_ any, out Payload, err error) {
	var in struct {
		PNG []byte `json:"base64"`
	}
	if err := json.Unmarshal(request, &in); err != nil {
		return nil, out, err
	}
	picture, err := png.Decode(bytes.NewReader(in.PNG))
	if err != nil {
		return nil, out, err
	}
	canvas := image.NewRGBA(picture.Bounds())
	draw.Draw(canvas, canvas.Rect, picture, image.Point{}, draw.Src)
	out.Pixels = canvas.Pix[:0]
	for pixel := range slices.Chunk(canvas.Pix, 4) {
		out.Pixels = append(out.Pixels, pixel[:3]...)
	}
	return []int{canvas.Rect.Dy(), canvas.Rect.Dx()}, out, nil
}

// readRanking reads a request for ranks.
func readRanking(request []byte) (*arrays.Ranking, error) {
	var in struct {
		Of []int16 `json:"of"`
	}
	if err := json.Unmarshal(request, &in); err != nil {
		return nil, &FieldError{"of", fmt.Errorf("of must be a list of small whole numbers: %w", err)}
	}
	return arrays.NewRanking(in.Of)
}

func rankRows(_ context.Context, request []byte, in Payload, _ arrays.Progress) (_ any, out Payload, err error) {
	ranking, err := readRanking(request)
	if err == nil {
		out.Ranks, err = ranking.Rank(in.States)
	}
	return nil, out, err
}

func unrankRows(_ context.Context, request []byte, in Payload, _ arrays.Progress) (_ any, out Payload, err error) {
	ranking, err := readRanking(request)
	if err == nil {
		out.States, err = ranking.Unrank(in.Ranks)
	}
	return nil, out, err
}

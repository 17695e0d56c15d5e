package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/search"
)

// Scalar is a JSON string, or a whole number digit for digit.
type Scalar string

// UnmarshalJSON takes a string or a whole number.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	if n, err := strconv.ParseFloat(string(data), 64); err == nil && n == math.Trunc(n) {
		*s = Scalar(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

type scrambleRequest struct {
	Target
	Styled
	Distance  Scalar             `json:"distance,omitempty" doc:"The length of a shortest solution, such as 40, or a range, such as \"20-30\". By default any."`
	Count     int                `json:"count,omitempty" minimum:"1" maximum:"1000" doc:"The number of distinct boards; by default 1."`
	Seed      Scalar             `json:"seed,omitempty" doc:"A number or any text; by default random."`
	Generator scramble.Generator `json:"generator,omitempty" doc:"The generator that the seed is for; by default the newest."`
	Time      float64            `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30" doc:"Seconds; by default 30."`
}

func (in *scrambleRequest) spend(d time.Duration) { in.Time = timeLeft(in.Time, d) }

type scrambles struct {
	Boards  []record.Scramble `json:"boards" nullable:"false"`
	Stopped *search.Stop      `json:"stopped" doc:"time, if it ran out before the last board; else null."`
}

// dealBytes estimates the memory of a deal and its answer.
func dealBytes(goal board.Board, span *scramble.Range, count int) int64 {
	cells := goal.Size().Cells()
	bytes := dealtBytes * int64(cells) * int64(max(1, count))
	ordinary := goal.IsOrdinary()
	switch {
	case span == nil:
	case ordinary && cells >= 10 && cells <= 12:
		bytes += wholeListBytes
	case !ordinary || cells > 25:
		bytes += listBytes
	}
	return bytes
}

func (s *Service) scramble(ctx context.Context, in *scrambleRequest, claim *Claim) (out scrambles, err error) {
	goal, _, err := in.goal()
	if err != nil {
		return out, err
	}
	options := scramble.Options{
		Count: in.Count, Seed: rand.Uint64N(1e15), Generator: in.Generator,
		Threads: s.config.Threads, Memory: s.config.Memory,
	}
	if s.lanes != nil {
		options.Memory = s.lanes.room.total
	}
	if in.Seed != "" {
		if options.Seed, err = record.ParseSeed(string(in.Seed)); err != nil {
			return out, &FieldError{"seed", err}
		}
	}
	var span *scramble.Range
	if in.Distance != "" {
		if span, err = record.ParseRange(string(in.Distance)); err != nil {
			return out, &FieldError{"distance", err}
		}
	}
	if err := claim.add(dealBytes(goal, span, in.Count)); err != nil {
		return out, err
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(seconds(in.Time), MaxTime))
	defer cancel()
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) error {
		for dealt, err := range record.Deal(ctx, s.solver, goal, span, options) {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			row, err := record.NewScramble(dealt, goal, in.style(), options)
			if err != nil {
				return err
			}
			out.Boards = append(out.Boards, row)
		}
		return nil
	})
	if errors.Is(err, context.DeadlineExceeded) && len(out.Boards) > 0 {
		out.Stopped, err = new(search.StoppedTime), nil
	}
	return out, err
}

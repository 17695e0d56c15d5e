package api

import (
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/improve"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/verify"
)

// ImproveRoute is kept out of [Service.Routes] so that the WebAssembly build, whose page has no use for it, stays small.
func (s *Service) ImproveRoute() Route {
	return claiming(s.lanes, "improve", "Shorten a solution, and show where its moves were lost", s.improve)
}

type improveRequest struct {
	Puzzle
	Echo
	Attempt
	Counted
	Local bool    `json:"local,omitempty" doc:"Only replace stretches of the moves, and do not solve the whole board again."`
	Time  float64 `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30" doc:"Seconds. By default a board of up to 16 cells gets 30, and a larger one 4."`
}

func (in *improveRequest) spend(d time.Duration) { in.Time = timeLeft(in.Time, d) }

// replay plays the moves, which must solve the board.
func (in *improveRequest) replay(b, goal board.Board) (verify.Replay, error) {
	replay, err := verify.Play(b, goal, in.Moves, in.MoveStyle)
	switch {
	case err != nil:
	case replay.Illegal != nil:
		err = replay.Illegal
	case !replay.Solves:
		err = board.ErrNotSolved
	case len(replay.Moves) > maxImproved:
		err = fmt.Errorf("a request may have up to %d moves, not %d; the command line takes more", maxImproved, len(replay.Moves))
	}
	return replay, err
}

type improvement struct {
	record.Solution
	record.Losses
}

func (s *Service) improve(ctx context.Context, in *improveRequest, claim *Claim) (out improvement, err error) {
	b, goal, err := in.parse(ctx, "improve")
	if err != nil {
		return out, err
	}
	if err := claim.add(improvedBytes * int64(min(maxImproved, len(in.Moves)*maxSide))); err != nil {
		return out, err
	}
	options := improve.Options{Time: seconds(in.Time), Metric: in.metric(), Local: in.Local, Threads: s.config.Threads}
	err = s.lanes.run(ctx, Effort{Time: in.Time}.brief(b), func(ctx context.Context) error {
		replay, err := in.replay(b, goal)
		if err != nil {
			return &FieldError{"moves", err}
		}
		result, err := improve.Solution(ctx, s.solver, b, goal, replay.Moves, options)
		if err != nil {
			return err
		}
		losses, err := record.NewLosses(replay, &result)
		if err != nil {
			return err
		}
		search := record.Search{ID: in.id(), Board: b, Goal: goal, Style: replay.Style, Result: result.Result}
		out.Losses = *losses
		out.Solution, err = search.Record()
		return err
	})
	return out, err
}

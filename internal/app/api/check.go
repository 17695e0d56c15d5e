package api

import (
	"context"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
)

type checkRequest struct {
	Puzzle
	ScrambleStyled
	Echo
	Explain bool `json:"explain,omitempty" doc:"Add the working, as text for a fixed-width font. A board with walls, identical tiles or open cells has none, nor have blocks."`
}

// check gives its name to a schema of the OpenAPI document, which programs rely on.
type check struct {
	record.Check
	Hinted
}

func (s *Service) check(ctx context.Context, in *checkRequest) (out check, err error) {
	position, err := in.position(ctx)
	if err != nil {
		return out, err
	}
	out.Hinted = in.hintFor(position)
	lanes := s.lanes
	b, isBoard := position.(task.Board)
	if isBoard { // it needs no search
		lanes = nil
	}
	err = lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		out.Check, err = position.Named(in.id()).Check(ctx, s.solvers, task.Question{}, in.Explain && isBoard && b.Goal.IsOrdinary())
		return err
	})
	return out, err
}

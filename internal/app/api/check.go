package api

import (
	"context"

	"github.com/taquin/taquin/internal/app/record"
)

type checkRequest struct {
	Puzzle
	ScrambleStyled
	Echo
	Explain bool `json:"explain,omitempty" doc:"Add the working, as text for a fixed-width font. A board with walls, identical tiles or open cells has none."`
}

func (s *Service) check(ctx context.Context, in *checkRequest) (record.Check, error) {
	entry, err := in.entry(ctx)
	if err != nil {
		return record.Check{}, err
	}
	entry.ID = in.id()
	return record.NewCheck(entry, in.Explain && entry.Goal.IsOrdinary())
}

package api

import (
	"cmp"
	"context"
	"errors"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/verify"
)

type solveRequest struct {
	Puzzle
	Effort
	Echo
	Styled
	Counted
	All   bool `json:"all,omitempty" doc:"Add solutions, the list of every shortest one, and all_listed."`
	Limit int  `json:"limit,omitempty" minimum:"1" maximum:"1000" doc:"With all, the most solutions; by default 1000."`
	Next  bool `json:"next,omitempty" doc:"Add next_moves: each first move that begins a shortest solution, or null if that is not proven."`
}

func (s *Service) solve(ctx context.Context, in *solveRequest) (record.Solution, error) {
	b, goal, err := in.positions(ctx)
	if err != nil {
		return record.Solution{}, err
	}
	options := in.searchOptions()
	options.Metric, options.Next = in.metric(), in.Next
	if in.All {
		if err := goal.Unsupported("all"); err != nil {
			return record.Solution{}, &FieldError{"all", err}
		}
		options.MaxSolutions = cmp.Or(in.Limit, maxSolutions)
	} else if in.Limit > 0 {
		return record.Solution{}, &FieldError{"limit", errors.New("limit needs all")}
	}
	search := record.Search{ID: in.id(), Board: b, Goal: goal, Style: in.style(), Lists: in.All, Next: in.Next}
	err = s.lanes.run(ctx, in.brief(b), func(ctx context.Context) (err error) {
		search.Result, err = s.solver.Solve(ctx, b, goal, options)
		return err
	})
	if err != nil {
		return record.Solution{}, err
	}
	return search.Record()
}

type checkRequest struct {
	Puzzle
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

type verifyRequest struct {
	Puzzle
	Effort
	Echo
	Attempt
	Counted
}

func (s *Service) verify(ctx context.Context, in *verifyRequest) (report record.Report, err error) {
	b, goal, err := in.positions(ctx)
	if err != nil {
		return report, err
	}
	err = s.lanes.run(ctx, in.brief(b), func(ctx context.Context) error {
		replay, err := verify.Play(b, goal, in.Moves, in.MoveStyle)
		if err != nil {
			return &FieldError{"moves", err}
		}
		options := in.searchOptions()
		options.Metric = in.metric()
		judged, err := verify.Judge(ctx, s.solver, replay, options)
		report = record.NewReport(in.id(), replay, judged)
		return err
	})
	return report, err
}

package api

import (
	"context"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/play/anyboard"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/variant"
	"github.com/taquin/taquin/verify"
)

type solveRequest struct {
	Puzzle
	Effort
	Echo
	Styled
	Metric string `json:"metric,omitempty" enum:"single,multi" doc:"single (the default): each tile's slide is a move. multi: a slide of several tiles is one."`
}

func (s *Service) solve(ctx context.Context, in *solveRequest) (record.Solution, error) {
	b, goal, err := in.positions()
	if err != nil {
		return record.Solution{}, err
	}
	options := in.searchOptions()
	if in.Metric == solve.MultiTile.String() {
		options.Metric = solve.MultiTile
	}
	search := record.Search{ID: in.id(), Board: b, Goal: goal, Style: in.style()}
	err = s.lanes.run(ctx, in.brief(b), func(ctx context.Context) (err error) {
		search.Result, err = anyboard.Solve(ctx, s.solver, b, goal, options)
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

type verdict struct {
	record.Check
	Labels notation.Labels `json:"labels,omitempty" doc:"What the request called each tile, by its number, if a board with walls, identical tiles or open cells had letters."`
}

func (s *Service) check(_ context.Context, in *checkRequest) (out verdict, err error) {
	entry, err := in.entry()
	if err != nil {
		return out, err
	}
	b, goal := entry.Positions()
	_, isVariant := goal.(variant.Board)
	out.Check, err = record.NewCheck(in.id(), b, goal, in.Explain && !isVariant)
	if isVariant {
		out.Labels, out.Reason = entry.Labels, entry.Labels.Rename(out.Reason)
	}
	return out, err
}

type verifyRequest struct {
	Puzzle
	Effort
	Echo
	Moves     string         `json:"moves" doc:"Such as \"R2UL3\" or \"5 8\"."`
	MoveStyle notation.Style `json:"move_style,omitempty" enum:"tile,blank,numbers" doc:"By default, the convention that solves the board or stays legal longest."`
}

func (s *Service) verify(ctx context.Context, in *verifyRequest) (report record.Report, err error) {
	b, goal, err := in.positions()
	if err != nil {
		return report, err
	}
	err = s.lanes.run(ctx, in.brief(b), func(ctx context.Context) error {
		replay, err := verify.Play(b, goal, in.Moves, in.MoveStyle)
		if err != nil {
			return &FieldError{"moves", err}
		}
		judged, err := verify.Judge(ctx, s.solver, replay, in.searchOptions())
		report = record.NewReport(in.id(), replay, judged)
		return err
	})
	return report, err
}

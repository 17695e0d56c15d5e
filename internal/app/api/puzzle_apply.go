package api

import (
	"context"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
)

type puzzleApplyRequest struct {
	Source
	Moves string `json:"moves" maxLength:"100000" doc:"Such as \"R U2 R'\", \"(R U)3\" or \"[R, U]\"."`
	State Pieces `json:"state,omitempty" doc:"The state to begin with; by default the puzzle's start, or else its goal."`
}

func (s *Puzzles) puzzleApply(ctx context.Context, in *puzzleApplyRequest, claim *Claim) (out record.Applied, err error) {
	p, err := in.read(ctx, s.lanes, puzzle.Quarter) // the metric changes nothing here
	if err != nil {
		return out, err
	}
	state, _ := p.Start()
	if in.State != "" {
		if state, err = p.ParseState(string(in.State)); err != nil {
			return out, &FieldError{"state", err}
		}
	}
	count, err := p.CountMoves(in.Moves)
	if err != nil {
		return out, &FieldError{"moves", err}
	}
	if err := claim.add(scrambledBytes * int64(count)); err != nil {
		return out, err
	}
	err = s.lanes.run(ctx, briefSearch, func(context.Context) (err error) {
		out, err = record.NewApplied(p, state, in.Moves)
		return err
	})
	return out, err
}

type puzzleListRequest struct{}

type families struct {
	Puzzles []record.Family `json:"puzzles" nullable:"false"`
}

func puzzleList(context.Context, *puzzleListRequest) (families, error) {
	return families{record.Families()}, nil
}

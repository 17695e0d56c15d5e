package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/convert"
	"github.com/taquin/taquin/internal/format/pddl"
	"github.com/taquin/taquin/notation"
)

// A conversion may have so many moves. Each takes writtenBytes as a line of a plan, with its copies, and so does a fact on a cell.
const maxConverted, writtenBytes = 100_000, 200

type convertRequest struct {
	Moved
	Echo
	To      string         `json:"to,omitempty" enum:"board,tsv,grid,flat,list,korf,tatham,princeton,school42,uva,poj,pddl,pddl-korf,plan" doc:"Add text, in this format."`
	ToGoal  Written        `json:"to_goal,omitempty" doc:"Pose the board for another goal, so that its distance stays the same."`
	ToMoves notation.Style `json:"to_moves,omitempty" enum:"tile,blank,numbers" doc:"How to write the moves; by default as they were read."`
	Numbers bool           `json:"numbers,omitempty" doc:"Drop the board's own labels."`
}

type conversion struct {
	convert.Converted
	Text   string `json:"text,omitempty" doc:"The file, in the format that was asked for."`
	Domain string `json:"domain,omitempty" doc:"The PDDL domain, if the file is a problem."`
}

func (s *Service) convert(ctx context.Context, in *convertRequest, claim *Claim) (out conversion, err error) {
	options := convert.Options{Format: convert.Named(in.To), Style: in.ToMoves, Numbers: in.Numbers}
	p, err := s.converted(ctx, in, options)
	if err != nil {
		return out, err
	}
	const factsOfCell = 6
	if err := claim.add(writtenBytes * int64(len(p.Moves)+factsOfCell*p.Board.Size().Cells())); err != nil {
		return out, err
	}
	if out.Converted, err = p.Record(); err != nil || in.To == "" {
		return out, err
	}
	if encoding := pddl.Encoding(in.To); encoding == pddl.IPC || encoding == pddl.Korf {
		out.Domain = encoding.Domain()
	}
	out.Text, err = options.Format.File(p)
	return out, err
}

func (s *Service) converted(ctx context.Context, in *convertRequest, options convert.Options) (p convert.Puzzle, err error) {
	if in.ToGoal != "" {
		if options.Goal, err = (notation.Options{Variants: true}).ParseGoal(string(in.ToGoal)); err != nil {
			return p, &FieldError{"to_goal", err}
		}
	}
	position, attempt, err := s.attempt(ctx, in.Moved, options.Format.IsPlan && in.Moves == "", maxConverted)
	if err != nil {
		return p, err
	}
	b, isBoard := position.(task.Board)
	if !isBoard {
		return p, task.ErrOneBlankOnly
	}
	entry := b.Entry
	entry.HasMoves = options.Format.IsPlan || in.Moves != ""
	replay, err := b.PlayLegal(attempt)
	if err := checkGiven(err, len(replay.Moves), maxConverted); err != nil {
		return p, err
	}
	if in.ID != nil {
		entry.ID = in.id()
	}
	p, err = options.Puzzle(entry, replay.Moves, cmp.Or(replay.Style, in.MoveStyle))
	if errors.As(err, new(*convert.GoalError)) {
		err = &FieldError{"to", fmt.Errorf("%w: to_goal poses the board for it", err)}
	}
	return p, err
}

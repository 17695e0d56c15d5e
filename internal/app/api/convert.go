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
	To      string         `json:"to,omitempty" enum:"board,tsv,grid,flat,list,korf,tatham,princeton,school42,uva,poj,pddl,pddl-korf,plan,fogleman" doc:"Add text, in this format."`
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
	if in.ToGoal != "" {
		if options.Goal, err = (notation.Options{Variants: true}).ParseGoal(string(in.ToGoal)); err != nil {
			return out, &FieldError{"to_goal", err}
		}
	}
	position, attempt, err := s.attempt(ctx, in.Moved, options.Format.IsPlan && in.Moves == "", in.lanes.most(maxConverted))
	if err != nil {
		return out, err
	}
	if in.ID != nil {
		position = position.Named(in.id())
	}
	if b, isBlocks := position.(task.Blocks); isBlocks {
		return s.convertBlocks(in, b, attempt, options)
	}
	p, err := in.converted(position.(task.Board), attempt, options)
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

func (s *Service) convertBlocks(in *convertRequest, b task.Blocks, attempt task.Attempt, options convert.Options) (out conversion, err error) {
	var given *task.Attempt
	if in.Moves != "" {
		given = &attempt
	}
	converted, moves, err := b.Convert(s.solvers, in.manner(), given, options)
	if err := checkGiven(err, moves, in.lanes.most(maxConverted)); err != nil {
		return out, err
	}
	out.Converted = converted.Converted
	if in.To == "" {
		return out, nil
	}
	if out.Text, err = converted.Text(options.Format, 1); err != nil {
		return out, &FieldError{"to", err}
	}
	if options.Format.Header != nil {
		out.Text = convert.BlocksHeader + out.Text
	}
	return out, nil
}

func (in *convertRequest) converted(b task.Board, attempt task.Attempt, options convert.Options) (p convert.Puzzle, err error) {
	entry := b.Entry
	entry.HasMoves = options.Format.IsPlan || in.Moves != ""
	replay, err := b.PlayLegal(attempt)
	if err := checkGiven(err, len(replay.Moves), in.lanes.most(maxConverted)); err != nil {
		return p, err
	}
	p, err = options.Puzzle(entry, replay.Moves, cmp.Or(replay.Style, in.MoveStyle))
	if errors.As(err, new(*convert.GoalError)) {
		err = &FieldError{"to", fmt.Errorf("%w: to_goal poses the board for it", err)}
	}
	return p, err
}

package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/verify"
)

// This file answers solve, verify and improve. A request is a state of some kind, and the fields of a verb.

// verb answers a task. The question has only its limits so far.
type verb func(ctx context.Context, t task.Task, q task.Question) (json.Marshaler, error)

// Listing holds the fields of solve.
type Listing struct {
	All        bool `json:"all,omitempty" doc:"Add solutions, the list of every shortest one, and all_listed."`
	Slack      int  `json:"slack,omitempty" minimum:"0" maximum:"1000" doc:"With all, also list the solutions of up to so many moves more that never come back to a state."`
	Limit      int  `json:"limit,omitempty" minimum:"1" maximum:"1000" doc:"With all, the most solutions; by default 1000."`
	Next       bool `json:"next,omitempty" doc:"Add next_moves: each first move that begins a shortest solution, or null if that is not proven."`
	Repeatable bool `json:"repeatable,omitempty" doc:"A proven answer has the same moves on any server, whatever it did before."`
}

func (in Listing) solve(ctx context.Context, t task.Task, q task.Question) (json.Marshaler, error) {
	q.Next, q.Repeatable, q.Slack = in.Next, in.Repeatable, in.Slack
	switch {
	case in.All:
		q.MaxSolutions = cmp.Or(in.Limit, maxSolutions)
	case in.Limit > 0:
		return nil, &FieldError{"limit", errors.New("limit needs all")}
	case in.Slack > 0:
		return nil, &FieldError{"slack", errors.New("slack needs all")}
	}
	return t.Solve(ctx, q)
}

// Judging holds the fields of verify.
type Judging struct {
	Moves   string `json:"moves" doc:"Such as \"R2UL3\" or \"5 8\" on a sliding board, \"A:DDR B:U\" for blocks, and \"R U2 R'\" on a cube."`
	Extract bool   `json:"extract,omitempty" doc:"The moves may be prose, such as a language model's reply. Its final answer is judged."`
}

func (in Judging) verify(style notation.Style) verb {
	return func(ctx context.Context, t task.Task, q task.Question) (json.Marshaler, error) {
		return t.Verify(ctx, task.Attempt{Moves: in.Moves, Style: style, Extract: in.Extract}, q)
	}
}

// Shortening holds the fields of improve.
type Shortening struct {
	Moves string  `json:"moves" doc:"A solution, written as for verify."`
	Local bool    `json:"local,omitempty" doc:"Only replace stretches of the moves, and do not solve the whole again."`
	Time  float64 `json:"time,omitempty" exclusiveMinimum:"0" maximum:"30" doc:"Seconds. By default a board of up to 16 cells gets 30, a larger one 4, and a permutation puzzle 10."`
}

func (in *Shortening) spend(d time.Duration) { in.Time = timeLeft(in.Time, d) }

func (in *Shortening) improve(style notation.Style, threads int, lanes *Lanes) verb {
	return func(ctx context.Context, t task.Task, q task.Question) (json.Marshaler, error) {
		q.Local, q.Threads, q.MaxSteps = in.Local, threads, lanes.most(maxImproved)
		return t.Improve(ctx, task.Attempt{Moves: in.Moves, Style: style}, q)
	}
}

// blame puts a fault in someone's moves, or in how they are counted or written, on its field.
func blame(err error) error {
	if fault, ok := errors.AsType[*task.MannerError](err); ok {
		return &FieldError{fault.Field, fault.Err}
	}
	if fault, ok := errors.AsType[*task.AttemptError](err); ok {
		return &FieldError{"moves", fault.Err}
	}
	return err
}

// Posed is a sliding board for a verb.
type Posed struct {
	Puzzle
	Echo
	Counted
}

// Guessed is the convention of moves that someone wrote.
type Guessed struct {
	MoveStyle notation.Style `json:"move_style,omitempty" enum:"tile,blank,numbers" doc:"By default, the convention that solves the board or stays legal longest."`
}

// The requests about sliding boards, and the fields of their answers.
type (
	solveRequest struct {
		Posed
		Effort
		Styled
		Listing
	}
	verifyRequest struct {
		Posed
		Effort
		Guessed
		Judging
		Moves  *string       `json:"moves,omitempty" doc:"Such as \"R2UL3\" or \"5 8\". Needed unless the board has its own, as a replay link does."`
		Splits verify.Stages `json:"splits,omitempty" enum:"rows,fringes" doc:"Also judge each stage of the solve, on a board of up to 1,024 cells."`
	}
	improveRequest struct {
		Posed
		Guessed
		Shortening
		Moves *string `json:"moves,omitempty" doc:"A solution, as for verify."`
	}
	solution struct {
		record.BoardHead
		record.Outcome
		Hinted
	}
	report struct {
		record.BoardHead
		record.Score
		Hinted
		record.Splits
	}
	improvement struct {
		record.BoardHead
		record.Outcome
		record.Losses
		Hinted
	}
)

func (s *Service) solve(ctx context.Context, in *solveRequest, _ *Claim) (json.Marshaler, error) {
	return s.answer(ctx, in.Posed, in.MoveStyle, in.Effort, in.solve)
}

func (s *Service) verify(ctx context.Context, in *verifyRequest, _ *Claim) (_ json.Marshaler, err error) {
	if in.Judging.Moves, err = in.attempt(ctx, in.Moves, &in.MoveStyle); err != nil {
		return nil, err
	}
	return s.answer(ctx, in.Posed, "", in.Effort, func(ctx context.Context, t task.Task, q task.Question) (json.Marshaler, error) {
		q.Splits = in.Splits
		return in.verify(in.MoveStyle)(ctx, t, q)
	})
}

func (s *Service) improve(ctx context.Context, in *improveRequest, claim *Claim) (_ json.Marshaler, err error) {
	if in.Shortening.Moves, err = in.attempt(ctx, in.Moves, &in.MoveStyle); err != nil {
		return nil, err
	}
	if err := claim.add(improvedBytes * int64(min(maxImproved, len(in.Shortening.Moves)*maxSide))); err != nil {
		return nil, err
	}
	return s.answer(ctx, in.Posed, "", Effort{Time: in.Time}, in.improve(in.MoveStyle, s.config.Threads, s.lanes))
}

// attempt returns the moves that are given, or else the board's own. Their style is then the board's too, unless one is given.
func (p Puzzle) attempt(ctx context.Context, given *string, style *notation.Style) (string, error) {
	if given != nil {
		return *given, nil
	}
	var entry task.Entry
	var err error
	if p.Scramble == nil {
		entry, err = p.written(ctx)
	}
	if err != nil {
		return "", err
	}
	if !entry.HasMoves {
		return "", &FieldError{"moves", errors.New(`the field "moves" is missing`)}
	}
	if *style == "" && entry.MoveStyle != "" {
		*style, err = notation.ParseStyle(entry.MoveStyle)
	}
	return entry.Moves, err
}

// answer reads a board, and runs a verb on it as [Lanes] admits that.
func (s *Service) answer(ctx context.Context, in Posed, style notation.Style, effort Effort, run verb) (out json.Marshaler, err error) {
	position, err := in.position(ctx)
	if err != nil {
		return nil, err
	}
	manner := in.manner()
	manner.Style = style
	t, err := position.Named(in.id()).Open(s.solvers, manner)
	if err != nil {
		return nil, blame(err)
	}
	err = s.lanes.run(ctx, effort.brief(position), func(ctx context.Context) (err error) {
		out, err = run(ctx, t, task.Question{Time: seconds(effort.Time), Optimal: effort.Optimal})
		return err
	})
	if hinted := in.hintFor(position); err == nil && hinted.Hint != "" {
		out = withHint{out, hinted}
	}
	return out, blame(err)
}

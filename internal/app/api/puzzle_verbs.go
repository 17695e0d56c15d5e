package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/puzzle"
)

// Pieces is a state as text, or as the JSON object that cubing.js calls a KPattern.
type Pieces string

// UnmarshalJSON takes a string or an object.
func (p *Pieces) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		*p = Pieces(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(p))
}

// PosedState is a state of a permutation puzzle for a verb.
type PosedState struct {
	Measured
	Echo
	State    Pieces `json:"state,omitempty" doc:"Each cell's piece in turn, cycles such as (1,2)(4,5), or a KPattern. By default the puzzle's start."`
	Scramble string `json:"scramble,omitempty" maxLength:"100000" doc:"In place of state: moves to make from the start, or else from the goal."`
	Goal     Pieces `json:"goal,omitempty" doc:"In place of the puzzle's own goals. ? accepts any piece."`
	Wrong    int    `json:"wrong,omitempty" minimum:"0" doc:"Accept a state in which up to so many cells differ from the goal."`
}

// The requests about such states, and the fields of their answers.
type (
	puzzleSolveRequest struct {
		PosedState
		Effort
		Listing
		Fix     string `json:"fix,omitempty" maxLength:"10000" doc:"First solve with the pieces of these labels, such as 1,2, kept in place."`
		Explain bool   `json:"explain,omitempty" doc:"Report what each reduction saved."`
	}
	puzzleVerifyRequest struct {
		PosedState
		Effort
		Judging
	}
	puzzleImproveRequest struct {
		PosedState
		Shortening
	}
	puzzleSolution struct {
		record.SolvedState
		record.Outcome
	}
	puzzleReport struct {
		record.JudgedState
		record.Score
	}
	puzzleImprovement struct {
		record.SolvedState
		record.Outcome
		record.Losses
	}
)

func commaList(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func (s *Puzzles) puzzleSolve(ctx context.Context, in *puzzleSolveRequest, claim *Claim) (json.Marshaler, error) {
	return s.answer(ctx, in.PosedState, "", in.Effort, claim, func(ctx context.Context, t task.Task, q task.Question) (json.Marshaler, error) {
		q.Fix, q.Explain = commaList(in.Fix), in.Explain
		return in.solve(ctx, t, q)
	})
}

func (s *Puzzles) puzzleVerify(ctx context.Context, in *puzzleVerifyRequest, claim *Claim) (json.Marshaler, error) {
	return s.answer(ctx, in.PosedState, in.Moves, in.Effort, claim, in.verify(""))
}

func (s *Puzzles) puzzleImprove(ctx context.Context, in *puzzleImproveRequest, claim *Claim) (json.Marshaler, error) {
	return s.answer(ctx, in.PosedState, in.Moves, Effort{Time: in.Time}, claim, in.improve("", s.engines.config.Threads, s.lanes))
}

// read returns the state with its puzzle, and the key of that puzzle's solver.
func (in PosedState) read(ctx context.Context, service *Puzzles, claim *Claim) (s task.State, key engineKey, err error) {
	own, key, err := in.open(ctx, service)
	if err != nil {
		return s, key, err
	}
	s = task.State{ID: in.id(), Puzzle: own, Scramble: puzzle.Scramble{Wrong: in.Wrong}}
	if in.Goal != "" {
		goal, err := own.ParseGoal(string(in.Goal))
		if err == nil {
			s.Puzzle, err = own.WithGoal(goal)
		}
		if err != nil {
			return s, key, &FieldError{"goal", err}
		}
		key.goal = string(in.Goal)
	}
	start, hasStart := own.Start()
	switch {
	case in.State != "" && in.Scramble != "", in.State == "" && in.Scramble == "" && !hasStart:
		err = errors.New("give either a state or a scramble")
	case in.State != "": // which may have the goal's labels; a scramble is made from the puzzle's own start
		if s.State, err = s.Puzzle.ParseState(string(in.State)); err != nil {
			err = &FieldError{"state", err}
		}
	default:
		moves, err := own.CountMoves(in.Scramble)
		if err != nil {
			return s, key, &FieldError{"scramble", err}
		}
		if err := claim.add(scrambledBytes * int64(moves)); err != nil {
			return s, key, err
		}
		s.Moves = []string{in.Scramble}
		s.State, err = own.Apply(start, s.Moves...)
		return s, key, err
	}
	return s, key, err
}

// answer reads a state, and runs a verb on it as [Lanes] admits that. moves are those that the verb will read.
func (s *Puzzles) answer(ctx context.Context, in PosedState, moves string, effort Effort, claim *Claim, run verb) (out json.Marshaler, err error) {
	limit := cmp.Or(seconds(effort.Time), puzzle.DefaultTime)
	if effort.Optimal {
		limit = s.lanes.time(effort.Time)
	}
	deadline := time.Now().Add(limit) // the wait for the solver's turn counts too
	state, key, err := in.read(ctx, s, claim)
	if err != nil {
		return nil, err
	}
	count, _ := state.Puzzle.CountMoves(moves) // the verb reports a fault
	if err := claim.add((improvedBytes + scrambledBytes) * int64(count)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err = s.withEngine(ctx, briefSearch, key, state.Puzzle, func(ctx context.Context, e *keptEngine) (err error) {
		out, err = run(ctx, state.Task(e.Solver), task.Question{Time: max(1, time.Until(deadline)), Optimal: effort.Optimal})
		return err
	})
	return out, blame(err)
}

//go:build !js

package api

// This file opens the puzzle of a request for arrays.

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/arrays"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/scramble"
)

// openSpace is a space, with the reason why its states cannot be dealt, if there is one.
type openSpace struct {
	*arrays.Space
	noDeal error
}

type spaceRequest struct {
	Laid
	Counted
}

// owned lends what is never closed.
func owned[S any, M comparable](k kind.Kind[S, M], dealer kind.Dealer[S, M]) arrays.Lend[S, M] {
	return func(_ context.Context, do func(kind.Kind[S, M], kind.Dealer[S, M]) error) error { return do(k, dealer) }
}

// reading returns what reads a text as the board of a request, and refuses one that is not like the given position.
func reading[P task.Position, S any](target Target, like P, state func(P) S) func(context.Context, string) (S, error) {
	return func(ctx context.Context, text string) (none S, _ error) {
		position, err := Puzzle{Board: Written(text), Target: target}.position(ctx)
		if err != nil {
			return none, err
		}
		own, ok := position.(P)
		if !ok {
			return none, errors.New("it is another kind of puzzle")
		}
		if own.GoalText() != like.GoalText() {
			return none, fmt.Errorf("its goal is %s, and not %s", own.GoalText(), like.GoalText())
		}
		return state(own), nil
	}
}

func (s *Service) space(ctx context.Context, in *spaceRequest) (out openSpace, err error) {
	position, err := in.counted(ctx)
	if err != nil {
		return out, err
	}
	if b, isBlocks := position.(task.Blocks); isBlocks {
		return s.blocksSpace(in, b)
	}
	b, err := position.(task.Board).In(in.manner())
	if err != nil {
		return out, blame(err)
	}
	if in.Board == "" {
		b.Entry = notation.Entry{Board: b.Goal.Filled(), Goal: b.Goal, Labels: b.Labels}
	}
	target := in.Target
	target.Size = b.Goal.Size().String()
	source := arrays.Source[board.Board, board.Move]{Kind: b.Task(s.solver).Kind, Config: s.config}
	source.Lend = owned(source.Kind, scramble.For(s.solver, b.Goal))
	source.Read = reading(target, b, func(b task.Board) board.Board { return b.Board })
	out.Space, err = arrays.NewSliding(source, b.Entry)
	return out, err
}

func (s *Service) blocksSpace(in *spaceRequest, b task.Blocks) (openSpace, error) {
	t, err := b.Task(s.solvers.Blocks, in.manner())
	if err != nil {
		return openSpace{}, blame(err)
	}
	target := in.Target
	target.Pieces, target.Goal = b.Board.Pieces(), Written(b.Goal.String())
	source := arrays.Source[blocks.Board, blocks.Move]{Kind: t.Kind, Config: s.config}
	source.Lend = owned(t.Kind, s.solvers.Blocks.Dealer(b.Board, b.Goal, t.Kind.Metric()))
	source.Read = reading(target, b, func(b task.Blocks) blocks.Board { return b.Board })
	return openSpace{Space: arrays.NewBlocks(source, b.Board, b.Goal)}, nil
}

func (s *Puzzles) space(ctx context.Context, in *PosedState) (out openSpace, err error) {
	if in.State == "" {
		in.Scramble = cmp.Or(in.Scramble, " ") // no moves, so that a puzzle without a start gives its goal
	}
	state, key, err := in.read(ctx, s, nil)
	if err != nil {
		return out, err
	}
	source := arrays.Source[puzzle.State, string]{Config: s.engines.config}
	source.Read = func(_ context.Context, text string) (puzzle.State, error) { return state.Puzzle.ParseState(text) }
	source.Lend = func(ctx context.Context, do func(kind.Kind[puzzle.State, string], kind.Dealer[puzzle.State, string]) error) error {
		return s.engines.use(ctx, key, state.Puzzle, func(e *keptEngine) error { return do(e.Solver.Kind(in.Wrong), e.Solver) })
	}
	err = source.Lend(ctx, func(k kind.Kind[puzzle.State, string], _ kind.Dealer[puzzle.State, string]) error {
		source.Kind = k
		return k.Check(state.State)
	})
	if err != nil {
		return out, err
	}
	if in.Wrong > 0 {
		out.noDeal = &FieldError{"wrong", errors.New("a deal starts from exact goals; write ? in them")}
	}
	out.Space, err = arrays.NewPuzzle(source, state.Puzzle, state.State, in.Wrong)
	return out, err
}

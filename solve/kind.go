package solve

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Kind returns the boards of one goal as a kind of puzzle. An empty metric means [SingleTile].
// Its states are written as by [board.Board.String], and its moves in the style [notation.Tile].
func (s *Solver) Kind(goal board.Board, metric search.Metric) kind.Kind[board.Board, board.Move] {
	if metric == "" {
		metric = SingleTile
	}
	return sliding{s, goal, metric}
}

type sliding struct {
	solver *Solver
	goal   board.Board
	metric search.Metric
}

// Goal and WithGoal let package improve solve windows of a board with the same solver.
func (k sliding) Goal() board.Board { return k.goal }

func (k sliding) WithGoal(goal board.Board) kind.Kind[board.Board, board.Move] {
	return k.solver.Kind(goal, k.metric)
}

func (k sliding) Parse(text string) (board.Board, error) {
	b, err := board.Parse(text)
	if err != nil {
		return b, err
	}
	return b, k.Check(b)
}

func (sliding) Format(b board.Board) string { return b.String() }

func (sliding) ParseMoves(b board.Board, text string) ([]board.Move, error) {
	return notation.Tile.Parse(text, b)
}

func (sliding) FormatMoves(b board.Board, steps []board.Move) string {
	text, _ := notation.Tile.Format(b, steps) // they are legal
	return text
}

func (k sliding) Check(b board.Board) error {
	if _, err := ParseMetric(string(k.metric)); err != nil {
		return err
	}
	return board.Fit(b, k.goal)
}

func (k sliding) Metric() search.Metric { return k.metric }

// Moves goes by direction, and then by the number of tiles.
func (k sliding) Moves(b board.Board) iter.Seq2[[]board.Move, board.Board] {
	return func(yield func([]board.Move, board.Board) bool) {
		for direction := range board.Down + 1 {
			next, illegal := b.Apply(direction)
			for tiles := 1; illegal == nil; tiles++ {
				if !yield(slices.Repeat([]board.Move{direction}, tiles), next) {
					return
				}
				if k.metric != MultiTile {
					break
				}
				next, illegal = next.Apply(direction)
			}
		}
	}
}

func (sliding) Apply(b board.Board, steps ...board.Move) (board.Board, error) {
	return b.Apply(steps...)
}

func (sliding) Inverse(step board.Move) (board.Move, bool) { return step.Reverse(), true }

func (k sliding) Solved(b board.Board) bool { return b.Meets(k.goal) }

// Bound is the Manhattan distance, with the parity of the blank's way: each slide takes it to a cell of the other colour.
func (k sliding) Bound(b board.Board, atLeast int) int {
	if !k.Solved(b) {
		atLeast = max(atLeast, 1)
	}
	if k.metric == MultiTile {
		return atLeast
	}
	atLeast = max(atLeast, board.Manhattan(b, k.goal))
	if k.goal.Blank() < 0 {
		return atLeast
	}
	steps := b.Size().Between(b.Blank(), k.goal.Blank())
	return max(steps, atLeast+(atLeast^steps)&1)
}

func (k sliding) Limits() kind.Limits {
	limits := kind.Limits{Memory: k.solver.ordinary.Tables.Memory()}
	if k.goal.FreeCells() > ProvenCells {
		limits.Time = DefaultTime
	}
	return limits
}

func (k sliding) Search(ctx context.Context, b board.Board, options Options) (r Result, err error) {
	if err := k.Check(b); err != nil {
		return r, err
	}
	if options.Wrong != 0 || options.Fix != nil || options.Explain {
		return r, fmt.Errorf("%w: Wrong, Fix and Explain are not for sliding boards", errors.ErrUnsupported)
	}
	if options.Known == nil && options.Scramble != nil {
		options.Known = k.undoing(b, options.Scramble)
	}
	solve := k.solver.variants.Solve
	if k.goal.IsOrdinary() {
		solve = k.solver.ordinary.Solve
	}
	r, err = solve(ctx, engine.Problem{Board: b, Goal: k.goal, MultiTile: k.metric == MultiTile}, options)
	if err != nil {
		return Result{}, err
	}
	if !r.Solvable {
		verdict, _ := board.Check(b, k.goal) // they fit
		r.Reason = verdict.Reason
	}
	return r, nil
}

// undoing returns the moves that undo a scramble, or nil unless they solve the board.
func (k sliding) undoing(b board.Board, scramble []board.Move) []board.Move {
	moves := slices.Clone(scramble)
	frame.Reverse(moves)
	if board.Replay(b, k.goal, moves) != nil {
		return nil
	}
	return moves
}

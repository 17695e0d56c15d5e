// Package anyboard lets the front ends treat an ordinary board and a variant alike.
// A board and its goal are always of the same kind.
package anyboard

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/variant"
)

// Solver is the part of [solve.Solver] that finds the shortest solution.
type Solver interface {
	Solve(ctx context.Context, b, goal board.Board, options solve.Options) (solve.Result, error)
	SolveVariant(ctx context.Context, b, goal variant.Board, options solve.Options) (solve.Result, error)
}

// Solve searches for the shortest way from b to goal.
func Solve(ctx context.Context, s Solver, b, goal board.Position, options solve.Options) (solve.Result, error) {
	if v, ok := b.(variant.Board); ok {
		return s.SolveVariant(ctx, v, goal.(variant.Board), options)
	}
	return s.Solve(ctx, b.(board.Board), goal.(board.Board), options)
}

// Fit returns an error unless a board and its goal are of one kind and size, as the other functions need.
func Fit(b, goal board.Position) error {
	switch b := b.(type) {
	case variant.Board:
		if goal, ok := goal.(variant.Board); ok {
			return variant.Fit(b, goal)
		}
	case board.Board:
		if goal, ok := goal.(board.Board); ok && b.Size() != goal.Size() {
			return fmt.Errorf("%w: %v and %v", board.ErrMismatch, b.Size(), goal.Size())
		} else if ok {
			return nil
		}
	}
	return fmt.Errorf("%w or kind: %T and %T", board.ErrMismatch, b, goal)
}

// Check decides whether b can reach goal, and says why.
func Check(b, goal board.Position) (board.Verdict, error) {
	if v, ok := b.(variant.Board); ok {
		return variant.Check(v, goal.(variant.Board))
	}
	return board.Check(b.(board.Board), goal.(board.Board))
}

// Apply returns the board after the moves, or before the first that is illegal.
func Apply(b board.Position, moves ...board.Move) (board.Position, error) {
	if v, ok := b.(variant.Board); ok {
		return v.Apply(moves...)
	}
	return b.(board.Board).Apply(moves...)
}

// Meets reports whether a board is at its goal.
func Meets(b, goal board.Position) bool {
	if v, ok := b.(variant.Board); ok {
		return v.Meets(goal.(variant.Board))
	}
	return b.(board.Board).Equal(goal.(board.Board))
}

// FreeCells counts the cells that are not walls.
func FreeCells(b board.Position) int {
	if _, ok := b.(variant.Board); !ok {
		return b.Size().Cells()
	}
	return len(slices.DeleteFunc(b.Tiles(), func(tile int) bool { return tile == variant.Wall }))
}

// Refusal returns the error of something that takes only ordinary boards, or nil if the goal is one.
func Refusal(what string, goal board.Position) error {
	v, ok := goal.(variant.Board)
	if !ok {
		return nil
	}
	var has []string
	if slices.Contains(v.Tiles(), variant.Wall) {
		has = append(has, "walls")
	}
	if v.HasIdentical() {
		has = append(has, "identical tiles")
	}
	if slices.Contains(v.Tiles(), variant.Open) {
		has = append(has, "a partial goal")
	}
	return fmt.Errorf("%s cannot take a board with %s", what, strings.Join(has, " and "))
}

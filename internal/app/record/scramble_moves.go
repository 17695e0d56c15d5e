package record

// This file finds the moves that make a dealt state.

import (
	"context"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/solve"
)

// boardScramble returns a dealt board, and the moves that make it of its goal with any open cells filled.
func boardScramble(ctx context.Context, solver *solve.Solver, goal board.Board, dealt kind.Dealt[board.Board, board.Move], style notation.Style) (board.Board, *string, error) {
	solved := goal.Filled()
	b, k := reaching(dealt.State, goal), solver.Kind(solved, solve.SingleTile)
	moves, err := kind.Undo(k, dealt.Moves)
	if board.Replay(b, solved, dealt.Moves) != nil {
		moves, err = kind.Scramble(ctx, k, b)
	}
	if err != nil {
		return b, nil, err
	}
	text, err := style.Format(solved, moves)
	return b, &text, err
}

// reaching returns a board that is as far from a goal as b, and can reach it with its open cells filled.
// If b cannot, it exchanges two tiles that the goal does not name.
func reaching(b, goal board.Board) board.Board {
	solved := goal.Filled()
	if board.Solvable(b, solved) {
		return b
	}
	tiles := b.Tiles()
	var free []int
	for cell, tile := range solved.Tiles() {
		if tile != board.Blank && goal.Tile(cell) == board.Open && slices.Contains(tiles, tile) {
			free = append(free, slices.Index(tiles, tile))
		}
	}
	if len(free) < 2 {
		return b
	}
	tiles[free[0]], tiles[free[1]] = tiles[free[1]], tiles[free[0]]
	b, _ = board.New(b.Size(), tiles) // they are a board's
	return b
}

// stateScramble returns the moves that make a dealt state of a puzzle's start.
func stateScramble(ctx context.Context, p *puzzle.Puzzle, solver *puzzle.Solver, dealt puzzle.Deal, o Order) (*string, error) {
	if o.Walk != nil {
		return new(strings.Join(dealt.Moves, " ")), nil
	}
	start, _ := p.Start()
	moves, err := kind.Undo(solver.Kind(0), dealt.Moves)
	if err != nil {
		return nil, err
	}
	if made, _ := p.Apply(start, moves...); !slices.Equal(made, dealt.State) {
		moves, err = solver.Scramble(ctx, dealt.State)
	}
	return new(strings.Join(moves, " ")), err
}

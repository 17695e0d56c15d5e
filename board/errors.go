package board

import (
	"errors"
	"fmt"
)

// The kinds of error that this package returns, for use with [errors.Is].
var (
	// ErrSize means that no board has the given width and height.
	ErrSize = errors.New("bad size")
	// ErrTiles means that the cells make no board, or not one with the tiles of its goal.
	ErrTiles = errors.New("bad tiles")
	// ErrMismatch means that a board and its goal differ in size.
	ErrMismatch = errors.New("board and goal differ in size")
	// ErrNotSolved means that moves are legal, but do not end at the goal.
	ErrNotSolved = errors.New("the moves do not reach the goal")
)

// IllegalMoveError reports a move for which there is no tile to slide.
type IllegalMoveError struct {
	Index int // the move's place in its sequence, from 0
	Move  Move
}

func (e *IllegalMoveError) Error() string {
	return fmt.Sprintf("move %d is illegal: no tile can slide %v", e.Index+1, e.Move)
}

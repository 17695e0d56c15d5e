// Package game is the rules of the game, for every front end and for sliding boards and other
// puzzles alike: a [Session] of moves, the slider and dealing, changing the goal and
// the partition, the gauge and the review. Only the session holds state, and
// the server does without it.
package game

import (
	"errors"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/scramble"
)

// The sides of the boards that can be played.
const (
	MinSide = 2
	MaxSide = 20
)

// ErrRules marks a request that the game does not allow, as opposed to a failure.
var ErrRules = errors.New("not in the game")

// CheckSize returns an error unless the size can be played.
func CheckSize(size board.Size) error {
	if min(size.Width(), size.Height()) < MinSide || max(size.Width(), size.Height()) > MaxSide {
		return fmt.Errorf("%w: the size is %v, and each side must be from %d to %d", ErrRules, size, MinSide, MaxSide)
	}
	return nil
}

// Position is a board with its goal.
type Position struct{ Board, Goal board.Board }

// Check returns an error unless the position can be played and won.
// The other methods of Position need only that board and goal have one size.
func (p Position) Check() error { return checkSliding(p.Board, p.Goal) }

// Boards returns the board and the goal.
func (p Position) Boards() (b, goal board.Board) { return p.Board, p.Goal }

// AtGoal reports whether the board is the goal.
func (p Position) AtGoal() bool { return p.Board.Equal(p.Goal) }

// Play returns the position after a slide, if that is legal.
func (p Position) Play(move board.Move) (Position, bool) {
	b, err := p.Board.Apply(move)
	return Position{b, p.Goal}, err == nil
}

// Inverse returns the slide that undoes one.
func (Position) Inverse(move board.Move) (board.Move, bool) { return move.Reverse(), true }

// Same reports whether another position of the game has the same board.
func (p Position) Same(other Position) bool { return p.Board.Equal(other.Board) }

// Press returns the moves that pressing a cell of the board makes: one for each
// tile from the blank to that cell, or none if the two are not in line.
func (p Position) Press(cell int) []board.Move {
	if cell < 0 || cell >= p.Board.Size().Cells() {
		return nil
	}
	moves := frame.Route(p.Board, cell)
	if len(moves) == 0 || moves[0] != moves[len(moves)-1] {
		return nil
	}
	return moves
}

// PressGoal changes the goal within its partition. Pressing a tile slides the
// goal's blank to that cell; pressing the blank picks, by the seed, another goal
// that is not the board. It also returns what the old reading, which may be the
// zero Reading, says of the new position.
func (p Position) PressGoal(cell int, seed uint64, old Reading) (Position, Reading, error) {
	if cell < 0 || cell >= p.Goal.Size().Cells() {
		return p, old, fmt.Errorf("%w: a %v goal has no cell %d", ErrRules, p.Goal.Size(), cell)
	}
	if cell == p.Goal.Blank() {
		goal, err := shuffledFrom(p.Goal, p.Board, seed)
		if err != nil {
			return p, old, err
		}
		p.Goal = goal
		return p, p.Estimate(Reading{}), nil
	}
	moves := frame.Route(p.Goal, cell)
	goal, err := p.Goal.Apply(moves...)
	p.Goal = goal
	known := Reading{Lower: old.Lower - len(moves)}
	if old.Found {
		known.Found, known.Solution = true, join(old.Solution, moves)
	}
	return p, p.Estimate(known), err
}

// shuffledFrom returns a uniformly random board of a's partition that is neither a nor b.
func shuffledFrom(a, b board.Board, seed uint64) (board.Board, error) {
	for other, err := range scramble.Random(a, scramble.Options{Count: 3, Seed: seed}) {
		if err != nil || !other.Equal(a) && !other.Equal(b) {
			return other, err
		}
	}
	return board.Board{}, errors.New("three distinct boards were all among two")
}

// SwitchPartition moves board and goal to the other half of all arrangements,
// by exchanging the labels 1 and 2. Every reading and solution stays true.
func (p Position) SwitchPartition() Position {
	return Position{relabelled(p.Board), relabelled(p.Goal)}
}

func relabelled(b board.Board) board.Board {
	tiles, places := b.Tiles(), b.Places()
	tiles[places[1]], tiles[places[2]] = 2, 1
	b, _ = board.New(b.Size(), tiles) // the tiles are still each there once
	return b
}

package board

import (
	"fmt"
	"slices"
)

// Move is the direction in which one tile slides into the blank.
// The blank goes the opposite way.
type Move uint8

// The four moves.
const (
	Up Move = iota
	Left
	Right
	Down
)

// Reverse returns the move that undoes m.
func (m Move) Reverse() Move { return Down - m }

// String returns "up", "left", "right" or "down".
func (m Move) String() string {
	if m > Down {
		return fmt.Sprintf("Move(%d)", uint8(m))
	}
	return [...]string{"up", "left", "right", "down"}[m]
}

// Step returns the cell of the tile that m slides when the blank is on the
// given cell, which is also where the blank goes. It reports false at an edge.
func (s Size) Step(blank int, m Move) (cell int, ok bool) {
	if blank < 0 || blank >= s.Cells() {
		return 0, false
	}
	switch m {
	case Up:
		return blank + s.width, blank+s.width < s.Cells()
	case Left:
		return blank + 1, uint32(blank+1)%uint32(s.width) > 0
	case Right:
		return blank - 1, uint32(blank)%uint32(s.width) > 0
	case Down:
		return blank - s.width, blank >= s.width
	}
	return 0, false
}

// Toward returns the move that takes the blank from a cell to its neighbour: the inverse of [Size.Step].
func (s Size) Toward(blank, neighbour int) Move {
	switch neighbour - blank {
	case s.width:
		return Up
	case -s.width:
		return Down
	case 1:
		return Left
	}
	return Right
}

// Apply returns the board after the moves. If one is illegal, it returns the
// board as it stood before that move, with an [*IllegalMoveError].
func (b Board) Apply(moves ...Move) (Board, error) {
	b.tiles = slices.Clone(b.tiles)
	for i, m := range moves {
		cell, ok := b.size.Step(b.blank, m)
		if !ok || b.tiles[cell] == Wall {
			return b, &IllegalMoveError{Index: i, Move: m}
		}
		b.tiles[b.blank], b.tiles[cell], b.blank = b.tiles[cell], 0, cell
	}
	return b, nil
}

// Replay returns an [*IllegalMoveError] or [ErrNotSolved], unless the moves take b to a board that meets goal.
func Replay(b, goal Board, moves []Move) error {
	end, err := b.Apply(moves...)
	if err == nil && !end.Meets(goal) {
		return ErrNotSolved
	}
	return err
}

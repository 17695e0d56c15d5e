package convert

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
)

// ToGoal returns the same puzzle as posed for another goal, so with the same
// distance. It turns the board until the goals' blanks agree, and renames the
// tiles. From first to last that is a half turn, with tile k renamed n−k.
func (p Puzzle) ToGoal(goal board.Board) (Puzzle, error) {
	size := p.Board.Size()
	symmetries := frame.Symmetries(size)
	halfTurn := slices.Clone(symmetries[0])
	slices.Reverse(halfTurn)
	for _, image := range slices.Insert(symmetries, 1, halfTurn) {
		if image[p.Goal.Blank()] != goal.Blank() {
			continue
		}
		homes, tiles := p.Goal.Places(), make([]int, size.Cells())
		for cell, tile := range p.Board.Tiles() {
			tiles[image[cell]] = goal.Tile(image[homes[tile]])
		}
		turned, err := board.New(size, tiles)
		p.Board, p.Goal, p.Moves = turned, goal, turnMoves(size, p.Board.Blank(), p.Moves, image)
		return p, err
	}
	return p, fmt.Errorf("no turn or mirror takes the goal's blank to that of %.60v, so the distance cannot be kept", goal)
}

func turnMoves(size board.Size, blank int, moves []board.Move, image []int) []board.Move {
	turned := slices.Clone(moves)
	for i, m := range moves {
		next, _ := size.Step(blank, m)
		for candidate := range board.Move(4) {
			if cell, ok := size.Step(image[blank], candidate); ok && cell == image[next] {
				turned[i] = candidate
			}
		}
		blank = next
	}
	return turned
}

package convert

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/notation"
)

// posedFor is [Puzzle.ToGoal] for a goal as it was written. A named goal puts the puzzle's
// own tiles in order round its walls. A goal that is spelt out brings its own labels.
func (p Puzzle) posedFor(goal notation.Goal) (Puzzle, error) {
	size := p.Board.Size()
	if !slices.Contains([]string{"last", "first", "snail"}, goal.String()) {
		target, labels, err := notation.Options{Size: size}.ParseVariant(goal.String())
		if err != nil {
			return p, fmt.Errorf("in the new goal: %w", err)
		}
		p.Labels = labels
		return p.ToGoal(target)
	}
	like, err := goal.Board(size)
	if err != nil {
		return p, err
	}
	if p.Goal.HasIdentical() || slices.Contains(p.Goal.Tiles(), board.Open) {
		return p, fmt.Errorf("the goal %v has no identical tiles or open cells, so the distance cannot be kept: spell out a goal that has them", goal)
	}
	return p.turned(goal, func(turned board.Board) (board.Board, error) { return turned.Sorted(like) })
}

// ToGoal returns the same puzzle as posed for another goal, so with the same distance. It turns the board until
// the goals differ only in the names of their tiles, and renames those. From first to last that is a half turn,
// with tile k renamed n−k.
func (p Puzzle) ToGoal(goal board.Board) (Puzzle, error) {
	if goal.Size() != p.Board.Size() {
		return p, fmt.Errorf("%w: %v and %v", board.ErrMismatch, p.Board.Size(), goal.Size())
	}
	return p.turned(goal, func(board.Board) (board.Board, error) { return goal, nil })
}

// turned tries each symmetry. For the old goal as it is turned, target gives the new one.
func (p Puzzle) turned(name fmt.Stringer, target func(turned board.Board) (board.Board, error)) (Puzzle, error) {
	size := p.Board.Size()
	symmetries := frame.Symmetries(size)
	halfTurn := slices.Clone(symmetries[0])
	slices.Reverse(halfTurn)
	for _, image := range slices.Insert(symmetries, 1, halfTurn) {
		from, _ := board.New(size, turn(p.Goal, image)) // it has the cells of a goal
		to, err := target(from)
		if err != nil {
			return p, err
		}
		if tiles, ok := renamed(turn(p.Board, image), from, to); ok {
			p.Goal, p.Moves, p.Objects = to, turnMoves(size, p.Board.Blank(), p.Moves, image), nil
			p.Board, err = board.New(size, tiles)
			return p, err
		}
	}
	parts := "blank"
	if !p.Goal.IsOrdinary() {
		parts = "blank, walls, identical tiles and open cells"
	}
	return p, fmt.Errorf("no turn or mirror takes the goal's %s to the same places in %.60v, so the distance cannot be kept", parts, name)
}

func turn(b board.Board, image []int) []int {
	tiles := make([]int, len(image))
	for cell, to := range image {
		tiles[to] = b.Tile(cell)
	}
	return tiles
}

// renamed gives tiles the names that turn one goal into another, and reports whether there are such.
// A tile that the goals do not name gets the lowest number that is free.
func renamed(tiles []int, from, to board.Board) ([]int, bool) {
	names, taken := map[int]int{board.Blank: board.Blank}, map[int]bool{}
	for cell, old := range from.Tiles() {
		name := to.Tile(cell)
		known, isKnown := names[old]
		if min(old, name) <= 0 && old != name || isKnown && known != name || !isKnown && taken[name] {
			return nil, false
		}
		names[old], taken[name] = name, true
	}
	free := 1
	for cell, old := range tiles {
		if _, isKnown := names[old]; !isKnown {
			for taken[free] {
				free++
			}
			names[old], taken[free] = free, true
		}
		tiles[cell] = names[old]
	}
	return tiles, true
}

func turnMoves(size board.Size, blank int, moves []board.Move, image []int) []board.Move {
	turned := slices.Clone(moves)
	for i, m := range moves {
		next, _ := size.Step(blank, m)
		turned[i] = size.Toward(image[blank], image[next])
		blank = next
	}
	return turned
}

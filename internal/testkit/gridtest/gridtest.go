// Package gridtest makes and checks boards for the tests of the searches that
// need no tables. It shares no code with them.
package gridtest

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// Source deals boards from a seed.
type Source struct {
	*rand.Rand
	tb testing.TB
}

// New returns the source for a seed.
func New(tb testing.TB, seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 1)), tb} }

// Size returns a board size.
func (s Source) Size(width, height int) board.Size {
	size, err := board.NewSize(width, height)
	if err != nil {
		s.tb.Fatal(err)
	}
	return size
}

// Board returns the board with the given tiles.
func (s Source) Board(size board.Size, tiles []int) board.Board {
	return boardtest.New(s.tb, size, tiles)
}

// Goal returns any arrangement of the tiles.
func (s Source) Goal(width, height int) board.Board {
	return s.Board(s.Size(width, height), s.Perm(width*height))
}

// Shuffle returns a uniformly random board that can reach goal.
func (s Source) Shuffle(goal board.Board) board.Board {
	return boardtest.Shuffled(s.tb, s.Rand, goal)
}

// Solvable returns b, with two tiles swapped if it cannot reach goal otherwise.
func (s Source) Solvable(b, goal board.Board) board.Board {
	if board.Solvable(b, goal) {
		return b
	}
	tiles := b.Tiles()
	i, j := (b.Blank()+1)%len(tiles), (b.Blank()+2)%len(tiles)
	tiles[i], tiles[j] = tiles[j], tiles[i]
	return s.Board(b.Size(), tiles)
}

// Walk returns the board after so many random moves, none of which undoes the last.
func (s Source) Walk(b board.Board, length int) board.Board {
	return boardtest.Walked(s.Rand, b, length)
}

// Check fails the test unless the moves turn b into goal.
func Check(tb testing.TB, b, goal board.Board, moves []board.Move) {
	tb.Helper()
	if end, err := b.Apply(moves...); err != nil || !end.Equal(goal) {
		tb.Fatalf("%d moves do not take %.200v to %.200v (error: %v)", len(moves), b, goal, err)
	}
}

// Layers returns the boards at each distance from goal, up to depth, by a plain
// breadth-first search.
func Layers(goal board.Board, depth int) [][]board.Board {
	layers, seen := [][]board.Board{{goal}}, map[string]bool{goal.String(): true}
	for len(layers) <= depth {
		var layer []board.Board
		for _, b := range layers[len(layers)-1] {
			for m := board.Up; m <= board.Down; m++ {
				if next, err := b.Apply(m); err == nil && !seen[next.String()] {
					seen[next.String()], layer = true, append(layer, next)
				}
			}
		}
		if layer == nil {
			break
		}
		layers = append(layers, layer)
	}
	return layers
}

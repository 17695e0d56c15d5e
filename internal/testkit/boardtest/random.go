package boardtest

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
)

// Shuffled returns a uniformly random board that can reach goal, whose sides are at least 2.
func Shuffled(t testing.TB, rng *rand.Rand, goal board.Board) board.Board {
	for {
		if b := New(t, goal.Size(), rng.Perm(goal.Size().Cells())); board.Solvable(b, goal) {
			return b
		}
	}
}

// Walked returns the board after random moves, none of which undoes the one before.
func Walked(rng *rand.Rand, b board.Board, steps int) board.Board {
	moves := make([]board.Move, 0, steps)
	for blank := b.Blank(); len(moves) < steps; {
		m := board.Move(rng.IntN(4))
		if next, ok := b.Size().Step(blank, m); ok && (len(moves) == 0 || m != moves[len(moves)-1].Reverse()) {
			moves, blank = append(moves, m), next
		}
	}
	b, _ = b.Apply(moves...) // all are legal
	return b
}

// Source deals boards from a seed.
type Source struct {
	*rand.Rand
	tb testing.TB
}

// NewSource returns the source for a seed.
func NewSource(tb testing.TB, seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 1)), tb} }

// Size returns a board size.
func (s Source) Size(width, height int) board.Size {
	size, err := board.NewSize(width, height)
	return must(s.tb, size, err)
}

// Board returns the board with the given tiles.
func (s Source) Board(size board.Size, tiles []int) board.Board {
	return New(s.tb, size, tiles)
}

// Goal returns any arrangement of the tiles.
func (s Source) Goal(width, height int) board.Board {
	return s.Board(s.Size(width, height), s.Perm(width*height))
}

// Shuffle returns a uniformly random board that can reach goal.
func (s Source) Shuffle(goal board.Board) board.Board {
	return Shuffled(s.tb, s.Rand, goal)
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
	return Walked(s.Rand, b, length)
}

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

package scramble

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
)

// randomDeck draws uniformly from all boards that can reach an ordinary goal.
func randomDeck(goal board.Board, options Options) (deck, error) {
	if total := population(goal.Size()); float64(options.Count) > total {
		return deck{}, fmt.Errorf("%w count %d: only %.0f boards of size %v can reach the goal", ErrImpossible, options.Count, total, goal.Size())
	}
	stream := deal.NewStream(options.Seed, deal.ForRandom, 0, 0)
	return deck{Key: key, Draw: func(context.Context, int) (dealt, error) { return dealt{State: shuffled(goal, stream)}, nil }}, nil
}

// population returns the number of boards that can reach a goal, or infinity past 170 cells.
func population(size board.Size) float64 {
	if isLine(size) {
		return float64(size.Cells())
	}
	total := 1.0
	for n := 3; n <= size.Cells() && !math.IsInf(total, 1); n++ {
		total *= float64(n)
	}
	return total
}

// shuffled returns a uniformly random board that can reach goal.
func shuffled(goal board.Board, d *deal.Stream) board.Board {
	tiles := goal.Tiles()
	if isLine(goal.Size()) {
		rest := slices.Delete(tiles, goal.Blank(), goal.Blank()+1)
		return boardOf(goal.Size(), slices.Insert(rest, d.Below(len(tiles)), 0))
	}
	for i := len(tiles) - 1; i > 0; i-- {
		j := d.Below(i + 1)
		tiles[i], tiles[j] = tiles[j], tiles[i]
	}
	if b := boardOf(goal.Size(), tiles); board.Solvable(b, goal) {
		return b
	}
	// Exchanging two labels pairs off the boards of the two halves.
	one, two := slices.Index(tiles, 1), slices.Index(tiles, 2)
	tiles[one], tiles[two] = 2, 1
	return boardOf(goal.Size(), tiles)
}

// boardOf makes a board from another's tiles, rearranged, which cannot fail.
func boardOf(size board.Size, tiles []int) board.Board {
	b, _ := board.New(size, tiles)
	return b
}

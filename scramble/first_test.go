package scramble_test

import (
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

func TestMovesAreTheFirstShortestSolution(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true})
	defer solver.Close()
	for _, text := range []string{"1 2 3 4/5 0 6 7", "1 1 2/2 3 3/4 4 0", "1 2 3/4 = 5/6 7 0"} {
		goal, distances := boardtest.Parse(t, text), map[string]int{}
		for distance, layer := range boardtest.VariantLayers(goal) {
			for _, b := range layer {
				distances[b.String()] = distance
			}
		}
		for s, err := range scramble.AtDistance(t.Context(), solver, goal, scramble.Range{Max: 28}, scramble.Options{Count: 40}) {
			if err != nil {
				t.Fatal(err)
			}
			var want []board.Move
			for at, m := s.Board, board.Move(0); !at.Equal(goal); m++ {
				if next, err := at.Apply(m % 4); err == nil && distances[next.String()] < distances[at.String()] {
					at, want, m = next, append(want, m%4), 3 // the next is 0 again
				}
			}
			if !slices.Equal(s.Moves, want) {
				t.Fatalf("%v: %v, want %v", s.Board, s.Moves, want)
			}
		}
	}
}

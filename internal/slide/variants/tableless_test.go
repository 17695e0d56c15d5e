package variants

import (
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

func TestTablelessTreeAgreesWithBreadthFirstSearch(t *testing.T) {
	s, cores := boardtest.NewSource(t, 4), enginetest.Cores(t, 2)
	for i := range 40 {
		shape := [][4]int{{3, 3, 1, 0}, {3, 2, 0, 0}, {3, 3, 0, 3}, {4, 3, 3, 5}, {4, 4, 4, 2}}[i%5]
		b := s.Layout(shape[0], shape[1], shape[2], shape[3])
		layers := boardtest.VariantLayers(b)
		for open := range 6 {
			layer := layers[s.IntN(min(len(layers), 16))]
			goal := s.Opened(layer[s.IntN(len(layer))], open*(open%2))
			want := boardtest.Nearest(layers, goal)
			for length := max(1, want-2); length <= want; length++ {
				tree := newTablelessTree(problem{Problem: engine.Problem{Board: b, Goal: goal}}, length, open < 3)
				it := proof.Iteration{Frontier: proof.NewFrontier(tree), Cores: cores}
				moves, err := it.Run(t.Context())
				if moves != nil && err == nil {
					err = board.Replay(b, goal, proof.Convert[board.Move](moves))
				}
				if err != nil || (moves != nil) != (length == want) {
					t.Fatalf("%v to %v in %d moves: %v, %v; the distance is %d", b, goal, length, moves, err, want)
				}
			}
		}
	}
}

package multitile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
)

func TestReduceLeavesAPartThatFinishesTheBoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, name := range []string{"5x5", "2x11", "9x3", "6x7", "10x10"} {
		size := boardtest.Size(t, name)
		for _, goal := range []board.Board{board.Last(size), board.First(size), board.Snail(size), boardtest.Shuffled(t, rng, board.Last(size))} {
			b := boardtest.Shuffled(t, rng, goal)
			p, ok := Reduce(t.Context(), nil, b, goal, 30, ignore)
			if !ok || !Tabled(p.Goal.Size()) {
				t.Fatalf("%v to %v: %v is left", b, goal, p.Goal)
			}
			rest, err := construct.Solve(t.Context(), nil, p.Rest, p.Goal)
			if err != nil || !solves(b, goal, slices.Concat(p.Moves, rest)) {
				t.Fatalf("%v to %v: not solved, %v", b, goal, err)
			}
			if plain, _ := construct.Solve(t.Context(), nil, b, goal); size.Cells() == 100 && search.Length(search.MultiTile, p.Moves) > search.Length(search.MultiTile, plain)*2/3 {
				t.Errorf("%v: %d moves, and %d without search", b, search.Length(search.MultiTile, p.Moves), search.Length(search.MultiTile, plain))
			}
		}
	}
}

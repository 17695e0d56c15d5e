package frame

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestCaseCounts(t *testing.T) {
	for name, want := range map[string]int{"4x4": 3, "5x5": 6, "8x2": 4, "3x5": 6} {
		if got := Cases(boardtest.Size(t, name)); len(got) != want {
			t.Errorf("%s has the cases %v, want %d", name, got, want)
		}
	}
}

func TestMovesOnTheCaseAreMovesOnTheBoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		size, _ := board.NewSize(2+rng.IntN(4), 2+rng.IntN(4))
		b := boardtest.New(t, size, rng.Perm(size.Cells()))
		f := Of(b)
		homes, blank := f.Homes(b), f.Blank
		if !slices.IsSorted(homes) || !slices.Contains(Cases(size), f.Case) {
			t.Fatalf("%v became %v in %v", b, homes, f.Case)
		}
		for range 20 {
			m := board.Move(rng.IntN(4))
			cell, legal := f.Size.Step(blank, m)
			if legal {
				homes[blank], homes[cell], blank = homes[cell], homes[blank], cell
			}
			var err error
			if b, err = b.Apply(f.Back([]board.Move{m})...); legal != (err == nil) || !slices.Equal(f.Homes(b), homes) {
				t.Fatalf("%v does not follow %v", b, homes)
			}
		}
	}
}

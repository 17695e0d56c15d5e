package blocks_test

import (
	"testing"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/search"
)

func TestMovesAsPeopleWriteThem(t *testing.T) {
	b, _ := blocks.Parse("AAB./..B./....", blocks.Cars)
	goal, _ := blocks.NewGoal(b, nil)
	solver := blocks.NewSolver(search.Config{Threads: 1, NoCache: true})
	defer solver.Close()
	k := solver.Kind(b, goal, search.Slide)
	for _, text := range []string{"B:D A:R2", "B+1, A+2", "BD1 AR2", `["B:D", "A:RR"]`, "[ 'B+1'; 'A+2' ]"} {
		moves, err := k.ParseMoves(b, text)
		if got := k.FormatMoves(b, moves); err != nil || got != "B:D A:RR" {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

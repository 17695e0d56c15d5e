package scramble_test

import (
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

func TestLargeVariantsAreDealtAtADistance(t *testing.T) {
	solver := solve.New(solve.Config{NoCache: true, Threads: 1})
	defer solver.Close()
	for _, c := range []struct {
		size            string
		distance, count int
	}{{"7x5", 9, 5}, {"18x15", 22, 5}, {"32x32", 30, 3}} {
		size := boardtest.Size(t, c.size)
		cells := make([]int, size.Cells())
		for cell := 1; cell < len(cells)-1; cell++ {
			cells[cell] = cell
		}
		cells[0] = board.Wall
		goal, err := board.New(size, cells)
		if err != nil {
			t.Fatal(err)
		}
		dealt := 0
		for v, failure := range scramble.AtDistance(t.Context(), solver, goal, scramble.Exactly(c.distance), scramble.Options{Count: c.count}) {
			if err = failure; err != nil {
				break
			}
			dealt++
			if len(v.Moves) != c.distance || board.Replay(v.Board, goal, v.Moves) != nil {
				t.Errorf("%s: %v does not solve its board in %d moves", c.size, v.Moves, c.distance)
			}
		}
		if err != nil || dealt != c.count {
			t.Errorf("%s: %d boards, and the error %v", c.size, dealt, err)
		}
	}
}

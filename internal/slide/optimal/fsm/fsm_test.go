package fsm

import (
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// A breadth-first search that tries the moves in order reaches each board by its
// alphabetically first shortest path. The machine must accept every one of them.
func TestTheFirstShortestPathToEveryBoardIsAccepted(t *testing.T) {
	for _, name := range []string{"2x2", "2x4", "3x3", "4x4", "5x3"} {
		size := boardtest.Size(t, name)
		machine := For(size, 60_000)
		for _, start := range boardtest.Goals(t, size) {
			type node struct {
				board board.Board
				state State
			}
			seen, rejected := map[uint64]bool{boardtest.Key(start): true}, 0
			for queue := []node{{start, Start}}; len(queue) > 0 && len(seen) < 60_000; queue = queue[1:] {
				for m := range board.Down + 1 {
					next, err := queue[0].board.Apply(m)
					switch allowed := queue[0].state.Allows(m); {
					case err != nil:
					case !seen[boardtest.Key(next)] && !allowed:
						t.Fatalf("%s: the first path from %v to %v is rejected", name, start, next)
					case !allowed:
						rejected++
					case !seen[boardtest.Key(next)]:
						seen[boardtest.Key(next)] = true
						queue = append(queue, node{next, machine.Next(queue[0].state, m)})
					}
				}
			}
			if rejected < len(seen)/3 {
				t.Errorf("%s: only %d moves from %d boards are rejected", name, rejected, len(seen))
			}
		}
	}
}

// Up to the length that it has learnt, the machine accepts one string for each
// board: as many as the published counts of 15-puzzle boards at each depth.
func TestShortStringsAreNotDuplicated(t *testing.T) {
	size := boardtest.Size(t, "4x4")
	machine, counts := For(size, 60_000), [10]int{}
	var walk func(s State, blank, depth int)
	walk = func(s State, blank, depth int) {
		counts[depth]++
		for m := range board.Down + 1 {
			if next, ok := size.Step(blank, m); ok && s.Allows(m) && depth+1 < len(counts) {
				walk(machine.Next(s, m), next, depth+1)
			}
		}
	}
	walk(Start, 0, 0)
	if want := [10]int{1, 2, 4, 10, 24, 54, 107, 212, 446, 946}; counts != want {
		t.Errorf("%v strings are accepted, want %v", counts, want)
	}
}

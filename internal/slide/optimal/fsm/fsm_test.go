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

// longestRejected returns the length of the longest string that the machine has
// learnt: one more than the most moves that any of its states is from the start.
func longestRejected(machine Machine) (length int) {
	seen := map[State]bool{Start: true}
	for layer := []State{Start}; len(layer) > 0; length++ {
		var next []State
		for _, s := range layer {
			for m := range board.Down + 1 {
				if to := machine.Next(s, m); s.Allows(m) && !seen[to] {
					seen[to], next = true, append(next, to)
				}
			}
		}
		layer = next
	}
	return length
}

// Long proofs use the machine of 1,500,000 walks. Every part of a first shortest
// path is one too. So a breadth-first search from every cell, as deep as the
// longest string that the machine has learnt, checks it for paths of any length.
func TestTheMachineOfLongProofsIsSound(t *testing.T) {
	if testing.Short() {
		t.Skip("visits millions of boards")
	}
	type node struct {
		tiles [25]uint8
		blank uint8
		state State
	}
	for name, least := range map[string]int{"2x8": 19, "4x4": 14, "5x5": 13} {
		size := boardtest.Size(t, name)
		machine := For(size, 1_500_000)
		depth := longestRejected(machine)
		if depth < least {
			t.Errorf("%s: the longest string learnt has %d moves, want %d", name, depth, least)
		}
		seen := map[[25]uint8]bool{}
		for start := range size.Cells() {
			root := node{blank: uint8(start), state: Start}
			for cell := range root.tiles {
				root.tiles[cell] = uint8(cell)
			}
			clear(seen)
			seen[root.tiles] = true
			for length, layer := 1, []node{root}; length <= depth; length++ {
				var next []node
				for _, from := range layer {
					for m := range board.Down + 1 {
						cell, legal := size.Step(int(from.blank), m)
						if !legal {
							continue
						}
						tiles := from.tiles
						if tiles[cell], tiles[from.blank] = tiles[from.blank], tiles[cell]; seen[tiles] {
							continue
						}
						if !from.state.Allows(m) {
							t.Fatalf("%s: the first path of %d moves from cell %d to %v is rejected", name, length, start, tiles[:size.Cells()])
						}
						seen[tiles], next = true, append(next, node{tiles, uint8(cell), machine.Next(from.state, m)})
					}
				}
				layer = next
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

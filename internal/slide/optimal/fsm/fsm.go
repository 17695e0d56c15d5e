// Package fsm builds the automaton that rejects redundant strings of moves
// (Taylor and Korf, "Pruning Duplicate Nodes in Depth-First Search", 1993).
//
// A string is redundant if a shorter one, or an alphabetically earlier one of
// the same length, has the same effect within the same rows and columns. So every machine,
// however long the strings that it knows, accepts the alphabetically first of a
// board's shortest solutions. It may reject all the others, and it holds only
// for the metric in which each tile's slide counts.
package fsm

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
)

// State is a row of a Machine, times 16, plus a bit for each move that the row allows.
type State uint32

// Allows reports whether a move may follow.
func (s State) Allows(m board.Move) bool { return s>>m&1 == 1 }

// Machine gives the state after each allowed move.
type Machine [][4]State

// Start is the state before any move.
const Start State = 15

// Next returns the state after an allowed move.
func (m Machine) Next(s State, move board.Move) State { return m[s>>4][move&3] }

type key struct {
	size  board.Size
	walks int
	walls bool
}

var machines memo.Map[key, Machine]

// For returns the machine for a shape that is learnt by comparing about the given
// number of strings. A million take a tenth of a second.
func For(size board.Size, walks int) Machine {
	return machines.Get(key{size, walks, false}, func() Machine { return learn(size, walks, false) })
}

// ForWalls is [For] for every board, wherever it has walls: a string is replaced only by one that keeps to its cells.
func ForWalls(walks int) Machine {
	size, _ := board.NewSize(maxLen+1, maxLen+1) // no string leaves it
	return machines.Get(key{size, walks, true}, func() Machine { return learn(size, walks, true) })
}

// matcher builds the Aho–Corasick machine that rejects any string holding one
// of words, none of which holds another.
func matcher(words []word) Machine {
	const rejected = -1
	next := make([][4]int32, 1, 1+3*len(words))
	for _, w := range words {
		s := int32(0)
		for i := range w.len() - 1 {
			if next[s][w.at(i)] == 0 {
				next[s][w.at(i)] = int32(len(next))
				next = append(next, [4]int32{})
			}
			s = next[s][w.at(i)]
		}
		next[s][w.at(w.len()-1)] = rejected
	}

	// Rows are numbered breadth first, so that the much used ones lie together.
	fail, states := make([]int32, len(next)), make([]State, len(next))
	queue := make([]int32, 1, len(next))
	for row := 0; row < len(queue); row++ {
		s := queue[row]
		states[s] = State(row << 4)
		for m, child := range next[s] {
			fallback := int32(0)
			if s != 0 {
				fallback = next[fail[s]][m]
			}
			if child == 0 {
				next[s][m] = fallback
			} else if child != rejected {
				fail[child], queue = fallback, append(queue, child)
			}
			if next[s][m] != rejected {
				states[s] |= 1 << m
			}
		}
	}
	machine := make(Machine, len(next))
	for row, s := range queue {
		for m, child := range next[s] {
			if child != rejected {
				machine[row][m] = states[child]
			}
		}
	}
	return machine
}

package game

// What a player of sliding tiles can press: a tile, a cell of the goal, and the switch of partition.

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cellgraph"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/scramble"
)

// Press returns the moves that pressing a cell of a board makes: one for each tile from
// the blank to that cell, or none if the two are not in line or a wall is between them.
func Press(b board.Board, cell int) []board.Move {
	moves := frame.Route(b, cell)
	if _, err := b.Apply(moves...); err != nil || len(moves) == 0 || moves[0] != moves[len(moves)-1] {
		return nil
	}
	return moves
}

// PressGoal changes the goal to another that the same boards can reach. Pressing a tile slides the goal's
// blank to that cell, and pressing the blank picks a goal by the seed. It also returns what the
// old reading of b, which may be the zero Reading, says of the way to the new goal.
func (s Sliding) PressGoal(b board.Board, cell int, seed uint64, old Reading[board.Move]) (Sliding, Reading[board.Move], error) {
	var known Reading[board.Move]
	switch size := s.Goal.Size(); {
	case cell < 0 || cell >= size.Cells():
		return s, old, fmt.Errorf("%w: a %v goal has no cell %d", ErrRules, size, cell)
	case s.Goal.Blank() < 0:
		return s, old, fmt.Errorf("%w: this goal has no blank to slide", ErrRules)
	case cell == s.Goal.Blank():
		goal, err := randomGoal(s.Goal, b, seed)
		return s.engine.sliding(goal), known, err
	}
	moves, ok := route(s.Goal, cell)
	if !ok {
		return s, old, fmt.Errorf("%w: walls keep the blank from that cell", ErrRules)
	}
	goal, err := s.Goal.Apply(moves...)
	known.Lower = max(0, old.Lower-len(moves))
	if old.Found {
		known.Found, known.Solution = true, join(old.Solution, moves)
	}
	return s.engine.sliding(goal), known, err
}

// route takes the blank to a cell: along the row and then the column, or else round the walls.
func route(b board.Board, cell int) ([]board.Move, bool) {
	moves := frame.Route(b, cell)
	if _, err := b.Apply(moves...); err == nil {
		return moves, true
	}
	path, ok := cellgraph.New(b.Size().Width(), b.Tiles()).Path(nil, b.Blank(), func(at int) bool { return at == cell })
	moves, from := nil, b.Blank()
	for _, to := range path {
		moves, from = append(moves, b.Size().Toward(from, to)), to
	}
	return moves, ok
}

// join returns a then b, less the moves that undo each other where they meet.
func join(a, b []board.Move) []board.Move {
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[0].Reverse() {
		a, b = a[:len(a)-1], b[1:]
	}
	return slices.Concat(a, b)
}

// randomGoal returns a goal that moves make of another. An ordinary one is uniformly random, and neither that goal nor b.
func randomGoal(goal, b board.Board, seed uint64) (board.Board, error) {
	if goal.IsOrdinary() {
		for other, err := range scramble.Random(goal, scramble.Options{Count: 3, Seed: seed}) {
			if err != nil || !other.Equal(goal) && !other.Equal(b) {
				return other, err
			}
		}
	}
	// A tile moves on about one step in as many as there are cells, and needs as many moves to get anywhere.
	cells, rng := goal.Tiles(), rand.New(rand.NewPCG(seed, 0))
	graph, blank := cellgraph.New(goal.Size().Width(), cells), goal.Blank()
	for steps := len(cells)*len(cells) + rng.IntN(2); steps > 0 && len(graph.Neighbours[blank]) > 0; steps-- {
		next := graph.Neighbours[blank][rng.IntN(len(graph.Neighbours[blank]))]
		cells[blank], cells[next], blank = cells[next], board.Blank, next
	}
	return board.New(goal.Size(), cells)
}

// SwitchPartition returns the rules in the other half of all arrangements, and what takes a board such as b
// there. It exchanges the two lowest tiles, so every reading stays true. Its error says why there are not two halves.
func (s Sliding) SwitchPartition(b board.Board) (_ Sliding, exchange func(board.Board) board.Board, err error) {
	if two, reason := board.Partitions(b, s.Goal); !two {
		return s, nil, fmt.Errorf("%w: %s", ErrRules, reason)
	}
	lowest := slices.DeleteFunc(slices.Sorted(slices.Values(b.Tiles())), func(tile int) bool { return tile <= 0 })[:2]
	exchange = func(b board.Board) board.Board {
		cells := b.Tiles()
		for cell, tile := range cells {
			if i := slices.Index(lowest, tile); i >= 0 {
				cells[cell] = lowest[1-i]
			}
		}
		b, _ = board.New(b.Size(), cells) // only labels have changed
		return b
	}
	return s.engine.sliding(exchange(s.Goal)), exchange, nil
}

package puzzle

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
)

// Cell is a place for a piece.
type Cell struct {
	Name string
	// Orientations is the number of ways in which a piece there can be turned, from 1.
	Orientations int
}

// Cells returns the cells in the order in which a [State] lists their pieces.
func (p *Puzzle) Cells() []Cell {
	cells := make([]Cell, len(p.spec.Cells))
	for i, cell := range p.spec.Cells {
		cells[i] = Cell{p.spec.CellName(i), cell.Turns}
	}
	return cells
}

// Width returns the number of cells in a row, or 0 if the definition has no rows. The last row may be shorter.
func (p *Puzzle) Width() int { return p.spec.Width }

// Goals returns the states of which a solution must reach one: those of the definition, and then their rotations.
func (p *Puzzle) Goals() []State {
	goals := make([]State, len(p.spec.Accepted))
	for i, goal := range p.spec.Accepted {
		goals[i] = slices.Clone(goal)
	}
	return goals
}

// Effect is what some moves do to any state.
type Effect struct {
	// Cell i gets the piece in cell From[i], whose orientation rises by Twists[i].
	From, Twists []int
	// Cycles says the same as a puzzle's file would, such as "(a b+1 c+2)(d e)". It is "()" if nothing changes.
	Cycles string
	// Order is how often the moves must be made to bring every piece back as it was.
	// Where pieces are alike, a state may look the same sooner.
	Order *big.Int
}

// Effect works out moves, which may be written as for [Puzzle.ParseMoves].
func (p *Puzzle) Effect(moves ...string) (Effect, error) {
	sequence, err := p.sequence(moves)
	if err != nil {
		return Effect{}, err
	}
	product, err := p.spec.Effect(sequence)
	if err != nil {
		return Effect{}, err
	}
	e := Effect{Order: big.NewInt(1)}
	for i, from := range p.model.OnCells(product) {
		cell := p.spec.Cells[i]
		e.From = append(e.From, int(from))
		e.Twists = append(e.Twists, (cell.Turns+p.spec.Cells[from].First-int(product[cell.First]))%cell.Turns)
	}
	for _, length := range slices.Compact(product.CycleLengths()) {
		n := big.NewInt(int64(length))
		e.Order.Mul(e.Order, n.Quo(n, new(big.Int).GCD(nil, nil, e.Order, n)))
	}
	e.Cycles = p.cycleText(p.model.OnCells(product), e.Twists)
	return e, nil
}

// cycleText writes a permutation of the cells as ParseCycles reads it.
func (p *Puzzle) cycleText(onCells group.Perm, twists []int) string {
	var text strings.Builder
	next, written := onCells.Inverse(), make([]bool, len(onCells))
	for first := range onCells {
		if written[first] || int(next[first]) == first && twists[first] == 0 {
			continue
		}
		var names []string
		for cell := first; !written[cell]; cell = int(next[cell]) {
			name := p.spec.CellName(cell)
			if written[cell] = true; twists[cell] > 0 {
				name += fmt.Sprint("+", twists[cell])
			}
			names = append(names, name)
		}
		fmt.Fprintf(&text, "(%s)", strings.Join(names, " "))
	}
	if text.Len() == 0 {
		return "()"
	}
	return text.String()
}

// Inverse returns the one of [Puzzle.Moves] that undoes another of them. A one-way move may have none.
func (p *Puzzle) Inverse(move string) (inverse string, ok bool) {
	i, ok := p.numbers[move]
	if !ok || p.model.Undo[i] < 0 {
		return "", false
	}
	return p.names[p.model.Undo[i]], true
}

// splits reports whether parity divides the arrangements into two halves that no move connects.
func (p *Puzzle) splits() bool {
	cells := p.spec.Unmoved()
	return p.spec.Sets[0].Size > 1 &&
		!slices.ContainsFunc(p.spec.Solving.Palette, func(kind model.Kind) bool { return kind.Count > 1 }) &&
		!slices.ContainsFunc(p.spec.Goals, func(goal spec.Text) bool { return slices.Contains(goal.Pieces, Any) }) &&
		!slices.ContainsFunc(p.model.CellMoves, func(move group.Perm) bool { return move.Odd(cells) })
}

// Partition returns the half of the arrangements that a state is in. If all pieces differ and every
// move is an even permutation, no move leads from one half to the other; the blue half holds the start
// as it was defined, or else the first goal. Otherwise, and for a state with the wrong
// pieces, it returns [board.NoPartition].
func (p *Puzzle) Partition(state State) board.Partition {
	colours, err := p.spec.Encode(state, p.spec.Full)
	if err != nil || !p.splits() {
		return board.NoPartition
	}
	odd := func(colours []group.Point) bool {
		kinds := make(group.Perm, len(p.spec.Cells))
		for i, cell := range p.spec.Cells {
			kind, _ := p.spec.Full.Palette.At(colours, cell)
			kinds[i] = group.Point(kind)
		}
		return kinds.Odd(p.spec.Unmoved())
	}
	if (odd(colours) == odd(p.origin(p.spec.Full))) == p.switched {
		return board.Green
	}
	return board.Blue
}

// SwitchPartition moves a puzzle and a state to the other half of the arrangements, by exchanging two
// labels. The goals change in the same way, so the state keeps its solutions. But if both halves have
// goals, as with the magic squares, those stay as they are, and the state has other solutions.
// It is an error unless the state has a [Puzzle.Partition].
func (p *Puzzle) SwitchPartition(state State) (*Puzzle, State, error) {
	if p.Partition(state) == board.NoPartition {
		return nil, nil, errors.New("parity does not split these arrangements in two")
	}
	labels := slices.Sorted(slices.Values(p.spec.Labels(0)))
	slices.SortStableFunc(labels, func(a, b string) int { return len(a) - len(b) }) // 2 comes before 10
	exchange := func(state State) State {
		state = slices.Clone(state)
		for i, piece := range state[:min(len(state), p.spec.Sets[0].Size)] {
			label, _, _ := strings.Cut(piece, ":")
			if at := slices.Index(labels[:2], label); at >= 0 {
				state[i] = labels[1-at] + piece[len(label):]
			}
		}
		return state
	}
	old := p.Goals()
	half := p.Partition(old[0])
	inBoth := slices.ContainsFunc(old, func(goal State) bool { return p.Partition(goal) != half })
	var goals [][]string
	for _, goal := range old[:len(p.spec.Goals)] {
		if !inBoth {
			goal = exchange(goal)
		}
		goals = append(goals, goal)
	}
	start := p.spec.Start.Pieces
	if inBoth { // the start then says which half is dealt
		start = p.spec.Origin
	}
	s, err := p.spec.WithStates(exchange(start), goals...)
	if err != nil {
		return nil, nil, err
	}
	other := *p
	other.spec, other.switched = s, !p.switched
	return &other, exchange(state), nil
}

package puzzle

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/search"
)

// exportVersion changes with the meaning of any field of exported.
const exportVersion = 2

// exported is all that a search needs to know of a puzzle.
type exported struct {
	Version int
	Definition
	Metric       search.Metric
	ScrambleOnly []int // moves
	spec.Choice
}

// Export writes the puzzle as a text that [Import] reads in another process. The text has its metric, its
// goals and the moves that a solution may use, but not its cells' names. It is a message, and no format for files.
func (p *Puzzle) Export() string {
	s := p.spec
	e := exported{Version: exportVersion, Metric: p.metric, Choice: p.choice}
	e.Name, e.Width, e.Start = s.Name, s.Width, s.Start.Pieces
	for _, set := range s.Sets {
		e.Sets = append(e.Sets, Set{set.Name, set.Size, set.Turns})
	}
	for _, goal := range s.Goals {
		e.Goals = append(e.Goals, goal.Pieces)
	}
	for i, m := range s.Moves {
		move := p.moveOf(m.Perm)
		move.Name, move.OneWay, move.Rotation = m.Name, m.OneWay, m.Rotation && s.Rotations != nil
		e.Moves = append(e.Moves, move)
		if m.ScrambleOnly {
			e.ScrambleOnly = append(e.ScrambleOnly, i)
		}
	}
	text, _ := json.Marshal(e) // it holds only texts and whole numbers
	return string(text)
}

// moveOf returns the cycles and the twists of a permutation.
func (p *Puzzle) moveOf(perm group.Perm) (m Move) {
	cells := p.spec.Cells
	to, twists := make([]int, len(cells)), make([]int, len(cells))
	for i, cell := range cells {
		set := p.spec.Sets[cell.Set]
		point := int(perm[cell.First]) - cells[set.First].First
		to[set.First+point/set.Turns], twists[i] = i, (set.Turns-point%set.Turns)%set.Turns
	}
	for first := range to {
		var cycle []int
		for cell := first; to[cell] != cell; {
			cycle = append(cycle, cell)
			cell, to[cell] = to[cell], cell
		}
		if cycle != nil {
			m.Cycles = append(m.Cycles, cycle)
		}
	}
	if slices.Max(twists) > 0 {
		m.Twists = twists
	}
	return m
}

// Import reads what [Puzzle.Export] wrote.
func Import(text string) (*Puzzle, error) {
	var e exported
	if err := json.Unmarshal([]byte(text), &e); err != nil || e.Version != exportVersion {
		return nil, fmt.Errorf("the text is no exported puzzle of version %d", exportVersion)
	}
	s, err := e.spec()
	if err != nil {
		return nil, err
	}
	within := func(indexes []int, count int) bool {
		return len(indexes) == 0 || slices.Min(indexes) >= 0 && slices.Max(indexes) < count
	}
	if !within(e.ScrambleOnly, len(s.Moves)) || !within(e.Still, len(s.Cells)) || slices.ContainsFunc(e.Using, s.Lacks) {
		return nil, errors.New("the exported puzzle names a move or a cell that it lacks")
	}
	for _, i := range e.ScrambleOnly {
		s.Moves[i].ScrambleOnly = true
	}
	return compile(s, e.Metric, e.Choice)
}

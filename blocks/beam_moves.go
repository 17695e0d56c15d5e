package blocks

import (
	"slices"

	"github.com/taquin/taquin/internal/slide/rigid"
)

// shift takes the piece with an index to a first cell.
type shift struct{ piece, to uint8 }

// shifted writes the placing after a shift.
func (b *beams) shifted(after, before placing, m shift) {
	copy(after, before)
	g, i := &b.groups[b.groupOf[m.piece]], int(m.piece)
	for ; i+1 < g.end && after[i+1] < m.to; i++ {
		after[i] = after[i+1]
	}
	for ; i > g.first && after[i-1] > m.to; i-- {
		after[i] = after[i-1]
	}
	after[i] = m.to
}

// mover gets the moves of a placing from the engine. That tells apart the pieces of a group which walls keep apart.
type mover struct {
	layout rigid.Mover
	// classes is by a group and a first cell. It has the engine's first piece of those that can get there.
	classes [][MaxCells]uint8
	found   []shift
}

func (k puzzle) mover(groups []group, root placing) mover {
	m := mover{classes: make([][MaxCells]uint8, len(groups))}
	spec := k.spec(k.start)
	waiting := spec.Pieces
	spec.Pieces = nil
	for i, g := range groups {
		members := root[g.first:g.end]
		for _, first := range members {
			if !slices.ContainsFunc(waiting, func(p rigid.Piece) bool { return p.Cells[0] == int(first) }) {
				continue
			}
			costs := k.alone(g.sample, []int{int(first)})
			for cell, c := range costs {
				if c.steps < never {
					m.classes[i][cell] = uint8(len(spec.Pieces))
				}
			}
			isAlike := func(p rigid.Piece) bool {
				return slices.Contains(members, uint8(p.Cells[0])) && costs[p.Cells[0]].steps < never
			}
			for _, p := range waiting {
				if isAlike(p) {
					spec.Pieces = append(spec.Pieces, p)
				}
			}
			waiting = slices.DeleteFunc(waiting, isAlike)
		}
	}
	layout, _ := rigid.New(spec)
	m.layout = rigid.NewMover(layout)
	return m
}

// shifts returns the moves of a placing, which the next call overwrites.
func (b *beams) shifts(p placing) []shift {
	var state, indexes, used [MaxCells]uint8
	for i, first := range p {
		class := b.classes[b.groupOf[i]][first]
		piece := class + used[class]
		state[piece], indexes[piece] = first, uint8(i)
		used[class]++
	}
	b.found = b.found[:0]
	b.layout.Moves(state[:len(p)], func(piece, to int) { b.found = append(b.found, shift{indexes[piece], uint8(to)}) })
	return b.found
}

package spec

// This file has the puzzles that are defined by their stickers, but whose states list whole pieces.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// Group is the stickers of one piece, as cells, in the order in which a turn carries them round.
type Group struct {
	Name  string
	Line  int
	Cells []int
}

// stickers ties a puzzle of pieces to its definition. The stickers of no piece are held still.
type stickers struct {
	drawn    *Spec         // the definition
	numbered *Spec         // the puzzle of pieces, with its first goal
	cells    []group.Point // the sticker of each point
	points   []int         // the point of each sticker, or −1
}

// AsPieces returns the puzzle whose cells are the given groups of a checked puzzle's. Its pieces are numbered from 1.
func (s *Spec) AsPieces(groups []Group) (*Spec, error) {
	if s.scheme == nil || s.scheme() == nil || s.Start.Pieces != nil {
		return nil, At(groups[0].Line, errors.New("pieces need a puzzle with no start, and one goal whose colours can be renamed only as its rotations do"))
	}
	k := &stickers{drawn: s, points: slices.Repeat([]int{-1}, len(s.Cells))}
	p := &Spec{Name: s.Name, stickers: k}
	k.numbered = p
	if err := p.AddSet("", len(groups), len(groups[0].Cells)); err != nil {
		return nil, At(groups[0].Line, err)
	}
	looks := map[string]bool{}
	for _, g := range groups {
		for turn, cell := range g.Cells {
			look := ""
			for i := range g.Cells {
				look += s.Origin[g.Cells[(turn+i)%len(g.Cells)]] + " "
			}
			if len(g.Cells) != p.Sets[0].Turns || k.points[cell] >= 0 || looks[look] || slices.Contains(p.CellNames, g.Name) {
				return nil, At(g.Line, errors.New("pieces have equally many stickers and share none, and differ in their names and in their colours, however they are turned"))
			}
			k.points[cell], k.cells, looks[look] = len(k.cells), append(k.cells, group.Point(cell)), true
		}
		p.CellNames = append(p.CellNames, g.Name)
	}
	for _, m := range s.Moves {
		if m.ScrambleOnly {
			continue
		}
		m.Perm = k.restrict(m.Perm)
		if m.Perm == nil {
			return nil, At(m.Line, fmt.Errorf("move %.40s must keep each piece whole, and shift no other sticker", m.Name))
		}
		if err := p.AddMove(m); err != nil {
			return nil, err
		}
	}
	p.Goals = []Text{{}}
	for cell := range groups {
		p.Goals[0].Pieces = append(p.Goals[0].Pieces, fmt.Sprint(cell+1))
	}
	return p, p.Check()
}

// Notation returns the puzzle whose moves are read: the definition, if the states list its pieces.
func (s *Spec) Notation() *Spec {
	if s.stickers != nil {
		return s.stickers.drawn
	}
	return s
}

// Restrict returns a permutation of [Spec.Notation] as one of the puzzle, or nil if it is none.
func (s *Spec) Restrict(p group.Perm) group.Perm {
	if s.stickers != nil {
		return s.stickers.restrict(p)
	}
	return p
}

func (k *stickers) restrict(p group.Perm) group.Perm {
	cells, onPoints := k.numbered.Cells, make(group.Perm, len(k.cells))
	for sticker, point := range k.points {
		if point < 0 && int(p[sticker]) != sticker {
			return nil
		}
		if point >= 0 {
			onPoints[point] = group.Point(k.points[p[sticker]])
		}
	}
	from, twist := make([]int, len(cells)), make([]int, len(cells))
	for i, cell := range cells {
		point := int(onPoints[cell.First])
		from[i], twist[i] = point/cell.Turns%len(cells), (cell.Turns-point%cell.Turns)%cell.Turns
	}
	if !slices.Equal(model.Lift(cells, from, twist), onPoints) {
		return nil
	}
	return onPoints
}

// state returns the pieces after a permutation of the stickers, or nil if that is none of the pieces.
func (k *stickers) state(p group.Perm) []string {
	onPoints := k.restrict(p)
	if onPoints == nil {
		return nil
	}
	return k.numbered.Permute(k.numbered.Origin, onPoints)
}

var errBreaksPieces = errors.New("the moves take a piece apart")

// after returns what takes the goal to a state, once another permutation has followed one of the points. If that shifts the
// held stickers, the colours are renamed so that those which are now there count as solved. The puzzle itself stays as it lies.
func (k *stickers) after(before, p group.Perm) (group.Perm, error) {
	if onPoints := k.restrict(p); onPoints != nil {
		return before.Then(onPoints), nil
	}
	lifted := group.Identity(len(p))
	for point, from := range before {
		lifted[k.cells[point]] = k.cells[from]
	}
	sources, _, err := k.drawn.scheme().fit(k.drawn.Permute(k.drawn.Origin, lifted.Then(p)))
	if err != nil || k.restrict(sources) == nil {
		return nil, errBreaksPieces
	}
	return k.restrict(sources), nil
}

// Effect returns what some moves do to the goal.
func (s *Spec) Effect(q Sequence) (group.Perm, error) {
	if s.stickers == nil {
		return q.Perm(), nil
	}
	return s.stickers.after(group.Identity(s.points()), q.Perm())
}

// After returns a state after some moves. The state must have passed Encode.
func (s *Spec) After(pieces []string, q Sequence) ([]string, error) {
	p := q.Perm()
	if restricted := s.Restrict(p); restricted != nil {
		return s.Permute(pieces, restricted), nil
	}
	numbered := s.stickers.numbered
	before, err := numbered.Encode(pieces, numbered.Full) // whose colours are the points of the goal
	if err != nil {
		return nil, fmt.Errorf("moves that shift the piece that is held need the puzzle's own labels: %w", err)
	}
	p, err = s.stickers.after(before, p)
	if err != nil {
		return nil, err
	}
	return numbered.Permute(numbered.Origin, p), nil
}

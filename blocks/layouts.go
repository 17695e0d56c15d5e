package blocks

// This file makes and changes the random layouts from which levels come. It is part of generator V1.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
)

// base returns the set, or else a solved board with only the pieces that the goal names.
func (spec LevelSpec) base() (Board, Goal, error) {
	if spec.Blanks != 0 && (spec.Pieces != Tiles || spec.Set.cells != nil) {
		return Board{}, Goal{}, errors.New("only tiles of a given size take a number of blanks")
	}
	if spec.Set.cells != nil {
		goal, err := NewGoal(spec.Set, spec.Goal.cells)
		if err == nil && spec.Goal.cells != nil {
			err = spec.Goal.check(spec.Set)
		}
		return spec.Set, goal, err
	}
	cells, err := spec.solvedCells()
	if err != nil {
		return Board{}, Goal{}, err
	}
	b, err := New(spec.Size, cells, spec.Pieces)
	if err != nil {
		return Board{}, Goal{}, err
	}
	if spec.Pieces != Tiles {
		for _, at := range find(cells, Empty) {
			cells[at] = Open
		}
	}
	goal, err := NewGoal(b, cells)
	return b, goal, err
}

func (spec LevelSpec) solvedCells() ([]string, error) {
	width, height, count := spec.Size.Width(), spec.Size.Height(), spec.Size.Cells()
	switch err := spec.Pieces.check(); {
	case err != nil:
		return nil, err
	case spec.Goal.cells != nil:
		return nil, errors.New("a goal needs a set of pieces")
	case count == 0 || count > MaxCells:
		return nil, fmt.Errorf("%w: levels need a set of pieces, or a size of up to %d cells", board.ErrSize, MaxCells)
	case spec.Pieces != Tiles && min(width, height) < 3:
		return nil, fmt.Errorf("%w: levels of %s need at least 3x3, not %v", board.ErrSize, spec.Pieces, spec.Size)
	}
	b := Board{spec.Size, spec.Pieces, slices.Repeat([]string{Empty}, count)}
	switch spec.Pieces {
	case Cars:
		last := (height-1)/2*width + width - 1
		b.paint([]int{last - 1, last}, escaping)
	case Blocks:
		first := (height-2)*width + (width-2)/2
		b.paint([]int{first, first + 1, first + width, first + width + 1}, escaping)
	default:
		blanks := cmp.Or(spec.Blanks, 2)
		if blanks < 1 || blanks >= count {
			return nil, fmt.Errorf("%v may have 1 to %d blanks, not %d", spec.Size, count-1, blanks)
		}
		for at := range count - blanks {
			b.cells[at] = strconv.Itoa(at + 1)
		}
	}
	return b.cells, nil
}

// nthLabel returns A to Z, then a to z without Fogleman's o and x, and then numbers.
func nthLabel(n int) string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz"
	if n < len(letters) {
		return letters[n : n+1]
	}
	return strconv.Itoa(n)
}

// The lengths of new pieces, each as often as it is drawn.
var (
	carLengths   = []int{2, 2, 2, 3}
	blockLengths = []int{1, 2, 2}
)

const (
	// Cars leave a quarter of a fresh layout empty, or less once layouts have had too many positions. Blocks leave leastRoom cells.
	carRoom, leastRoom = 4, 2
	// mixingChanges for each piece make a fresh layout of a set.
	mixingChanges = 10
	// mostLifted pieces are taken up in one change.
	mostLifted = 3
)

// fresh returns a new layout, after so many that had too many positions.
func (l levels) fresh(oversized int, stream *deal.Stream) Board {
	b := l.start
	if l.fixed {
		for range mixingChanges * len(b.All()) {
			b = l.change(b, stream)
		}
		return b
	}
	room := leastRoom
	if b.pieces == Cars {
		room = max(leastRoom, len(b.cells)/carRoom-oversized)
	}
	return l.fill(b, room, stream)
}

// change takes up a few pieces, and puts down the same if they are a set's, or else new ones.
func (l levels) change(b Board, stream *deal.Stream) Board {
	pieces := l.goal.unnamed(b)
	if l.fixed { // a car that the goal names must stay in its lane
		pieces = slices.DeleteFunc(b.All(), func(p Piece) bool {
			across, down := b.axes(p.Cells)
			return across != down && slices.Contains(l.goal.cells, p.Label)
		})
	}
	changed, room := b, len(find(b.cells, Empty))
	urn := deal.NewUrn(len(pieces))
	var lifted []Piece
	for range min(len(pieces), 1+stream.Below(mostLifted)) {
		p := pieces[urn.Draw(stream.Below)]
		changed, lifted = changed.without(p), append(lifted, p)
	}
	if !l.fixed {
		return l.fill(changed, max(leastRoom, room-1+stream.Below(3)), stream)
	}
	slices.SortStableFunc(lifted, func(p, q Piece) int { return len(q.Cells) - len(p.Cells) })
	for _, p := range lifted {
		if !changed.drop(p, stream) {
			return b
		}
	}
	return changed
}

// fill adds new pieces until about so many cells are empty, or none seems to fit.
func (l levels) fill(b Board, room int, stream *deal.Stream) Board {
	const mostMisfits = 8
	b.cells = b.Cells()
	lengths := carLengths
	if b.pieces == Blocks {
		lengths = blockLengths
	}
	for misfits, label := 0, 0; misfits < mostMisfits; {
		empty := len(find(b.cells, Empty))
		if empty <= room {
			break
		}
		for slices.Contains(b.cells, nthLabel(label)) {
			label++
		}
		p := Piece{Label: nthLabel(label)}
		stride := [...]int{1, b.size.Width()}[stream.Below(2)]
		for i := range lengths[stream.Below(len(lengths))] {
			p.Cells = append(p.Cells, i*stride)
		}
		if empty-len(p.Cells) < leastRoom || !b.drop(p, stream) {
			misfits++
		}
	}
	return b
}

// drop puts a piece on random empty cells, if there are any of its shape, of a board whose cells nobody else has.
func (b Board) drop(p Piece, stream *deal.Stream) bool {
	width := b.size.Width()
	var shifts []int
	for first := range b.cells {
		shift, right := first-p.Cells[0], first%width-p.Cells[0]%width
		blocked := func(cell int) bool {
			column := cell%width + right
			return column < 0 || column >= width || cell+shift >= len(b.cells) || b.cells[cell+shift] != Empty
		}
		if !slices.ContainsFunc(p.Cells, blocked) {
			shifts = append(shifts, shift)
		}
	}
	if len(shifts) == 0 {
		return false
	}
	shift := shifts[stream.Below(len(shifts))]
	for _, cell := range p.Cells {
		b.cells[cell+shift] = p.Label
	}
	return true
}

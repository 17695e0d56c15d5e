package blocks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Move takes one piece along a path. A solver's Move is always one move of its metric.
type Move struct {
	// Cell is a cell that the piece covers, counted from 0, row by row. A solver gives its first.
	Cell int
	// Path has a letter of UDLR for each cell that the piece goes.
	Path string
}

// directions is in the order of the moves. A letter's opposite is at its index with the lowest bit flipped.
const directions = "UDLR"

func opposite(letter byte) byte { return directions[strings.IndexByte(directions, letter)^1] }

// DefaultMetric returns how a family's moves are usually counted.
func DefaultMetric(pieces Pieces) search.Metric {
	switch pieces {
	case Blocks:
		return search.Piece
	case Cars:
		return search.Slide
	}
	return search.SingleTile
}

func checkMetric(metric search.Metric) error {
	if metric != search.SingleTile && metric != search.Slide && metric != search.Piece {
		return fmt.Errorf("%w: the metric of sliding blocks is single, slide or piece, not %.20q", errors.ErrUnsupported, metric)
	}
	return nil
}

// stride returns what a step adds to a cell's number, or 0 if the letter is no direction.
func stride(size board.Size, letter byte) int {
	switch letter {
	case 'U':
		return -size.Width()
	case 'D':
		return size.Width()
	case 'L':
		return -1
	case 'R':
		return 1
	}
	return 0
}

// neighbour returns the next cell in a direction, unless the frame is there.
func neighbour(size board.Size, cell int, letter byte) (next int, ok bool) {
	next = cell + stride(size, letter)
	switch letter {
	case 'L':
		return next, cell%size.Width() > 0
	case 'R':
		return next, next%size.Width() > 0
	}
	return next, next >= 0 && next < size.Cells()
}

// end returns where the move takes its Cell.
func (m Move) end(size board.Size) int {
	cell := m.Cell
	for _, letter := range []byte(m.Path) {
		cell += stride(size, letter)
	}
	return cell
}

// Apply returns the board after some moves. If one cannot be made, the error is a [*notation.MoveError].
func (b Board) Apply(moves ...Move) (Board, error) {
	b.cells = slices.Clone(b.cells)
	for i, m := range moves {
		if err := b.push(m); err != nil {
			return Board{}, &notation.MoveError{Index: i, Length: len(moves), Reason: err.Error()}
		}
	}
	return b, nil
}

// push makes a move in place, on a board whose cells nobody else has. After an error they are spoilt.
func (b Board) push(m Move) error {
	switch {
	case m.Cell < 0 || m.Cell >= len(b.cells):
		return fmt.Errorf("the board has no cell %d", m.Cell)
	case !isLabel(b.cells[m.Cell]):
		return fmt.Errorf("there is no piece in %s", place(b.size, m.Cell))
	case m.Path == "":
		return errors.New("its path is empty")
	}
	label := b.cells[m.Cell]
	piece := b.appendPiece(make([]int, 0, 16), m.Cell)
	across, down := b.axes(piece)
	for _, cell := range piece {
		b.cells[cell] = Empty
	}
	for _, letter := range []byte(m.Path) {
		way := strings.IndexByte(directions, letter)
		if way < 0 {
			return fmt.Errorf("%q is not a letter of UDLR", letter)
		}
		blocked := func(why string) error {
			return fmt.Errorf("%s cannot go %s: %s", label, [...]string{"up", "down", "left", "right"}[way], why)
		}
		if way < 2 && !down || way >= 2 && !across {
			return blocked("a car moves only along its length")
		}
		for i, cell := range piece {
			next, ok := neighbour(b.size, cell, letter)
			switch {
			case !ok:
				return blocked("it is at the edge")
			case b.cells[next] == Wall:
				return blocked("a wall is in the way")
			case b.cells[next] != Empty:
				return blocked(b.cells[next] + " is in the way")
			}
			piece[i] = next
		}
	}
	for _, cell := range piece {
		b.cells[cell] = label
	}
	return nil
}

// continues reports whether, in a metric, a piece's step in one direction is part of the move that ended in another.
func continues(metric search.Metric, last, next byte) bool {
	return metric == search.Piece || metric == search.Slide && last == next
}

// drags returns the moves of a metric that a piece can make: one to each place, by the first of its shortest paths.
// The nearest places come first.
func (b Board) drags(p Piece, metric search.Metric) []Move {
	var own, reached [MaxCells]bool
	for _, cell := range p.Cells {
		own[cell] = true
	}
	across, down := b.axes(p.Cells)
	canGo := func(shift int, letter byte) bool {
		for _, cell := range p.Cells {
			next, ok := neighbour(b.size, cell+shift, letter)
			if !ok || !own[next] && b.cells[next] != Empty {
				return false
			}
		}
		return across && (letter == 'L' || letter == 'R') || down && (letter == 'U' || letter == 'D')
	}
	first := p.Cells[0]
	reached[first] = true
	moves := []Move{{Cell: first}}
	for i := 0; i < len(moves); i++ {
		path, at := moves[i].Path, moves[i].end(b.size)
		for _, letter := range []byte(directions) {
			if path != "" && !continues(metric, path[len(path)-1], letter) || !canGo(at-first, letter) {
				continue
			}
			to := at + stride(b.size, letter)
			if !reached[to] {
				reached[to] = true
				moves = append(moves, Move{first, path + string(letter)})
			}
		}
	}
	return moves[1:]
}

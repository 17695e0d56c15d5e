package blocks

// This file solves tiles by the methods for one blank, which never fail however large the board is.
// All blanks but one become tiles, whose moves are left out.

import (
	"context"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/slide/large/staged"
)

// parityTries choices of the one blank are tried. About half of them have the goal's parity.
const parityTries = 40

// viaOneBlank returns a solution from a pass of some width, or nil if the puzzle is not of tiles on a full grid, or ctx ends.
func (b *beams) viaOneBlank(ctx context.Context, width int, report func(nodes int64)) []Move {
	size := b.start.size
	end, ok := b.solvedPosition()
	blanks := find(b.start.cells, Empty)
	if !ok || b.start.pieces != Tiles || slices.Contains(end.cells, Wall) || min(size.Width(), size.Height()) < 2 || len(blanks) == 0 {
		return nil
	}
	goal := numbered(end, end, find(end.cells, Empty)[0])
	stream := deal.NewStream(uint64(width), deal.ForAttempt, 0, 0)
	way := []placing{b.root}
	for try := range parityTries {
		at := way[len(way)-1]
		position := b.labelled(at)
		blanks = find(position.cells, Empty)
		blank := blanks[stream.Below(len(blanks))]
		if start := numbered(position, end, blank); board.Solvable(start, goal) {
			steps, found := staged.Solve(ctx, start, goal, width, report)
			if !found {
				return nil
			}
			return b.along(withoutLoops(b.follow(way, blank, steps)))
		}
		if try >= len(blanks) { // with two blanks on cells of two colours, either choice has the same parity
			shifts := b.shifts(at)
			way = append(way, b.after(at, shifts[stream.Below(len(shifts))]))
		}
	}
	return nil
}

// labelled returns the position of a placing of tiles. Those of a group get its labels in the start's order.
func (b *beams) labelled(p placing) Board {
	position := b.board(p)
	for i, cell := range p {
		position.cells[cell] = b.start.cells[b.root[i]]
	}
	return position
}

// numbered returns a position with one blank. Each other cell has the number of the first free cell with its content in the end position.
func numbered(position, end Board, blank int) board.Board {
	endBlank := slices.Index(end.cells, Empty)
	free := end.Cells()
	free[endBlank] = Open
	tiles := make([]int, len(free))
	for cell, label := range position.cells {
		if cell == blank {
			continue
		}
		home := slices.Index(free, label)
		free[home], tiles[cell] = Open, home
		if home < endBlank {
			tiles[cell]++
		}
	}
	b, _ := board.New(position.size, tiles) // they are the numbers from 0
	return b
}

func (b *beams) after(p placing, m shift) placing {
	next := make(placing, len(p))
	b.shifted(next, p, m)
	return next
}

// follow adds to a way the placings that the steps of one blank make.
func (b *beams) follow(way []placing, blank int, steps []board.Move) []placing {
	letters := [...]byte{board.Up: 'U', board.Down: 'D', board.Left: 'L', board.Right: 'R'}
	for _, step := range steps {
		at, cell := way[len(way)-1], blank-stride(b.start.size, letters[step])
		if tile := slices.Index(at, uint8(cell)); tile >= 0 {
			way = append(way, b.after(at, shift{uint8(tile), uint8(blank)}))
		}
		blank = cell
	}
	return way
}

// withoutLoops leaves out what a way does between two visits of one placing.
func withoutLoops(way []placing) (direct []placing) {
	last := map[string]int{}
	for i, p := range way {
		last[string(p)] = i
	}
	for i := 0; i < len(way); i = last[string(way[i])] + 1 {
		direct = append(direct, way[i])
	}
	return direct
}

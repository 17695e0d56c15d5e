package multitile

import (
	"context"
	"slices"

	"github.com/taquin/taquin/board"
)

// Length counts moves in the metric: a run of slides in one direction is one move.
func Length(moves []board.Move) (length int) {
	for i, m := range moves {
		if i == 0 || m != moves[i-1] {
			length++
		}
	}
	return length
}

// Near is IDA* without tables, for a board of any size that is a few moves from
// its goal. Its estimate rests on two facts: a move takes less than a whole line
// of tiles one step in one direction, and a shortest solution alternates axes.
type Near struct {
	board    board.Board
	extent   [2]int     // by side: the cells of a line
	homes    [][2]int32 // by cell and side: the place along such a line where the tile belongs
	blank    [2]int
	owed     [2][2]int // by side and direction: the steps that tiles must still take
	furthest [2][2]int // the most of those that one tile of the board must take

	ctx         context.Context
	stops       []int // the last first
	nodes, most int64
	cut         bool
}

// NewNear prepares the search of an unsolved board whose sides are at least 2.
func NewNear(b, goal board.Board) *Near {
	width, places := b.Size().Width(), goal.Places()
	n := &Near{
		board: b, extent: [2]int{width, b.Size().Height()}, homes: make([][2]int32, len(places)),
		blank: [2]int{b.Blank() % width, b.Blank() / width},
	}
	for cell := range n.homes {
		if cell == b.Blank() {
			continue
		}
		home := places[b.Tile(cell)]
		n.homes[cell] = [2]int32{int32(home % width), int32(home / width)}
		for side, at := range [2]int{cell % width, cell / width} {
			gap := at - int(n.homes[cell][side])
			for way, steps := range [2]int{max(gap, 0), max(-gap, 0)} {
				n.owed[side][way] += steps
				n.furthest[side][way] = max(n.furthest[side][way], steps)
			}
		}
	}
	return n
}

// fewest returns how many moves in one direction the owed steps need.
func (n *Near) fewest(side, way int) int {
	return (n.owed[side][way] + n.extent[side] - 2) / (n.extent[side] - 1)
}

// Bound returns a length that no solution is below.
func (n *Near) Bound() int {
	var need [2]int
	for side := range need {
		for way := range 2 {
			need[side] += max(n.fewest(side, way), n.furthest[side][way])
		}
	}
	return max(need[rows]+need[columns], 2*max(need[rows], need[columns])-1)
}

// Iterate looks for a solution of at most length moves. It reports complete if it
// found one or proved that there is none; otherwise ctx ended, or it spent about most nodes.
func (n *Near) Iterate(ctx context.Context, length int, most int64) (moves []board.Move, complete bool, nodes int64) {
	n.ctx, n.stops, n.nodes, n.most, n.cut = ctx, nil, 0, most, false
	if n.descend(rows, length) || n.descend(columns, length) {
		slices.Reverse(n.stops)
		return route(n.board, n.stops), true, n.nodes
	}
	return nil, !n.cut, n.nodes
}

// descend tries each move along one side's line. It leaves the board as it found it.
func (n *Near) descend(side, left int) (found bool) {
	if n.nodes++; n.nodes%pollEvery == 0 && (n.nodes >= n.most || n.ctx.Err() != nil) {
		n.cut = true
	}
	other := 1 - side
	if n.cut || !n.within(side, (left+1)/2) || !n.within(other, left/2) {
		return false
	}
	if n.owed == [2][2]int{} {
		return true
	}
	start := n.blank[side]
	for way, end := range [2]int{n.extent[side] - 1, 0} {
		for n.blank[side] != end && !found {
			n.slide(side, way)
			if found = n.descend(other, left-1); found {
				n.stops = append(n.stops, n.cell())
			}
		}
		for n.blank[side] != start {
			n.slide(side, 1-way)
		}
	}
	return found
}

// within reports whether so many moves along a side's lines might do.
func (n *Near) within(side, moves int) bool {
	owed := &n.owed[side]
	return owed[0]+owed[1] <= moves*(n.extent[side]-1) && n.fewest(side, 0)+n.fewest(side, 1) <= moves
}

func (n *Near) cell() int { return n.blank[columns]*n.extent[rows] + n.blank[rows] }

// slide moves one tile into the blank: to a lower place if way is 0.
func (n *Near) slide(side, way int) {
	to, place, sign := n.cell(), n.blank[side], 1-2*way
	n.blank[side] += sign
	home := n.homes[n.cell()]
	n.homes[to] = home
	if (place-int(home[side]))*sign >= 0 {
		n.owed[side][way]--
	} else {
		n.owed[side][1-way]++
	}
}

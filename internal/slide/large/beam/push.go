package beam

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// Edge leads from one level of a beam to the next. Its low two bits are a [board.Move], and the
// others count the tiles after the first that go along. Those are 0 in the single-tile metric.
type Edge = byte

const (
	// An origin has so many bits for its edge.
	slideBits, pushBits = 2, 8
	// maxPush is the most tiles of one edge.
	maxPush = 1 << (pushBits - slideBits)
	// ChildBytes is the memory for each child of a leaf, with room for its buffer to grow.
	ChildBytes = 40
)

// Slides returns the move of an edge, and how often it is made.
func Slides(e Edge) (m board.Move, count int) { return board.Move(e & 3), int(e>>slideBits) + 1 }

// isVertical reports whether a move goes along a column.
func isVertical(m board.Move) bool { return m == board.Up || m == board.Down }

// visitPushes is [lane.visitPortable] for the multi-tile metric, in which pushes go along rows and columns in turn.
func (l *lane) visitPushes(from, to int, tour []byte) (read int, lowest int32) {
	lowest = unranked
	for i := from; i < to; i++ {
		parent := l.list[i]
		l.walk(len(l.trail)-int(parent.fork), tour[read:][:parent.fork])
		read += int(parent.fork)
		for m := range board.Move(4) {
			if len(l.trail) > 0 && isVertical(board.Move(l.trail[len(l.trail)-1]&3)) == isVertical(m) {
				continue
			}
			child, step, count := parent, l.steps[m], 0
			for ; count < maxPush && !l.Locked[l.Blank+step]; count++ {
				child = l.child(child, m)
				child.origin = uint32(i)<<pushBits | uint32(count)<<slideBits | uint32(m)
				l.children, lowest = append(l.children, child), min(lowest, child.fork)
				l.slide(step, 1)
			}
			l.slide(-step, count)
		}
	}
	return read, lowest
}

// slide takes the blank so many steps, and leaves the trail as it is.
func (l *lane) slide(step grid.Cell, count int) {
	blank := l.Blank
	for range count {
		tile := l.Tile[blank+step]
		kind := l.kinds[l.centre+tile-blank]
		l.Tile[blank], l.Place[tile], l.onCell[l.margin+blank], l.ofTile[l.margin+tile] = tile, blank, kind, kind
		blank += step
	}
	l.Blank, l.onCell[l.margin+blank] = blank, blankViews
}

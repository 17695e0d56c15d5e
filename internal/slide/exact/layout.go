package exact

import (
	"fmt"
	"math"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/perm"
)

// layout numbers the boards. It reads a board along its shorter side, and calls
// the cells in that order slots. A board's index is the slot of its blank, and
// half the rank of its tiles' order: the blank's row fixes the order's parity.
//
// A move along a row keeps the order. A move between rows rotates width
// neighbours in it, and so changes only that many digits of the rank.
type layout struct {
	size   board.Size
	blank  int    // the cell of the goal's blank
	width  int    // the shorter side
	slots  []int  // the slot of each cell
	orders uint64 // the boards for each place of the blank
}

func isLine(size board.Size) bool { return min(size.Width(), size.Height()) == 1 }

// Covers reports whether the boards of a size can be indexed, memory allowing.
func Covers(size board.Size) bool {
	return isLine(size) || size.Cells() <= MaxCells && Bytes(size) <= math.MaxInt
}

func newLayout(size board.Size, blank int) (layout, error) {
	n := size.Cells()
	if blank < 0 || blank >= n {
		return layout{}, fmt.Errorf("a %v board has no cell %d", size, blank)
	}
	l := layout{size: size, blank: blank, width: min(size.Width(), size.Height()), orders: 1}
	if isLine(size) {
		return l, nil
	}
	if !Covers(size) {
		return layout{}, fmt.Errorf("%v has too many boards for a complete table", size)
	}
	l.orders = factorial(n-1) / 2
	for cell := range n {
		slot := cell
		if size.Width() > size.Height() {
			slot = cell%size.Width()*l.width + cell/size.Width()
		}
		l.slots = append(l.slots, slot)
	}
	return l, nil
}

// factorial is for n up to [MaxCells], which cannot overflow.
func factorial(n int) uint64 {
	count, _ := perm.Count(n, n)
	return count
}

func (l *layout) serves(goal board.Board) bool {
	return goal.Size() == l.size && goal.Blank() == l.blank
}

// colour returns the parity of the distance of boards with the blank in a slot.
func (l *layout) colour(slot int) int {
	home := l.slots[l.blank]
	return (slot/l.width + slot%l.width + home/l.width + home%l.width) % 2
}

// parity returns that of the tiles' order on boards with the blank in a slot.
func (l *layout) parity(slot int) int {
	return (slot/l.width + l.slots[l.blank]/l.width) * (l.width - 1) % 2
}

// place returns where the tile in a slot comes in the order, which skips the blank.
func place(slot, blank int) int {
	if slot > blank {
		return slot - 1
	}
	return slot
}

// unrank returns the board with the given index.
func (l *layout) unrank(goal board.Board, blank int, rank uint64) (board.Board, error) {
	n := l.size.Cells()
	order := make([]int, n-1)
	if err := perm.UnrankEven(order, rank); err != nil {
		return board.Board{}, err
	}
	if l.parity(blank) == 1 {
		order[n-3], order[n-2] = order[n-2], order[n-3]
	}
	named := make([]int, n-1)
	for cell, slot := range l.slots {
		if cell != l.blank {
			named[place(slot, l.slots[l.blank])] = goal.Tile(cell)
		}
	}
	tiles := make([]int, n)
	for cell, slot := range l.slots {
		if slot != blank {
			tiles[cell] = named[order[place(slot, blank)]]
		}
	}
	return board.New(l.size, tiles)
}

// lineLayer returns the cells of a single row or column that are depth from the
// goal's blank. There, the blank's cell is all that can change.
func (l *layout) lineLayer(depth int) (cells []int) {
	if depth > 0 && depth <= l.blank {
		cells = append(cells, l.blank-depth)
	}
	if depth >= 0 && depth < l.size.Cells()-l.blank {
		cells = append(cells, l.blank+depth)
	}
	return cells
}

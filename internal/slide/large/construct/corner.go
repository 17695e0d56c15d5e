package construct

import (
	"sync"

	"github.com/taquin/taquin/internal/slide/large/grid"
)

// The last two tiles of a line cannot be placed one after the other. They are
// brought into a window at the line's end, where a table gives the fewest moves.
// Its slots are numbered row by row, from the line's last cell:
//
//	 #  1  0
//	 5  4  3
//	 8  7  6
//	11 10  9
const (
	windowColumns = 3
	windowRows    = 4
	slots         = windowColumns * windowRows
	lockedSlot    = 2
)

// pieces holds the slots of the last tile but one, the last tile and the blank.
type pieces [3]uint8

// cornerTable gives the slot to which the blank goes next.
type cornerTable [slots][slots][slots]uint8

// cornerTables is indexed by the columns and the rows that the board cuts off the window.
var cornerTables = [2][2]func() *cornerTable{
	{lazyCornerTable(3, 4), lazyCornerTable(3, 3)},
	{lazyCornerTable(2, 4), lazyCornerTable(2, 3)},
}

func lazyCornerTable(columns, rows int) func() *cornerTable {
	return sync.OnceValue(func() *cornerTable { return newCornerTable(columns, rows) })
}

// newCornerTable searches breadth first from the finished line.
func newCornerTable(columns, rows int) *cornerTable {
	var (
		table cornerTable
		seen  [slots][slots][slots]bool
		queue []pieces
	)
	for blank := uint8(windowColumns); blank < windowColumns+2; blank++ {
		seen[1][0][blank] = true
		queue = append(queue, pieces{1, 0, blank})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0][2]
		for _, step := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			x, y := int(from%windowColumns)+step[0], int(from/windowColumns)+step[1]
			to := uint8(y*windowColumns + x)
			if x < 0 || x >= columns || y < 0 || y >= rows || to == lockedSlot {
				continue
			}
			p := queue[0]
			for i := range p {
				if p[i] == to {
					p[i] = from
				}
			}
			if p[2] = to; !seen[p[0]][p[1]][to] {
				seen[p[0]][p[1]][to], table[p[0]][p[1]][to] = true, from
				queue = append(queue, p)
			}
		}
	}
	return &table
}

// corner is the window at the end of a line.
type corner struct {
	line grid.Line // read from the window's end
}

// pieces returns the slots of the pieces, if all of them are in the window.
func (c *corner) pieces(g *grid.Grid) (p pieces, ok bool) {
	for i, cell := range [...]grid.Cell{g.Place[c.line.At(1)], g.Place[c.line.First], g.Blank} {
		x, y := g.Offset(c.line.First, cell)
		if abs(c.line.Along) != 1 {
			x, y = y, x
		}
		if x, y = abs(x), abs(y); x >= windowColumns || y >= windowRows {
			return p, false
		}
		p[i] = uint8(y*windowColumns + x)
	}
	return p, true
}

func (c *corner) ready(g *grid.Grid) bool {
	_, ok := c.pieces(g)
	return ok
}

// finishLine places the last two tiles of a line whose other tiles are locked.
func finishLine(g *grid.Grid, l grid.Line) {
	c := corner{l.Reversed()}
	inner, last := c.line.At(1), c.line.First
	if g.Placed(inner) && g.Placed(last) {
		return
	}
	if !c.ready(g) {
		carry(g, inner, last, &c)
	}
	if !c.ready(g) {
		g.Locked[last] = true
		approach(g, g.Place[last])
		carry(g, last, last+l.Inward, &c)
		g.Locked[last] = false
	}
	table := cornerTables[max(0, windowColumns-l.Len)][max(0, windowRows-l.Depth)]()
	for !g.Placed(inner) || !g.Placed(last) {
		p, _ := c.pieces(g)
		to := table[p[0]][p[1]][p[2]]
		g.Slide(c.line.At(int(to%windowColumns)) + grid.Cell(to/windowColumns)*l.Inward)
	}
}

package multitile

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/frame"
)

// style is how a beam scores a board. Along each axis a tile that is d from home
// costs spread·d², and one of the line line·d more.
type style struct {
	spread, line int32
	// pull is the cost of each step from the blank to a stray tile of the line: to its
	// home, or if the beam fetches, to where it began. A beam with a pull takes
	// boards as the same if the line's tiles and the blank are.
	pull     int32
	fetches  bool
	patience int // the depths without a better score that it waits
	width    int // at least
}

// styles are tried in this order. The weights were measured on random boards.
var styles = [...]style{
	{spread: 4, line: 6, patience: 8},
	{spread: 2, line: 16, pull: 8, patience: 20, width: 64},
	{spread: 2, line: 16, pull: 8, fetches: true, patience: 20, width: 64},
	{spread: 1, line: 24, pull: 16, fetches: true, patience: 30, width: 256},
	{line: 8, pull: 6, fetches: true, patience: 40, width: 1024},
}

// stageDepth is the most moves of one beam, on a board with the given longer side.
func stageDepth(side int64) int64 { return 100 + 2*side*side }

// stage is a beam that brings home the tiles of one outer line.
type stage struct {
	board  board.Board
	extent [2]int // by side: the cells of a line
	style
	focus [2]int16    // where the blank is pulled
	tiles []stageTile // by the cell where each belongs
	keys  []uint64    // by cell
	costs [2][]int32  // by a tile's role, and its distance along one axis
	root  []uint16

	nodes, children, sorted []stageNode
	grids, spare            []uint16 // the nodes' boards, as each cell's tile
	trail                   []trailStep
	met                     []uint32
}

type stageTile struct {
	key  uint64
	home [2]int16
	role int32 // 1 in the line
}

type stageNode struct {
	hash        uint64
	score, owed int32 // owed is the steps that the line's tiles are from home
	parent      int32 // in nodes; for a node that is kept, its own place in trail
	blank       uint16
	side        uint8 // of its next move
}

type trailStep struct {
	before int32
	blank  uint16
}

// aim sets the board and the line.
func (s *stage) aim(b, goal board.Board, side, line int, how style) {
	g, homes, places, random := graph{size: b.Size()}, goal.Places(), b.Places(), rand.NewPCG(1, 1)
	// On a long line, the other tiles weigh more in each move.
	scale := int32(max(8, g.size.Width(), g.size.Height()))
	how.line, how.pull = how.line*scale/8, how.pull*scale/8
	s.board, s.extent, s.style = b, [2]int{g.size.Width(), g.size.Height()}, how
	s.tiles, s.keys, s.root = s.tiles[:0], s.keys[:0], s.root[:0]
	for cell := range homes {
		tile := stageTile{key: random.Uint64(), home: [2]int16{int16(g.line(columns, cell)), int16(g.line(rows, cell))}}
		if g.line(side, cell) == line {
			if tile.role = 1; homes[b.Tile(cell)] != cell {
				at := cell
				if how.fetches {
					at = places[goal.Tile(cell)]
				}
				s.focus = [2]int16{int16(g.line(columns, at)), int16(g.line(rows, at))}
			}
		} else if how.pull > 0 {
			tile.key = 0
		}
		s.tiles, s.keys, s.root = append(s.tiles, tile), append(s.keys, random.Uint64()), append(s.root, uint16(homes[b.Tile(cell)]))
	}
	s.costs = [2][]int32{}
	for d := range int32(max(s.extent[0], s.extent[1])) {
		other := how.spread * d * d
		s.costs[0], s.costs[1] = append(s.costs[0], other), append(s.costs[1], other+how.line*d)
	}
}

func gap(place int, home int16) int32 { return int32(max(place-int(home), int(home)-place)) }

// run returns the moves that finish the line, or else those to the best board that it met,
// and the steps that the line's tiles are then from home.
func (s *stage) run(ctx context.Context, cores *budget.Cores, width int, report Report) (moves []board.Move, owed int32) {
	root := stageNode{blank: uint16(s.board.Blank())}
	for cell, tile := range s.root {
		if t := &s.tiles[tile]; cell != s.board.Blank() {
			root.owed += t.role * (gap(cell%s.extent[rows], t.home[rows]) + gap(cell/s.extent[rows], t.home[columns]))
		}
	}
	s.nodes, s.grids = append(s.nodes[:0], root, root), append(append(s.grids[:0], s.root...), s.root...)
	s.nodes[1].side, s.trail = columns, append(s.trail[:0], trailStep{})
	s.met = append(s.met[:0], make([]uint32, 32<<bits.Len(uint(width)))...)
	best, idle := root, 0
	for range stageDepth(int64(max(s.extent[0], s.extent[1]))) {
		if best.owed == 0 || idle > s.patience || cores.Poll(ctx) != nil {
			break
		}
		report(int64(len(s.nodes)), 0)
		s.expand()
		s.keep(width)
		idle++
		for _, n := range s.nodes {
			if best.owed > 0 && (n.owed == 0 || n.score < best.score) {
				best, idle = n, 0
			}
		}
	}
	var stops []int
	for at := best.parent; at != 0; at = s.trail[at].before {
		stops = append(stops, int(s.trail[at].blank))
	}
	slices.Reverse(stops)
	return frame.Route(s.board, stops...), best.owed
}

// expand prices every move of every node, one more tile at a time.
func (s *stage) expand() {
	s.children = s.children[:0]
	for i, n := range s.nodes {
		grid, side := s.grids[i*len(s.root):], int(n.side&1)
		place, stride := int(n.blank)%s.extent[rows], 1
		if side == columns {
			place, stride = int(n.blank)/s.extent[rows], s.extent[rows]
		}
		for way, end := range [2]int{0, s.extent[side] - 1} {
			child, sign := n, 2*way-1
			child.parent, child.side = int32(i), 1-n.side
			for to := place; to != end; to += sign {
				from := int(child.blank) + sign*stride
				t := &s.tiles[grid[from]]
				before, after, costs := gap(to+sign, t.home[side]), gap(to, t.home[side]), s.costs[t.role&1]
				child.score += costs[after] - costs[before] + s.pull*(gap(to+sign, s.focus[side])-gap(to, s.focus[side]))
				child.owed += t.role * (after - before)
				child.hash += t.key * (s.keys[child.blank] - s.keys[from])
				child.blank = uint16(from)
				s.children = append(s.children, child)
			}
		}
	}
}

// keep makes the best children that have not been met the next nodes.
func (s *stage) keep(width int) {
	s.sortChildren(2 * width)
	cells, kept := len(s.root), s.sorted[:0]
	s.spare = slices.Grow(s.spare[:0], width*cells)
	for _, n := range s.sorted {
		hash := (n.hash + s.keys[n.blank]<<n.side) * 0x9e3779b97f4a7c15
		slot := &s.met[hash>>32&uint64(len(s.met)-1)]
		if *slot == uint32(hash) {
			continue
		}
		*slot = uint32(hash)
		parent := s.nodes[n.parent]
		s.spare = append(s.spare, s.grids[int(n.parent)*cells:][:cells]...)
		grid, stride := s.spare[len(kept)*cells:], 1
		if parent.side == columns {
			stride = s.extent[rows]
		}
		if n.blank < parent.blank {
			stride = -stride
		}
		for cell := int(parent.blank); cell != int(n.blank); cell += stride {
			grid[cell] = grid[cell+stride]
		}
		n.parent = int32(len(s.trail))
		s.trail = append(s.trail, trailStep{parent.parent, n.blank})
		if kept = append(kept, n); len(kept) == width {
			break
		}
	}
	s.nodes, s.sorted, s.grids, s.spare = kept, s.nodes, s.spare, s.grids
}

// sortChildren puts up to count of the children in sorted, the lowest scores first.
func (s *stage) sortChildren(count int) {
	lowest := int32(math.MaxInt32)
	for i := range s.children {
		lowest = min(lowest, s.children[i].score)
	}
	s.sorted = appendSorted(s.sorted[:0], s.children, count, func(n *stageNode) int { return int(n.score - lowest) })
}

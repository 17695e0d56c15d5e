// Package rigid is the exact engine of sliding blocks: breadth-first search over the positions of rigid pieces.
//
// A [Layout] is what moves do not change, and a [State] is where its pieces stand. A [Sweep] meets states in
// the order of their distance. [Explore] gives every state that can be reached, by its distance from the goal.
package rigid

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/taquin/taquin/search"
)

// MaxCells is the most cells of a layout, so that a cell's number is a byte.
const MaxCells = 256

// Spec describes a position and its goal. Cells are numbered from 0, row by row.
type Spec struct {
	Width, Height int
	Walls         []int
	Pieces        []Piece
	// Goal has for each cell Open, Empty, or the Name of the piece that must cover it. Nothing meets a nil Goal.
	Goal   []int
	Metric search.Metric
}

// What a goal can ask of a cell, besides a name.
const Open, Empty = 0, -1

// Piece is a rigid piece.
type Piece struct {
	// Cells are in rising order.
	Cells []int
	// Name is 0 or more. Pieces of one name and shape are interchangeable.
	Name int
	// Across and Down tell whether it may move along a row, and along a column.
	Across, Down bool
}

// State holds the first cell of each piece, in the order of the Spec.
type State []byte

// Move takes the piece whose first cell is From to where that is To. It is one move of the metric.
type Move int

// NewMove returns the move between two first cells.
func NewMove(from, to int) Move { return Move(from<<8 | to) }

// From returns the piece's first cell before the move.
func (m Move) From() int { return int(m >> 8) }

// To returns the piece's first cell after the move.
func (m Move) To() int { return int(m & 0xff) }

// The directions. The first two are along a column.
const up, down, left, right = 0, 1, 2, 3

// A class is pieces that are interchangeable.
type class struct {
	// offsets are the cells of a piece, counted from its first. entered has those that a step newly covers.
	offsets []int
	entered [4][]int
	name    int
	count   int
	// places are the first cells that a piece could reach if it were alone, in rising order.
	places []byte
	// ways has a bit for each direction in which a piece could leave a place if it were alone, and isPlace.
	ways [MaxCells]uint8
	// closed tells that two moves of a piece in a row never take it further than one can.
	closed bool
}

const isPlace = 1 << 4

// Layout is a frame, its pieces, a goal and a metric. It is safe for concurrent use.
type Layout struct {
	width, height int
	strides       [4]int
	wall          [MaxCells]bool
	metric        search.Metric
	classes       []*class
	classOf       []uint8 // by piece
	goal          []int
	// target is the sum of the pieces' scores in just those states that meet the goal.
	target int
	// room is the most cells that one move can pass over: those that are empty.
	room int
}

// New returns the layout of a valid spec, and its state.
func New(spec Spec) (*Layout, State) {
	l := &Layout{width: spec.Width, height: spec.Height, metric: spec.Metric, goal: spec.Goal}
	l.strides = [4]int{-l.width, l.width, -1, 1}
	for _, cell := range spec.Walls {
		l.wall[cell] = true
	}
	for _, wanted := range l.goal {
		if wanted > 0 {
			l.target++
		}
	}
	if l.goal == nil {
		l.goal, l.target = make([]int, l.width*l.height), 1
	}
	state := make(State, len(spec.Pieces))
	l.classOf = make([]uint8, len(spec.Pieces))
	l.room = l.width*l.height - len(spec.Walls)
	for i, p := range spec.Pieces {
		l.room -= len(p.Cells)
		state[i] = byte(p.Cells[0])
		l.classOf[i] = uint8(l.classify(p))
	}
	return l, state
}

// classify counts a piece in its class, which may be new, and returns the index of that.
func (l *Layout) classify(p Piece) int {
	first := p.Cells[0]
	sameOffset := func(offset, cell int) bool { return offset == cell-first }
	for i, c := range l.classes {
		if c.name == p.Name && c.ways[first] != 0 && slices.EqualFunc(c.offsets, p.Cells, sameOffset) {
			c.count++
			return i
		}
	}
	l.classes = append(l.classes, l.newClass(p))
	return len(l.classes) - 1
}

func (l *Layout) newClass(p Piece) *class {
	c := &class{name: p.Name, count: 1}
	c.closed = l.metric == search.Piece || l.metric == search.Slide && p.Across != p.Down
	first, size := p.Cells[0], len(p.Cells)
	numbers := make([]int, 5*size) // one allocation for offsets and entered
	c.offsets = numbers[:size]
	leftmost, rightmost := 0, 0 // columns, counted from that of the first cell
	for i, cell := range p.Cells {
		c.offsets[i] = cell - first
		column := cell%l.width - first%l.width
		leftmost, rightmost = min(leftmost, column), max(rightmost, column)
	}
	for way, stride := range l.strides {
		c.entered[way] = numbers[(way+1)*size:][:0]
		for _, offset := range c.offsets {
			if !slices.Contains(c.offsets, offset+stride) {
				c.entered[way] = append(c.entered[way], offset+stride)
			}
		}
	}
	c.places = append(make([]byte, 0, 8), byte(first))
	c.ways[first] = isPlace
	for i := 0; i < len(c.places); i++ {
		at := int(c.places[i])
		column := at % l.width
		inFrame := [4]bool{
			up:    p.Down && at >= l.width,
			down:  p.Down && at+c.offsets[size-1]+l.width < l.width*l.height,
			left:  p.Across && column+leftmost > 0,
			right: p.Across && column+rightmost < l.width-1,
		}
		for way, stride := range l.strides {
			if !inFrame[way] || covers(&l.wall, at, c.entered[way]) {
				continue
			}
			c.ways[at] |= 1 << way
			if c.ways[at+stride] == 0 {
				c.ways[at+stride] = isPlace
				c.places = append(c.places, byte(at+stride))
			}
		}
	}
	slices.Sort(c.places)
	return c
}

// covers reports whether one of the cells at some offsets from a cell is marked.
func covers(marked *[MaxCells]bool, at int, offsets []int) bool {
	for _, offset := range offsets {
		if marked[byte(at+offset)] {
			return true
		}
	}
	return false
}

// score counts the cells in which a piece gives the goal the name that it asks for, less those that it wants empty.
func (l *Layout) score(c *class, at int) (score int) {
	for _, offset := range c.offsets {
		switch wanted := l.goal[at+offset]; {
		case wanted == Empty:
			score--
		case wanted == c.name && wanted != Open:
			score++
		}
	}
	return score
}

// Solved reports whether a state meets the goal.
func (l *Layout) Solved(s State) bool {
	score := 0
	for piece, at := range s {
		score += l.score(l.classes[l.classOf[piece]], int(at))
	}
	return score == l.target
}

// Unreachable returns a cell that the goal wants covered by a piece which could not get there even alone, or −1.
func (l *Layout) Unreachable() int {
	var reached [MaxCells]bool
	for _, c := range l.classes {
		for _, at := range c.places {
			for _, offset := range c.offsets {
				cell := int(at) + offset
				reached[cell] = reached[cell] || l.goal[cell] == c.name
			}
		}
	}
	for cell, wanted := range l.goal {
		if wanted > 0 && !reached[cell] {
			return cell
		}
	}
	return -1
}

// Moves calls visit with each move: a piece, and where its first cell goes. It works on any layout, cell by cell.
func (l *Layout) Moves(s State, visit func(piece, to int)) { l.movesOf(s, 0, len(s), visit) }

// movesOf is Moves for the pieces from first up to end.
func (l *Layout) movesOf(s State, first, end int, visit func(piece, to int)) {
	var taken, seen [MaxCells]bool
	mark := func(piece int, value bool) {
		for _, offset := range l.classes[l.classOf[piece]].offsets {
			taken[s[piece]+byte(offset)] = value
		}
	}
	for piece := range s {
		mark(piece, true)
	}
	var queue, ways [MaxCells]uint8 // the places that a piece has reached, and how it may go on from each
	for piece := first; piece < end; piece++ {
		from, c := s[piece], l.classes[l.classOf[piece]]
		mark(piece, false)
		queue[0], ways[0], seen[from] = from, 1<<len(l.strides)-1, true
		reached := 1
		for i := 0; i < reached; i++ {
			at := int(queue[i])
			for way, stride := range &l.strides {
				to := byte(at + stride)
				if c.ways[at]&ways[i]&(1<<way) == 0 || seen[to] || covers(&taken, at, c.entered[way]) {
					continue
				}
				queue[reached], ways[reached], seen[to] = to, l.waysAfter(way), true
				reached++
				visit(piece, int(to))
			}
		}
		for _, at := range queue[:reached] {
			seen[at] = false
		}
		mark(piece, true)
	}
}

// waysAfter has a bit for each direction in which a move can go on after a step.
func (l *Layout) waysAfter(way int) uint8 {
	switch l.metric {
	case search.Piece:
		return 1<<len(l.strides) - 1
	case search.Slide:
		return 1 << way
	}
	return 0
}

// describe returns all that tells a class from any other in the same frame.
func (c *class) describe() string {
	text := binary.AppendUvarint(make([]byte, 0, 32), uint64(c.name))
	text = append(text, byte(c.count), c.places[0], c.ways[c.places[0]], byte(len(c.offsets)))
	for _, offset := range c.offsets {
		text = append(text, byte(offset))
	}
	return string(text)
}

// signature returns a text that is the same for layouts that differ only in the order of
// their pieces, and the rank of each class in an order that those layouts share.
func (l *Layout) signature() (signature string, ranks []uint8) {
	text := append(make([]byte, 0, 256), l.metric...)
	text = append(text, 0, byte(l.width), byte(l.height), byte(l.target))
	for cell, wanted := range l.goal {
		if l.wall[cell] {
			wanted = Empty - 1
		}
		text = binary.AppendVarint(text, int64(wanted))
	}
	descriptions, order := make([]string, len(l.classes)), make([]int, len(l.classes))
	for i, c := range l.classes {
		descriptions[i], order[i] = c.describe(), i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(descriptions[a], descriptions[b]) })
	ranks = make([]uint8, len(order))
	for rank, i := range order {
		ranks[i] = uint8(rank)
		text = append(text, descriptions[i]...)
	}
	return string(text), ranks
}

package rigid

// This file makes the moves of a layout whose cells fit one word. [Layout.Moves] is its plain twin.
//
// It leaves out most moves that lead to a state which the sweep has, by sleep sets. Say that state c was
// first reached from p by the move m, and that n is a move of another piece that touches none of m's cells.
// Then n can be made in p too, and c+n is (p+n)+m. If p+n was met before c, it is expanded before
// c, so c+n has been met when c's turn comes. Only the pieces that made new states from p after c are "awake" in c.

import (
	"math/bits"

	"github.com/taquin/taquin/search"
)

// A node's awake field has a bit for each piece, and above those the piece that must not move again, or noPiece.
const (
	narrowCells  = 64
	narrowPieces = 27
	allAwake     = 1<<narrowPieces - 1
	noPiece      = 31
)

// A place is a class's piece with its first cell on a certain cell. It fills two cache lines.
type place struct {
	// needs has the cells that a step in each direction must find free, or all cells if there is no such step.
	needs [4]uint64
	// cells are those that the piece covers, and territory those that one move could touch.
	cells, territory uint64
	// code and mirror are its parts in the keys of the state and of its mirror image.
	code, mirror uint64
	// steps has the bit of the place after each step, and allowed those of the places that one move could pass.
	steps   [4]uint64
	allowed uint64
	score   int
	// imageClass and imageAt are the place whose code is mirror.
	imageClass, imageAt uint8
	_                   uint64
}

// narrow holds the places of a layout.
type narrow struct {
	byClass [narrowPieces][narrowCells]place
	byPiece [noPiece + 1]*[narrowCells]place
	// rests has a piece's own number if it need not move twice in a row, or else noPiece.
	rests [noPiece + 1]uint32
}

func (l *Layout) isNarrow() bool {
	return l.width*l.height <= narrowCells && len(l.classOf) <= narrowPieces
}

func maskOf(at int, offsets []int) (mask uint64) {
	for _, offset := range offsets {
		mask |= 1 << (at + offset)
	}
	return mask
}

// fill writes the places of a layout. With mirrored set, a state and its mirror image get one key, if they are equally far from the goal.
func (n *narrow) fill(l *Layout, exact, mirrored bool) {
	l.eachCode(exact, func(class, at int, code uint64) {
		c := l.classes[class]
		p := &n.byClass[class][at]
		*p = place{cells: maskOf(at, c.offsets), code: code, mirror: code, score: l.score(c, at), imageClass: uint8(class), imageAt: uint8(at)}
		for way, stride := range &l.strides {
			p.needs[way] = ^uint64(0)
			if c.ways[at]&(1<<way) == 0 {
				continue
			}
			p.needs[way], p.steps[way] = maskOf(at, c.entered[way]), 1<<(at+stride)
		}
	})
	for class, c := range l.classes {
		for _, at := range c.places {
			l.reach(&n.byClass[class], &n.byClass[class][at], c, int(at))
		}
	}
	if mirrored {
		for class, image := range l.mirrorClasses() {
			c := l.classes[class]
			for _, at := range c.places {
				p := &n.byClass[class][at]
				p.imageClass, p.imageAt = uint8(image), uint8(l.reflectPlace(c, int(at)))
				p.mirror = n.byClass[image][p.imageAt].code
			}
		}
	}
	for piece, class := range l.classOf {
		n.byPiece[piece], n.rests[piece] = &n.byClass[class], noPiece
		if l.classes[class].closed {
			n.rests[piece] = uint32(piece)
		}
	}
}

// exactRoom is the most empty cells for which reach follows every path, of which there are exponentially many.
const exactRoom = 5

// reach fills in where one move could take a piece from its home, and what it could touch.
func (l *Layout) reach(places *[narrowCells]place, home *place, c *class, from int) {
	if l.metric == search.Piece && l.room > exactRoom {
		home.allowed, home.territory = ^uint64(0), ^uint64(0)
		return
	}
	var follow func(at int, ways uint8, passed, swept uint64)
	follow = func(at int, ways uint8, passed, swept uint64) {
		for ways &= c.ways[at]; ways != 0; ways &= ways - 1 {
			way := bits.TrailingZeros8(ways) % len(l.strides)
			to := at + l.strides[way]
			further := swept | places[to].cells
			if passed>>to&1 == 0 && bits.OnesCount64(further&^home.cells) <= l.room {
				home.allowed |= 1 << to
				home.territory |= further
				follow(to, l.waysAfter(way), passed|1<<to, further)
			}
		}
	}
	follow(from, isPlace-1, 1<<from, 0)
}

// bit converts without a branch.
func bit(set bool) (b uint32) {
	if set {
		b = 1
	}
	return b
}

// free returns the places that are one step away, given the cells that are taken.
func (p *place) free(taken uint64) uint64 {
	a, b, c, d := p.steps[0], p.steps[1], p.steps[2], p.steps[3]
	if p.needs[0]&taken != 0 {
		a = 0
	}
	if p.needs[1]&taken != 0 {
		b = 0
	}
	if p.needs[2]&taken != 0 {
		c = 0
	}
	if p.needs[3]&taken != 0 {
		d = 0
	}
	return a | b | c | d
}

// sums is what the pieces of a state add up to.
type sums struct {
	taken, key, mirror uint64
	score              int
}

// least returns the key that a state shares with its mirror image, as a table has it.
func (s sums) least() uint64 { return min(s.key, s.mirror) * golden }

// sum adds up a state, and returns the pieces that one move could take to any of some cells.
// Inlined, its loop would run out of registers.
//
//go:noinline
func (n *narrow) sum(state State, swept uint64) (s sums, near uint32) {
	s = sums{key: 1 << keyBits, mirror: 1 << keyBits}
	for piece := len(state) - 1; piece >= 0; piece-- {
		p := &n.byPiece[piece&noPiece][state[piece]%narrowCells]
		s.taken |= p.cells
		s.key ^= p.code
		s.mirror ^= p.mirror
		s.score += p.score
		near = 2*near + bit(p.territory&swept != 0)
	}
	return s, near
}

// expand appends the children of a node to a batch of count, and returns the new count. It leaves in
// the node's awake field the pieces that have children.
func (n *narrow) expand(node *header, state State, index uint32, batch *[batchRoom]child, count uint32) uint32 {
	all, near := n.sum(state, node.swept)
	active := uint32(0)
	woken := (near | node.awake) &^ (1 << (node.awake >> narrowPieces)) & (1<<len(state) - 1)
	for movers := n.able(woken, state, all.taken); movers != 0; movers &= movers - 1 {
		piece := bits.TrailingZeros32(movers) & noPiece
		places, from := n.byPiece[piece], state[piece]%narrowCells
		home := &places[from]
		// The piece's moves count from when the cells that it has passed include one of these.
		waking := node.swept | -uint64(node.awake>>piece&1)
		others := all.taken &^ home.cells
		swept, before := home.cells, count
		unseen := home.allowed &^ (1 << from)
		for todo := home.free(others) & unseen; todo != 0; {
			to := bits.TrailingZeros64(todo) % narrowCells
			p := &places[to]
			unseen &^= todo
			todo = todo&(todo-1) | p.free(others)&unseen
			swept |= p.cells
			c := &batch[count%batchRoom]
			c.key = min(all.key^home.code^p.code, all.mirror^home.mirror^p.mirror) * golden
			c.swept, c.parent, c.piece, c.to = swept&^p.cells, index, uint8(piece), uint8(to)
			c.score = int16(all.score - home.score + p.score)
			count += bit(swept&waking != 0)
		}
		active |= bit(count != before) << piece
	}
	node.awake = active
	return count
}

// able returns those of some pieces that can take a step.
func (n *narrow) able(pieces uint32, state State, taken uint64) (able uint32) {
	for ; pieces != 0; pieces &= pieces - 1 {
		piece := bits.TrailingZeros32(pieces) & noPiece
		p := &n.byPiece[piece][state[piece]%narrowCells]
		able |= pieces & -pieces & -bit(min(p.needs[0]&taken, p.needs[1]&taken, p.needs[2]&taken, p.needs[3]&taken) == 0)
	}
	return able
}

// awakeAfter returns the awake field of the child that a piece has made, given the pieces that have children in its parent.
func (n *narrow) awakeAfter(piece uint8, active uint32) uint32 {
	return active>>(piece&noPiece)<<(piece&noPiece) | n.rests[piece&noPiece]<<narrowPieces
}

// Mover is [Layout.Moves] for one goroutine, which is faster on a narrow layout.
type Mover struct {
	layout *Layout
	narrow *narrow
	batch  *[batchRoom]child
}

// NewMover returns the mover of a layout.
func NewMover(l *Layout) Mover {
	m := Mover{layout: l}
	if l.isNarrow() {
		m.narrow, m.batch = new(narrow), new([batchRoom]child)
		m.narrow.fill(l, false, false)
	}
	return m
}

// Moves calls visit with each move: a piece, and where its first cell goes.
func (m Mover) Moves(s State, visit func(piece, to int)) {
	if m.narrow == nil {
		m.layout.Moves(s, visit)
		return
	}
	node := header{awake: allAwake | noPiece<<narrowPieces}
	for _, c := range m.batch[:m.narrow.expand(&node, s, 0, m.batch, 0)] {
		visit(int(c.piece), int(c.to))
	}
}

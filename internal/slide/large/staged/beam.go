package staged

import (
	"context"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// leaf is a board in the beam. No leaf holds tiles: the leaves are in the order
// of their tree, and one grid walks from each to the next. So a node costs the
// same on a board of any size, and dead branches leave nothing behind.
type leaf struct {
	hash  uint32
	score int32
	fork  int32 // how many of its last moves differ from the previous leaf's
}

// child is a move from a leaf.
type child struct {
	hash   uint32
	score  int32
	rank   int32  // the score with the pull on the blank; choose makes it a bucket
	origin uint32 // the leaf's index times 4, plus the move
	blank  grid.Cell
}

const (
	// leafBytes is the memory for each unit of width, with room for buffers to grow.
	leafBytes = 320
	// pollMask sets how often the long loops look at their context.
	pollMask = 1<<12 - 1
	unranked = math.MaxInt32
)

// beam is a beam search whose root is the grid as it stood at reset. Once its
// context has ended, its state means nothing.
type beam struct {
	cores *budget.Cores
	scorer
	steps [4]grid.Cell

	depth          int
	leader         int // the leaf of the lowest rank
	leaves, spare  []leaf
	tour, nextTour []board.Move // the forks of all the leaves, end to end
	trail          []board.Move // from the root to where the grid stands
	scratch        []board.Move // the same for descend, which leaves the grid alone
	children       []child
	lowestAt       []int32  // by the blank's cell: the children's lowest rank
	seen           []uint32 // recent hashes, by their top bits
	salt           uint32
	best           record
}

// record is the best board so far. One whose targets are placed beats any other.
type record struct {
	moves    []board.Move
	shared   int // how many of them are still those of the trail
	score    int32
	finished bool
}

// attach makes g the grid that the beam searches. All are of one size.
func (b *beam) attach(g *grid.Grid) {
	b.scorer.attach(g)
	b.steps = g.Steps()
	if b.lowestAt == nil {
		b.lowestAt = slices.Repeat([]int32{unranked}, len(g.Tile))
	}
}

// reset makes the grid the root and the only leaf. A new salt voids what was seen.
func (b *beam) reset() {
	b.salt = b.salt*747796405 + 2891336453
	b.depth, b.leader, b.trail, b.tour = 0, 0, b.trail[:0], b.tour[:0]
	b.leaves, b.best = append(b.leaves[:0], leaf{hash: b.salt}), record{moves: b.best.moves[:0]}
}

// rewind takes the grid back to the root, and forgets the last children.
func (b *beam) rewind() {
	for _, c := range b.children {
		b.lowestAt[c.blank] = unranked
	}
	for _, m := range slices.Backward(b.trail) {
		b.Shift(b.Blank - b.steps[m])
	}
	b.trail = b.trail[:0]
}

// commit plays the moves from the root to the best board, as far as the first
// board on which the targets are placed.
func (b *beam) commit() {
	for _, m := range b.best.moves {
		if b.Slide(b.Blank + b.steps[m]); b.done() {
			return
		}
	}
}

// walk takes the grid from one leaf to the next, which differs by fork.
func (b *beam) walk(fork []board.Move) {
	tiles, places, steps, blank := b.Tile, b.Place, &b.steps, b.Blank
	from := b.depth - len(fork)
	for i := len(b.trail) - 1; i >= from; i-- {
		to := blank - steps[b.trail[i]&3]
		tile := tiles[to]
		tiles[blank], places[tile], blank = tile, blank, to
	}
	b.trail = b.trail[:b.depth]
	trail := b.trail[from:][:len(fork)]
	for i, m := range fork {
		to := blank + steps[m&3]
		tile := tiles[to]
		tiles[blank], places[tile], blank = tile, blank, to
		trail[i] = m
	}
	tiles[blank] = 0 // which belongs to no row or column
	b.Blank, b.best.shared = blank, min(b.best.shared, from)
}

// expand visits the leaves and lists their children. It returns the lowest rank.
func (b *beam) expand(ctx context.Context) (lowest int32) {
	b.children = slices.Grow(b.children[:0], 3*len(b.leaves)+1)
	b.trail = slices.Grow(b.trail, 1)
	tour, focus, best := b.tour, b.focus, &b.best
	lowest = unranked
	for i, l := range b.leaves {
		if i&pollMask == pollMask && b.cores.Poll(ctx) != nil {
			break
		}
		b.walk(tour[:l.fork])
		tour = tour[l.fork:]

		if done := b.Place[focus] == focus && b.done(); done && !best.finished || done == best.finished && l.score < best.score {
			best.moves = append(best.moves[:best.shared], b.trail[best.shared:]...)
			best.score, best.shared, best.finished = l.score, b.depth, done
		}
		if i == b.leader {
			b.aim() // for the next level: within one, ranks must be comparable
		}
		lowest = min(lowest, b.branch(l, uint32(i), focus))
	}
	return lowest
}

// onward lists the moves that do not undo a given one.
var onward = [4][]board.Move{
	board.Up:    {board.Up, board.Left, board.Right},
	board.Left:  {board.Up, board.Left, board.Down},
	board.Right: {board.Up, board.Right, board.Down},
	board.Down:  {board.Left, board.Right, board.Down},
}

// branch lists the children of the leaf on the grid, and returns their lowest rank.
func (b *beam) branch(l leaf, index uint32, focus grid.Cell) (lowest int32) {
	moves := []board.Move{board.Up, board.Left, board.Right, board.Down}
	if b.depth > 0 {
		moves = onward[b.trail[b.depth-1]&3]
	}
	blank, goal, pull := b.Blank, b.Place[focus], b.pull
	if goal == focus {
		pull = 0
	}
	lowest = unranked
	for _, m := range moves {
		from := blank + b.steps[m&3]
		if b.Locked[from] {
			continue
		}
		tile := b.Tile[from]
		score := l.score + b.slide(tile, from, blank, m)
		rank := score + pull*max(1, b.Distance(from, goal))
		b.children = append(b.children, child{l.hash + b.rehash(tile, from, blank), score, rank, index<<2 | uint32(m), from})
		b.lowestAt[from] = min(b.lowestAt[from], rank)
		lowest = min(lowest, rank)
	}
	return lowest
}

package beam

import (
	"math"
	"math/rand/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

// decisive is a reward that leaves no other board in the beam.
const decisive = 1 << 20

// rules is what the lanes share, and only read: all that prices a move.
type rules struct {
	// edgeBits is pushBits in the multi-tile metric, and otherwise slideBits.
	edgeBits uint8

	steps [4]grid.Cell
	moves [4]move
	// onward holds the moves that do not undo a given one.
	onward [4][3]move
	// ways and kinds describe the difference of two cells, plus centre.
	ways   []way
	kinds  []score.Views
	centre grid.Cell
	tiles  []tileInfo

	table   *score.Table
	base    []int32 // score.Base, by distance
	stride  grid.Cell
	size    score.Offset
	targets []grid.Cell
	focus   grid.Cell // a target that the last leader had not placed, if there was one
	pull    int32
	// reward is taken off the rank of a board whose targets are placed.
	reward int32
	// bystanderKey masks the key of a tile that is no target.
	bystanderKey uint32
}

// move says where to look to price a move.
type move struct {
	// probes holds steps from the sliding tile's cell, and then from its home.
	probes [score.Probes]int32
	// rivals holds the steps from its home to those of the tiles that it may conflict with.
	rivals [len(score.Gaps)]int32
	// line masks the part of a cell that names its line across the move.
	line int32
	step int32
	name uint32
}

// way is the way from a cell to a home.
type way struct {
	tile         int32 // the score of a tile that has it to go
	blank, steps int16 // the blank's score, and the way's length
}

// tileInfo describes a tile, and the cell that names it. A board's hash is
// the sum of the products of its tiles' keys and their cells' keys.
type tileInfo struct {
	key, cellKey    uint32
	target, urgency int32 // target is 1 or 0
}

func (r *rules) edgeOf(origin uint32) Edge { return Edge(origin & (1<<r.edgeBits - 1)) }

// measure prepares for grids of g's size.
func (r *rules) measure(g *grid.Grid) {
	r.steps, r.stride = g.Steps(), g.Stride
	r.size = score.Offset{X: int32(g.Open.Width()), Y: int32(g.Open.Height())}
	for m := range board.Move(len(r.moves)) {
		r.moves[m] = newMove(g, m)
	}
	for last := range board.Move(len(r.moves)) {
		copy(r.onward[last][copy(r.onward[last][:], r.moves[:last.Reverse()]):], r.moves[last.Reverse()+1:])
	}
	r.centre = r.size.Y * g.Stride
	r.ways, r.kinds = make([]way, 2*r.centre), make([]score.Views, 2*r.centre)
	for i, d := range r.displacements {
		r.kinds[i] = score.ViewsOf(d)
	}
	for distance := range max(r.size.X, r.size.Y) {
		r.base = append(r.base, score.Base(distance))
	}
	r.tiles = make([]tileInfo, len(g.Tile))
	random := rand.NewPCG(1, 2)
	for c := range g.Cells {
		keys := random.Uint64()
		r.tiles[c] = tileInfo{key: uint32(keys), cellKey: uint32(keys >> 32)}
	}
}

func newMove(g *grid.Grid, name board.Move) move {
	m, along := move{line: -g.Stride, step: g.Steps()[name], name: uint32(name)}, grid.Cell(1)
	if name == board.Left || name == board.Right {
		m.line, along = g.Stride-1, g.Stride
	}
	for i, o := range score.ProbesOf(name) {
		m.probes[i] = o.Y*g.Stride + o.X
	}
	for i, gap := range score.Gaps {
		m.rivals[i] = gap * along
	}
	return m
}

// displacements yields all that a tile can have, with their indexes in ways.
func (r *rules) displacements(yield func(grid.Cell, score.Offset) bool) {
	for y := 1 - r.size.Y; y < r.size.Y; y++ {
		for x := 1 - r.size.X; x < r.size.X; x++ {
			if !yield(r.centre+y*r.stride+x, score.Offset{X: x, Y: y}) {
				return
			}
		}
	}
}

// price makes the table the one that prices moves from now on, and reports whether it is another.
func (r *rules) price(table *score.Table) (changed bool) {
	if table == r.table {
		return false
	}
	r.table = table
	for i, d := range r.displacements {
		tile, blank := table.Singles(d)
		x, y := max(d.X, -d.X), max(d.Y, -d.Y)
		r.ways[i] = way{int32(tile) + r.base[x] + r.base[y], blank, int16(x + y)}
	}
	return true
}

// aim sets the goal, and returns the steps that its targets are from home.
func (r *rules) aim(g *grid.Grid, goal Goal) (owed int32) {
	for _, c := range r.targets {
		r.tiles[c].target, r.tiles[c].urgency = 0, 0
	}
	r.targets = r.targets[:0]
	for i := range goal.Line.Len {
		r.targets = append(r.targets, goal.Line.At(i))
	}
	if goal.Line.Len == 0 {
		for c := range g.Cells {
			if c != g.Home {
				r.targets = append(r.targets, c)
			}
		}
	}
	for _, c := range r.targets {
		r.tiles[c].target, r.tiles[c].urgency = 1, goal.Urgency
	}
	r.pull, r.reward, r.bystanderKey = goal.Pull, 0, math.MaxUint32
	if goal.Line.Len == 0 {
		r.reward = decisive
	}
	if goal.Blind {
		r.bystanderKey = 0
	}
	r.focus = r.firstAstray(g)
	return r.owed(g)
}

func (r *rules) owed(g *grid.Grid) (steps int32) {
	for _, c := range r.targets {
		steps += g.Distance(c, g.Place[c])
	}
	return steps
}

// firstAstray returns the first target that is not placed, or else any target.
func (r *rules) firstAstray(g *grid.Grid) grid.Cell {
	for _, c := range r.targets {
		if r.pull == 0 || g.Place[c] != c {
			return c
		}
	}
	return r.targets[0]
}

// Package score is the learned estimate by which a beam ranks boards of any
// size and goal. A tile's displacement is the way from its cell to its home.
// The score of a board is a sum of weights, one for each of these terms:
//
//   - each tile's displacement, and the blank's;
//   - each pair of tiles whose cells are near each other, by both displacements;
//   - each pair of tiles whose homes are near each other, likewise;
//   - each conflict: two tiles that stand in one row or column and belong in one, in the wrong order.
//
// In a pair, the blank and the cells that are locked or off the board count as
// tiles of their own kinds. Terms that a turn or a mirror makes alike share a weight.
// The weights come from tools/train.
package score

import (
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/slide/large/grid"
)

// Offset is a number of columns and rows.
type Offset struct{ X, Y int32 }

func (o Offset) plus(p Offset) Offset { return Offset{o.X + p.X, o.Y + p.Y} }

func (o Offset) opposite() Offset { return Offset{-o.X, -o.Y} }

// symmetries counts the turns and mirrors of a square.
const symmetries = 8

func (o Offset) turned(symmetry int) Offset {
	if symmetry&1 != 0 {
		o.X = -o.X
	}
	if symmetry&2 != 0 {
		o.Y = -o.Y
	}
	if symmetry&4 != 0 {
		o.X, o.Y = o.Y, o.X
	}
	return o
}

// Reach is the most steps between the homes of two tiles that conflict.
const Reach = 8

// Gaps lists the steps from a tile's home to those of the tiles that it may conflict with.
var Gaps = [2 * Reach]int32{-8, -7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8}

// Near lists where the other tile of a pair may be: within two steps.
var Near = [...]Offset{
	{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {2, 0}, {0, 2}, {-2, 0}, {0, -2},
}

// Kind is what a pair knows of one of its tiles: its displacement, cut off at ±KindLimit.
type Kind = uint8

const (
	KindLimit = 4
	kindSpan  = 2*KindLimit + 1

	// Blank and Wall are the kinds that are no tiles. Kinds counts all.
	Blank = kindSpan * kindSpan
	Wall  = Blank + 1
	Kinds = Wall + 1
)

// KindOf returns the kind of a tile with the given displacement.
func KindOf(d Offset) Kind {
	cut := func(v int32) int32 { return min(max(v, -KindLimit), KindLimit) + KindLimit }
	return Kind(cut(d.Y)*kindSpan + cut(d.X))
}

// Displacement returns the least displacement of a kind of tile.
func Displacement(k Kind) Offset {
	return Offset{int32(k)%kindSpan - KindLimit, int32(k)/kindSpan - KindLimit}
}

// Pair is two tiles, the second of which is at Near[At] from the first.
type Pair struct {
	First, Second Kind
	At            int
}

// images yields the pairs that share p's weight.
func (p Pair) images(yield func(Pair) bool) {
	for symmetry := range symmetries {
		turn := func(k Kind) Kind {
			if k >= Blank {
				return k
			}
			return KindOf(Displacement(k).turned(symmetry))
		}
		first, second, at := turn(p.First), turn(p.Second), Near[p.At].turned(symmetry)
		if !yield(Pair{first, second, slices.Index(Near[:], at)}) || !yield(Pair{second, first, slices.Index(Near[:], at.opposite())}) {
			return
		}
	}
}

// SingleLimit is where the displacement of a single tile, or the blank's, is cut off.
const (
	SingleLimit = 15
	singles     = (SingleLimit + 1) * (SingleLimit + 1)
)

// firstPair is the number of the first weight of a pair.
const firstPair = 2*singles + (KindLimit+1)*Reach

// Terms numbers the weights: those of the tiles, of the blank, of the conflicts,
// of the pairs of cells, and of the pairs of homes.
type Terms struct {
	// Pairs holds one pair for each weight of pairs of cells.
	Pairs   []Pair
	numbers [Kinds][len(Near)][Kinds]uint16 // in Pairs
}

// Numbering returns the terms.
var Numbering = sync.OnceValue(func() *Terms {
	t := &Terms{}
	var numbered [Kinds][len(Near)][Kinds]bool
	for first := range Kind(Kinds) {
		for at := range Near {
			for second := range Kind(Kinds) {
				if numbered[first][at][second] {
					continue
				}
				pair := Pair{first, second, at}
				for p := range pair.images {
					numbered[p.First][p.At][p.Second], t.numbers[p.First][p.At][p.Second] = true, uint16(len(t.Pairs))
				}
				t.Pairs = append(t.Pairs, pair)
			}
		}
	}
	return t
})

// Count returns the number of weights.
func (t *Terms) Count() int { return firstPair + 2*len(t.Pairs) }

// Tile returns the number of the weight of a tile's displacement.
func (*Terms) Tile(d Offset) int {
	x, y := min(max(d.X, -d.X), SingleLimit), min(max(d.Y, -d.Y), SingleLimit)
	return int(max(x, y)*(SingleLimit+1) + min(x, y))
}

// Blank returns the number of the weight of the blank's displacement.
func (t *Terms) Blank(d Offset) int { return singles + t.Tile(d) }

// Conflict returns the number of the weight of a conflict between tiles whose homes are
// gap steps apart, and whose line is so far from their own. Signs do not matter.
func (*Terms) Conflict(far, gap int32) int {
	return 2*singles + int(min(max(far, -far), KindLimit)*Reach+max(gap, -gap)-1)
}

// Cells returns the number of the weight of a pair whose cells are near.
func (t *Terms) Cells(p Pair) int { return firstPair + int(t.numbers[p.First][p.At][p.Second]) }

// Homes returns the number of the weight of a pair whose homes are near.
func (t *Terms) Homes(p Pair) int { return t.Cells(p) + len(t.Pairs) }

// Touching calls add with the number of each term that changes when the tile next to
// the blank, on cell c, slides. It is the plain twin of a [Table], and the trainer's gradient.
func (t *Terms) Touching(g *grid.Grid, c grid.Cell, add func(term int)) {
	offset := func(from, to grid.Cell) Offset { return Offset{g.X(to) - g.X(from), g.Y(to) - g.Y(from)} }
	wall := func(c grid.Cell) bool { return c < 0 || int(c) >= len(g.Locked) || g.Locked[c] }
	kindOn := func(c grid.Cell) Kind {
		if wall(c) {
			return Wall
		} else if c == g.Blank {
			return Blank
		}
		return KindOf(offset(c, g.Tile[c]))
	}
	kindOf := func(tile grid.Cell) Kind {
		if wall(tile) {
			return Wall
		} else if tile == g.Home {
			return Blank
		}
		return KindOf(offset(g.Place[tile], tile))
	}
	tile, kind := g.Tile[c], kindOn(c)
	add(t.Tile(offset(c, tile)))
	add(t.Blank(offset(g.Blank, g.Home)))
	for at, o := range Near {
		step := o.Y*g.Stride + o.X
		add(t.Cells(Pair{kind, kindOn(c + step), at}))
		add(t.Homes(Pair{kind, kindOf(tile + step), at}))
		if g.Blank+step != c {
			add(t.Cells(Pair{Blank, kindOn(g.Blank + step), at}))
		}
	}
	// A move along a line keeps the order there, so only the line across the move counts.
	along, line := grid.Cell(1), g.Y
	if g.Y(c) == g.Y(g.Blank) {
		along, line = g.Stride, g.X
	}
	for _, gap := range Gaps {
		if other := tile + gap*along; !wall(other) && other != g.Home && line(g.Place[other]) == line(c) && (g.Place[other] < c) != (gap < 0) {
			add(t.Conflict(line(tile)-line(c), gap))
		}
	}
}

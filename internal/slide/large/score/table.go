package score

import (
	"math"
	"slices"

	"github.com/taquin/taquin/board"
)

// Unit is the score that makes a board e times less likely to lead to the beam's solution.
const Unit = 64

const (
	// CellProbes counts the cells that are near a sliding tile before or after its move.
	CellProbes = 16
	// Probes adds the homes that are near its home.
	Probes = CellProbes + len(Near)
)

// A table is made for one move, whose tile comes from the blank's right. The other moves see the
// board in a mirror. That keeps the table in the processor's cache, which decides the speed.
var (
	// step is the way from the blank to the tile that slides.
	step = Offset{1, 0}
	// mirrors holds the symmetry that takes step to each move's. Each is its own inverse.
	mirrors = [4]func(Offset) Offset{
		board.Left:  func(o Offset) Offset { return o },
		board.Right: func(o Offset) Offset { return Offset{-o.X, o.Y} },
		board.Up:    func(o Offset) Offset { return Offset{o.Y, o.X} },
		board.Down:  func(o Offset) Offset { return Offset{-o.Y, -o.X} },
	}
)

// Views is a tile's kind as each move sees it.
type Views [4]Kind

// ViewsOf returns the views of a tile with the given displacement.
func ViewsOf(d Offset) (v Views) {
	for m, mirror := range mirrors {
		v[m] = KindOf(mirror(d))
	}
	return v
}

// ProbesOf returns where a move's row looks: first from the cell that the tile leaves, then from its home.
func ProbesOf(m board.Move) (probes []Offset) {
	blank := step.opposite()
	for _, centre := range []Offset{{}, blank} {
		for _, o := range Near {
			if o = o.plus(centre); o != blank && o != (Offset{}) && !slices.Contains(probes, o) {
				probes = append(probes, o)
			}
		}
	}
	probes = append(probes, Near[:]...)
	for i, o := range probes {
		probes[i] = mirrors[m](o)
	}
	return probes
}

// Row prices one move of one kind of tile, as far as pairs and conflicts go. All the pairs that the
// tile and the blank form with one other tile, before and after, are summed in advance.
type Row struct {
	// With is the change in the score, by probe and by the kind that is found there.
	With [Probes][Kinds]int8
	// Own is the change in the pair of the tile and the blank.
	Own int32
	// Left and Entered are the weights of a conflict in the tile's old line and in its new one, by gap.
	Left, Entered [len(Gaps)]int16
}

// Table is a set of weights, arranged for pricing moves.
type Table struct {
	Rows    [2 * Blank]Row
	weights []int16
}

// RowOf returns the index of the row for a tile whose kind, as its move sees it, changes as given.
func RowOf(before, after Kind) int {
	if before != after {
		return 2*int(before) + 1
	}
	return 2 * int(before)
}

// Load fills the table from weights, which it keeps. They are in the order of [Terms].
func (t *Table) Load(weights []int16) {
	t.weights = weights
	probes := ProbesOf(board.Left)
	for kind := range Kind(Blank) {
		d := Displacement(kind)
		t.fill(probes, kind, KindOf(d.plus(step)))
		if KindOf(d.plus(step.opposite())) == kind { // the tile may be farther than its kind tells
			t.fill(probes, kind, kind)
		}
	}
}

func (t *Table) fill(probes []Offset, before, after Kind) {
	terms, row := Numbering(), &t.Rows[RowOf(before, after)]
	// pairs adds, for each kind, the weight of its pair with a tile from which it is at the offset.
	pairs := func(sums *[Kinds]int16, sign int16, weights []int16, tile Kind, o Offset) {
		if at := slices.Index(Near[:], o); at >= 0 {
			for k, number := range &terms.numbers[tile][at] {
				sums[k] += sign * weights[number]
			}
		}
	}
	cells, homes := t.weights[firstPair:], t.weights[firstPair+len(terms.Pairs):]
	for i, o := range probes {
		var sums [Kinds]int16
		if i < CellProbes {
			pairs(&sums, -1, cells, before, o)
			pairs(&sums, +1, cells, after, o.plus(step))
			pairs(&sums, -1, cells, Blank, o.plus(step))
			pairs(&sums, +1, cells, Blank, o)
		} else {
			pairs(&sums, -1, homes, before, o)
			pairs(&sums, +1, homes, after, o)
		}
		for k, sum := range &sums {
			row.With[i][k] = narrow(sum)
		}
	}
	withBlank := func(tile Kind, o Offset) int16 {
		return t.weights[terms.Cells(Pair{tile, Blank, slices.Index(Near[:], o)})]
	}
	row.Own = int32(withBlank(after, step) - withBlank(before, step.opposite()))
	for i, gap := range Gaps {
		row.Left[i] = t.weights[terms.Conflict(Displacement(before).X, gap)]
		row.Entered[i] = t.weights[terms.Conflict(Displacement(after).X, gap)]
	}
}

func narrow(v int16) int8 { return int8(min(max(v, math.MinInt8), math.MaxInt8)) }

// A tile that is d from home along an axis costs baseScale·d^basePower besides its weight. That
// gives training a start, and orders the tiles beyond SingleLimit. With a power above 1
// far tiles come first, which keeps useful moves in supply to the end.
const baseScale, basePower = Unit / 4, 1.8

// Base returns the part of a tile's score that is not learned, for one axis.
func Base(distance int32) int32 { return int32(baseScale * math.Pow(float64(distance), basePower)) }

// Singles returns the weights of a tile and of the blank with the given displacement.
func (t *Table) Singles(d Offset) (tile, blank int16) {
	terms := Numbering()
	return t.weights[terms.Tile(d)], t.weights[terms.Blank(d)]
}

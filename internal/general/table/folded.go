package table

import (
	"context"
	"math/bits"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/general/coord"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// blockUnit is what the size of a folded table's block is rounded up to: two words of entries.
const blockUnit = 64

// Folded describes a table that keeps one block of each class of symmetric blocks.
// Its file has the entries, the links, each block's outer value, and the description.
type Folded struct {
	Problem *model.Problem
	coord.Choice
	// StoredSize is the size of the table in the store, or 0. It spares counting the classes.
	StoredSize int
}

// Folding is what a folded table has beside its entries. A link there is a move, and then the symmetry
// that leads to a kept block. So a search's place is that of an image of its state, and each move must be mapped alike.
type Folding struct {
	coord.Pattern
	Products symmetry.Products
	// Shift makes the number of a link's symmetry of its row.
	Shift uint
	// Idle has a bit for each move that the pattern does not see at a goal.
	Idle uint64

	problem        *model.Problem
	outers, inners []uint64 // the values of the blocks, and of the states in a block
}

func (f Folded) description() foldedDescription {
	return foldedDescription{f.Problem.Cells, f.Problem.Moves, f.Problem.Palette, f.Problem.Goals, f.Pattern}
}

// Key identifies the table's contents, in a cache and in the store.
func (f Folded) Key() string { return nameOf(f.description()) }

// Cost estimates the nanoseconds that one thread takes to list the classes, and to fill the table. It was fitted to the 3×3×3 cube.
func (f Folded) Cost() (classes, fill float64) {
	links := f.Blocks * float64(len(f.Problem.Moves))
	return links * float64(60+6*len(f.Symmetries)), 6*f.Blocks*f.Block + 600*links
}

// table returns the table with its rows, but still with no blocks.
func (f Folded) table(poll func() error) (*Table, error) {
	p := f.Problem
	inners, err := f.Inner.Classes(p, f.Symmetries[:1], 0, 1<<16-blockUnit, poll)
	if err != nil {
		return nil, err
	}
	space := &index.Space{Block: (len(inners.Values) + blockUnit - 1) / blockUnit * blockUnit, Moves: len(p.Moves)}
	folding := &Folding{
		Pattern: f.Pattern, Products: symmetry.Multiply(f.Symmetries), Shift: uint(bits.Len(uint(space.Moves*space.Block - 1))),
		Idle: f.Outer.Idle(p) & f.Inner.Idle(p), problem: p, inners: inners.Values,
	}
	space.Rows = make([]uint16, len(f.Symmetries)<<folding.Shift)
	space.Bytes = int64(2 * len(space.Rows))
	t := &Table{Space: space, Folding: folding}
	t.eachRow(func(row int) { copy(t.Rows[row:], group.Indexes[uint16](t.Block)) }) // the spare states of a block lead to each other
	f.Inner.EachImage(p, f.Symmetries, inners.Values, func(from, move, by, to int) { t.Rows[t.row(move, by)+from] = uint16(to) })
	return t, nil
}

// row returns where a folded table's row for a move and then a symmetry starts.
func (t *Table) row(move, by int) int { return by<<t.Folding.Shift + move*t.Block }

func (t *Table) eachRow(visit func(row int)) {
	for by := range t.Folding.Symmetries {
		for move := range t.Moves {
			visit(t.row(move, by))
		}
	}
}

// blockBytes returns what a folded table stores for each block.
func (t *Table) blockBytes() int { return t.Block/4 + 8*t.Moves + 8 }

// lay gives a folded table its memory.
func (t *Table) lay(bytes []byte) {
	entries, links := t.entryBytes(), 8*t.Blocks*t.Moves
	t.Entries, t.AllLinks = bytes[:entries], tablefile.View[index.Link](bytes[entries:][:links])
	t.Folding.outers = tablefile.View[uint64](bytes[entries+links:][:8*t.Blocks])
}

// linkOf turns one of [coord.Classes.Links] into the table's own form.
func (t *Table) linkOf(classes coord.Classes, i int) index.Link {
	symmetries := uint32(len(t.Folding.Symmetries))
	return index.Link{Block: classes.Links[i] / symmetries, Row: uint32(t.row(i%t.Moves, int(classes.Links[i]%symmetries)))}
}

// Recipes is like [Pattern.Recipes].
func (f Folded) Recipes(ctx context.Context, cores *budget.Cores, memory int64) (tablecache.Plan, error) {
	t, err := f.table(func() error { return cores.Poll(ctx) })
	if err != nil {
		return tablecache.Plan{}, err
	}
	scratch := int64(coord.ClassBytes(t.Moves)) + sweepBytes
	most := int((memory - 2*t.Bytes) / (int64(t.blockBytes()) + scratch))
	var classes coord.Classes
	list := func(ctx context.Context, cores *budget.Cores) (err error) {
		classes, err = f.Outer.Classes(f.Problem, f.Symmetries, int(f.Blocks), most, func() error { return cores.Poll(ctx) })
		return err
	}
	trailer := trailerOf(f.description())
	t.Blocks = (f.StoredSize - len(trailer)) / t.blockBytes()
	if t.Blocks <= 0 || t.Blocks*t.blockBytes()+len(trailer) != f.StoredSize {
		if err := list(ctx, cores); err != nil {
			return tablecache.Plan{}, err
		}
		t.Blocks = len(classes.Values)
	}
	if t.Blocks > most {
		return tablecache.Plan{}, index.ErrTooBig
	}
	_, work := f.Cost()
	size := t.Blocks * t.blockBytes()
	return tablecache.Plan{Key: f.Key(), Extra: t.Bytes, Tables: []tablecache.Recipe{{
		Spec: tablefile.Spec{Name: f.Key(), Version: Version, Size: size + len(trailer)}, Stored: t.States() >= keepFrom,
		Scratch: int64(t.Blocks)*scratch + t.Bytes, Work: time.Duration(work),
		Fill: func(ctx context.Context, cores *budget.Cores, bytes []byte, report func(float64)) error {
			if classes.Values == nil { // the stored table has gone, or is damaged
				if err := list(ctx, cores); err != nil {
					return err
				}
			}
			if len(classes.Values) != t.Blocks {
				return errWrongSize
			}
			t.lay(bytes)
			copy(bytes[size:], trailer)
			copy(t.Folding.outers, classes.Values)
			for i := range t.AllLinks {
				t.AllLinks[i] = t.linkOf(classes, i)
			}
			classes = coord.Classes{}
			return t.fillFolded(ctx, cores, report)
		},
	}}, Assemble: func(tables [][]byte) any {
		classes = coord.Classes{}
		t.lay(tables[0])
		return t
	}}, nil
}

// Fold returns the place of an image of a state, and the symmetry that makes that image.
func (f *Folding) Fold(state []group.Point) (place index.Place, by *symmetry.Symmetry, ok bool) {
	_, least, ok := f.Outer.Least(f.problem.Model, state, f.Symmetries)
	if !ok {
		return place, nil, false
	}
	place, ok = f.placeOf(f.Symmetries[least].Image(state))
	return place, &f.Symmetries[least], ok
}

// placeOf returns the place of a state, if its own block is kept.
func (f *Folding) placeOf(state []group.Point) (index.Place, bool) {
	outer, hasOuter := f.Outer.Value(f.problem.Model, state)
	inner, hasInner := f.Inner.Value(f.problem.Model, state)
	block, kept := slices.BinarySearch(f.outers, outer)
	within, reached := slices.BinarySearch(f.inners, inner)
	return index.Place{Block: uint32(block), Inner: uint32(within)}, hasOuter && hasInner && kept && reached
}

// goals returns the places of the goals. The symmetries map goals to goals, so each class of them has one that is kept.
func (f *Folding) goals() (places []index.Place) {
	for _, goal := range f.problem.Goals {
		if place, ok := f.placeOf(goal.Colours); ok && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

package rigid

// This file makes a pattern database: the distances of the puzzle that has only the largest pieces.

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
)

// never is the distance of a state from which no goal can be reached.
const never = math.MaxInt32 / 2

// distanceBits is the room for a distance beside a key.
const distanceBits, distanceMask = 10, 1<<10 - 1

// outlines has a lower bound for each outline, which is where the pieces that it keeps stand.
//
// The bound is the distance with all other pieces taken away, except that no move may pass over more cells than are really empty.
// One move changes it by at most 1.
type outlines struct {
	// classes is how many are kept.
	classes int
	// codes is by a piece of the whole puzzle and its first cell. It is 0 for a piece that is not kept.
	codes [][narrowCells]uint64
	// slots is open-addressed. Each is 0, or a key and then its distance plus 1.
	slots   []uint64
	shift   uint8
	release func()
}

// enlarged returns a table that keeps more pieces than o, which may be nil, if one has at most limits.States outlines. Otherwise it returns o.
// The pieces that the goal names are kept first, and then the largest. The caller must close the result, even beside an error, in place of o.
func (o *outlines) enlarged(ctx context.Context, p *Problem, limits Limits) (*outlines, error) {
	order := slices.Clone(p.Layout.classes)
	slices.SortStableFunc(order, func(a, b *class) int {
		return cmp.Or(min(b.name, 1)-min(a.name, 1), len(b.offsets)-len(a.offsets))
	})
	for count := 1; count < len(order) && p.Layout.isNarrow(); count++ {
		if order[count].name != 0 || o != nil && count <= o.classes {
			continue
		}
		larger, err := p.Layout.outlinesOf(ctx, p.spec, order[:count], limits)
		if errors.Is(err, ErrStates) || errors.Is(err, budget.ErrMemory) {
			break
		}
		if err != nil {
			return o, err
		}
		o.close()
		o = larger
	}
	return o, nil
}

// outlinesOf makes the table of some classes.
func (l *Layout) outlinesOf(ctx context.Context, spec Spec, kept []*class, limits Limits) (*outlines, error) {
	isKept := func(piece int) bool { return slices.Contains(kept, l.classes[l.classOf[piece]]) }
	all := spec.Pieces
	spec.Pieces = nil
	for piece, p := range all {
		if isKept(piece) {
			spec.Pieces = append(spec.Pieces, p)
		}
	}
	part, start := New(spec)
	part.room = l.room
	for _, c := range part.classes {
		c.closed = false
	}
	if part.keyWidth() > keyBits-distanceBits {
		return nil, ErrStates
	}
	sweep, solvable, err := Explore(ctx, part, start, limits)
	if err != nil {
		return nil, err
	}
	defer sweep.Close()
	size := bits.Len(uint(sweep.Len() + sweep.Len()/2))
	got, release := limits.Pool.Reserve(8 << size)
	if got < 8<<size {
		release()
		return nil, budget.ErrMemory
	}
	o := &outlines{len(kept), make([][narrowCells]uint64, len(all)), make([]uint64, 1<<size), uint8(64 - size), release}
	own := 0
	for piece := range all {
		if !isKept(piece) {
			continue
		}
		for _, at := range l.classes[l.classOf[piece]].places {
			o.codes[piece][at] = sweep.narrow.byPiece[own][at].code
		}
		own++
	}
	for depth := 0; solvable && depth < sweep.Depths(); depth++ {
		from, to := sweep.Layer(depth)
		for i := from; i < to; i++ {
			key := sweep.sum(sweep.State(i)).key << distanceBits
			*o.find(key) = key | uint64(min(depth, distanceMask-1)+1)
		}
		if err := limits.Pool.Cores().Poll(ctx); err != nil {
			release()
			return nil, err
		}
	}
	return o, nil
}

func (o *outlines) find(key uint64) *uint64 {
	at := int(key >> distanceBits * golden >> (o.shift % 64))
	for o.slots[at] != 0 && o.slots[at]&^distanceMask != key {
		at = (at + 1) & (len(o.slots) - 1)
	}
	return &o.slots[at]
}

// distance returns a lower bound on a state's distance from the goal, or never.
func (o *outlines) distance(s State) int {
	var key uint64
	for piece, at := range s {
		key ^= o.codes[piece][at%narrowCells]
	}
	distance := int(*o.find(key << distanceBits) & distanceMask)
	if distance == 0 {
		return never
	}
	return distance - 1
}

// close frees the table, if there is one.
func (o *outlines) close() {
	if o != nil {
		o.release()
	}
}

package deal

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/pipeline"
	"github.com/taquin/taquin/kind"
)

// Deck draws the candidates of one seed. It has either Draw or Order.
type Deck[S any, M comparable] struct {
	// Size, if above 0, is the most states that the deck has.
	Size int
	// Pick chooses one of so many distances that have states left. Nil takes the first.
	Pick func(distances int) int
	// Key tells states apart. If it is nil, a state may be dealt twice.
	Key func(S) []byte

	// Draw returns the next state at a distance with any shortest solution, or [kind.ErrImpossible] if none is left.
	Draw func(ctx context.Context, distance int) (kind.Dealt[S, M], error)
	// Patience, if set, is how many old states in a row are drawn again, once so many have been
	// dealt, before their distance is given up. Without it, the distance is picked anew.
	Patience func(dealt int) int

	// Order returns the work for the next state at a distance, and whether that is its last. The work
	// has random numbers of its own, so that several can run at once, and gives the first shortest solution.
	Order func(distance int) (work func(context.Context) (kind.Dealt[S, M], error), last bool)
	// Threads is how many orders run at once, and Bytes the memory of one state.
	Threads int
	Bytes   int64
}

// hand is a deck in use.
type hand[S any, M comparable] struct {
	Deck[S, M]
	distances []int                     // that have states left
	seen      map[xxh3.Uint128]struct{} // hashes, since a board may have a million cells
	dealt     int
	gaveUp    bool // Patience has ended a distance
}

// candidate is a state that was drawn at a distance, and may be an old one.
type candidate[S any, M comparable] struct {
	kind.Dealt[S, M]
	distance int
	err      error
}

func newHand[S any, M comparable](deck Deck[S, M], span kind.Range) *hand[S, M] {
	h := &hand[S, M]{Deck: deck, seen: map[xxh3.Uint128]struct{}{}}
	for i := range span.Max - span.Min + 1 {
		h.distances = append(h.distances, span.Min+i)
	}
	return h
}

// picks yields up to so many distances.
func (h *hand[S, M]) picks(count int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; count > 0 && len(h.distances) > 0; count-- {
			at := 0
			if h.Pick != nil {
				at = h.Pick(len(h.distances))
			}
			if !yield(h.distances[at]) {
				return
			}
		}
	}
}

func (h *hand[S, M]) drop(distance int) {
	at, _ := slices.BinarySearch(h.distances, distance)
	h.distances = slices.Delete(h.distances, at, at+1)
}

// round yields up to so many candidates. Those that are not kept are made up for in another round.
func (h *hand[S, M]) round(ctx context.Context, count int, memory int64) iter.Seq[candidate[S, M]] {
	if h.Order == nil {
		return func(yield func(candidate[S, M]) bool) {
			h.picks(count)(func(distance int) bool {
				dealt, err := h.Draw(ctx, distance)
				return yield(candidate[S, M]{dealt, distance, err})
			})
		}
	}
	type order = func(context.Context) (kind.Dealt[S, M], error)
	orders := func(yield func(order) bool) {
		h.picks(count)(func(distance int) bool {
			work, last := h.Order(distance)
			if last {
				h.drop(distance)
			}
			return yield(work)
		})
	}
	weight := pipeline.Weight(h.Bytes, memory)
	limits := pipeline.Limits[order]{Workers: h.Threads, Weigh: func(order) int { return weight }}
	return pipeline.Ordered(orders, limits, func(work order, _ func() int) (c candidate[S, M]) {
		c.err = budget.Guard(func() (err error) {
			c.Dealt, err = work(ctx)
			return err
		})
		return c
	})
}

// judge reports whether a candidate is to be dealt. It may draw another in its place.
func (h *hand[S, M]) judge(ctx context.Context, c *candidate[S, M]) (keep bool, err error) {
	for repeats := 0; c.err == nil; repeats++ {
		if h.isNew(c.State) {
			return true, nil
		}
		if h.Patience == nil {
			return false, nil
		}
		if repeats >= h.Patience(h.dealt) {
			h.gaveUp, c.err = true, kind.ErrImpossible
		} else if c.err = ctx.Err(); c.err == nil {
			c.Dealt, c.err = h.Draw(ctx, c.distance)
		}
	}
	if h.Order == nil && errors.Is(c.err, kind.ErrImpossible) {
		h.drop(c.distance)
		return false, nil
	}
	return false, c.err
}

func (h *hand[S, M]) isNew(state S) bool {
	if h.Key == nil {
		return true
	}
	before := len(h.seen)
	h.seen[xxh3.Hash128(h.Key(state))] = struct{}{}
	return len(h.seen) > before
}

// Urn draws the numbers below its size in random order: a Fisher–Yates shuffle
// that stores only the places that it has disturbed.
type Urn struct {
	// Left is how many have not been drawn.
	Left  int
	moved map[int]int // how far a number differs from its place
}

// NewUrn returns an urn of so many numbers.
func NewUrn(size int) *Urn { return &Urn{Left: size, moved: map[int]int{}} }

// Draw takes out the number at the place that below chooses, among those below its argument.
func (u *Urn) Draw(below func(int) int) int {
	place := below(u.Left)
	u.Left--
	number := place + u.moved[place]
	u.moved[place] = u.Left + u.moved[u.Left] - place
	return number
}

package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/general/table"
)

const (
	smallestTier = 1 << 13 // states in a pattern
	tierGrowth   = 6       // the least factor from one tier's patterns to the next's
	// From largeTier states a tier takes seconds to build, so it pays to plan others in between.
	largeTier = 5e7
	// statesPerByte is what a table holds while it is built: two bits for the entry, and two for the sweep.
	statesPerByte = 2
	// roundingError is far above that of a pattern's size.
	roundingError = 1e-9
	mostPatterns  = 4
	// A tier has up to mostViews, and one more for each later pattern: never over ida.MostViews. On the cube, 8 and 18 took as long.
	mostViews = 12
)

// tier is a set of tables of about one size.
type tier struct {
	kept   [][]int // for each pattern, the kinds that it follows
	views  []view
	folded *table.Folded // if set, it is the tier's one table
	whole  bool
	states float64 // in the greatest pattern
	bytes  float64
	cost   float64 // the nanoseconds that one thread takes to get it
}

// view is a pattern, as seen through a symmetry.
type view struct {
	pattern  int
	symmetry *symmetry.Symmetry
}

// planTiers lists the tiers that fit the memory, the smallest first. The root is a goal, if one is known.
func (j *Job) planTiers(root []group.Point, memory float64) (tiers []tier) {
	order := j.kindOrder(root)
	all := make([]int, len(j.Palette))
	for i := range all {
		all[i] = i
	}
	whole := j.pattern(all, root)
	wholeFits := !j.off.NoTable && whole.Bytes() <= memory
	for k, least := 1, float64(smallestTier); k < len(order) && !j.off.NoPatterns && j.Cores.Poll(j.Context()) == nil; k++ {
		first := j.pattern(order[:k], root)
		below := first.States
		if first.Bytes() > memory {
			below = statesPerByte * tierGrowth * memory
		}
		if !wholeFits {
			tiers = j.growLater(tiers, order, below, root, memory)
		}
		if first.Bytes() > memory || wholeFits && first.States*tierGrowth > whole.States || first.States >= whole.States && len(tiers) > 0 {
			break
		}
		// A puzzle too small for any tier still gets one if it has no whole table.
		if first.States >= least || !wholeFits && len(tiers) == 0 && k == len(order)-1 {
			tiers, least = append(tiers, j.cover(order, first.States, root, memory)), first.States*tierGrowth
		}
	}
	if wholeFits {
		tiers = append(tiers, tier{kept: [][]int{all}, views: []view{{0, new(symmetry.Identity(j.Model))}}, whole: true, states: whole.States, bytes: whole.Bytes()})
	}
	return tiers
}

// growLater adds tiers of below so many states in which the later patterns grow, where the first takes too large a step or does not fit.
// So a cube gets seven edges beside its corners.
func (j *Job) growLater(tiers []tier, order []int, below float64, root []group.Point, memory float64) []tier {
	if len(tiers) == 0 || tiers[len(tiers)-1].states < largeTier {
		return tiers
	}
	for states := tiers[len(tiers)-1].states * tierGrowth; states < below; states *= tierGrowth {
		t := j.cover(order, states, root, memory)
		if t.bytes > 2*tiers[len(tiers)-1].bytes {
			tiers = append(tiers, t)
		}
	}
	return tiers
}

// pattern describes a table. Its size is capped by the group's order, which may be far below what orbits allow.
func (e *Engine) pattern(kept []int, root []group.Point) table.Pattern {
	p := table.NewPattern(e.Problem, kept, root, e.off)
	if e.off.NoOrbits || e.off.NoParity {
		return p
	}
	for _, orbit := range e.Orbits {
		p.States *= e.reachedShare(orbit, kept, root)
	}
	order, _ := e.Group.Order().Float64()
	p.States = min(p.States, order)
	p.Block, p.Digits = min(p.Block, p.States), min(p.Digits, p.States)
	return p
}

// reachedShare bounds the share of an orbit's arrangements that the moves reach, such as a third for a cube's corners.
// It is 1 unless the orbit is a small part of the puzzle, and all its pieces are kept.
func (e *Engine) reachedShare(orbit, kept []int, root []group.Point) float64 {
	const mostPoints = 48 // whose group takes some milliseconds
	blurred := func(cell int) bool {
		kind, _ := e.Palette.At(root, e.Cells[cell])
		return !slices.Contains(kept, kind)
	}
	points := len(orbit) * e.Cells[orbit[0]].Turns
	if len(orbit) == 1 || points == e.Points || points > mostPoints || slices.ContainsFunc(orbit, blurred) {
		return 1
	}
	if e.orbitGroups[orbit[0]] == nil {
		e.orbitGroups[orbit[0]] = e.GroupOn(orbit)
	}
	order, _ := e.orbitGroups[orbit[0]].Order().Float64()
	all, _ := e.Arrangements(e.Palette, root, [][]int{orbit}).Float64()
	return min(1, order/all)
}

// kindOrder lists the kinds that move. Rare ones come first: they make the finest
// steps in size, and the commonest is best left blurred.
func (e *Engine) kindOrder(root []group.Point) (order []int) {
	for _, cell := range e.Cells {
		kind, _ := e.Palette.At(root, cell)
		moves := slices.ContainsFunc(e.Moves, func(move group.Perm) bool { return int(move[cell.First]) != cell.First })
		if moves && !slices.Contains(order, kind) {
			order = append(order, kind)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(e.Palette[a].Count, e.Palette[b].Count) })
	return order
}

// option is a view that a tier could have, with the kinds that it follows.
type option struct {
	view
	kinds []int
}

// coverage chooses the views of a tier.
type coverage struct {
	tier
	follows []int // how many views follow each kind
	options []option
}

// cover chooses patterns of at most the given size, and views of them, until every kind is followed. Any further views are spread evenly.
func (j *Job) cover(order []int, states float64, root []group.Point, memory float64) tier {
	c, symmetries := coverage{tier: tier{states: states}, follows: make([]int, len(j.Palette))}, j.symmetries()
	for len(c.kept) < mostPatterns {
		rest := slices.Clone(order)
		slices.SortStableFunc(rest, func(a, b int) int { return cmp.Compare(min(c.follows[a], 1), min(c.follows[b], 1)) })
		k, bytes := 0, 0.0
		for ; k < len(rest)-1 && c.follows[rest[0]] == 0; k++ {
			next := j.pattern(rest[:k+1], root)
			if next.States > states*(1+roundingError) || states >= largeTier && c.bytes+next.Bytes() > memory {
				break
			}
			bytes = next.Bytes()
		}
		if k == 0 || c.bytes+bytes > memory {
			break
		}
		first := len(c.options)
		for i := range symmetries {
			kinds := j.sources(rest[:k], &symmetries[i])
			if !slices.ContainsFunc(c.options[first:], func(o option) bool { return slices.Equal(o.kinds, kinds) }) {
				c.options = append(c.options, option{view{len(c.kept), &symmetries[i]}, kinds})
			}
		}
		c.kept, c.bytes = append(c.kept, rest[:k]), c.bytes+bytes
		c.take(first)
		// Where each view adds only a piece or so, a large tier leaves the rest to a pattern of their own.
		c.spread(func(o option) bool {
			adds := slices.ContainsFunc(o.kinds, func(kind int) bool { return c.follows[kind] == 0 })
			return adds && (states < largeTier || len(c.views) < mostViews/2)
		})
	}
	c.spread(func(option) bool { return true })
	return c.tier
}

func (c *coverage) take(i int) {
	for _, kind := range c.options[i].kinds {
		c.follows[kind]++
	}
	c.views, c.options = append(c.views, c.options[i].view), slices.Delete(c.options, i, i+1)
}

// spread takes the wanted options while there is room, first those whose kinds are followed least.
func (c *coverage) spread(wanted func(option) bool) {
	for len(c.views) < mostViews {
		best, least := -1, math.Inf(1)
		for i, o := range c.options {
			overlap := 0.0
			for _, kind := range o.kinds {
				overlap += float64(c.follows[kind])
			}
			overlap /= float64(len(o.kinds))
			if overlap < least && wanted(o) {
				best, least = i, overlap
			}
		}
		if best < 0 {
			return
		}
		c.take(best)
	}
}

// sources returns the kinds that a symmetry shows as the given ones.
func (e *Engine) sources(kinds []int, s *symmetry.Symmetry) (sources []int) {
	for i, kind := range e.Palette {
		colour := int(s.Colours[kind.First])
		if slices.ContainsFunc(kinds, func(k int) bool {
			return e.Palette[k].First <= colour && colour < e.Palette[k].First+e.Palette[k].Turns
		}) {
			sources = append(sources, i)
		}
	}
	return sources
}

package engine

import (
	"cmp"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/general/table"
)

const (
	smallestTier = 1 << 13 // states in a pattern
	tierGrowth   = 6       // the least factor from one tier's patterns to the next's
	mostPatterns = 4
	mostViews    = 12
)

// tier is a set of tables of about one size.
type tier struct {
	kept   [][]int // for each pattern, the kinds that it follows
	views  []view
	whole  bool
	states float64 // in the greatest pattern
	bytes  float64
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
		if first.Bytes() > memory || wholeFits && first.States*tierGrowth > whole.States || first.States >= whole.States && len(tiers) > 0 {
			break
		}
		// A puzzle too small for any tier still gets one if it has no whole table.
		if first.States >= least || !wholeFits && len(tiers) == 0 && k == len(order)-1 {
			tiers, least = append(tiers, j.cover(order, first.States, root, memory)), first.States*tierGrowth
		}
	}
	if wholeFits {
		tiers = append(tiers, tier{[][]int{all}, []view{{0, new(symmetry.Identity(j.Model))}}, true, whole.States, whole.Bytes()})
	}
	return tiers
}

// pattern describes a table. Its size is capped by the group's order, which may be far below what orbits allow.
func (e *Engine) pattern(kept []int, root []group.Point) table.Pattern {
	p := table.NewPattern(e.Problem, kept, root, e.off)
	if !e.off.NoOrbits && !e.off.NoParity {
		order, _ := e.Group.Order().Float64()
		p.States = min(p.States, order)
		p.Block, p.Digits = min(p.Block, p.States), min(p.Digits, p.States)
	}
	return p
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

// cover chooses patterns of at most the given size, and views of them, until every kind is followed.
func (j *Job) cover(order []int, states float64, root []group.Point, memory float64) tier {
	t, symmetries := tier{states: states}, j.symmetries()
	follows := make([]int, len(j.Palette)) // how many views follow each kind
	type option struct {
		view
		kinds []int
	}
	var options []option
	take := func(i int) {
		for _, kind := range options[i].kinds {
			follows[kind]++
		}
		t.views, options = append(t.views, options[i].view), slices.Delete(options, i, i+1)
	}
	for len(t.kept) < mostPatterns {
		rest := slices.Clone(order)
		slices.SortStableFunc(rest, func(a, b int) int { return cmp.Compare(min(follows[a], 1), min(follows[b], 1)) })
		k := 0
		for k < len(rest)-1 && j.pattern(rest[:k+1], root).States <= states {
			k++
		}
		bytes := j.pattern(rest[:k], root).Bytes()
		if k == 0 || follows[rest[0]] > 0 || t.bytes+bytes > memory {
			break
		}
		options = options[:0]
		for i := range symmetries {
			kinds := j.sources(rest[:k], &symmetries[i])
			if !slices.ContainsFunc(options, func(o option) bool { return slices.Equal(o.kinds, kinds) }) {
				options = append(options, option{view{len(t.kept), &symmetries[i]}, kinds})
			}
		}
		t.kept, t.bytes = append(t.kept, rest[:k]), t.bytes+bytes
		take(0)
		for len(options) > 0 && len(t.views) < mostViews {
			overlap := func(o option) (sum int) {
				for _, kind := range o.kinds {
					sum += follows[kind]
				}
				return sum
			}
			best := slices.MinFunc(options, func(a, b option) int { return overlap(a) - overlap(b) })
			take(slices.IndexFunc(options, func(o option) bool { return o.view == best.view }))
		}
	}
	return t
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

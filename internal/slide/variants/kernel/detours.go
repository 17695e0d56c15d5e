package kernel

// This file groups the tiles to suit one board. A detour is a step of a tile away from its home. It adds two
// moves to a pattern's estimate, so the best patterns are those whose tiles force the most detours on each other.

import (
	"math/bits"
	"slices"
)

// With these, boards of 24 to 36 cells that are 60 to 90 moves from their goals take 3.5 times fewer nodes than with compact patterns.
const (
	// detourWorth is the steps by which a pattern's tiles may be further apart, in all, for one more detour.
	detourWorth = 12
	// A search for detours may visit one placement for each placementWork of a table's work, within these limits.
	placementWork, fewestPlacements, mostPlacements = 25e3, 100, 1 << 15
)

// placement has a byte for the vertex of each tile of a pattern, and in its top byte a vertex of the blank's region.
type placement uint64

const mostPlaced, blankShift = 7, 56

func (p placement) vertex(tile int) placement { return p >> (8 * tile) % maskCells }

// detours counts those of patterns by small searches, which take far less than their tables would.
type detours struct {
	*Space
	layout *Layout
	// toHome has the distances to each class's home.
	toHome [][]int
	// most is the placements that one search may visit.
	most int

	// seen is a hash table that is under half full, and used lists its slots.
	seen []placement
	used []int
	// now has the placements that take no more detours than have been counted, and later those that take one more.
	now, later []placement
}

// Suited returns tables of the same sizes whose patterns suit the space's own board. poll may cut the choice short.
func (t *Tables) Suited(poll func() error) *Tables {
	s := t.space
	tooLarge := func(p pattern) bool { return len(p) > mostPlaced }
	if s.multiTile || s.HasIdentical() || slices.ContainsFunc(t.patterns, tooLarge) {
		return t
	}
	d := detours{Space: s, layout: t.layout, most: int(min(max(t.work(0)/placementWork, fewestPlacements), mostPlacements))}
	d.seen = make([]placement, 2<<bits.Len(uint(d.most)))
	for class := range s.classes {
		d.toHome = append(d.toHome, s.nearestHomes(Forward, class, s.distances))
	}
	worth := func(p pattern) float64 {
		var classes uint64
		for _, class := range p {
			classes |= 1 << class
		}
		count, known := s.detours[classes]
		if !known && poll() == nil {
			count = d.count(p)
			s.detours[classes] = count
		}
		return detourWorth * float64(count)
	}
	suited := &Tables{space: s, layout: t.layout, end: t.end, Larger: t.Larger}
	for v, patterns := range t.views {
		var groups []pattern
		for _, p := range patterns {
			groups = append(groups, slices.Clone(p))
		}
		s.regroup(groups, s.separations(t.end, true, suited.patterns), worth)
		suited.setView(v, groups)
	}
	return suited
}

// count returns the detours that a pattern's tiles must make between the start and the goal, or as many as it can prove.
func (d *detours) count(p pattern) (count int) {
	goal := &d.ends[Forward]
	var start, home placement
	for i, class := range p {
		start |= placement(d.start[d.classes[class].first]) << (8 * i)
		home |= placement(goal.homes[class][0]) << (8 * i)
	}
	d.forget()
	d.now = append(d.now, start|placement(d.start[d.blankSlot])<<blankShift)
	for len(d.used) < d.most && len(d.now)+len(d.later) > 0 {
		if len(d.now) == 0 {
			d.now, d.later = d.later, d.now
			count++
		}
		at := d.now[len(d.now)-1]
		d.now = d.now[:len(d.now)-1]
		tiles, free := at&(1<<blankShift-1), d.layout.all
		for i := range p {
			free &^= 1 << tiles.vertex(i)
		}
		region := d.layout.flood(1<<(at>>blankShift), free)
		if tiles == home && region&union(goal.blanks) != 0 {
			break
		}
		if d.isNew(tiles | placement(bits.TrailingZeros64(region))<<blankShift) {
			d.expand(p, tiles, region)
		}
	}
	return count
}

// expand adds the placements in which one tile has slid into the blank's region.
func (d *detours) expand(p pattern, tiles placement, region uint64) {
	for i, class := range p {
		from, toHome := tiles.vertex(i), d.toHome[class]
		for ways := d.layout.neighbours(int(from)) & region; ways != 0; ways &= ways - 1 {
			to := placement(bits.TrailingZeros64(ways))
			next := tiles ^ (from^to)<<(8*i) | from<<blankShift
			if toHome[to] < toHome[from] {
				d.now = append(d.now, next)
			} else {
				d.later = append(d.later, next)
			}
		}
	}
}

// isNew enters a placement, and reports whether it was missing. None is 0, since the blank shares its vertex with no tile.
func (d *detours) isNew(at placement) bool {
	last := len(d.seen) - 1
	slot := int(at*hashFactor>>40) & last
	for d.seen[slot] != 0 {
		if d.seen[slot] == at {
			return false
		}
		slot = (slot + 1) & last
	}
	d.seen[slot] = at
	d.used = append(d.used, slot)
	return true
}

func (d *detours) forget() {
	for _, slot := range d.used {
		d.seen[slot] = 0
	}
	d.used, d.now, d.later = d.used[:0], d.now[:0], d.later[:0]
}

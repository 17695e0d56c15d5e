package variants

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
)

// These were tuned with the constants in tabled.go.
const (
	// The next tier divides the work of a proof by about tierGain.
	tierGain = 2.5
	// The rest of a proof is believed to take at most foresight times what it has taken on the tables in hand.
	foresight = 5.56
	// cheapShare is the part of the time that is left for a tier that will not bring the proof within reach.
	cheapShare = 0.3
	// The beams get moreViews further sets of tables, of a tier of at most viewTiles. A third set gained nothing.
	moreViews, viewTiles = 2, 3
)

// maxPlacements is the size of the largest pattern. Building it takes a second, and 300 MiB.
const maxPlacements = 1 << 24

// tiers is the tables in hand, and the next bigger ones. Each tier has room for one more tile in a pattern.
type tiers struct {
	guide kernel.Guide
	// sets holds the tier in hand, and viewSets the guide's views.
	sets, viewSets []*tablecache.Set
	// held counts the tiles of the tier in hand, and viewed those of the tier of the guide's views.
	held, viewed int
	// density is the nodes for each placement that building the tier in hand took.
	density float64
	// tiles counts those of the next tier, which is planned in next unless there is none.
	tiles int
	next  []*kernel.Tables
}

// upgrade builds the next tier of tables if that is worth its cost, and reports whether it did. The first has none.
func (t *tabled) upgrade() (upgraded bool) {
	if t.tiles == 0 {
		t.planTier(1)
		upgraded = t.install(t.plan(0))
	}
	_, all := t.forecast()
	d := anytime.Demand{Work: min(all, foresight*t.proofWork), Proof: all / optimism, Spare: t.WorkLeft() * cheapShare}
	if pays, _ := t.pays(t.cost(t.next), tierGain, d); t.next == nil || !pays {
		return upgraded
	}
	next := t.next
	if !t.install(next) {
		t.next = nil
		return upgraded
	}
	t.held, t.density = t.tiles, next[0].Built()
	t.planTier(t.tiles + 1)
	for end, tables := range t.next {
		tables.Density = cmp.Or(next[end].Built(), 1)
	}
	return true
}

// pays is [anytime.Run.BestTier] for one candidate.
func (t *tabled) pays(cost tablecache.Cost, gain float64, d anytime.Demand) (pays, late bool) {
	tier, late := t.BestTier([]anytime.Candidate{{Gain: gain, Cost: func() tablecache.Cost { return cost }}}, d)
	return tier >= 0, late
}

// cost returns that of building some tables. Whether they fit shows only when they are loaded.
func (t *tabled) cost(all []*kernel.Tables) tablecache.Cost {
	cost := tablecache.Cost{Builds: true}
	for _, tables := range all {
		cost.Work += t.Tables.Cost(t.cachePlan(tables)).Work
	}
	return cost
}

// plan returns the tables whose patterns have so many placements, for each end that a search can start from.
func (t *tabled) plan(placements float64) []*kernel.Tables {
	tables := []*kernel.Tables{t.guide.Tables(kernel.Forward, placements)}
	tables[0].Whole = t.sameGoal
	if t.guide.HasFewGoals() {
		tables = append(tables, t.guide.Tables(kernel.Backward, placements))
	}
	return tables
}

// planTier plans the first tier, from that of so many tiles on, that differs from the one before.
func (t *tabled) planTier(tiles int) {
	before := t.next
	for t.tiles = max(2, tiles); t.guide.Vertices() > 1; t.tiles++ {
		placements := t.placements(t.tiles)
		if placements > maxPlacements {
			break
		}
		t.next = t.plan(placements)
		if r := t.next[0].Recipe(1); r.Size > 0 && (before == nil || r.Name != before[0].Recipe(1).Name) {
			return
		}
	}
	t.next = nil
}

// cachePlan returns tables as the cache loads them. Unless they are whole they serve only this board.
func (t *tabled) cachePlan(tables *kernel.Tables) tablecache.Plan {
	r := tables.Recipe(t.Cores.Total())
	if !tables.Whole {
		r.Name = fmt.Sprintf("variant %p", tables)
	}
	return tablecache.Plan{Key: r.Name, Tables: []tablecache.Recipe{r}, Private: !tables.Whole, Assemble: func(blocks [][]byte) any { return blocks[0] }}
}

// load adds tables to some sets, and returns their estimator. That is nil if they do not fit the memory or the time.
func (t *tabled) load(tables *kernel.Tables, sets *[]*tablecache.Set) *kernel.Estimator {
	plan := t.cachePlan(tables)
	if plan.Tables[0].Size == 0 {
		return tables.Estimator(nil)
	}
	set := t.Load(plan)
	if !set.Ready() {
		set.Release()
		return nil
	}
	*sets = append(*sets, set)
	return tables.Estimator(set.Value.([]byte))
}

func release(sets *[]*tablecache.Set) {
	for _, set := range *sets {
		set.Release()
	}
	*sets = nil
}

// install guides the search by a tier, and reports whether that could be had.
func (t *tabled) install(tier []*kernel.Tables) bool {
	var sets []*tablecache.Set
	defer release(&sets) // the new tier, until it takes the place of the old
	guide := kernel.Guide{Space: t.guide.Space, Views: t.guide.Views}
	for end, tables := range tier {
		if guide.Estimators[end] = t.load(tables, &sets); guide.Estimators[end] == nil {
			return false
		}
	}
	t.guide, t.sets, sets = guide, sets, t.sets
	return true
}

// planViews returns the tables of further views for the beams.
func (t *tabled) planViews() (views [2][]*kernel.Tables) {
	tiles := min(t.held, viewTiles)
	for end := range t.directions() {
		others := []*kernel.Tables{t.guide.Estimators[end].Tables}
		for range moreViews {
			tables := t.guide.Tables(end, t.placements(tiles), others...)
			tables.Density = cmp.Or(t.density, 1)
			if !slices.ContainsFunc(others, tables.SameAs) {
				others = append(others, tables)
			}
		}
		views[end] = others[1:]
	}
	return views
}

// installViews builds as many of the views as fit the memory and the time.
func (t *tabled) installViews(views [2][]*kernel.Tables) {
	release(&t.viewSets)
	t.guide.Views, t.viewed = [2][]*kernel.Estimator{}, min(t.held, viewTiles)
	for end := range views {
		for _, tables := range views[end] {
			view := t.load(tables, &t.viewSets)
			if view == nil {
				return
			}
			t.guide.Views[end] = append(t.guide.Views[end], view)
		}
	}
}

// placements returns the size of a pattern in the tier of so many tiles.
func (t *tiers) placements(tiles int) float64 {
	return math.Pow(float64(t.guide.Vertices()), float64(tiles))
}

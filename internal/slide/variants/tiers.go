package variants

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
	"github.com/taquin/taquin/search"
)

// These were tuned with the constants in tabled.go.
const (
	// The next tier divides the work of a proof by about tierGain. It is built no sooner than the proof has taken spentShare of its cost.
	tierGain, spentShare = 2.5, 0.3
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
	// release gives back the tier in hand. A search may end before it has any.
	release func()
	// held counts the tiles of the tier in hand, and viewed those of the tier of the guide's views.
	held, viewed int
	// density is the nodes for each placement that building the tier in hand took.
	density      float64
	releaseViews []func()
	// tiles counts those of the next tier, which is planned in next unless there is none.
	tiles int
	next  []*kernel.Tables
}

// upgrade builds the next tier of tables if that is worth its cost, and reports whether it did. The first has none.
func (t *tabled) upgrade() (upgraded bool, err error) {
	if t.tiles == 0 {
		t.planTier(1)
		if _, err := t.install(t.plan(0)); err != nil {
			return false, err
		}
		upgraded = true
	}
	var work float64
	for _, tables := range t.next {
		work += float64(t.Tables.Cost(t.cachePlan(tables)).Work)
	}
	_, all := t.forecast()
	after := work + all/tierGain
	pays := after < all && t.proofWork >= work*spentShare
	// If the proof is out of reach even so, the time is better spent on beams.
	inReach := after <= t.WorkLeft()*optimism && work <= t.TableWork()
	if cheap := work <= t.WorkLeft()*cheapShare; t.next == nil || !pays || !inReach && !cheap {
		return upgraded, nil
	}
	next, tiles := t.next, t.tiles
	t.planTier(t.tiles + 1)
	installed, err := t.install(next)
	if installed {
		t.held, t.density = tiles, next[0].Built()
	}
	if !installed {
		t.next = nil
	}
	for end, tables := range t.next {
		tables.Density = cmp.Or(next[end].Built(), 1)
	}
	return upgraded || installed, err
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

func (t *tabled) cachePlan(tables *kernel.Tables) tablecache.Plan {
	r := tables.Recipe(t.Cores.Total())
	return tablecache.Plan{Key: r.Name, Tables: []tablecache.Recipe{r}, Assemble: func(blocks [][]byte) any { return blocks[0] }}
}

// install builds tables, and guides the search by them. It reports false if they do not fit the memory or the time.
func (t *tabled) install(tier []*kernel.Tables) (installed bool, err error) {
	guide, releases := kernel.Guide{Space: t.guide.Space, Views: t.guide.Views}, []func(){}
	release := func() {
		for _, release := range releases {
			release()
		}
	}
	defer func() { release() }() // the new tier, until it takes the place of the old
	for end, tables := range tier {
		block, free, err := t.obtain(t.cachePlan(tables), tables.Whole)
		if errors.Is(err, tablecache.ErrMemory) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		releases = append(releases, free)
		guide.Estimators[end] = tables.Estimator(block)
	}
	t.guide, t.release, release = guide, release, t.release
	return true, nil
}

// planViews returns the tables of further views for the beams, and the work of building them.
// There are none if those in hand are as good.
func (t *tabled) planViews() (views [2][]*kernel.Tables, work float64) {
	tiles := min(t.held, viewTiles)
	if tiles <= t.viewed {
		return views, 0
	}
	for end := range t.directions() {
		others := []*kernel.Tables{t.guide.Estimators[end].Tables}
		for range moreViews {
			tables := t.guide.Tables(end, t.placements(tiles), others...)
			if tables.Density = cmp.Or(t.density, 1); !slices.ContainsFunc(others, tables.SameAs) {
				others, work = append(others, tables), work+float64(tables.Recipe(1).Work)
			}
		}
		views[end] = others[1:]
	}
	return views, work
}

// installViews builds as many of the views as fit the memory.
func (t *tabled) installViews(views [2][]*kernel.Tables) error {
	t.dropViews()
	t.viewed = min(t.held, viewTiles)
	for end := range views {
		for _, tables := range views[end] {
			block, release, err := t.obtain(t.cachePlan(tables), false)
			if errors.Is(err, tablecache.ErrMemory) {
				return nil
			} else if err != nil {
				return err
			}
			t.releaseViews = append(t.releaseViews, release)
			t.guide.Views[end] = append(t.guide.Views[end], tables.Estimator(block))
		}
	}
	return nil
}

func (t *tiers) dropViews() {
	for _, release := range t.releaseViews {
		release()
	}
	t.guide.Views, t.releaseViews = [2][]*kernel.Estimator{}, nil
}

// placements returns the size of a pattern in the tier of so many tiles.
func (t *tiers) placements(tiles int) float64 {
	return math.Pow(float64(t.guide.Vertices()), float64(tiles))
}

// obtain returns the block of a plan's tables. Only if they are worth keeping does the cache hold them.
func (t *tabled) obtain(plan tablecache.Plan, keep bool) (block []byte, release func(), err error) {
	r := plan.Tables[0]
	if r.Size == 0 {
		return nil, func() {}, nil
	} else if keep {
		set := t.Tables.Load(plan)
		if ready, err := t.Await(set); !ready {
			set.Release()
			return nil, nil, cmp.Or(err, tablecache.ErrMemory)
		}
		return set.Value.([]byte), set.Release, nil
	}
	scratch, releaseScratch := t.Tables.Reserve(r.Scratch)
	defer releaseScratch()
	size, releaseSize := t.Reserve(int64(r.Size))
	if scratch+size < r.Scratch+int64(r.Size) {
		releaseSize()
		return nil, nil, tablecache.ErrMemory
	}
	own, err := tablefile.Alloc(r.Size)
	if err != nil {
		releaseSize()
		return nil, nil, err
	}
	release = func() { own.Free(); releaseSize() }
	t.Begin(search.Building, time.Time{})
	fill := func() error { return r.Fill(t.Context(), t.Cores, own.Bytes, func(done float64) { t.Work(0, done) }) }
	if err := budget.Guard(fill); err != nil {
		release()
		return nil, nil, err
	}
	return own.Bytes, release, nil
}

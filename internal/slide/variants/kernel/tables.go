package kernel

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// TableVersion rises whenever the meaning of a table's bits changes.
	TableVersion = 1
	namePrefix   = "variant-"
	// leastWork is that of the smallest table that is worth planning.
	leastWork = 100e3
	// StoreFrom is the work from which a table is worth a file.
	StoreFrom = 20e6
	// The work that the tables of one size share, for each slide between blocks and for each block.
	linkNanos, blockNanos = 20, 150
	// partShare is about the part of a whole table's work that one for a single board takes.
	partShare = 0.6
	// beamShare is the part of the work for a table of pushes that one of slides may take, which only beams use.
	beamShare = 1.0 / 8
	// A class may take loneLeeway times the work if it is alone in its pattern, since it would else have no table.
	loneLeeway = 4
	// mostPatterns is the bits in a reading's phases.
	mostPatterns = 32
)

// IsName reports whether a stored table is that of a variant.
func IsName(name string) bool { return strings.HasPrefix(name, namePrefix) }

// Tables is the plan of the pattern databases for one end of a search. It never changes. Whole
// tables towards the goal serve every space that has the same [Space.Name].
type Tables struct {
	space  *Space
	layout *Layout
	end    int
	// views has the patterns of each, and patterns each of those once.
	views    [views][]pattern
	patterns []pattern
	// The first so many patterns count pushes, and are then the first view. In that metric the others serve only the beams.
	pushed int
	// Larger is the least work for one table at which the plan would differ. It may be infinite.
	Larger float64
}

// Tables returns the tables towards an end that each take at most so many nanoseconds. There are none if that is 0, or the layout nil.
// If own is set, they group the tiles to suit this board.
func (s *Space) Tables(layout *Layout, end int, most float64, own bool) *Tables {
	t := &Tables{space: s, layout: layout, end: end, Larger: math.Inf(1)}
	if layout == nil {
		return t
	}
	if most == 0 {
		t.Larger = max(leastWork, 2*layout.edges(2)*edgeNanos) // a pattern of one tile would add little
		return t
	}
	fits := func(work float64) bool {
		if work > most {
			t.Larger = min(t.Larger, work)
		}
		return work <= most
	}
	if s.multiTile && s.blankSlot <= mostPushedTiles {
		t.views[0] = s.nearEdges(end, func(p pattern) bool { return fits(s.pushWork(p)) })
		t.views[1] = s.partition(s.separations(end, own, nil), func(p pattern) bool { return s.slideWork(layout, p) <= most*beamShare })
		t.pushed, t.patterns = len(t.views[0]), slices.Concat(t.views[:]...)
		return t
	}
	slidesFit := func(p pattern) bool {
		if len(p) == 1 {
			return fits(s.slideWork(layout, p) / loneLeeway)
		}
		return fits(s.slideWork(layout, p))
	}
	for v := range t.views {
		if v > 0 && end == Backward && s.HasIdentical() { // those serve a [Meeting], which has one view
			t.views[v] = t.views[0]
			break
		}
		t.setView(v, s.partition(s.separations(end, own, t.patterns), slidesFit))
	}
	return t
}

func (t *Tables) setView(v int, patterns []pattern) {
	t.views[v] = patterns[:min(len(patterns), mostPatterns)]
	for _, p := range t.views[v] {
		if !slices.ContainsFunc(t.patterns, p.equal) {
			t.patterns = append(t.patterns, p)
		}
	}
}

// work returns that of the i-th pattern's whole table.
func (t *Tables) work(i int) float64 {
	if i < t.pushed {
		return t.space.pushWork(t.patterns[i])
	}
	return t.space.slideWork(t.layout, t.patterns[i])
}

// Work returns about the nanoseconds that building them takes. It is quick to work out.
func (t *Tables) Work(whole bool) (work float64) {
	for i := range t.patterns {
		work += t.workOf(i, whole)
	}
	return work
}

// workOf charges the links to the first pattern of each size.
func (t *Tables) workOf(i int, whole bool) float64 {
	work := t.work(i)
	if i < t.pushed {
		return work
	}
	if !whole {
		work = float64(work * partShare)
	}
	tilesOf := func(p pattern) int {
		_, tiles := t.space.counts(p)
		return tiles
	}
	tiles := tilesOf(t.patterns[i])
	if !slices.ContainsFunc(t.patterns[t.pushed:i], func(p pattern) bool { return tilesOf(p) == tiles }) {
		work += float64(t.layout.edges(tiles)*linkNanos) + float64(t.layout.blockCount(tiles)*blockNanos)
	}
	return work
}

// Identical returns how many tiles that have identical ones are in a pattern of the first view.
func (t *Tables) Identical() (tiles int) {
	for _, class := range slices.Concat(t.views[0]...) {
		if count := t.space.classes[class].count(); count > 1 {
			tiles += count
		}
	}
	return tiles
}

// SameAs reports whether other tables of the space group the tiles in the same way.
func (t *Tables) SameAs(other *Tables) bool {
	return slices.EqualFunc(t.patterns, other.patterns, pattern.equal)
}

// name says all that the i-th pattern's whole table depends on.
func (t *Tables) name(i int) string {
	s, target := t.space, &t.space.ends[t.end]
	text := fmt.Append(nil, s.graph.Width, s.cells, target.open, target.blanks, i < t.pushed)
	for _, class := range t.patterns[i] {
		text = fmt.Append(text, s.classes[class].count(), target.homes[class])
	}
	return fmt.Sprintf("%s%x", namePrefix, xxh3.Hash128(text).Bytes())
}

// Stored reports whether a store seems to have all those whole tables that are slow to build, and there are some.
func (t *Tables) Stored(store *tablefile.Store) bool {
	some := false
	for i := range t.patterns {
		slow := t.work(i) >= StoreFrom
		if slow && !store.HasName(t.name(i)) {
			return false
		}
		some = some || slow
	}
	return some
}

// Plan returns the tables as the cache loads them, under a key. Its value is a [Views].
// Unless they are whole they cover only the boards around this one, and are freed with it.
func (t *Tables) Plan(key any, whole bool) tablecache.Plan {
	s, plan := t.space, tablecache.Plan{Key: key, Private: !whole}
	var lookups []*lookup
	for i, p := range t.patterns {
		r := tablecache.Recipe{Work: time.Duration(t.workOf(i, whole)), Stored: whole && t.work(i) >= StoreFrom}
		r.Version, r.Name = TableVersion, fmt.Sprintf("variant %p %d", key, i)
		if whole {
			r.Name = t.name(i)
		}
		if i < t.pushed {
			pushed := s.newPushed(p)
			r.Size, r.Scratch = pushed.size*len(s.cells), int64(pushed.size/4)
			r.Fill = func(ctx context.Context, cores *budget.Cores, table []byte, _ func(float64)) error {
				return s.countPushes(ctx, cores, t.layout, pushed, &s.ends[t.end], table)
			}
			plan.Tables = append(plan.Tables, r)
			continue
		}
		l := s.newLookup(t.layout, p, t.end)
		if !slices.ContainsFunc(lookups, func(other *lookup) bool { return other.blocks == l.blocks }) {
			plan.Extra += l.bytes()
		}
		r.Size, r.Scratch = l.tableBytes(), int64(l.tableBytes()+l.count*pdb.SearchBytes)
		r.Fill = func(ctx context.Context, cores *budget.Cores, table []byte, report func(float64)) error {
			return s.fill(ctx, cores, l, t.end, whole, table, report)
		}
		lookups, plan.Tables = append(lookups, l), append(plan.Tables, r)
	}
	plan.Assemble = func(tables [][]byte) any { return t.assemble(lookups, tables) }
	return plan
}

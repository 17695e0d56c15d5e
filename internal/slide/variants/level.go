package variants

// This file keeps the plans of a goal's tables from one search to the next.

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
)

const (
	// keptLevels is how many goals keep their tables in memory.
	keptLevels = 16
	// A table may take at least tierStep times the work of one in the tier before, and at most mostTableWork.
	tierStep, mostTableWork = 4, 8e9
)

// tier is an [anytime.Tier] of a variant.
type tier struct {
	*kernel.Tables
	// most is the work that one of its tables may take, and work what all of them do.
	most, work float64
	// whole tells whether it serves every board of its goal, and stored whether it is quick to load.
	whole, stored bool
	ledger        anytime.Ledger
	// suited is loaded in place of tables that are not whole. It is slow to choose, so it is nil until then.
	suited *kernel.Tables
}

func (t *tier) Recipes() tablecache.Plan { return cmp.Or(t.suited, t.Tables).Plan(t, t.whole) }

func (t *tier) Ledger() *anytime.Ledger { return &t.ledger }

// LeastWork is well below the work of building, or of reading, since that is only estimated until Recipes is called.
func (t *tier) LeastWork() time.Duration {
	if t.stored {
		return time.Duration(t.work / readGain)
	}
	return time.Duration(t.work / 4)
}

// readGain is the most times quicker that reading tables is than building them.
const readGain = 64

// series is the tiers towards one end, planned as far as they have been asked for. The first has no tables. It is safe for concurrent use.
type series struct {
	plan  func(most float64, own bool) *kernel.Tables
	whole bool
	// store is where whole tables may be found, even if the series builds none.
	store *tablefile.Store

	mu    sync.Mutex
	tiers []*tier
	next  float64 // the most of the next tier
}

// upTo returns the tiers up to the first that takes more than some work to build.
func (s *series) upTo(work float64) []*tier {
	s.mu.Lock()
	defer s.mu.Unlock()
	for last := len(s.tiers) - 1; s.next <= mostTableWork && (last < 0 || s.tiers[last].work < work); last = len(s.tiers) - 1 {
		t := s.nextTier()
		s.next = math.Max(tierStep*s.next, t.Larger)
		if last >= 0 && t.SameAs(s.tiers[last].Tables) {
			continue
		}
		s.tiers = append(s.tiers, t)
	}
	return s.tiers
}

func (s *series) nextTier() *tier {
	t := &tier{most: s.next}
	if s.whole || s.store != nil && t.most >= kernel.StoreFrom {
		t.Tables = s.plan(t.most, false)
		t.stored = t.Stored(s.store)
	}
	t.whole = s.whole || t.stored
	if !t.whole {
		t.Tables = s.plan(t.most, true)
	}
	t.work = t.Work(t.whole)
	return t
}

// level is a goal that has been searched for lately.
type level struct {
	name   string
	layout *kernel.Layout
	// Its first search may build tables that cover only its board. The others share whole ones.
	first, shared series
	// searches counts its own, and before those of all goals that came before its first.
	searches, before int
}

// levels has the latest goal last. It is safe for concurrent use.
type levels struct {
	mu       sync.Mutex
	kept     []*level
	searches int
}

// enter counts a search of a space. It returns its level, and the share of the
// searches since that level's first that have had its goal. The share is 0 if this is the first.
func (ls *levels) enter(space *kernel.Space, cache *tablecache.Cache) (l *level, share float64) {
	name := space.Name()
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if i := slices.IndexFunc(ls.kept, func(l *level) bool { return l.name == name }); i >= 0 {
		l = ls.kept[i]
		ls.kept = slices.Delete(ls.kept, i, i+1)
		share = float64(l.searches) / float64(ls.searches-l.before)
	} else {
		l = &level{name: name, layout: kernel.NewLayout(space), before: ls.searches}
		plan := func(most float64, own bool) *kernel.Tables { return space.Tables(l.layout, kernel.Forward, most, own) }
		l.first, l.shared = series{plan: plan, store: cache.Store()}, series{plan: plan, store: cache.Store(), whole: true}
	}
	ls.kept = append(ls.kept, l)
	ls.searches++
	l.searches++
	if len(ls.kept) > keptLevels {
		for _, t := range slices.Concat(ls.kept[0].first.upTo(0), ls.kept[0].shared.upTo(0)) {
			cache.Forget(t)
		}
		ls.kept = slices.Delete(ls.kept, 0, 1)
	}
	return l, share
}

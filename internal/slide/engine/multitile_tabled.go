package engine

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/search"
)

const (
	// multiNodeTime is the nanoseconds of a node on random 15-puzzles (BenchmarkEngine in package bench).
	multiNodeTime = 350
	// multiTierGain is about how many times fewer nodes each plan needs than the one before.
	multiTierGain = 5
	// multiBeamShare is the part of an iteration's work that the beam before it may take.
	multiBeamShare = 0.2
	multiMinWidth  = 16
	// multiPriorBoards is priorBoards for this metric, whose boards differ less.
	multiPriorBoards = 2
)

// planWork is the work that one plan has done for an engine's boards.
type planWork struct{ nodes, boards atomic.Int64 }

// multiTabled is the [anytime.Method] on the multi-tile metric's tables.
type multiTabled struct {
	*job
	anytime.Prover
	plans []multitile.Plan // the tiers

	set      *tablecache.Set
	tier     int // of set
	awaited  int // the highest tier that has been waited for
	searcher *multitile.Search
	work     *planWork
	booked   int64 // nodes that work knows of
}

// withMultiTileTables returns with the search not over only if no tables could be had.
func (j *job) withMultiTileTables() error {
	t := &multiTabled{job: j, plans: multitile.Plans(j.Goal), tier: -1, awaited: -1}
	t.Prover = anytime.Prover{Pruning: byLines, Tree: func(bound int) proof.Tree { return multitile.Tree{Of: t.searcher, Length: bound} }}
	t.Forecast.Growth = anytime.Growth{Least: multitile.Growth, Typical: multitile.Growth, Most: multitile.Growth}
	defer func() {
		t.book()
		t.set.Release()
	}()
	return j.Alternate(t)
}

func (t *multiTabled) book() {
	if t.work != nil {
		t.work.nodes.Add(t.Nodes() - t.booked)
	}
	t.booked = t.Nodes()
}

func (t *multiTabled) Plan() (anytime.Outlook, error) {
	if err := t.chooseTables(); err != nil || t.set == nil {
		return anytime.Outlook{}, err
	}
	// Beams are so near the shortest that the proof seldom needs more than two further iterations.
	step := t.Forecast.Next() * multiNodeTime
	return anytime.Outlook{Prover: &t.Prover, Step: step, Proof: step * multitile.Growth, BeamShare: multiBeamShare}, nil
}

func (t *multiTabled) Prove() error { return t.Iterate(t.Context(), &t.Prover, 0) }

func (t *multiTabled) Improve(work float64, last bool) (ran bool, err error) {
	width := int(work / multiNodeTime / multitile.BeamNodes(t.Best.LowerBound))
	if last {
		width = max(width/2, multiMinWidth) // this beam cannot narrow, and finds nothing if it is late
	}
	if width < max(multiMinWidth, 2*t.Width) {
		return false, nil
	}
	return true, t.runBeam(width)
}

func (t *multiTabled) runBeam(width int) error {
	t.Width = width
	longest := 2 * t.Best.LowerBound
	if t.Best.Found {
		longest = min(longest, t.Best.Length-1)
	}
	nodeBytes := multitile.BeamBytes(longest) * int64(t.Cores.Available())
	memory, release := t.Reserve(int64(width) * nodeBytes)
	defer release()
	t.Begin(search.Improving, time.Time{})
	if moves := t.searcher.Beam(t.Context(), max(multiMinWidth, int(memory/nodeBytes)), longest, t.Cores, t.Work); moves != nil {
		return t.Offer(moves)
	}
	return nil
}

// chooseTables moves to the biggest tables that cost less than the present ones have
// cost and are about to. It builds one tier at a time, but may read any.
func (t *multiTabled) chooseTables() error {
	var worth float64
	if t.book(); t.work != nil {
		waiting := float64(t.Waiting()) / float64(t.work.boards.Load()+multiPriorBoards)
		worth = (float64(t.work.nodes.Load())*(1+waiting) + t.Forecast.Next()) * multiNodeTime
	}
	for tier := len(t.plans) - 1; tier > t.tier; tier-- {
		if set := t.Tables.Held(t.plans[tier]); set != nil {
			return t.use(set, tier)
		} else if tier <= t.awaited {
			continue
		}
		plan := t.plans[tier].Recipes()
		cost := t.Tables.Cost(plan)
		pays := float64(cost.Work) <= worth && (!cost.Builds || tier == t.tier+1)
		if tier > 0 && (!pays || !t.affords(cost, t.plans[0] == multitile.Plans(board.Last(t.Goal.Size()))[0])) {
			continue
		}
		if t.set != nil && t.Width == 0 { // so that an interrupt has something to show
			if err := t.runBeam(multiMinWidth); err != nil {
				return err
			}
		}
		set := t.await(plan)
		if set.Ready() {
			return t.use(set, tier)
		}
		set.Release()
		t.awaited = max(t.awaited, tier)
	}
	return nil
}

func (t *multiTabled) use(set *tablecache.Set, tier int) (err error) {
	t.book()
	t.set.Release()
	t.RelyOn(set)
	t.set, t.tier, t.work = set, tier, t.engine.planWork.Get(t.plans[tier], func() *planWork { return new(planWork) })
	t.work.boards.Add(1)
	t.Forecast.SetGain(math.Pow(multiTierGain, float64(tier)))
	if t.searcher, err = multitile.NewSearch(t.Board, t.Goal, set.Value.(*multitile.Tables)); err != nil {
		return err
	}
	return t.Raise(t.searcher.Bound())
}

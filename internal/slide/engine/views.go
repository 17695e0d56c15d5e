package engine

// This file replaces the standard views by those that suit the board, before an iteration that is long enough to repay it.

import (
	"context"
	"errors"
	"sort"

	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// Chosen views about halve an iteration on random 24-puzzles. These shares of its work
	// may go to the tables of each end's candidates, and to the samples that choose among them.
	poolShare, choiceShare = 0.08, 0.05
	// The candidates of each end get at most 1/poolMemory of the cap.
	poolMemory = 5
	// A cluster waits while its leader chooses. With up to idleWorkers threads for each of the leader's,
	// that takes less time than it saves. A larger cluster gets a quicker choice.
	idleWorkers = 4
)

// ends returns the start and the goal, with the views in use. The start may have none.
func (t *tabled) ends() [2]meet.End {
	if t.hasChosenViews() {
		return t.chosen.ends
	}
	ends := [2]meet.End{{Board: t.Board}, {Board: t.Goal, Set: t.ladder.Set.Value.(*pdb.Set)}}
	if t.back.Set != nil {
		ends[0].Set = t.back.Set.Value.(*pdb.Set)
	}
	return ends
}

// hasChosenViews reports whether views were chosen for the tables in use.
func (t *tabled) hasChosenViews() bool {
	return t.chosen.of == [2]*tablecache.Set{t.back.Set, t.ladder.Set}
}

// chosenViews is what a search has instead of the standard views.
type chosenViews struct {
	ends  [2]meet.End
	of    [2]*tablecache.Set // the standard sets that they stand for
	pools []*tablecache.Set  // hold their tables
}

// chooseViews looks for better views for the route in hand, and then chooses the route again.
func (t *tabled) chooseViews(ctx context.Context) error {
	if t.route.Bound == 0 || t.back.Set == nil {
		return nil
	}
	nodes := t.engine.tuning.choiceScale * min(t.route.Cost(), t.nodesLeft())
	if workers := t.RemoteThreads(&t.Prover); workers > 0 {
		nodes *= min(1, idleWorkers*float64(t.Cores.Total())/float64(workers))
	}
	c := meet.Choice{Ends: t.ends(), Machine: t.machine, Route: t.route, Cores: t.Cores}
	for end, tier := range [...]int{t.back.Tier, t.ladder.Tier} {
		plans, count := pdb.Plans(frame.Of(c.Ends[end].Board).Case), nodes*choiceShare/meet.CandidateNodes
		if t.route.Stored > 0 {
			count /= 2
		} else if t.route.Reversed != (end == 0) {
			continue
		}
		if tier == len(plans)-1 && count >= float64(t.engine.tuning.leastCandidates) {
			c.Candidates[end] = t.candidates(plans[tier].Pool(), count, nodes*nodeTime*poolShare)
		}
	}
	count := len(c.Candidates[0]) + len(c.Candidates[1])
	if count == 0 {
		return nil
	}
	if err := c.Improve(ctx, min(nodes*choiceShare, float64(count)*t.engine.tuning.mostCandidateNodes)); err != nil {
		if errors.Is(err, tablefile.ErrDamaged) { // nothing tells which of them it is
			for _, pool := range t.chosen.pools {
				pool.Discard()
			}
		}
		return err
	}
	t.chosen.ends, t.chosen.of = c.Ends, [2]*tablecache.Set{t.back.Set, t.ladder.Set}
	if err := t.takeViews(); err != nil {
		return err
	}
	return t.chooseRoute()
}

// candidates returns the views of as much of a pool as the count, the work for tables and the memory allow.
func (t *tabled) candidates(pool pdb.Pool, count, work float64) []pdb.View {
	pool = pool[:sort.Search(int(min(count, float64(len(pool)))), func(last int) bool {
		cost := t.Tables.Cost(pool[:last+1].Recipes())
		return float64(cost.Work) > work || cost.Peak > t.Tables.Memory()/poolMemory
	})]
	if len(pool) < t.engine.tuning.leastCandidates {
		return nil
	}
	set := t.Load(pool.Recipes())
	if !set.Ready() {
		set.Release()
		return nil
	}
	t.RelyOn(set)
	t.chosen.pools = append(t.chosen.pools, set)
	return set.Value.([]pdb.View)
}

package solve

import (
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// tierGain is about how many times fewer nodes each plan needs than the one before.
const tierGain = 2.5

// family is what a solver has learnt about the boards of one case.
type family struct {
	frame.Case
	plans []*pdb.Plan

	ledger sync.Mutex
	boards float64 // finished
	need   float64 // their nodes, had they all used the first plan
	lone   float64 // nodes spent on boards that had none waiting behind them
	walks  int     // of the best automaton so far
}

func (s *Solver) familyOf(c frame.Case) *family {
	f, ok := s.families.Load(c)
	if !ok {
		f, _ = s.families.LoadOrStore(c, &family{Case: c, plans: pdb.Plans(c)})
	}
	return f.(*family)
}

func gain(tiers int) float64 { return math.Pow(tierGain, float64(tiers)) }

// book tells the family of the nodes since the last call. It returns those spent
// on lone boards so far, and those that the boards ahead will need.
func (t *tabled) book(finished bool) (lone, ahead float64) {
	nodes, waiting := t.nodes.Load(), float64(t.ahead())
	t.ledger.Lock()
	defer t.ledger.Unlock()
	if waiting == 0 {
		t.lone += float64(nodes - t.booked)
	}
	if finished {
		t.boards, t.need = t.boards+1, t.need+float64(nodes)*gain(max(0, t.tier))
	}
	t.booked = nodes
	// Some imagined trivial boards keep a few hard ones from speaking for the batch.
	return t.lone, waiting * t.need / (t.boards + 12) / gain(max(0, t.tier))
}

// grow moves to bigger tables and a longer automaton when they would pay.
func (t *tabled) grow() error {
	lone, ahead := t.book(false)
	// Of this board only the next iteration counts: it may be the last, and if
	// not, putting the tables off by one iteration costs less than they do.
	expected := ahead + min(t.forecast.next(), t.nodesLeft())
	if tier := t.worthwhile(expected); tier > max(t.tier, t.awaited) {
		t.awaited = tier
		t.await(t.plans[tier])
	} else if tier := t.worthwhile(lone / 2); tier > t.tier {
		// Boards that come one by one, as a server's do, are each too small to
		// wait for tables. Once they have cost twice as much, those are built behind them.
		t.library.Load(t.plans[tier])
	}

	set, tier := t.library.Best(t.plans)
	if tier > t.tier {
		t.forecast.scale(1 / gain(tier-t.tier))
		t.set, t.tier, set = set, tier, t.set
		t.engine = expand.Engine{}
	}
	set.Release()
	if t.set == nil {
		return nil
	}
	fresh := t.engine.IsZero()
	t.engine = expand.NewEngine(t.set, t.automaton(min(lone+expected, t.nodesLeft())))
	if !fresh {
		return nil
	}
	var err error
	if t.root, err = t.engine.Root(t.homes); err == nil {
		t.bound = max(t.bound, t.root.Estimate())
		t.raise(t.bound)
	}
	return err
}

// automaton returns the longest that costs a small part of the given nodes, or is already made.
func (t *tabled) automaton(nodes float64) fsm.Machine {
	t.ledger.Lock()
	walks := max(t.walks, 30_000)
	t.ledger.Unlock()
	for _, longer := range [...]int{200_000, 1_500_000} {
		if nodes > 60*float64(longer) && t.memory > 4*fsm.Bytes(longer) {
			walks = max(walks, longer)
		}
	}
	machine := fsm.For(t.Size, walks)
	t.ledger.Lock()
	defer t.ledger.Unlock()
	t.walks = max(t.walks, walks)
	return machine
}

// worthwhile returns the tier that saves the most on the given nodes, after its
// own cost, among those that fit the memory and the time. Any tables beat none.
func (t *tabled) worthwhile(nodes float64) int {
	best, most := t.tier, 0.0
	for tier := t.tier + 1; tier < len(t.plans); tier++ {
		saved := nodes * float64(nodeTime) * (1 - 1/gain(tier-max(0, t.tier)))
		if best >= 0 && saved < float64(t.plans[tier].LeastWork()) {
			continue
		}
		cost, fits := t.library.Cost(t.plans[tier])
		if !fits {
			continue
		}
		if cost.Work/time.Duration(t.cores.Total()) > t.patience() && cost.Builds {
			t.best.Advice = fmt.Sprintf("stored tables would help: taquin tables build --size %v%s", t.goal.Size(), t.goalFlag())
		} else if saved -= float64(cost.Work); best < 0 || saved > most {
			best, most = tier, max(0, saved)
		}
	}
	return best
}

func (t *tabled) goalFlag() string {
	if t.Blank == 0 {
		return ""
	}
	return fmt.Sprintf(" --goal %q", t.goal)
}

// credit returns the time that this board may borrow from those ahead.
func (t *tabled) credit() time.Duration { return t.clock.Credit(t.ahead() / t.cores.Total()) }

// patience returns how long the search may expect to wait for tables.
func (t *tabled) patience() time.Duration { return (t.clock.Left() + t.credit()) / 2 }

// await waits for a plan's tables, but leaves some of the time to search without them.
// Tables that turn out not to fit are simply not had.
func (t *tabled) await(plan *pdb.Plan) {
	began, credit := time.Now(), t.credit()
	giveUp := time.NewTimer(t.clock.Left()*4/5 + credit)
	defer giveUp.Stop()
	t.begin(Building)
	waitFor(t.clock.Untimed(), t.library.Load(plan), giveUp.C, func(done float64) { t.work(0, done) })
	t.clock.Borrow(min(time.Since(began), credit))
}

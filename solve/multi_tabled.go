package solve

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/multitile"
)

const (
	multiNodeTime = 350 * time.Nanosecond
	// multiGrowth is about how many times larger each iteration is than the one before.
	multiGrowth = 3
	// multiTierGain is about how many times fewer nodes each plan needs than the one before.
	multiTierGain = 5
	// multiBeamShare is the part of an iteration's work that the beam before it may take.
	multiBeamShare = 0.2
	multiMinWidth  = 16
)

// multiLedger is the work that one plan has done for a solver's boards.
type multiLedger struct{ nodes, boards atomic.Int64 }

// multiTabled is a search on the multi-tile metric's tables. Beams bring the best
// solution down and iterations push the lower bound up, until the two meet.
type multiTabled struct {
	*search
	plans  []multitile.Plan
	tier   int // of the engine's tables, in plans
	tried  int // the highest tier that has been waited for
	engine *multitile.Search
	ledger *multiLedger
	next   float64 // about the nodes of the next iteration
	width  int     // of the widest beam so far
}

// withMultiTables returns with the search not over only if no tables could be had.
func (s *search) withMultiTables() error {
	defer s.multi.Hold()()
	t := &multiTabled{search: s, plans: multitile.Plans(s.goal), tier: -1, tried: -1}
	for !s.over() {
		if err := t.grow(); err != nil || t.engine == nil || s.over() {
			return err
		}
		effort, left := t.next*multiBeamShare, float64(s.clock.Left()/multiNodeTime)*float64(s.cores.Available())
		if t.next*multiGrowth > left {
			// The proof is out of reach, so the rest of the time goes to a shorter solution.
			effort = max(left/2, multiMinWidth*multitile.BeamNodes(s.best.LowerBound))
		}
		var err error
		if width := int(effort / multitile.BeamNodes(s.best.LowerBound)); width >= max(multiMinWidth, 2*t.width) {
			err = t.runBeam(width)
		} else {
			err = t.iterate()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *multiTabled) count(nodes int64, done float64) {
	t.ledger.nodes.Add(nodes)
	t.work(nodes, done)
}

// iterate finds a solution as short as the lower bound, or raises that.
func (t *multiTabled) iterate() error {
	before := t.nodes.Load()
	t.begin(Proving)
	moves, err := t.engine.Iterate(t.clock.Context(), t.best.LowerBound, t.cores, t.count)
	if err != nil {
		return err
	} else if moves != nil {
		return t.offer(moves)
	}
	t.next = multiGrowth * float64(t.nodes.Load()-before)
	t.raise(t.best.LowerBound + 1)
	return nil
}

func (t *multiTabled) runBeam(width int) error {
	t.width = width
	longest := 2 * t.best.LowerBound
	if t.best.Found {
		longest = min(longest, t.best.Length()-1)
	}
	nodeBytes := multitile.BeamBytes(longest) * int64(t.cores.Available())
	memory, release := t.reserve(int64(width) * nodeBytes)
	defer release()
	t.begin(Improving)
	if moves := t.engine.Beam(t.clock.Context(), max(multiMinWidth, int(memory/nodeBytes)), longest, t.cores, t.count); moves != nil {
		return t.offer(moves)
	}
	return nil
}

// grow moves to the biggest tables that cost less than the present ones have
// cost and are about to. It builds one tier at a time, but may read any.
func (t *multiTabled) grow() error {
	var worth time.Duration
	if t.ledger != nil {
		waiting := float64(t.ahead()) / float64(t.ledger.boards.Load()+2)
		worth = time.Duration(min(float64(budget.Forever), (float64(t.ledger.nodes.Load())*(1+waiting)+t.next)*float64(multiNodeTime)))
	}
	for tier, plan := range slices.Backward(t.plans) {
		if tier <= t.tier {
			break
		}
		cost := t.multi.Cost(plan)
		if cost.Work > 0 && (tier <= t.tried || tier > 0 && (cost.Work > worth || cost.Builds && tier > t.tier+1)) {
			continue
		}
		if tier > 0 && cost.Work/time.Duration(t.cores.Total()) > (t.clock.Left()+t.credit())/2 {
			if cost.Builds && cost.Memory() <= t.memory {
				t.best.Advice = fmt.Sprintf("stored tables would help: taquin tables build --metric multi --size %v%s", t.goal.Size(), t.goalFlag())
			}
			continue
		}
		t.tried = max(t.tried, tier)
		if tables, err := t.await(plan); err != nil {
			return err
		} else if tables.Ready() {
			return t.use(tables, tier)
		}
	}
	return nil
}

func (t *multiTabled) goalFlag() string {
	if t.plans[0] == multitile.Plans(board.Last(t.goal.Size()))[0] {
		return ""
	}
	return fmt.Sprintf(" --goal %q", t.goal)
}

// credit returns the time that this board may borrow from those ahead.
func (t *multiTabled) credit() time.Duration { return t.clock.Credit(t.ahead() / t.cores.Total()) }

// await returns a plan's tables, which are not ready if they do not fit the memory or come too late.
func (t *multiTabled) await(plan multitile.Plan) (*multitile.Tables, error) {
	tables := t.multi.Load(plan)
	if tables.Ready() {
		return tables, nil
	}
	if t.engine != nil && t.width == 0 { // so that an interrupt has something to show
		if err := t.runBeam(multiMinWidth); err != nil {
			return nil, err
		}
	}
	began, credit := time.Now(), t.credit()
	giveUp := time.NewTimer(t.clock.Left()*4/5 + credit)
	defer giveUp.Stop()
	t.begin(Building)
	waitUntil(t.clock.Untimed(), tables.Done, tables.Share, giveUp.C, func(done float64) { t.work(0, done) })
	t.clock.Borrow(min(time.Since(began), credit))
	return tables, nil
}

func (t *multiTabled) use(tables *multitile.Tables, tier int) (err error) {
	if t.engine, err = multitile.NewSearch(t.board, t.goal, tables); err != nil {
		return err
	}
	ledger, _ := t.ledgers.LoadOrStore(t.plans[tier], new(multiLedger))
	t.ledger, t.tier, t.next = ledger.(*multiLedger), tier, t.next/multiTierGain
	t.ledger.boards.Add(1)
	t.raise(t.engine.Bound())
	return nil
}

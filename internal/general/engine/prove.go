package engine

import (
	"errors"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/ida"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// leastGrowth is the least factor from one iteration's nodes to the next's.
	leastGrowth = 1.2
	// An iteration is given up, so that the plan can change, after overrun times its
	// forecast and freeNodes more. It is then taken to need retryGrowth times what it had.
	overrun, freeNodes, retryGrowth = 8, 20_000, 3
	// planningWork, in nanoseconds, is what planning the tiers takes. Less searching than that gets no tables.
	planningWork = 2e5
	// setUpWork is what a search takes beside its nodes, unless it reads its solution off a table (BenchmarkSolveSmall in package puzzle).
	setUpWork = 3e4
	// An iteration that is expected to take fewer than soloNodes is not cut up for the threads, which takes as long as some hundreds.
	soloNodes = 2000
	// tierGain is how many times fewer nodes each tier is taken to need than the one before. That is below the
	// growth of its entries. Counting on that growth chose too small a tier on Loopover, and 4 did no better.
	tierGain = 2.5
	// The work ahead is counted underestimate times, as an iteration here is seldom the last, and often overruns.
	// Counting it once made batches of Loopover and TopSpin slower.
	underestimate = 2
	// noTableEntries is the size of table that is as good as none.
	noTableEntries = 100
	// A proof is given up only if it seems to need hopelessFactor times the work left, as
	// forecasts err, and if the incumbent is not close to the bound.
	hopelessFactor = 4
	// A sum is worth computing at each node if it reaches this share of the best one at the root.
	sumShare = 0.75
)

// prover is the part of a job that raises the lower bound.
type prover struct {
	anytime.Prover
	views    []ida.View
	sums     []bound.Bound
	openings []prune.Step
	parity   int // of every solution's length, if Facts.EvenSteps is set

	account  *anytime.Account // in the ledger of the tier in hand
	nextTier int              // the tables that are the next step, or −1 for an iteration
	stepWork float64
}

// chooseBounds looks the state up in the current tables, and chooses the bounds that are worth their time.
func (j *Job) chooseBounds() (err error) {
	if j.views, err = j.lookUp(); err != nil {
		return err
	}
	f := &j.Facts
	f.Views, f.Tables, f.Entries, f.TableBound = len(j.views), len(j.tables), 0, 0
	f.Folded = 0
	for _, tables := range j.tables {
		f.Entries += tables[0].States()
		if folding := tables[0].Folding; folding != nil {
			f.Folded = len(folding.Symmetries)
		}
	}
	for _, v := range j.views {
		f.TableBound = max(f.TableBound, v.Distance)
	}
	f.Whole = j.current > 0 && j.tiers[j.current-1].whole
	if f.Whole && !j.views[0].Table.Wide {
		return errors.Join(j.Raise(f.TableBound), j.Offer(j.views[0].Table.Descend(j.views[0].Place)))
	}
	for _, b := range j.bounds() {
		f.SumBound = max(f.SumBound, b.Moves(j.state))
	}
	j.sums = slices.DeleteFunc(slices.Clone(j.bounds()), func(b bound.Bound) bool {
		return b.Moves(j.state) < max(2, int(float64(f.SumBound)*sumShare), f.TableBound)
	})
	if j.openings == nil {
		j.parity, f.EvenSteps = j.lengthParity(j.state)
		j.chooseOpenings()
		j.Pruning, j.Tree = firstShortest, j.tree
		j.Forecast.Growth = anytime.Growth{Least: leastGrowth, Typical: math.Pow(max(leastGrowth, j.branching), float64(j.stride())), Most: math.Inf(1)}
	}
	return j.Raise(max(j.Best.LowerBound, f.TableBound, f.SumBound))
}

// stride returns the step between the lengths that a solution can have.
func (j *Job) stride() int {
	if j.Facts.EvenSteps {
		return 2
	}
	return 1
}

// chooseOpenings drops each first move that a symmetry of the state itself maps to an earlier one.
func (j *Job) chooseOpenings() {
	j.openings = slices.Clone(j.automaton()[0])
	for _, s := range j.symmetries()[1:] {
		if slices.Equal(s.Image(j.state), j.state) {
			j.openings = slices.DeleteFunc(j.openings, func(step prune.Step) bool { return s.Moves[step.Move] < int(step.Move) })
		}
	}
	j.Facts.Openings = len(j.openings)
}

func (j *Job) tree(length int) proof.Tree {
	return &ida.Tree{
		Problem: j.Problem, Root: j.state, Length: length, Views: j.views, Bounds: j.sums, Automaton: j.automaton(), Openings: j.openings,
		Whole: j.Forecast.Next() < soloNodes,
	}
}

// nodeCost estimates a node's nanoseconds: a fixed part, a look-up for each move, and a copy of the state.
func (j *Job) nodeCost() float64 { return float64(50 + 10*len(j.Moves) + j.Points) }

// Plan decides whether the next step for the lower bound is bigger tables or an iteration.
func (j *Job) Plan() (anytime.Outlook, error) {
	o := anytime.Outlook{Prover: &j.Prover, Step: j.Forecast.Next() * j.nodeCost(), BeamShare: beamShare}
	if gap := j.Best.Length - j.Best.LowerBound; gap > anytime.CloseGap {
		o.Proof = j.Forecast.Sum(gap/j.stride()) * j.nodeCost() / hopelessFactor
	}
	if j.account == nil {
		j.account = j.OpenAccount(&j.ledger)
		j.account.Record(setUpWork)
	}
	// States take turns, and an index cannot be made behind them. So lone states wait for their tables too.
	work := underestimate * max(j.account.Foresee(o.Step))
	if work >= foldingWork && o.Proof/mostFoldedGain < j.WorkLeft() {
		j.plan()
		j.planFolded()
	}
	j.nextTier, _ = j.BestTier(j.candidates(work), anytime.Demand{Work: work, Proof: o.Proof, Spare: j.SideWork()})
	if j.nextTier >= 0 {
		o.Step = j.tiers[j.nextTier].cost
	}
	j.stepWork = o.Step
	o.Improvers, o.LongestTurn = j.improvers()
	return o, nil
}

// candidates returns the tiers above the one in hand, unless so much work would not repay planning them.
func (j *Job) candidates(work float64) (candidates []anytime.Candidate) {
	if work < planningWork {
		return nil
	}
	j.plan()
	for i := j.current; i < len(j.tiers); i++ {
		cost := func() tablecache.Cost { return tablecache.Cost{Work: anytime.Duration(j.tiers[i].cost), Builds: true} }
		candidates = append(candidates, anytime.Candidate{Tier: i, Gain: j.gain(i), Cost: cost})
	}
	return candidates
}

// gain guesses how many times fewer nodes a tier needs than the one in hand.
func (j *Job) gain(tier int) float64 {
	if j.tiers[tier].whole {
		return math.Inf(1)
	}
	// Where the sums beat the tables by far, larger ones will do little better.
	if lead := j.Facts.SumBound - j.Facts.TableBound; j.current > 0 && lead > 1 {
		return 1 + 1/float64(4*lead)
	}
	if j.tiers[tier].folded != nil {
		return j.foldedGain(tier)
	}
	return math.Pow(tierGain, float64(tier+1-j.current))
}

// Prove gets the tables or runs the iteration that Plan chose.
func (j *Job) Prove() error {
	if j.nextTier >= 0 {
		return j.useTier(j.nextTier)
	}
	before := j.Nodes()
	err := j.Iterate(j.Context(), &j.Prover, int64(min(math.MaxInt64/2, overrun*j.Forecast.Next()+freeNodes)))
	nodes := float64(j.Nodes() - before)
	j.account.Record(nodes * j.nodeCost())
	if errors.Is(err, proof.ErrNodes) {
		j.Forecast.Expect(retryGrowth * nodes)
		return nil
	}
	return err
}

func (j *Job) useTier(tier int) error {
	before, folded, gain := j.Facts.Entries, j.tiers[tier].folded != nil, j.gain(tier)
	if err := j.adopt(tier); err != nil {
		return err
	}
	err := j.chooseBounds()
	if folded && j.current == tier+1 {
		j.Forecast.SetGain(j.Forecast.Gain() * gain)
	} else if j.Facts.Entries > before && len(j.sums) == 0 { // the nodes fall as the entries rise
		j.Forecast.SetGain(j.Forecast.Gain() * max(1, float64(j.Facts.Entries)/float64(max(before, noTableEntries))))
	}
	return err
}

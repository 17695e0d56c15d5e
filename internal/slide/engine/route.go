package engine

// This file chooses how a large iteration on pattern databases is searched: from the start,
// from the goal, or from both. It also estimates the rest of the proof. Both rest on samples of the trees.

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// A sample of one side may expand sampleShare of the nodes that it is to estimate, within
	// these limits. The least is out by about a factor of 2, and the most by about a tenth.
	sampleShare             = 0.005
	leastSample, mostSample = 4_000, 2_000_000
	// widestGap is the most that a sampled bound is above the root's estimate. No proof comes near it.
	widestGap = 100
	// On random 24-puzzles, tables for the way back divide the work of an iteration of n nodes by
	// about (n/gainFrom)^gainPower. That is fitted to samples of 10⁷ to 10¹⁰ nodes.
	gainFrom, gainPower = 1e5, 0.13
	// resumableShare is the most of the time left for filling a store, if the iteration cannot
	// end in time. The store is lost then, and only the other side's progress is saved.
	resumableShare = 0.25
)

// router is what a search knows of the routes of its next iteration.
type router struct {
	back struct { // the tables whose goal is the start
		*ladder
		expander expand.Engine
		root     expand.Node
	}
	chosen  chosenViews
	pair    meet.Pair
	paired  pairing // what pair was made of
	survey  meet.Survey
	route   meet.Route // its Bound is 0 while iterations are too small to sample
	meeting *meet.Tree // while an iteration has a store

	// The time that iterations took, and their nodes, as costly as those of package ida.
	proving time.Duration
	proven  float64
}

type pairing struct {
	forward, back *pdb.Set
	states        int // of the automaton
}

// tree returns the tree of the route in hand.
func (t *tabled) tree(bound int) proof.Tree {
	var tree proof.Tree = ida.Tree{Engine: t.expander, Frame: t.frame, Root: t.root, Bound: bound, Forecast: t.Forecast.Next()}
	if t.meeting != nil {
		tree = t.meeting
	} else if t.Reversed {
		tree = ida.Tree{Engine: t.back.expander, Frame: frame.Of(t.Board), Root: t.back.root, Bound: bound, Forecast: t.Forecast.Next()}
	}
	if t.Reversed {
		return reversedTree{tree}
	}
	return tree
}

// reversedTree is a tree from the goal to the start, whose solutions are turned round.
type reversedTree struct{ proof.Tree }

func (t reversedTree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	moves, err := t.Tree.Search(path, poll)
	frame.Reverse(moves)
	return moves, err
}

// chooseRoute samples the next iteration, if it is large, and makes its cheapest route the forecast.
func (t *tabled) chooseRoute() error {
	_, reversed, _ := t.Begun(&t.Prover)
	if t.Forecast.Next() < t.engine.tuning.sampleFrom && t.route.Bound == 0 && !reversed {
		return nil
	}
	t.chooseBackTables(reversed)
	t.route = meet.Route{}
	if ok, err := t.pairUp(); !ok || t.Over() || t.Best.LowerBound > t.root.Estimate()+widestGap {
		return err
	}
	if bound := t.Best.LowerBound; t.survey.Bound != bound {
		t.survey = t.sample(bound, min(t.Forecast.Next(), t.nodesLeft()))
	}
	t.route = t.survey.Best(t.limits(t.Tables.Memory() / 2))
	t.Forecast.Expect(t.route.Cost())
	return nil
}

// backGain guesses by how much tables for the way back divide the nodes of an iteration.
func backGain(nodes float64) float64 { return max(1, math.Pow(nodes/gainFrom, gainPower)) }

// backGainOf is the gain of a tier for the way back over the one in hand.
// Smaller tables on one side lose about the square root of what they would on both.
func (t *tabled) backGainOf(tier int) float64 {
	if t.back.Set != nil {
		return math.Sqrt(gain(tier - t.back.Tier))
	}
	return backGain(t.Forecast.Next()) / math.Sqrt(gain(t.ladder.Tier-tier))
}

// chooseBackTables gets the tables for the way back that pay on the next iteration.
// If its saved units are reversed, it gets any that fit: going on without them would lose those.
func (t *tabled) chooseBackTables(reversed bool) {
	t.back.Tiers = pdb.Plans(frame.Of(t.Board).Case)[:t.ladder.Tier+1]
	d := anytime.Demand{Work: t.Forecast.Next() * nodeTime, Spare: t.SideWork(), Needed: reversed && t.back.Set == nil}
	if d.Needed {
		d.Spare = math.Inf(1)
	} else if !t.Committed(&t.Prover) {
		d.Proof = t.Forecast.Sum(t.iterations()) * nodeTime
	}
	tier := t.back.Choose(d)
	if d.Needed && tier >= 0 {
		set := t.Tables.Load(t.back.Tiers[tier].Recipes())
		defer set.Release()
		for set.Pending() && !t.Over() {
			_, _ = t.Await(set) // Climb tells of a failure
		}
	}
	t.back.Climb(tier)
}

// pairUp makes the two sides anew if the tables or the automaton have changed. It reports whether they can be sampled.
func (t *tabled) pairUp() (ok bool, err error) {
	ends := t.ends()
	start, goal := ends[0], ends[1]
	now := pairing{goal.Set, start.Set, len(t.machine)}
	if now == t.paired {
		return t.pair.Forward != nil, nil
	}
	t.paired, t.pair, t.survey = now, meet.Pair{}, meet.Survey{}
	if start.Set != nil {
		t.back.expander = expand.NewEngine(start.Set, t.machine)
		if t.back.root, err = t.back.expander.Root(frame.Of(t.Board).Homes(t.Goal)); err != nil {
			t.RelyOn(t.back.Set) // so that these are the tables to discard
			return false, err
		} else if err := t.Raise(t.back.root.Estimate()); err != nil {
			return false, err
		}
	}
	pair, err := meet.NewPair(start, goal, t.machine)
	if errors.Is(err, meet.ErrShape) {
		return false, nil
	} else if err == nil {
		t.pair = pair
	}
	return err == nil, err
}

// sample surveys an iteration, at a small share of so many nodes.
func (t *tabled) sample(bound int, nodes float64) meet.Survey {
	return t.pair.Survey(bound, int(min(max(nodes*sampleShare, leastSample), mostSample)))
}

// limits returns those of the next iteration's route, given the memory for a store.
func (t *tabled) limits(memory int64) (l meet.Limits) {
	l.Begun, l.Reversed, l.Done = t.Begun(&t.Prover)
	l.Stored = meet.Capacity(t.storeWithin(memory))
	l.Slowdown = float64(t.RemoteThreads(&t.Prover)) / fillingThreads
	return l
}

// storeWithin cuts the memory for a store to what other machines can be given, if they are to search.
func (t *tabled) storeWithin(memory int64) int64 {
	if remote := t.Remote(&t.Prover); remote != nil {
		return min(memory, remote.Room())
	}
	return memory
}

// iterate runs the next iteration by its route. later is the nodes of those after it, for the reports.
func (t *tabled) iterate(ctx context.Context, later float64) error {
	t.Reversed, t.Part, t.Via = false, anytime.Part{}, nil
	if t.route.Bound == 0 {
		return t.timed(1, func() error { return t.Iterate(ctx, &t.Prover, 0) })
	}
	memory, release := t.Reserve(t.storeWithin(t.route.StoreBytes()))
	defer release()
	limits := t.limits(memory)
	if nodes := t.nodesLeft(); t.route.Cost() > nodes {
		limits.Stored = min(limits.Stored, resumableShare*nodes/meet.NodeCost)
	}
	route := t.survey.Best(limits)
	if route.Stored > 0 {
		return t.timed(meet.NodeCost, func() error { return t.iterateFromBothEnds(ctx, route, memory, later/meet.NodeCost) })
	}
	t.Reversed, t.Part.Later = route.Reversed, later
	if remote := t.Remote(&t.Prover); remote != nil && t.hasChosenViews() {
		t.Via = &guided{Remote: remote, route: &proof.Route{Ahead: t.viewsTowards(route.Reversed)}}
	}
	return t.timed(1, func() error { return t.Iterate(ctx, &t.Prover, 0) })
}

func (t *tabled) iterateFromBothEnds(ctx context.Context, route meet.Route, memory int64, later float64) error {
	store, err := tablefile.Alloc(int(memory))
	if err != nil {
		return err
	}
	defer store.Free()
	filling := route.Stored / (route.Stored + route.Searched)
	t.BeginProving(anytime.Part{After: 1 - filling, Later: route.Searched + later})
	remote := t.Remote(&t.Prover)
	if remote != nil && route.Stored >= t.Keeper.Pace().Long {
		t.meeting, err = t.fillOn(ctx, remote, route, store.Bytes)
	} else {
		t.meeting, err = t.pair.Fill(ctx, t.Cores, route, store.Bytes, t.Work)
	}
	if err != nil {
		return err
	}
	defer func() { t.meeting, t.Via = nil, nil }()
	if remote != nil {
		defer t.shareStore(ctx, remote, route, store.Bytes)()
	}
	t.Reversed, t.Part = route.Reversed, anytime.Part{Before: filling, Later: later}
	return t.Iterate(ctx, &t.Prover, 0)
}

// timed runs an iteration whose nodes have the given cost, and keeps count of this machine's speed.
func (t *tabled) timed(nodeCost float64, iterate func() error) error {
	began, before, bound := time.Now(), t.Nodes(), t.Best.LowerBound
	err := iterate()
	t.proving, t.proven = t.proving+time.Since(began), t.proven+nodeCost*float64(t.Nodes()-before)
	if t.route.Bound != 0 && t.Best.LowerBound > bound {
		t.Forecast.Expect(t.route.Cost() * singleTileGrowth.Typical)
	}
	return err
}

// reported is later for the reports of progress, and costs nothing if nobody reads those.
func (t *tabled) reported() float64 {
	if t.route.Bound == 0 || t.Progress == nil && t.Keeper == nil {
		return 0
	}
	return t.later(min(t.route.Cost(), t.nodesLeft()))
}

// later returns the nodes of the iterations after the next, if the incumbent is a shortest
// solution. It samples the last of them, at a small share of the given nodes.
func (t *tabled) later(nodes float64) float64 {
	count, last := t.iterations()-1, t.Best.Length-2
	if !t.Best.Found || count <= 0 || last != t.limit() || last > t.root.Estimate()+widestGap {
		return 0
	}
	limits := t.limits(t.Tables.Memory() / 2)
	g := singleTileGrowth.Typical
	return t.sample(last, nodes).Best(meet.Limits{Stored: limits.Stored}).Cost() * (1 - math.Pow(g, -float64(count))) / (1 - 1/g)
}

// foresee estimates the time for the rest of a proof that the time limit has stopped.
func (t *tabled) foresee() {
	if !t.outermost || t.Settled() || !t.Best.Found || t.expander.IsZero() || !errors.Is(t.Context().Err(), context.DeadlineExceeded) {
		return
	}
	nodes := t.Forecast.Sum(t.iterations())
	if ok, _ := t.pairUp(); ok && !t.Settled() && t.Best.Length <= t.root.Estimate()+widestGap {
		spent := float64(t.Clock.Elapsed()) / nodeTime
		nodes = t.sample(t.Best.LowerBound, spent).Best(t.limits(t.Tables.Memory()/2)).Cost() + t.later(spent)
	}
	// Until iterations have run for long enough, the usual speed counts too.
	const priorNodes = 100_000
	pace := (float64(t.proving) + priorNodes*nodeTime/float64(t.Cores.Total())) / (t.proven + priorNodes)
	nanos := nodes * (1 + beamShare) * pace
	if cost := t.Tables.Cost(pdb.Plans(frame.Of(t.Board).Case)[t.ladder.Tier].Recipes()); t.back.Set == nil && cost.Peak <= t.Tables.Memory() {
		nanos = min(nanos, nanos/backGain(nodes)+float64(cost.Work)/float64(t.Cores.Total()))
	}
	t.Best.ProofTime = max(1, anytime.Duration(nanos))
}

package engine

import (
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// nodeTime is the nanoseconds of one of IDA*'s nodes (BenchmarkRefute in package ida).
	nodeTime = 70
	// beamDetour is how far above twice the bound the first beam looks. Even a narrow one finds a solution within that.
	beamDetour = 40
	// While no tables are loaded, a board of over ProvenCells gives these parts of its time
	// to a proof without them, and to a solution in case they come late.
	earlyProofPart, earlySolutionPart = 25, 5
	maxEarlySolution                  = 20 * time.Millisecond
)

// singleTileGrowth covers the iterations of random 15- and 24-puzzles.
var singleTileGrowth = anytime.Growth{Least: 1.5, Typical: 5, Most: 8}

// ladder is the tiers of the pattern databases for one end of a search.
type ladder = anytime.Ladder[board.Move, *pdb.Plan]

// tabled is the [anytime.Method] on pattern databases.
type tabled struct {
	*job
	anytime.Prover
	router
	frame frame.Frame

	ladder   *ladder
	machine  fsm.Machine
	expander expand.Engine
	root     expand.Node
	fringe   *ida.Fringe
	scored   bool     // the beam with a learned score has had its time
	lastBeam bool     // has run
	nextKind beamKind // of the next beam of the greatest width
}

func (j *job) newTabled() *tabled {
	t := &tabled{job: j, frame: frame.Of(j.Goal)}
	t.ladder = anytime.NewLadder(j.Run, pdb.Plans(t.frame.Case), t.gainOf, nodeTime)
	t.back.ladder = anytime.NewLadder[board.Move, *pdb.Plan](j.Run, nil, t.backGainOf, 0)
	t.Prover = anytime.Prover{Pruning: Automaton, Forecast: anytime.Forecast{Growth: singleTileGrowth}, Tree: t.tree}
	t.climb(-1)
	return t
}

func (j *job) withTables() error {
	t := j.newTabled()
	if t.ladder.Set == nil {
		if err := t.tryWithoutTables(); err != nil || j.Over() {
			return err
		}
	}
	defer t.release()
	if j.Progress != nil {
		if err := j.firstSolution(); err != nil {
			return err
		}
	}
	if err := j.Alternate(t); err != nil || t.ladder.Set != nil || j.Over() {
		t.foresee()
		return err
	}
	return j.withoutTables()
}

// release gives the tables back.
func (t *tabled) release() {
	t.fringe.Release()
	t.ladder.Release()
	t.back.Release()
	for _, pool := range t.chosen.pools {
		pool.Release()
	}
}

// tryWithoutTables gives an easy board the chance to need none. Under a time
// limit it also finds a fair solution, in case the tables come late.
func (t *tabled) tryWithoutTables() error {
	nodes, large := int64(quickNodes), t.frame.Size.Cells() > ProvenCells
	if large {
		nodes = max(nodes, int64(min(t.Clock.Left(), DefaultTime)/earlyProofPart/nodeTime))
	}
	if _, err := t.tryProof(nodes); err != nil || t.Over() || !large || t.Clock.Left() == budget.Forever {
		return err
	}
	if err := t.firstSolution(); err != nil {
		return err
	}
	return t.improveInStages(time.Now().Add(min(t.Clock.Left()/earlySolutionPart, maxEarlySolution)))
}

func (t *tabled) Plan() (anytime.Outlook, error) {
	if err := t.chooseTables(); err != nil || t.ladder.Set == nil {
		return anytime.Outlook{}, err
	}
	if err := t.chooseRoute(); err != nil {
		return anytime.Outlook{}, err
	}
	return anytime.Outlook{
		Prover: &t.Prover, Step: t.Forecast.Next() * nodeTime, Proof: t.Forecast.Sum(t.iterations()) * nodeTime, BeamShare: beamShare,
	}, nil
}

// nodesLeft returns the nodes that there is time for.
func (t *tabled) nodesLeft() float64 { return t.WorkLeft() / nodeTime }

// iterations counts those that remain, up to the limit.
func (t *tabled) iterations() int { return (t.limit()-t.Best.LowerBound)/2 + 1 }

// limit returns the greatest length that is still of interest.
func (t *tabled) limit() int {
	limit := 2*t.Best.LowerBound + t.Best.LowerBound&1 + beamDetour
	if t.Best.Found {
		limit = min(limit, t.Best.Length-2)
	}
	return limit
}

// Prove runs the next iteration. If that goes to other machines, its beam runs here meanwhile,
// since they would all stand idle if it came first. Whichever settles the bound ends the other.
func (t *tabled) Prove() error {
	if t.fromFringe() {
		return t.timed(1, t.iterateFromFringe)
	}
	if err := t.chooseViews(t.Context()); err != nil || t.Over() {
		return anytime.UnlessStopped(err)
	}
	remote, step, later := t.RemoteThreads(&t.Prover), t.Forecast.Next()*nodeTime, t.reported()
	// A beam that takes longer than the iteration is wasted.
	width := t.widthFor(min(step*beamShare, t.SideWork(), step/2*float64(t.Cores.Available())/float64(max(1, remote))))
	if remote <= 1 || width < 2*t.Width {
		return t.iterate(t.Context(), later)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	t.Width = width
	bound := t.Best.LowerBound
	s, reversed, err := t.newBeam(width, 0)
	if err != nil {
		return err
	}
	var beside budget.Group
	var beamErr error
	beside.Go(func() {
		t.Cores.Enter(ctx)
		defer t.Cores.Leave()
		var length int
		beside.Do(func() { length, beamErr = t.runBeam(ctx, s, reversed) })
		if length == bound || beside.Failed() {
			cancel()
		}
	})
	beside.Do(func() { err = t.iterate(ctx, later) })
	cancel()
	t.Cores.Idle(ctx, beside.Wait)
	return errors.Join(anytime.UnlessStopped(beamErr), anytime.UnlessStopped(err))
}

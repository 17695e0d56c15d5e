package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/beam"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/search"
)

const (
	// nodeTime is the nanoseconds of one of IDA*'s nodes (BenchmarkRefute in package ida).
	nodeTime = 70
	// beamCost is how many of IDA*'s nodes one of a beam's costs.
	beamCost = 1.8
	// beamFrom is the size of iteration from which a beam before it pays.
	beamFrom = 50_000
	// beamShare is the part of an iteration's work that the beam before it may take.
	beamShare = 0.08
	// A beam narrows so as to end within a share of the time left, or within nearly all if it is the last.
	beamTime, lastBeamTime = 0.2, 0.98
	// lastBeamExcess is how much wider the last beam starts than its time allows, since it narrows by itself.
	lastBeamExcess = 3
	// beamDetour is how far above twice the bound the first beam looks. Even a narrow one finds a solution within that.
	beamDetour = 40
	// While no tables are loaded, a board of over ProvenCells gives these parts of its time
	// to a proof without them, and to a solution in case they come late.
	earlyProofPart, earlySolutionPart = 25, 5
	maxEarlySolution                  = 20 * time.Millisecond
)

// singleTileGrowth covers the iterations of random 15- and 24-puzzles.
var singleTileGrowth = anytime.Growth{Least: 1.5, Typical: 5, Most: 8}

// tabled is the [anytime.Method] on pattern databases.
type tabled struct {
	*job
	*history
	anytime.Prover
	router
	frame frame.Frame

	set      *tablecache.Set
	tier     int // of set, in the history's plans
	awaited  int // the highest tier that has been waited for
	machine  fsm.Machine
	expander expand.Engine
	root     expand.Node
	booked   int64 // nodes that the history knows of
	lastBeam bool  // has run
}

func (j *job) newTabled() *tabled {
	t := &tabled{job: j, frame: frame.Of(j.Goal), tier: -1, awaited: -1}
	t.history = j.engine.histories.Get(t.frame.Case, func() *history { return &history{Case: t.frame.Case, plans: pdb.Plans(t.frame.Case)} })
	t.Prover = anytime.Prover{Pruning: Automaton, Forecast: anytime.Forecast{Growth: singleTileGrowth}, Tree: t.tree}
	t.takeLoaded()
	return t
}

func (j *job) withTables() error {
	t := j.newTabled()
	if t.set == nil {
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
	if err := j.Alternate(t); err != nil || t.set != nil || j.Over() {
		t.foresee()
		return err
	}
	return j.withoutTables()
}

// release books the board as finished, and gives its tables back.
func (t *tabled) release() {
	t.book(true)
	t.set.Release()
	t.back.set.Release()
	for _, pool := range t.chosen.pools {
		pool.Release()
	}
}

// tryWithoutTables gives an easy board the chance to need none. Under a time
// limit it also finds a fair solution, in case the tables come late.
func (t *tabled) tryWithoutTables() error {
	nodes, large := int64(quickNodes), t.Size.Cells() > ProvenCells
	if large {
		nodes = max(nodes, int64(min(t.Clock.Left(), DefaultTime)/earlyProofPart/nodeTime))
	}
	defer func() { t.booked = t.Nodes() }()
	if _, err := t.tryProof(nodes); err != nil || t.Over() || !large || t.Clock.Left() == budget.Forever {
		return err
	}
	if err := t.firstSolution(); err != nil {
		return err
	}
	return t.improveInStages(time.Now().Add(min(t.Clock.Left()/earlySolutionPart, maxEarlySolution)))
}

func (t *tabled) Plan() (anytime.Outlook, error) {
	if err := t.chooseTables(); err != nil || t.set == nil {
		return anytime.Outlook{}, err
	}
	if err := t.chooseRoute(); err != nil {
		return anytime.Outlook{}, err
	}
	return anytime.Outlook{
		Prover: &t.Prover, Step: t.Forecast.Next() * nodeTime, Proof: t.Forecast.Sum(t.iterations()) * nodeTime, BeamShare: beamShare,
	}, nil
}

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

// widthFor returns the width of a beam that takes about the given work.
func (t *tabled) widthFor(work float64) int {
	return int(max(beam.MinWidth, min(beam.MaxWidth, work/nodeTime/beamCost/float64(t.Best.LowerBound+1))))
}

func (t *tabled) Improve(work float64, last bool) (ran bool, err error) {
	width, share := t.widthFor(work), beamTime
	pays := t.Forecast.Next() > min(beamFrom, t.SideWork()/nodeTime) && width >= 2*t.Width
	if last {
		width, share, pays, t.lastBeam = t.widthFor(lastBeamExcess*work), lastBeamTime, !t.lastBeam, true
	}
	if !pays || t.RemoteThreads(&t.Prover) > 1 {
		return false, nil
	}
	t.Width = width
	t.Begin(search.Improving, time.Time{})
	s, reversed := t.newBeam(width)
	s.Deadline, s.Report = t.After(share), t.Work
	_, err = t.runBeam(t.Context(), s, reversed)
	return true, err
}

// newBeam returns a beam from the end whose tree is smaller. On random 24-puzzles that one finds a shortest solution more often.
func (t *tabled) newBeam(width int) (s beam.Search, reversed bool) {
	s = beam.Search{Engine: t.expander, Root: t.root.Within(t.limit()), Cores: t.Cores, Width: width}
	if reversed = t.survey.BackIsSmaller(); reversed {
		s.Engine, s.Root = t.back.expander, t.back.root.Within(t.limit())
	}
	return s, reversed
}

// runBeam runs a beam as wide as the memory allows, and returns the length of its solution, or 0.
func (t *tabled) runBeam(ctx context.Context, s beam.Search, reversed bool) (length int, err error) {
	memory, release := t.Reserve(int64(s.Width) * beam.NodeBytes)
	defer release()
	s.Width = max(beam.MinWidth, int(memory/beam.NodeBytes))
	moves, found, err := s.Run(ctx)
	if !found {
		return 0, err
	} else if reversed {
		frame.Reverse(frame.Of(t.Board).Back(moves))
	} else {
		t.frame.Back(moves)
	}
	return len(moves), t.Offer(moves)
}

// Prove runs the next iteration. If that goes to other machines, its beam runs here meanwhile,
// since they would all stand idle if it came first. Whichever settles the bound ends the other.
func (t *tabled) Prove() error {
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
	s, reversed := t.newBeam(width)
	var beside sync.WaitGroup
	var beamErr error
	beside.Go(func() {
		t.Cores.Enter(ctx)
		defer t.Cores.Leave()
		var length int
		if length, beamErr = t.runBeam(ctx, s, reversed); length == bound {
			cancel()
		}
	})
	err := t.iterate(ctx, later)
	cancel()
	t.Cores.Idle(ctx, beside.Wait)
	return errors.Join(anytime.UnlessStopped(beamErr), anytime.UnlessStopped(err))
}

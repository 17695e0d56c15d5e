package solve

import (
	"context"
	"math"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/beam"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// Effort is planned in nodes, not by the clock, so that a search with no time
// limit does the same on every machine.
const (
	nodeTime = 70 * time.Nanosecond
	// beamCost is how many of IDA*'s nodes one of a beam's costs.
	beamCost = 1.8
	// beamFrom is the size of iteration from which a beam before it pays.
	beamFrom = 50_000
	// beamShare is the part of an iteration's work that the beam before it may take.
	beamShare = 0.08
)

// tabled is a search on pattern databases. Beams bring the best solution down
// and iterations of IDA* push the lower bound up, until the two meet.
type tabled struct {
	*search
	*family
	frame frame.Frame
	homes []int

	set      *pdb.Set
	tier     int // of set, in the family's plans
	awaited  int // the highest tier that has been waited for
	engine   expand.Engine
	root     expand.Node
	bound    int // of the next iteration
	forecast forecast
	width    int   // of the widest beam so far
	booked   int64 // nodes that the family knows of

	long *proof.Proof // nil while the proof is short, or if nobody keeps it
}

func (s *search) newTabled() *tabled {
	t := &tabled{search: s, frame: frame.Of(s.goal), awaited: -1}
	t.family, t.homes = s.familyOf(t.frame.Case), t.frame.Homes(s.board)
	t.set, t.tier = s.library.Best(t.plans)
	return t
}

func (s *search) withTables() error {
	t := s.newTabled()
	if t.set == nil {
		if err := t.tryWithoutTables(); err != nil || s.over() {
			return err
		}
	}
	defer func() {
		if t.long != nil {
			_ = t.keep() // only opening the proof can fail
		}
		t.book(true)
		t.set.Release()
	}()
	if s.options.Progress != nil {
		if err := s.firstSolution(); err != nil {
			return err
		}
	}
	lastBeam := false
	for !s.over() {
		if err := t.grow(); err != nil {
			return err
		}
		if t.set == nil {
			return s.withoutTables()
		}
		opened := t.long != nil
		err := t.keep()
		next, left := t.forecast.next(), t.nodesLeft()
		switch width := t.widthFor(min(next*beamShare, left/16)); {
		case err != nil || s.over():
		case !opened && t.long != nil:
			// The checkpoint may call for other tables. And whoever comes back
			// to a proof, or spreads it, wants the time spent on the proof.
			lastBeam = lastBeam || t.hooks().Remote != nil || t.long.Resumed
		case t.remoteThreads() > 1:
			err = t.iterateBesideBeam(width)
		case next > min(beamFrom, left/30) && width >= 2*t.width:
			err = t.runBeam(width, 0.2)
		case !lastBeam && next > left/30 && t.proofNodes() > left:
			// The proof is out of reach, so the rest of the time goes to a shorter solution.
			lastBeam = true
			err = t.runBeam(t.widthFor(3*left), 0.98)
		default:
			err = t.iterate(s.clock.Context())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tryWithoutTables gives an easy board the chance to need none. Under a time
// limit it also finds a fair solution, in case the tables come late.
func (t *tabled) tryWithoutTables() error {
	nodes := int64(glanceNodes)
	if t.Size.Cells() > provenCells {
		nodes = max(nodes, int64(min(t.clock.Left(), DefaultTime)/25/nodeTime))
	}
	defer func() { t.booked = t.nodes.Load() }()
	if err := t.newNearProof().push(t.clock.Context(), nodes); err != nil || t.settled() {
		return err
	}
	if t.Size.Cells() <= provenCells || t.clock.Left() == budget.Forever {
		return nil
	}
	if err := t.firstSolution(); err != nil {
		return err
	}
	return t.improveInStages(time.Now().Add(min(t.clock.Left()/5, 20*time.Millisecond)))
}

// nodesLeft returns how many nodes there is time for.
func (t *tabled) nodesLeft() float64 {
	if left := t.clock.Left(); left < budget.Forever {
		return float64(left/nodeTime) * float64(t.cores.Available())
	}
	return math.Inf(1)
}

// proofNodes returns the nodes that would refute every length below the best solution's.
func (t *tabled) proofNodes() float64 {
	return t.forecast.sum((t.limit()-t.bound)/2 + 1)
}

// limit returns the greatest length that is still of interest.
func (t *tabled) limit() int {
	limit := 2*t.bound + t.bound&1 + 40
	if t.best.Found {
		limit = min(limit, len(t.best.Moves)-2)
	}
	return limit
}

// widthFor returns the width of a beam that costs about as much as the given nodes.
func (t *tabled) widthFor(nodes float64) int {
	return int(max(beam.MinWidth, min(beam.MaxWidth, nodes/beamCost/float64(t.bound+1))))
}

// runBeam runs a beam, which narrows so as to take at most a share of the time left.
func (t *tabled) runBeam(width int, share float64) error {
	var deadline time.Time
	if left := t.clock.Left(); left < budget.Forever {
		deadline = time.Now().Add(time.Duration(share * float64(left)))
	}
	t.width = width
	t.begin(Improving)
	return t.searchBeam(t.clock.Context(), width, deadline, t.work)
}

func (t *tabled) searchBeam(ctx context.Context, width int, deadline time.Time, report func(nodes int64, done float64)) error {
	memory, release := t.reserve(int64(width) * beam.NodeBytes)
	defer release()
	moves, found, err := beam.Search{
		Engine: t.engine, Root: t.root.Within(t.limit()), Width: max(beam.MinWidth, int(memory/beam.NodeBytes)),
		Deadline: deadline, Threads: t.cores.Available(), Report: report,
	}.Run(ctx)
	if !found {
		return err
	}
	return t.offer(t.frame.Back(moves))
}

// iterate finds a solution of t.bound moves, or proves that there is none.
func (t *tabled) iterate(ctx context.Context) error {
	return t.conclude(t.searchBound(ctx))
}

// conclude takes in what searchBound returned.
func (t *tabled) conclude(moves []board.Move, nodes float64, err error) error {
	if err != nil {
		return err
	} else if moves != nil {
		return t.offer(moves)
	}
	t.forecast.record(nodes)
	t.bound += 2
	t.raise(t.bound)
	return nil
}

// searchBound returns a solution of t.bound moves or nil, and the iteration's nodes.
func (t *tabled) searchBound(ctx context.Context) (moves []board.Move, nodes float64, err error) {
	if t.long != nil {
		moves, err = t.iterateLong(ctx, t.long, t.tree(t.bound), t.forecast.next())
		return moves, t.long.Spent, err
	}
	before := t.nodes.Load()
	t.begin(Proving)
	moves, _, err = ida.Iteration{
		Engine: t.engine, Root: t.root.Within(t.bound), Forecast: t.forecast.next(), Cores: t.cores, Report: t.work,
	}.Run(ctx)
	return t.frame.Back(moves), float64(t.nodes.Load() - before), err
}

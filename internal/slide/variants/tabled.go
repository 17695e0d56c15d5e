package variants

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
	"github.com/taquin/taquin/search"
)

// These were measured and tuned on random layouts of 14 to 36 cells, on an AMD EPYC (Zen 5).
const (
	// The nanoseconds of a node in each search.
	meetNanos, beamNanos, treeNanos = 400.0, 250.0, 80.0
	// beamShare is the part of a step's work that the beam before it may take.
	beamShare = 0.3
	// optimism is how many times too long a proof may look and still be tried: a shorter solution may yet cut it down.
	optimism = 4
	// If tiles are identical, a meeting takes over from an iteration of meetFrom nodes for each thread.
	meetFrom = 3e4
	// If all tiles differ, it does from lateMeetFrom, and only where IDA* cannot search from both ends.
	lateMeetFrom = 1e6
	// halfCost is how many of IDA*'s nodes one from both ends costs, and storeBytes the memory for one that is stored.
	halfCost, storeBytes = 1.3, 2.0
	// An iteration that turns out regrowth times larger than its forecast is planned again.
	regrowth = 3
	// shortenShare is the part of the last work that goes to constructions, where there are no tables.
	shortenShare = 0.6

	minWidth, maxWidth = 16, 1 << 20
)

// treeGrowth covers the iterations of IDA*, from corridors to a goal that ignores most tiles.
var treeGrowth = anytime.Growth{Least: 1.2, Typical: 4, Most: 6}

// tabled is the [anytime.Method] on tables that are built for the layout.
type tabled struct {
	*job
	anytime.Prover
	guide kernel.Guide
	// ends has the one towards the start only if a search can start from the goal.
	ends []end

	// The nanoseconds of a node in each search, in the problem's metric.
	meetNanos, beamNanos, treeNanos float64

	// meets tells whether the proof is made from both ends, by the meeting. Otherwise IDA* makes it.
	// outgrown rules that out: the goal has too many states, or the memory has run out.
	meeting         *kernel.Meeting
	meets, outgrown bool
	half            kernel.Half // of the iteration under way
	iterated        bool        // IDA* has finished an iteration
	proofWork       float64     // that has been done on the tables in hand
	beams           int
	// Whether the last beams and solveNumbered have run, and whether the search is to end.
	lastBeam, numbered, givenUp bool
}

func (j *job) newTabled(space *kernel.Space) *tabled {
	t := &tabled{job: j, guide: kernel.Guide{Space: space}, outgrown: !space.HasFewGoals()}
	more := space.PushNanos()
	t.meetNanos, t.beamNanos, t.treeNanos = meetNanos+more, beamNanos+more, treeNanos+more
	_, prunings := j.Identity()
	t.Prover = anytime.Prover{Pruning: prunings[0], Forecast: anytime.Forecast{Growth: treeGrowth}}
	t.Tree = func(length int) proof.Tree { return t.tree(length) }
	t.openEnds()
	return t
}

func (t *tabled) close() {
	t.closeMeeting()
	for _, e := range t.ends {
		e.Release()
	}
}

func (t *tabled) closeMeeting() {
	if t.meeting != nil {
		t.meeting.Close()
		t.meeting = nil
	}
}

// limit returns the greatest length that is still of interest.
func (j *job) limit() int {
	limit := min(j.Best.Length-1, kernel.MaxLength)
	if j.MaxLength > 0 {
		limit = min(limit, j.MaxLength)
	}
	if !j.Possible(limit) {
		limit--
	}
	return limit
}

func (t *tabled) poll(nodes int64) error {
	t.Work(nodes, 0)
	return t.Cores.Poll(t.Context())
}

func (t *tabled) Plan() (anytime.Outlook, error) {
	if t.givenUp {
		return anytime.Outlook{}, nil
	}
	t.meets = t.meets || !t.outgrown && t.meetingPays()
	if t.upgrade() {
		t.closeMeeting()
		t.proofWork, t.Width = 0, t.Width/4
	}
	if t.proofWork == 0 {
		if err := t.Raise(t.guide.Bound()); err != nil {
			return anytime.Outlook{}, err
		}
	}
	if t.meeting == nil && t.meets && !t.Settled() {
		var err error
		t.meeting, err = kernel.NewMeeting(t.guide, t.Reserve, t.Tables.Memory()/2)
		if err != nil {
			t.giveUpMeeting()
		}
	}
	step, all := t.forecast()
	t.proof = all / optimism / float64(t.Cores.Available())
	// Layers may grow slowly. So that the beams keep up, a step counts for at least a share of those before it.
	return anytime.Outlook{Prover: &t.Prover, Step: max(step, t.proofWork/2), Proof: all / optimism, BeamShare: beamShare}, nil
}

// meetingPays reports whether a best-first search is likely to be quicker than IDA*. Its nodes are far
// slower, but it has no duplicates, of which pushes and identical tiles give IDA* many.
func (t *tabled) meetingPays() bool {
	begun, _, _ := t.Begun(&t.Prover)
	each := t.Forecast.Next() / float64(t.Cores.Available())
	return !begun && (t.MultiTile || each > meetFrom && t.guide.HasIdentical() || each > lateMeetFrom && !t.guide.HasHalves())
}

// forecast returns the work of the next step for the lower bound, and that of the whole proof.
// The search from both ends has one thread, so its work counts for all of them.
func (t *tabled) forecast() (step, all float64) {
	if t.meeting == nil {
		return t.Forecast.Next() * t.treeNanos, t.Forecast.Sum((t.limit()-t.Best.LowerBound)/2+1) * t.treeNanos
	}
	step, all = t.meeting.Forecast(t.limit())
	nanos := t.meetNanos * float64(t.Cores.Available())
	return step * nanos, all * nanos
}

func (t *tabled) giveUpMeeting() {
	t.closeMeeting()
	t.meets, t.outgrown = false, true
	t.Forecast.Expect(max(1, t.proofWork/t.treeNanos))
}

func (t *tabled) Prove() error {
	before := t.Nodes()
	if t.meeting == nil {
		defer func() { t.proofWork += float64(t.Nodes()-before) * t.treeNanos }()
		return t.iterate()
	}
	t.Begin(search.Proving, time.Time{})
	solution, err := t.meeting.Step(t.limit(), t.poll)
	t.proofWork += float64(t.Nodes()-before) * t.meetNanos
	if solution != nil {
		if err := t.Offer(solution); err != nil {
			return err
		}
	}
	if err := t.Raise(t.meeting.Bound()); err != nil {
		return err
	}
	if errors.Is(err, kernel.ErrMemory) {
		t.giveUpMeeting()
		return nil
	}
	return err
}

// likely returns about the length of a beam's solution. In the multi-tile metric the bound of a large board says too little.
func (t *tabled) likely() int { return min(t.Best.Length, 3*max(t.Best.LowerBound, t.distance/2)+10) }

func (t *tabled) Improve(work float64, last bool) (ran bool, err error) {
	// The proof may look out of reach only because the beams have been narrow.
	if last && !t.lastBeam && t.hasTables() && t.widthFor(t.SideWork()) >= max(minWidth, 2*t.Width) {
		work, last = t.SideWork(), false
	}
	if last && t.onlyProof {
		t.givenUp = true
		return true, nil
	}
	if !t.numbered && !t.onlyProof && (last || work > numberedShare*float64(engine.DefaultTime)) {
		t.numbered = true
		return true, t.solveNumbered(false)
	}
	width := t.widthFor(work)
	if last && !t.lastBeam {
		t.lastBeam = true
		return true, t.lastBeams()
	} else if last || width < max(minWidth, 2*t.Width) {
		return false, nil
	}
	t.Width = width
	t.Begin(search.Improving, time.Time{})
	t.beams++
	return true, t.beam(t.beams%t.directions(), width, time.Time{}, t.limit(), t.likely())
}

func (t *tabled) widthFor(work float64) int {
	return int(min(maxWidth, work/t.beamNanos/float64(t.likely())))
}

// hasTables reports whether the layout is small enough for any.
func (t *tabled) hasTables() bool { return len(t.ends[kernel.Forward].series.upTo(1)) > 1 }

// directions returns 2 if a beam can start from the goal too, which takes tables towards the start.
func (t *tabled) directions() int {
	if t.meets || t.halved() {
		return 2
	}
	return 1
}

// lastBeams spends the time that is left on a beam in each direction, side by side if there are threads for that.
func (t *tabled) lastBeams() error {
	if !t.hasTables() && t.hasWalls() { // a beam over the whole board then stalls, unless that is near its goal
		if err := t.shorten(t.After(shortenShare)); err != nil || t.Over() {
			return err
		}
	}
	end := t.After(anytime.LastShare)
	t.Begin(search.Improving, end)
	threads := min(t.directions(), t.Cores.Available())
	errs := make([]error, t.directions())
	limit, likely := t.limit(), t.likely()
	err := t.Cores.EachOn(t.Context(), threads, len(errs), func(direction int) bool {
		span := time.Until(end)
		if threads == 1 {
			limit, likely = t.limit(), t.likely()
			if direction+1 < len(errs) {
				span /= 2
			}
		}
		const excess = 1.5 // it narrows by itself
		width := int(max(minWidth, math.Min(maxWidth, excess*float64(span)/t.beamNanos/float64(likely))))
		errs[direction] = t.beam(direction, width, time.Now().Add(span), limit, likely)
		return errs[direction] == nil
	})
	return errors.Join(append(errs, err)...)
}

// beam runs one beam. If that stalls and nothing but a construction is known, the solution is constructed from its best board.
// Any thread may call it.
func (t *tabled) beam(direction, width int, deadline time.Time, limit, likely int) error {
	const mostDetour = 3 // times the likely length
	b := kernel.Beam{Guide: t.guide, End: direction, Limit: min(limit, mostDetour*likely), Likely: likely, Deadline: deadline, Poll: t.poll, Meeting: t.meeting}
	want := int64(width) * b.NodeBytes()
	if !t.hasTables() {
		want = min(want, passBytes)
	}
	memory, release := t.Reserve(want)
	defer release()
	b.Width = max(1, int(memory/b.NodeBytes()))
	moves, solved, err := b.Run()
	if !solved && len(moves) > 0 {
		moves, solved = t.finish(moves), true
	}
	if solved {
		return errors.Join(t.Offer(moves), err)
	}
	return err
}

// finish returns a solution that begins with some moves.
func (t *tabled) finish(moves []board.Move) []board.Move {
	reached, _ := t.Board.Apply(moves...) // the result is replayed
	rest, _ := t.planner.Solve(reached.Tiles(), t.Goal.Tiles())
	return slices.Concat(moves, rest)
}

package engine

import (
	"math"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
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
	// multiReuse is the later batches that a batch builds for. The largest tables take as long as a
	// thousand random 15-puzzles do without them, so that few single batches would ever pay for them.
	multiReuse = 2
	// multiBeamShare is the part of an iteration's work that the beam before it may take.
	multiBeamShare = 0.2
	multiMinWidth  = 16
)

// multiTabled is the [anytime.Method] on the multi-tile metric's tables.
type multiTabled struct {
	*job
	anytime.Prover
	ladder   *anytime.Ladder[board.Move, multitile.Plan]
	searcher *multitile.Search
}

// withMultiTileTables returns with the search not over only if no tables could be had.
func (j *job) withMultiTileTables() error {
	t := &multiTabled{job: j}
	t.ladder = anytime.NewLadder(j.Run, multitile.Plans(j.Goal), t.gainOf, multiNodeTime)
	defer t.ladder.Release()
	t.Prover = anytime.Prover{Pruning: byLines, Tree: func(bound int) proof.Tree { return multitile.Tree{Of: t.searcher, Length: bound} }}
	t.Forecast.Growth = anytime.Growth{Least: multitile.Growth, Typical: multitile.Growth, Most: multitile.Growth}
	return j.Alternate(t)
}

// gainOf is the gain of a tier over the one in hand, or else over the first.
func (t *multiTabled) gainOf(tier int) float64 {
	return math.Pow(multiTierGain, float64(tier-max(0, t.ladder.Tier)))
}

func (t *multiTabled) Plan() (anytime.Outlook, error) {
	if err := t.chooseTables(); err != nil || t.ladder.Set == nil {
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

// chooseTables moves to bigger tables when they would pay.
func (t *multiTabled) chooseTables() (err error) {
	// A step counts in full even if the time is too short for it: the next tier is likely to bring it within reach.
	d := anytime.Demand{Work: t.Forecast.Next() * multiNodeTime}
	if t.ladder.Set == nil { // the first tier takes milliseconds, and serves later boards even if it is late
		d.Needed, d.Spare = true, math.Inf(1)
	}
	if t.Waiting() > 0 && t.Clock.Left() == budget.Forever {
		d.Reuse = multiReuse
	}
	tier := t.ladder.Choose(d)
	if t.ladder.Late {
		t.adviseStoring(t.ladder.Tiers[0] == multitile.Plans(board.Last(t.Goal.Size()))[0])
	}
	if tier >= 0 && t.ladder.Set != nil && t.Width == 0 { // so that an interrupt has something to show
		if err := t.runBeam(multiMinWidth); err != nil {
			return err
		}
	}
	if !t.ladder.Climb(tier) {
		return nil
	}
	t.Forecast.SetGain(math.Pow(multiTierGain, float64(t.ladder.Tier)))
	if t.searcher, err = multitile.NewSearch(t.Board, t.Goal, t.ladder.Set.Value.(*multitile.Tables)); err != nil {
		return err
	}
	return t.Raise(t.searcher.Bound())
}

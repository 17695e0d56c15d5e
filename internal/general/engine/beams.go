package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/general/beam"
	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
)

// Work is in nanoseconds of one thread.
const (
	minWidth = 16
	// A first beam on rings has a state for one in ringsPart of the ways to turn two of them. Narrower ones stall.
	ringsPart = 8
	// beamShare is the part of a step's work that the beam before it may take.
	beamShare = 0.15
	// firstBeamFrom is the work of a step that gets a first beam before it, however narrow.
	firstBeamFrom = 1e6
	// Each beam is from minWidening to maxWidening times as wide as the last.
	minWidening, maxWidening = 3, 8
	// paceShare is the part of its turn that a beam is planned for. It cannot narrow, and wide ones miss the cache more.
	paceShare = 0.7
	// While a large puzzle has no solution, a beam is cut short after firstBeamTime, or 1/firstBeamPart of the time. 3-cycles finish it.
	firstBeamTime, firstBeamPart = 400 * time.Millisecond, 2
	// maxBeamLength ends a beam when there is no solution to beat.
	maxBeamLength = 1 << 20
)

// beams is a series of ever wider beams with the same moves.
type beams struct {
	using   []int
	measure bound.Measure // if it is not the job's
	ring    int           // as in [beam.Search]
	width   int
	depth   int     // the moves that the last one made
	pace    float64 // its work for each unit of width
	stalled []int   // its moves, if they reached no goal
}

// widest returns the width that fits the memory.
func (j *Job) widest(b *beams) float64 {
	fixed, perMove := beam.Bytes(j.Points)
	return float64(j.memory() / memoryParts / int64(fixed+perMove*max(b.depth, 2*j.Best.LowerBound)))
}

// widthBesideProof returns the width of the beam to run before a step of the proof, or 0 for none.
func (j *Job) widthBesideProof(work float64) int {
	nodeCost := float64(100 + j.Points + 12*len(j.Moves)) // a fixed part, a copy of the state, and a score for each move
	depth, previous := float64(max(j.allMoves.depth, 2*j.Best.LowerBound)), float64(j.allMoves.width)
	width := min(j.widest(&j.allMoves), work/nodeCost/depth, max(minWidth*minWidth, maxWidening*previous))
	if previous == 0 && j.stepWork > firstBeamFrom {
		return int(max(width, minWidth))
	} else if width < max(minWidth, minWidening*previous) {
		return 0
	}
	return int(width)
}

// beamTurn runs the next of a series.
func (j *Job) beamTurn(b *beams, work float64) (moves []int, ran bool, err error) {
	width := max(minWidth, b.ring*b.ring/ringsPart)
	if b.width > 0 {
		width = int(min(j.widest(b), paceShare*work/b.pace, maxWidening*maxWidening*float64(b.width)))
	}
	if width <= b.width {
		return nil, false, nil
	}
	if moves, err = j.runBeam(b, width); moves == nil && err == nil && b.stalled != nil {
		moves = j.finishStalled(b.stalled)
	}
	return moves, true, err
}

// basicTurn is beamTurn on the basic moves, if those are not all the moves.
func (j *Job) basicTurn(work float64) (moves []int, ran bool, err error) {
	j.basic.using = j.basicMoves()
	if j.basic.using == nil {
		return nil, false, nil
	}
	return j.beamTurn(&j.basic, work)
}

// ringsTurn is beamTurn on the basic moves with a measure for rings that cross, if the puzzle has such.
func (j *Job) ringsTurn(work float64) (moves []int, ran bool, err error) {
	if j.rings.measure == nil {
		j.rings.using = j.basicMoves()
		using := j.rings.using
		if using == nil {
			using = group.Indexes[int](len(j.Moves))
		}
		j.rings.measure = bound.Crossings(j.Problem, j.Goals[j.goal], using, j.poll)
		for _, axis := range j.Reducer().Axes {
			j.rings.ring = max(j.rings.ring, axis.Order)
		}
	}
	if j.rings.measure == nil {
		return nil, false, nil
	}
	return j.beamTurn(&j.rings, work)
}

// basicMoves returns each axis's first move and its inverse, if there are other moves. They are
// the quarter metric's. A beam on them often does better, since its measure foresees small steps.
func (j *Job) basicMoves() (moves []int) {
	for move, s := range j.Reducer().Of {
		if s.Power == 1 || int(s.Power) == j.Reducer().Axes[s.Axis].Order-1 {
			moves = append(moves, move)
		}
	}
	if len(moves) == len(j.Moves) {
		return nil
	}
	return moves
}

// runBeam returns a solution, or nil if the beam stalls or cannot beat the incumbent.
func (j *Job) runBeam(b *beams, width int) ([]int, error) {
	if j.measure == nil {
		j.measure = j.squares(j.goal)
		if sums := j.bounds(); len(sums) > 1 && sums[0].Moves(j.state) > 2*sums[1].Moves(j.state) {
			j.measure = sums[0]
		}
	}
	s := beam.Search{
		Problem: j.Problem, Root: j.state, Measure: cmp.Or(b.measure, j.measure), Ring: b.ring, Using: b.using, Width: width, Longest: maxBeamLength,
		Memory: j.memory() / memoryParts, Cores: j.Cores, Report: func(done float64) { j.Work(0, done) },
	}
	if b.using == nil {
		s.Using = group.Indexes[int](len(j.Moves))
		if j.Best.Found {
			s.Longest = j.Best.Length - j.stride()
		}
	}
	start := time.Now()
	ctx := j.Context()
	if left := j.Clock.Left(); !j.Best.Found && !j.Small() && left < budget.Forever {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, min(left/firstBeamPart, firstBeamTime))
		defer cancel()
	}
	out, err := s.Run(ctx)
	if j.Context().Err() == nil {
		err = anytime.UnlessStopped(err)
	}
	j.Work(out.Nodes, 1)
	j.Width, b.width, b.depth = max(j.Width, width), width, int(out.Nodes/int64(width))+1
	b.pace, b.stalled = float64(time.Since(start)+1)*float64(j.Cores.Available())/float64(width), nil
	if !out.Solved {
		b.stalled = slices.Clip(out.Moves)
		return nil, err
	} else if b.using != nil {
		return j.Reducer().Reduce(out.Moves), nil
	}
	return out.Moves, nil
}

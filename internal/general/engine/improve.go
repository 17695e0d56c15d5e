package engine

import (
	"slices"
	"time"

	"github.com/taquin/taquin/internal/general/beam"
	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/search"
)

// Work is in nanoseconds of one thread.
const (
	minWidth = 16
	// beamShare is the part of a step's work that the beam before it may take.
	beamShare = 0.15
	// firstBeamFrom is the work of a step that gets a first beam before it, however narrow.
	firstBeamFrom = 1e6
	// Beside a proof, a beam is from minWidening to maxWidening times as wide as the last.
	minWidening, maxWidening = 3, 8
	// With no proof in reach, a beam is planned for lastShare of the time, and must be lastWidening times as
	// wide as the last. Wide beams miss the cache more, so beyond trustedWidening a narrower one measures the pace first.
	lastShare, lastWidening, trustedWidening = 0.75, 1.3, 12
	// No step of more than fallbackFrom, or than a side step, is begun without a solution in hand.
	fallbackFrom = 3e8
	// The stabiliser chain's words are shortened in rounds of chainRound, for at most chainWork or chainShare of the work left.
	chainRound, chainWork, chainShare = 2e6, 1e8, 1.0 / 200
	// maxBeamLength ends a beam when there is no solution to beat.
	maxBeamLength = 1 << 20
)

// improver is the part of a job that shortens the solution.
type improver struct {
	measure    bound.Measure
	depth      int     // the moves that the last beam made
	pace       float64 // its nanoseconds for each unit of width
	beamSolves bool
	stalled    []int // the moves of the last beam that reached no goal
	chainUsed  bool
	retried    bool // solvability has had a second try, with all the time
}

// Improve runs a beam, or finishes one that has stalled.
func (j *Job) Improve(work float64, last bool) (ran bool, err error) {
	if !j.Facts.Decided && !j.Best.Found && !j.retried && j.stepWork > fallbackFrom {
		j.retried = true
		return true, j.decide(j.Context())
	} else if j.off.NoGreedy {
		return false, nil
	} else if !j.Best.Found && !j.chainUsed && j.Width > 0 && j.stepWork > min(j.SideWork(), fallbackFrom) {
		return true, j.finishByChain()
	} else if width := j.nextWidth(work, last); width > 0 {
		return true, j.runBeam(width)
	}
	return false, nil
}

// nextWidth returns the width of the beam to run, or 0 for none.
func (j *Job) nextWidth(work float64, last bool) int {
	fixed, perMove := beam.Bytes(j.Points)
	depth, previous := max(j.depth, 2*j.Best.LowerBound), float64(j.Width)
	widest := float64(j.memory() / memoryParts / int64(fixed+perMove*depth))
	if last {
		width := min(widest, lastShare*float64(j.Clock.Left())/j.pace)
		if width > trustedWidening*previous {
			width = trustedWidening / minWidening * previous
		}
		if width > lastWidening*previous {
			return int(width)
		}
		return 0
	}
	nodeCost := float64(100 + j.Points + 12*len(j.Moves)) // a fixed part, a copy of the state, and a score for each move
	width := min(widest, work/nodeCost/float64(depth), max(minWidth*minWidth, maxWidening*previous))
	if j.Width == 0 && j.stepWork > firstBeamFrom {
		return int(max(width, minWidth))
	} else if width < max(minWidth, minWidening*previous) {
		return 0
	}
	return int(width)
}

func (j *Job) runBeam(width int) error {
	if j.measure == nil {
		j.measure = bound.Squares(j.Problem, j.Goals[j.goal])
		if sums := j.bounds(); sums != nil && sums[0].Moves(j.state) > 2*sums[1].Moves(j.state) {
			j.measure = sums[0]
		}
	}
	longest := maxBeamLength
	if j.Best.Found {
		longest = j.Best.Length - j.stride()
	}
	_, release := j.Tables.Reserve(2 * j.memory() / memoryParts) // its share, which idle tables may have taken
	defer release()
	start := time.Now()
	j.Begin(search.Improving, time.Time{})
	out, err := beam.Search{
		Problem: j.Problem, Root: j.state, Measure: j.measure, Width: width, Longest: longest,
		Memory: j.memory() / memoryParts, Cores: j.Cores, Report: func(done float64) { j.Work(0, done) },
	}.Run(j.Context())
	j.Work(out.Nodes, 1)
	j.Width, j.depth, j.pace = width, int(out.Nodes/int64(width))+1, float64(time.Since(start)+1)/float64(width)
	if out.Solved {
		j.beamSolves = true
		return j.offerUnproven(out.Moves)
	} else if err != nil {
		return err
	}
	if j.stalled = out.Moves; j.chainUsed && !j.beamSolves {
		return j.finishByChain()
	}
	return nil
}

// finishByChain finishes the last beam's moves with the stabiliser chain.
func (j *Job) finishByChain() error {
	j.chainUsed = true
	member, _ := j.match(j.Context(), j.Play(j.state, j.stalled), j.goal)
	if member == nil {
		return nil
	}
	j.Begin(search.Improving, time.Time{})
	if j.book == nil {
		j.book = words.New(j.Model)
	}
	rest, err := j.book.Write(j.Context(), j.Cores, member, int(min(j.WorkLeft()*chainShare, chainWork)/chainRound))
	if rest == nil {
		return err
	}
	return j.offerUnproven(words.Shorten(j.Model, j.state, slices.Concat(j.stalled, rest)))
}

func (j *Job) offerUnproven(moves []int) error {
	if j.Facts.Greedy == 0 || len(moves) < j.Facts.Greedy {
		j.Facts.Greedy = len(moves)
	}
	return j.Offer(moves)
}
